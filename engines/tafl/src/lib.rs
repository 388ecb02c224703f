//! Hnefatafl and its kin: the rules, the notation and the engine.

mod board;
mod captures;
mod evaluation;
mod game;
mod notation;
mod position;
mod sites;

pub use game::Tafl;
pub use position::{Move, Position};
