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
use plywood_core::{EngineOptions, Error, History, Report, Request, Search};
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
            None => self.search.search(history, request, progress),
        }
    }

    fn reset(&mut self, seed: u64) {
        self.search.reset(seed);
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
