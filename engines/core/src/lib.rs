//! The traits that every Plywood game and search stands on.
//!
//! A game implements [`Position`] (its rules), [`Notation`] (its text and picture) and [`Game`]
//! (its variants and engine). Every engine answers through [`Search`].
//!
//! Files, memory maps and the environment need the feature `os`, and training the feature `train`.

pub mod arranger;
pub mod bits;
pub mod cache;
pub mod coach;
pub mod editor;
pub mod epd;
#[cfg(feature = "os")]
pub mod files;
pub mod grid;
pub mod learning;
pub mod memory;
pub mod perft;
pub mod picture;
pub mod primer;
pub mod puzzle;
pub mod random;
pub mod record;
pub mod sgf;
pub mod simd;
pub mod solved;
pub mod survey;
pub mod tagged;
pub mod text;
pub mod threads;
#[cfg(feature = "train")]
pub mod training;
pub mod weights;

mod built_in;
mod capabilities;
mod chances;
mod constants;
mod counts;
mod error;
mod game;
mod history;
mod insight;
mod limits;
mod notation;
mod occasion;
mod outcome;
mod position;
mod score;
mod search;
mod seat;
mod setup;
mod shard;
mod signals;

pub use built_in::BuiltIn;
pub use capabilities::{Capabilities, Endgames, Protocol, Settlement, Spelling};
pub use chances::Chances;
pub use constants::Constant;
pub use counts::{Counts, Draws};
pub use error::{Error, ErrorKind, InputError};
pub use game::Game;
pub use history::History;
pub use insight::{Insight, Insights, Remark};
pub use limits::{Clock, Limits, MAX_DEPTH, parse_duration};
pub use notation::{MoveFault, Notation, without_move_number};
pub use occasion::{Occasion, Task};
pub use outcome::Outcome;
pub use position::Position;
pub use score::{Probabilities, Score};
pub use search::{EngineOptions, Line, MAX_THREADS, Report, Request, Search, Support};
pub use seat::{MAX_SEATS, Seat, Turn};
pub use setup::{About, RuleSwitch, Setup};
pub use shard::Shard;
pub use signals::Signals;
