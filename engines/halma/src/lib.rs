//! Halma, for two players or two teams: the rules, the notation and the engine.

mod board;
mod evaluation;
mod game;
mod learning;
mod notation;
mod position;
mod rules;

pub use game::Halma;
pub use position::{Move, Position};

/// The game as text, for a list of games.
#[cfg(not(test))] // Unit tests would compile every search a second time.
pub static ENTRY: plywood_view::GameEntry = plywood_view::GameEntry::of::<Halma>();
