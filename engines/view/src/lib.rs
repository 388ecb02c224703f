//! One object-safe, text-level view of any Plywood game.
//!
//! Games and searches are generic, so that they run at full speed. Commands and tournaments hold
//! an [`AnyGame`], [`AnyState`] or [`AnyEngine`] instead, and cross over once a move at most.

pub mod conformance;
pub mod drawing;
pub mod entry;
pub mod review;
pub mod words;

mod capabilities;
mod engine;
mod expectation;
mod first_defaults;
mod game;
mod input_kind;
mod list;
mod move_list;
mod options;
mod outlook;
mod refereeing;
mod replay;
mod seating;
mod solution;
mod state;

pub use engine::{AnyEngine, TextSearch};
pub use first_defaults::FirstDefaults;
pub use game::{AnyGame, GameEntry};
pub use input_kind::InputKind;
pub use list::ListEntry;
pub use move_list::MoveList;
pub use outlook::Outlook;
pub use plywood_search::levels::Level;
pub use solution::{AnySolution, Verdict};
pub use state::{AnyState, MoveText};
