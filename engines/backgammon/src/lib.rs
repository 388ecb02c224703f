#![doc = include_str!("../README.md")]

mod engine;
mod evaluation;
mod game;
mod insights;
mod learning;
mod notation;
mod records;
mod rules;
#[cfg(feature = "train")]
mod training;

pub use game::Backgammon;
pub use insights::{BeforeRoll, CubeDecision, RolloutGames, TruncatedAfter};
pub use rules::dice::Dice;
pub use rules::plays::Play;
pub use rules::position::{Move, Position};

/// The game as text, for a list of games.
#[cfg(not(test))] // Unit tests would compile every search a second time.
pub static ENTRY: plywood_view::GameEntry = plywood_view::GameEntry::of::<Backgammon>();
