//! Iterative-deepening A*, for puzzles.
