//! The engines of commands that work through many positions or games.

use std::sync::{Mutex, MutexGuard, PoisonError};

use plywood_core::Error;
use plywood_view::AnyEngine;

/// An engine for each of rayon's threads.
pub struct EnginePool {
    engines: Vec<Mutex<AnyEngine>>,
    seed: u64,
}

impl EnginePool {
    pub fn new(seed: u64, make: impl Fn() -> Result<AnyEngine, Error>) -> Result<Self, Error> {
        let engines = (0..rayon::current_num_threads()).map(|_| make().map(Mutex::new));
        Ok(Self { engines: engines.collect::<Result<_, _>>()?, seed })
    }

    /// This thread's engine, emptied: no answer may depend on what the thread happened to get before.
    pub fn fresh(&self) -> MutexGuard<'_, AnyEngine> {
        let slot = &self.engines[rayon::current_thread_index().unwrap_or(0)];
        let mut engine = slot.lock().unwrap_or_else(PoisonError::into_inner);
        engine.reset(self.seed);
        engine
    }
}
