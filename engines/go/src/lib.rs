#![doc = include_str!("../README.md")]

mod arranger;
mod count;
mod engine;
mod game;
mod handicap;
mod insights;
mod learning;
mod net;
mod notation;
mod rules;
mod sgf;
#[cfg(feature = "train")]
mod training;

pub use game::Go;
pub use insights::{ExpectedScore, Owners};
pub use net::{Judge, Net, Opinion};
pub use rules::point::{Colour, Point};
pub use rules::position::{Move, Position};
pub use rules::terms::Rules;
pub use sgf::{read_first_game, write_lead};

/// The game as text, for a list of games.
#[cfg(not(test))] // Unit tests would compile every search a second time.
pub static ENTRY: plywood_view::GameEntry = plywood_view::GameEntry::of::<Go>();
