//! The engine: chess's own node function, under the shared driver.

mod constants;
mod depth;
mod elo;
#[cfg(feature = "os")]
mod endgame;
mod exchange;
mod history;
mod lessons;
mod mate;
mod move_loop;
mod node;
mod options;
mod picker;
#[cfg(feature = "os")]
mod probing;
mod pruning;
mod quiescence;
mod with_book;
#[cfg(feature = "os")]
mod with_tables;
mod worker;

use std::sync::Arc;

use plywood_core::{EngineOptions, Error, History, Limits, Report, Request, Score, Search};
use plywood_search::deepening::Deepening;

use crate::evaluation::{Network, chances};
use crate::{Move, Position};
pub use constants::Constants;
pub use elo::ELO_RANGE;
pub use options::new;
pub use with_book::{BookMove, BookMoves};
use worker::Worker;

/// What an engine does about a damaged table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnDamage {
    /// It ends the search, since its caller will report only the fault.
    Stop,
    /// It reports the fault, and searches on without that table.
    GoOn,
}

/// It reports the search's own values, as training wants them.
pub(crate) struct Engine {
    search: Deepening<Worker>,
    threads: usize,
}

impl Engine {
    /// An engine without endgame tables.
    pub fn with_network(network: &Arc<Network>, options: &EngineOptions) -> Result<Self, Error> {
        let constants = Constants::USUAL.with(options)?;
        let search = Deepening::new(options, || Worker::new(Arc::clone(network), constants))?;
        Ok(Self { search, threads: options.threads })
    }

    /// The search alone, without the tables or the prover, which would slow short searches most.
    #[cfg(feature = "train")]
    pub fn bare(&mut self) -> &mut impl Search<Position> {
        &mut self.search
    }

    /// From now on, it keeps the positions that its network judges.
    #[cfg(feature = "train")]
    pub fn keep_judged(&mut self) {
        self.search.workers_mut()[0].judged = Some(Vec::new());
    }

    /// The positions that it has kept since the last call, with their values.
    #[cfg(feature = "train")]
    pub fn take_judged(&mut self) -> Vec<(Position, i32)> {
        self.search.workers_mut()[0].judged.as_mut().map(std::mem::take).unwrap_or_default()
    }
}

impl Search<Position> for Engine {
    fn search(
        &mut self,
        history: &History<Position>,
        request: &Request<'_, Move>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        if let Some(moves) = request.limits.mate {
            return mate::search(history, request, moves, self.threads, progress);
        }
        let mut report = self.search.search(history, request, progress);
        add_overlooked_mate(history, request, &mut report);
        report
    }

    fn reset(&mut self, seed: u64) {
        self.search.reset(seed);
    }
}

/// The engine as users meet it, with [scaled](chances::scaled) scores.
struct Scaled<S>(S);

impl<S: Search<Position>> Search<Position> for Scaled<S> {
    fn search(
        &mut self,
        history: &History<Position>,
        request: &Request<'_, Move>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        let scaled = |mut report: Report<Move>| {
            for line in &mut report.lines {
                line.score = chances::scaled(history.position(), line.score);
            }
            report
        };
        scaled(self.0.search(history, request, &mut |report| progress(&scaled(report.clone()))))
    }

    fn reset(&mut self, seed: u64) {
        self.0.reset(seed);
    }
}

/// Pruning can hide a short mate that rests on a zugzwang or a quiet sacrifice. The prover finds
/// those in a small part of the time that the search took.
fn add_overlooked_mate(
    history: &History<Position>,
    request: &Request<'_, Move>,
    report: &mut Report<Move>,
) {
    // To rule out a mate in 3 takes about as long as to search 500 nodes.
    let affordable = if report.nodes >= 10_000 { 3 } else { 2 };
    let moves = match report.lines.first().map(|line| line.score) {
        Some(Score::Mate(found @ 1..)) => affordable.min(found as u32 - 1),
        _ => affordable,
    };
    let mut check = Request::new(Limits::nodes((report.nodes / 20).max(10_000)), request.signals);
    check.only.clone_from(&request.only);
    if let Some(proven) = mate::search(history, &check, moves, 1, &mut |_| {}).lines.pop() {
        report.lines.retain(|line| line.pv[0] != proven.pv[0]);
        report.lines.insert(0, proven);
        report.lines.truncate(request.lines.max(1));
    }
}
