//! Go and its engine.
