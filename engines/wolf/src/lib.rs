#![doc = include_str!("../README.md")]

mod evaluation;
mod game;
mod notation;
mod position;
mod solved;

pub use game::Wolf;
pub use position::{Move, Position};
