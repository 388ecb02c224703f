//! Chess rules, notation and engine.
