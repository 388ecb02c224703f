//! The routes that ask a game's engine.

pub mod analysis;
pub mod review;

use plywood_core::Error;
use serde::Serialize;

use super::ply::{Motion, Ply};
use super::query::Query;
use super::reply::WithPage;
use crate::by_name::to_json;
use crate::question::Watch;
use crate::questions::{BotMove, SearchSettings};

/// What the host lets one search use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// Its threads.
    pub threads: usize,
    /// MiB for its hash table.
    pub hash: usize,
}

/// The least, which each of many searches at once can have.
impl Default for Allowance {
    fn default() -> Self {
        Self { threads: 1, hash: 4 }
    }
}

impl Allowance {
    pub(super) fn for_search(self, limits: SearchSettings) -> SearchSettings {
        SearchSettings { threads: Some(self.threads), hash: Some(self.hash), ..limits }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveView {
    ply: Ply,
    motions: Vec<Motion>,
}

pub fn choose_move(
    query: &Query,
    allowance: Allowance,
    watch: Watch<'_, String>,
) -> Result<String, Error> {
    let (board, asked) = (query.board()?, &query.asked);
    let question = BotMove { search: allowance.for_search(query.limits(1.0)?), level: asked.level };
    let question = question.seed(asked.seed.wrapping_add(query.subject.moves.len() as u64));
    let answer = board.ask_with(&question, Watch::new(watch.signals))?;
    let (ply, motions) =
        (Ply::recorded(board.state(), &answer.mv), Motion::of_move(board.state(), &answer.mv)?);
    to_json(&WithPage { answer, page: MoveView { ply, motions } })
}
