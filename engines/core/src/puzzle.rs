//! What a one-player puzzle offers beyond its rules.

/// Solving and scrambling, at the level of text.
pub trait Puzzle: Send + Sync {}
