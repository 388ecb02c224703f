//! A person's solution, in its stages.

use serde::Serialize;

/// A solution that was split into the stages of a method.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reconstruction {
    /// The state that it begins from.
    pub facelets: String,
    /// The method that fits it best.
    pub method: &'static str,
    /// What counts as one move.
    pub metric: &'static str,
    /// How many of its moves count.
    pub length: u32,
    /// Whether it solves the puzzle.
    pub solved: bool,
    /// The stages that it finishes.
    pub stages: Vec<ReviewedStage>,
    /// The moves after the last of them.
    pub rest: String,
}

/// One stage, with the shortest way from its start to its goal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReviewedStage {
    /// Its aim.
    pub name: &'static str,
    /// The person's moves.
    pub moves: String,
    /// How many of them count.
    pub length: u32,
    /// The shortest way that was found, if any was.
    pub shortest: Option<String>,
    /// How many of its moves count.
    pub shortest_length: Option<u32>,
    /// Whether no way with the moves of `move_set` is shorter.
    pub optimal: bool,
    /// The moves that were searched.
    pub move_set: String,
}

impl ReviewedStage {
    /// One for which no other way is known yet.
    pub fn new(name: &'static str, moves: String, length: u32) -> Self {
        Self { name, moves, length, ..Self::default() }
    }
}
