//! Sinpin: a dungeon race under gravity, for two to four players.

mod dungeon;
mod editor;
mod engine;
mod game;
mod items;
mod learning;
mod level;
mod moves;
mod notation;
mod position;
mod rules;
mod runner;
mod survey;

pub use game::Sinpin;
pub use moves::Move;
pub use position::Position;

/// The game as text, for a list of games.
#[cfg(not(test))] // Unit tests would compile every search a second time.
pub static ENTRY: plywood_view::GameEntry = plywood_view::GameEntry::of::<Sinpin>();
