#![doc = include_str!("../README.md")]

mod engine;
mod evaluation;
mod game;
mod mat;
mod notation;
mod rules;
mod training;

pub use game::Backgammon;
pub use rules::dice::Dice;
pub use rules::plays::Play;
pub use rules::position::{Move, Table};
