//! The engines of commands that work through many positions or games.

use std::sync::{Mutex, MutexGuard, PoisonError};

use plywood_core::{EngineOptions, Error};
use plywood_view::{AnyEngine, AnyGame};

use crate::args::{Common, key_and_value};

// The flags that go to a game's engine by name.
#[derive(clap::Args)]
pub struct EngineArgs {
    /// An option of the game's engine, such as EvalFile=PATH; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = key_and_value)]
    options: Vec<(String, String)>,
    /// A folder of Syzygy endgame tables, or several with : between them
    #[arg(long, value_name = "FOLDER")]
    syzygy: Option<String>,
}

impl EngineArgs {
    pub fn options(&self, threads: usize, hash_mib: usize, common: &Common) -> EngineOptions {
        let mut options = EngineOptions::default();
        (options.threads, options.hash_mib) = (threads, hash_mib);
        (options.seed, options.named) = (common.seed.unwrap_or(0), self.options.clone());
        options.named.extend(self.syzygy.clone().map(|path| ("SyzygyPath".to_owned(), path)));
        options
    }
}

/// An engine for each of rayon's threads.
pub struct Engines {
    engines: Vec<Mutex<AnyEngine>>,
    seed: u64,
}

impl Engines {
    pub fn new(game: &AnyGame, options: &EngineOptions) -> Result<Self, Error> {
        let engines =
            (0..rayon::current_num_threads()).map(|_| game.engine(options).map(Mutex::new));
        Ok(Self { engines: engines.collect::<Result<_, _>>()?, seed: options.seed })
    }

    /// This thread's engine, emptied: no answer may depend on what the thread happened to get before.
    pub fn fresh(&self) -> MutexGuard<'_, AnyEngine> {
        let slot = &self.engines[rayon::current_thread_index().unwrap_or(0)];
        let mut engine = slot.lock().unwrap_or_else(PoisonError::into_inner);
        engine.reset(self.seed);
        engine
    }
}
