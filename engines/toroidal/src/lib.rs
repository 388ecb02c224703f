//! Heaven and Hell toroidal checkers: the rules, the notation and the engine.

mod board;
mod evaluation;
mod game;
mod learning;
mod notation;
mod position;
mod rules;
mod solved;

pub use game::Toroidal;
pub use position::{Move, Position};

/// The game as text, for a list of games.
#[cfg(not(test))] // Unit tests would compile every search a second time.
pub static ENTRY: plywood_view::GameEntry = plywood_view::GameEntry::of::<Toroidal>();
