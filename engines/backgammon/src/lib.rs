//! Backgammon and its engine.
