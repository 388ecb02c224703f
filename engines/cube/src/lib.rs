#![doc = include_str!("../README.md")]

mod beginner;
mod colour;
mod cube;
mod editor;
mod engine;
mod game;
mod geometry;
mod grip;
mod kernel;
mod moves;
mod notation;
mod search;
mod solid;
mod solver;
mod state;
mod stickers;
mod tables;
mod turn;
mod turning;

pub use game::RubiksCube;
pub use moves::Move;
pub use state::State;

/// The game as text, for a list of games.
pub static ENTRY: plywood_view::GameEntry = plywood_view::GameEntry::of::<RubiksCube>();
