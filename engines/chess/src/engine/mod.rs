//! The engine: chess's own node function, under the shared driver.

mod exchange;
mod history;
mod mate;
mod move_loop;
mod node;
mod picker;
mod pruning;
mod quiescence;
mod worker;

use std::path::Path;
use std::sync::Arc;

use plywood_core::training::Trainer;
use plywood_core::{EngineOptions, Error, History, Limits, Report, Request, Score, Search};
use plywood_search::deepening::Deepening;

use crate::evaluation::{self, Network};
use crate::training::NetworkTrainer;
use crate::{Move, Position};
use worker::Worker;

/// The named option that gives a network's file, in place of the built-in one.
const NETWORK_OPTION: &str = "EvalFile";

pub(crate) struct Engine {
    search: Deepening<Worker>,
    threads: usize,
}

impl Engine {
    pub fn with_network(network: &Arc<Network>, options: &EngineOptions) -> Result<Self, Error> {
        Ok(Self {
            search: Deepening::new(options, || Worker::new(Arc::clone(network)))?,
            threads: options.threads,
        })
    }
}

impl Search<Position> for Engine {
    fn search(
        &mut self,
        history: &History<Position>,
        request: &Request<'_, Move>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        match request.limits.mate {
            Some(moves) => mate::search(history, request, moves, self.threads, progress),
            None => {
                let mut report = self.search.search(history, request, progress);
                add_overlooked_mate(history, request, &mut report);
                report
            }
        }
    }

    fn reset(&mut self, seed: u64) {
        self.search.reset(seed);
    }
}

/// Pruning can hide a short mate that rests on a zugzwang or a quiet sacrifice. The prover finds
/// those in a small part of the time that the search took.
fn add_overlooked_mate(
    history: &History<Position>,
    request: &Request<'_, Move>,
    report: &mut Report<Move>,
) {
    let affordable = if report.nodes >= 200_000 { 3 } else { 2 };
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

pub fn new(options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
    options.check_names(&[NETWORK_OPTION])?;
    let network = match options.get(NETWORK_OPTION) {
        Some(path) => Arc::new(evaluation::load(Path::new(path))?),
        None => evaluation::built_in(),
    };
    Ok(Box::new(Engine::with_network(&network, options)?))
}

pub fn trainer() -> Option<&'static dyn Trainer> {
    Some(&NetworkTrainer)
}
