#![doc = include_str!("../README.md")]

mod engine;
mod game;
mod handicap;
mod notation;
mod rules;
mod sgf;

pub use game::Go;
pub use rules::point::{Colour, Point};
pub use rules::position::{Move, Position};
pub use sgf::{read_first_game, write_lead};
