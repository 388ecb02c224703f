#![doc = include_str!("../README.md")]

mod beginner;
mod colour;
mod cube;
mod ease;
mod editor;
mod engine;
mod game;
mod geometry;
mod grip;
mod hand;
mod kernel;
mod learning;
mod methods;
mod moves;
mod notation;
mod pocket;
mod puzzle;
mod request;
mod search;
mod size;
mod solid;
mod solver;
mod state;
mod steps;
mod stickers;
mod tables;
mod turn;
mod turning;
mod ways;

pub use game::RubiksCube;
pub use moves::Move;
pub use state::State;

/// The game as text, for a list of games.
#[cfg(not(test))] // Unit tests would compile every search a second time.
pub static ENTRY: plywood_view::GameEntry = plywood_view::GameEntry::of::<RubiksCube>();
