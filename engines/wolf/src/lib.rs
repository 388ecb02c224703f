#![doc = include_str!("../README.md")]

mod evaluation;
mod game;
mod learning;
mod notation;
mod position;
mod solved;

pub use game::Wolf;
pub use position::{Move, Position};

/// The game as text, for a list of games.
#[cfg(not(test))] // Unit tests would compile every search a second time.
pub static ENTRY: plywood_view::GameEntry = plywood_view::GameEntry::of::<Wolf>();
