//! Nine men's morris and its kin: the rules, the notation and the engine.

mod arranger;
mod board;
mod coach;
mod evaluation;
mod game;
mod learning;
mod notation;
mod position;
mod solved;

pub use game::Mills;
pub use position::{Move, Position};

/// The game as text, for a list of games.
#[cfg(not(test))] // Unit tests would compile every search a second time.
pub static ENTRY: plywood_view::GameEntry = plywood_view::GameEntry::of::<Mills>();
