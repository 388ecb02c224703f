//! Chess: its rules, its notations and its engine.
//!
//! ```
//! use plywood_chess::Chess;
//! use plywood_core::{Game, Notation, Position};
//!
//! let start = Chess::default().start();
//! let after = start.after(start.read_move_or_explain("Nf3")?);
//! assert_eq!(after.count_moves(), 20);
//! # Ok::<(), plywood_core::InputError>(())
//! ```

pub mod polyglot;

mod coach;
mod engine;
mod evaluation;
mod game;
mod learning;
mod notation;
mod pgn;
mod rules;
mod standard;
#[cfg(feature = "os")]
mod syzygy;
#[cfg(feature = "train")]
mod training;
mod variant;

pub use engine::{BookMove, BookMoves, ELO_RANGE};
pub use game::Chess;
pub use rules::{Colour, Move, MoveList, Piece, Position, Role, Square};
#[cfg(all(fuzzing, feature = "os"))]
pub use syzygy::unchecked::look_up_in;
pub(crate) use variant::Variant;

/// The game as text, for a list of games.
#[cfg(not(test))] // Unit tests would compile every search a second time.
pub static ENTRY: plywood_view::GameEntry = plywood_view::GameEntry::of::<Chess>();
