//! Analyses, plays and solves twelve classic games.
//!
//! Set up a [`Board`], and [ask](Board::ask) it a [`Question`]. The answers are those of the
//! command line: the same engines, the same defaults and, through serde, the same JSON.
//!
//! ```
//! use plywood::{Analyze, Board};
//!
//! let board = Board::new("chess")?.after("f3 e5 g4")?;
//! let analysis = board.ask(&Analyze::new().depth(4))?;
//! assert_eq!(analysis.best.as_deref(), Some("d8h4"));
//! # Ok::<(), plywood::Error>(())
//! ```
//!
//! The [guide] has every question, the features, and the kinds of errors.

// The command line asks the library as any other program would.
#[cfg(feature = "cli")]
extern crate self as plywood;

#[cfg(feature = "cli")]
pub mod cli;
#[doc = include_str!("../docs/library.md")]
pub mod guide {}
pub mod learning;
#[cfg(feature = "page")]
pub mod page;
pub mod practice;
pub mod records;
pub mod tables;

mod board;
mod by_name;
mod games;
mod question;
mod questions;
mod rules;
mod subject;
mod warned;

pub use board::Board;
pub use by_name::to_json;
pub use games::*;
pub use question::{Question, Watch};
pub use questions::*;
pub use rules::Rules;
pub use subject::Subject;
pub use warned::Warned;

pub use plywood_core::{
    self as base, Error, ErrorKind, Game, InputError, Notation, Outcome, Position, Score, Setup,
    Signals,
};
pub use plywood_view::{self as view, words};
