//! Tournaments between bots, for any game.
//!
//! A [`Plan`] says what is wanted. [`Tournament::prepare`] checks it and starts each bot once, and
//! [`Tournament::run`] plays the games and returns their [`Summary`].

pub mod check;
pub mod outside;
pub mod plan;
pub mod stats;
pub mod study;
pub mod summary;
pub mod tune;

mod affinity;
mod audit;
mod event;
mod export;
mod folder;
mod halt;
mod ingredients;
mod ledger;
mod merge;
mod openings;
mod play;
mod played;
mod report;
mod schedule;
mod scoreboard;
mod seeds;
mod solved;
mod tally;
mod tournament;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use affinity::Cpus;
pub use merge::merge;
pub use openings::book_positions;
pub use plan::Plan;
pub use play::{Analyst, Commission};
pub use played::Eval;
pub use summary::Summary;
pub use tournament::{Tournament, Watcher};

/// A bot's panic costs it only its game, so a lock that it has poisoned must still open.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
