//! Tournaments between bots, for any game.
//!
//! A [`Plan`] says what is wanted. [`Tournament::prepare`] checks it and starts each bot once, and
//! [`Tournament::run`] plays the games and returns their [`Summary`].

pub mod outside;
pub mod plan;
pub mod stats;
pub mod summary;

mod event;
mod export;
mod folder;
mod halt;
mod openings;
mod play;
mod played;
mod report;
mod schedule;
mod scoreboard;
mod seeds;
mod tournament;

pub use event::merge;
pub use plan::Plan;
pub use summary::Summary;
pub use tournament::{Tournament, Watcher};
