//! The errors of a whole game.

use std::time::Duration;

use plywood_core::{Error, Limits};
use plywood_view::review::{self, Reviewer};
use plywood_view::{AnyEngine, AnyGame};
use serde::{Deserialize, Serialize};

use super::settings::{SearchSettings, search_setters, setters};
use crate::board::Board;
use crate::question::{Question, Watch};
use crate::warned::Warned;

const USUAL_TIME: Duration = Duration::from_millis(100);
const USUAL_HASH_MIB: usize = 16;

/// Asks for a grade of each move that led to the board. By default a move gets 100 ms on one thread.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Review {
    /// The engine, and its limits for each move. An error gets four times as much again.
    #[serde(flatten)]
    pub search: SearchSettings,
}

impl Review {
    setters!();
    search_setters!();

    /// The engine that answers this question.
    pub fn engine(&self, game: &AnyGame) -> Result<AnyEngine, Error> {
        game.engine(&self.search.engine(1, USUAL_HASH_MIB)?)
    }

    /// Answers with an [engine](Self::engine) that the caller keeps.
    pub fn with_engine(
        &self,
        board: &Board,
        engine: &mut AnyEngine,
        mut watch: Watch<'_, usize>,
    ) -> Result<Warned<review::Review>, Error> {
        let given = Some(self.search.limits()?).filter(|limits| !limits.is_unbounded());
        let limits = &given.unwrap_or(Limits::time(USUAL_TIME));
        let mut reviewer = Reviewer { game: board.game(), engine, limits, signals: watch.signals };
        let review = reviewer.review(board.record(), &mut |ply| watch.tell(ply))?;
        let unfinished = || Error::Interrupted("interrupted before the review was complete".into());
        let mut answer = board.warned(review.ok_or_else(unfinished)?);
        answer.warnings.extend(answer.value.engine_warnings.iter().cloned());
        Ok(answer)
    }
}

impl Question for Review {
    type Answer = review::Review;
    /// The plies that are done.
    type Progress = usize;

    fn answer(
        &self,
        board: &Board,
        watch: Watch<'_, usize>,
    ) -> Result<Warned<Self::Answer>, Error> {
        self.with_engine(board, &mut self.engine(board.game())?, watch)
    }
}
