//! Seven kinds of draughts: the rules, the notation and the engine.

mod arranger;
mod board;
mod captures;
mod evaluation;
mod fen;
mod game;
mod hub;
mod learning;
mod notation;
mod pdn;
mod position;
mod solved;
mod variant;

pub use game::Draughts;
pub use position::{Move, Position};

/// The game as text, for a list of games.
#[cfg(not(test))] // Unit tests would compile every search a second time.
pub static ENTRY: plywood_view::GameEntry = plywood_view::GameEntry::of::<Draughts>();
