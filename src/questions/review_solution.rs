//! A person's solution of a puzzle, stage by stage.

use plywood_core::Error;
use plywood_core::puzzle::Reconstruction;
use serde::{Deserialize, Serialize};

use super::solve_puzzle::puzzle_of;
use crate::board::Board;
use crate::question::{Question, Watch};
use crate::warned::Warned;

/// Asks for the stages of a solution, with the shortest way beside each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReviewSolution {
    /// The scramble on the first line, and the solution below it.
    pub text: String,
}

impl ReviewSolution {
    /// The question about this text.
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned() }
    }
}

impl Question for ReviewSolution {
    type Answer = Reconstruction;
    type Progress = ();

    fn answer(&self, board: &Board, watch: Watch<'_, ()>) -> Result<Warned<Reconstruction>, Error> {
        let mut reviewed =
            board.warned(puzzle_of(board.game())?.review(&self.text, watch.signals)?);
        if !reviewed.solved {
            reviewed.warnings.push("the moves do not solve the scramble".to_owned());
        }
        Ok(reviewed)
    }
}
