//! What a score of any kind means as a share of the win.

use plywood_core::{Chances, Score};

use crate::{AnyGame, AnyState};

/// The lead, in hundredths of a man, at which the odds are e to 1 in a game that has not measured it.
const USUAL_SCALE: f64 = 150.0;

impl AnyGame {
    /// The share of the win that the side to move can expect, by its score.
    pub fn expectation(&self, state: &AnyState, score: Score) -> f64 {
        let by_kind = || match score {
            Score::Cp(cp) => 1.0 / (1.0 + (-f64::from(cp) / USUAL_SCALE).exp()),
            Score::Mate(moves) => f64::from(moves > 0),
            Score::WinRate(rate) | Score::Lead { win_rate: rate, .. } => rate,
            Score::Equity { probabilities, .. } => probabilities.win,
            _ => 0.5,
        };
        self.chances(state, score).map_or_else(by_kind, Chances::expectation)
    }
}
