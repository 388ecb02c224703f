//! Halatafl, or fox and geese: the rules, the notation and the engine.

mod board;
mod evaluation;
mod game;
mod notation;
mod position;
mod solved;

pub use game::Halatafl;
pub use position::{Move, Position};
