//! The errors of a whole game.

use std::ops::DerefMut;

use plywood_core::{Error, Limits, Signals};
use plywood_view::review::{self, Part, Reviewer, Scale, Stretch};
use plywood_view::{AnyEngine, AnyGame};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::settings::{SearchSettings, search_setters, setters};
use crate::board::Board;
use crate::question::{Question, Watch};
use crate::warned::Warned;

const USUAL_HASH_MIB: usize = 16;

/// Asks for a grade of each move that led to the board. By default a move gets 100 ms on one
/// thread, or less in a game whose engine needs less.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Review {
    /// The engine, and its limits for each move. An error gets more.
    #[serde(flatten)]
    pub search: SearchSettings,
    /// The players' Elo; by default that of a club. Stronger players are judged more strictly.
    pub rating: Option<u32>,
}

impl Review {
    setters!(rating: u32);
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
        let (signals, mut done) = (watch.signals, 0);
        let mut progress = || {
            done += 1;
            watch.tell(done);
        };
        let stretches = Stretch::all(board.game(), board.record())?;
        let parts = stretches.iter().map(|it| self.part(board, it, engine, signals, &mut progress));
        Ok(join(board, parts.collect::<Result<_, _>>()?))
    }

    /// The same answer from all threads of rayon's pool, each with an engine that `lend` gives it.
    /// `progress` is called after each ply.
    pub fn with_engines<E: DerefMut<Target = AnyEngine>>(
        &self,
        board: &Board,
        lend: impl Fn() -> Result<E, Error> + Sync,
        signals: &Signals,
        progress: impl Fn() + Sync,
    ) -> Result<Warned<review::Review>, Error> {
        let stretches = Stretch::all(board.game(), board.record())?.into_par_iter().with_max_len(1);
        let parts =
            stretches.map(|it| self.part(board, &it, &mut *lend()?, signals, &mut || progress()));
        Ok(join(board, parts.collect::<Result<_, _>>()?))
    }

    fn part(
        &self,
        board: &Board,
        stretch: &Stretch<'_>,
        engine: &mut AnyEngine,
        signals: &Signals,
        progress: &mut dyn FnMut(),
    ) -> Result<Part, Error> {
        let (game, given) =
            (board.game(), Some(self.search.limits()?).filter(|it| !it.is_unbounded()));
        let (limits, scale) =
            (&given.unwrap_or(Limits::time(game.coach().time)), Scale::new(game, self.rating)?);
        engine.reset(self.search.seed);
        let part = Reviewer { game, engine, limits, scale, signals }.review(stretch, progress)?;
        part.ok_or_else(|| Error::Interrupted("interrupted before the review was complete".into()))
    }
}

fn join(board: &Board, parts: Vec<Part>) -> Warned<review::Review> {
    let mut answer = board.warned(review::Review::join(board.game(), board.record(), parts));
    answer.warnings.extend(answer.value.engine_warnings.iter().cloned());
    answer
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
