//! When the referee ends a game before its rules do.

use std::str::FromStr;

use plywood_core::InputError;
use serde::Serialize;

use super::fields;

const MOST: u32 = 100_000;

/// The rules for ending games early. All are off by default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Adjudication {
    /// When a bot that thinks itself lost resigns.
    pub resign: Option<ResignRule>,
    /// When a game that all think level is drawn.
    pub draw: Option<DrawRule>,
    /// The plies, after the opening, at which a game is drawn.
    pub max_plies: Option<usize>,
    /// The folders of endgame tables, which end a game that they know.
    #[serde(skip)]
    pub syzygy: Option<String>,
    /// The most pieces for which they are asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub syzygy_pieces: Option<u32>,
}

/// `score=CP,moves=N`: a bot resigns after N moves in a row at -CP or worse, unless a rival's last
/// score was below +CP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ResignRule {
    pub(crate) score: u32,
    pub(crate) moves: u32,
}

impl FromStr for ResignRule {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut rule = Self { score: 600, moves: 3 };
        for field in fields::split(text)? {
            match field.key.as_str() {
                "score" => rule.score = field.number(1..=MOST)?,
                "moves" => rule.moves = field.number(1..=MOST)?,
                _ => return Err(field.unknown("score, moves")),
            }
        }
        Ok(rule)
    }
}

/// `score=CP,moves=N,after=M`: a draw once every seat has made M moves, the last N within CP of 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct DrawRule {
    pub(crate) score: u32,
    pub(crate) moves: u32,
    pub(crate) after: u32,
}

impl FromStr for DrawRule {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut rule = Self { score: 10, moves: 8, after: 40 };
        for field in fields::split(text)? {
            match field.key.as_str() {
                "score" => rule.score = field.number(0..=MOST)?,
                "moves" => rule.moves = field.number(1..=MOST)?,
                "after" => rule.after = field.number(0..=MOST)?,
                _ => return Err(field.unknown("score, moves, after")),
            }
        }
        Ok(rule)
    }
}
