//! Heaven and Hell toroidal checkers: the rules, the notation and the engine.

mod board;
mod evaluation;
mod game;
mod notation;
mod position;

pub use game::Toroidal;
pub use position::{Move, Position};
