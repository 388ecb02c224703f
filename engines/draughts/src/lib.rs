//! Draughts and its engine.
