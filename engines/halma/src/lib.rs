//! Halma and its engine.
