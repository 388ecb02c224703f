//! The position from which each round is played.

mod book;
mod generator;

use plywood_core::{Error, InputError};
use plywood_view::{AnyGame, AnyState};
use serde_json::{Value, json};

use crate::plan::Plan;
use book::Book;
use generator::OpeningGenerator;

/// A position, and the moves from there that the bots do not choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    pub start: String,
    pub moves: Vec<String>,
}

impl Opening {
    /// The state at the start, and after the moves.
    pub fn states(&self, game: &AnyGame) -> Result<(AnyState, AnyState), InputError> {
        let start = game.read_position(&self.start, &mut Vec::new())?;
        let mut state = start.clone();
        self.moves.iter().try_for_each(|mv| state.play(mv))?;
        Ok((start, state))
    }
}

pub enum Openings {
    Book(Book),
    Generated(OpeningGenerator),
}

impl Openings {
    /// Enough openings for `rounds` rounds.
    pub fn new(
        game: &AnyGame,
        plan: &Plan,
        rounds: u64,
        warn: &dyn Fn(&str),
    ) -> Result<Self, InputError> {
        let source = &plan.openings;
        let Some(path) = &source.book else {
            let plies = source.plies.unwrap_or(game.opening_plies());
            return Ok(Self::Generated(OpeningGenerator::new(plan.seed, plies)));
        };
        let order = source.shuffle.then_some(plan.seed);
        Book::read(game, path, source.plies, order, rounds, warn).map(Self::Book)
    }

    pub fn of_round(&self, game: &AnyGame, round: u64) -> Result<Opening, Error> {
        match self {
            Self::Book(book) => Ok(book.of_round(round)),
            Self::Generated(generator) => generator.of_round(game, round),
        }
    }

    /// The options that an outside program needs for these openings.
    pub fn switches(&self, game: &AnyGame) -> Result<Vec<&'static str>, Error> {
        Ok(match self {
            Self::Book(book) => book.switches.iter().copied().collect(),
            Self::Generated(_) => {
                game.protocol_switches(&self.of_round(game, 0)?.states(game)?.0).to_vec()
            }
        })
    }

    /// The rounds after which the openings come again, if they do.
    pub fn period(&self) -> Option<u64> {
        match self {
            Self::Book(book) => Some(book.size),
            Self::Generated(_) => None,
        }
    }

    /// What tells these openings from others. A book may move, or be saved in another encoding.
    pub fn identity(&self) -> Value {
        match self {
            Self::Book(book) => {
                json!({ "count": book.size, "crc32": book.checksum, "shuffle": book.shuffled })
            }
            Self::Generated(generator) => json!({ "plies": generator.plies }),
        }
    }
}
