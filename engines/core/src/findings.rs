//! What a search can tell of a position, beyond its moves.

use serde::Serialize;

use crate::Score;

/// Most searches leave all of this empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The value of a position in which the dice have yet to fall, for the side that rolls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before_roll: Option<Score>,
    /// Whether to double, and whether to take.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cube: Option<CubeDecision>,
    /// The games that were played out from each candidate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rollout_games: Option<u64>,
    /// The points by which the side to move expects to win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_score: Option<f64>,
    /// For each row of the picture, who will own each point: 1 is the first seat, -1 the second.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ownership: Vec<Vec<f64>>,
}

/// The equities of the side that may double, for each point at stake before it does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CubeDecision {
    /// If it rolls on.
    pub no_double: f64,
    /// If it doubles, and the other side takes.
    pub double_take: f64,
    /// If it doubles, and the other side gives up.
    pub double_pass: f64,
    /// What both should do, such as `double, take`.
    pub action: &'static str,
}

impl CubeDecision {
    /// The decision that follows from these equities.
    pub fn new(no_double: f64, double_take: f64) -> Self {
        let action = match (double_take.min(1.0) > no_double, double_take < 1.0) {
            (true, true) => "double, take",
            (true, false) => "double, pass",
            (false, true) => "no double, take",
            (false, false) => "too good to double, pass",
        };
        Self { no_double, double_take, double_pass: 1.0, action }
    }
}
