//! The position from which each game is played.

mod book;
mod distinct;
mod generator;

use std::collections::HashMap;
use std::path::Path;

use plywood_core::{Error, InputError};
use plywood_view::{AnyGame, AnyState};
use serde_json::{Value, json};

use crate::plan::{OpeningSource, Plan};
use crate::played::PlayedGame;
use book::Book;
use distinct::DistinctOpenings;
use generator::OpeningGenerator;

/// A position, and the moves from there that the bots do not choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    pub start: String,
    pub moves: Vec<String>,
    /// The seat that began the random moves to `start`, if it is not to move there.
    pub starter: Option<usize>,
}

impl Opening {
    /// That of a stored game, which has been audited.
    pub fn of(game: &PlayedGame) -> Self {
        let moves = game.moves[..game.book_plies].to_vec();
        Self { start: game.start.clone(), moves, starter: game.starter }
    }

    /// The state at the start, and after the moves.
    pub fn states(&self, game: &AnyGame) -> Result<(AnyState, AnyState), InputError> {
        let start = game.read_position(&self.start, &mut Vec::new())?;
        let mut state = start.clone();
        self.moves.iter().try_for_each(|mv| state.play(mv))?;
        Ok((start, state))
    }
}

/// The distinct positions to which the entries of a book lead, in its order. Its games are cut
/// after so many `plies`.
pub fn book_positions(
    game: &AnyGame,
    path: &Path,
    plies: Option<usize>,
    warn: &dyn Fn(&str),
) -> Result<Vec<String>, InputError> {
    let wish = OpeningSource { plies, ..OpeningSource::default() };
    let book = Book::read(game, path, &wish, None, u64::MAX, warn)?;
    (0..book.distinct).map(|number| Ok(book.numbered(number).states(game)?.1.position())).collect()
}

pub struct Openings {
    source: Source,
    /// Those of stored games, by number. Another release may make others from the same seed.
    stored: HashMap<u64, Opening>,
}

enum Source {
    Book(Book),
    Generated(Box<DistinctOpenings>),
}

impl Openings {
    /// The first `count` openings.
    pub fn new(
        game: &AnyGame,
        plan: &Plan,
        count: u64,
        warn: &dyn Fn(&str),
    ) -> Result<Self, InputError> {
        let (wish, order) = (&plan.openings, plan.openings.shuffle.then_some(plan.seed));
        let source = match &wish.book {
            Some(path) => Source::Book(Book::read(game, path, wish, order, count, warn)?),
            None => {
                let generator = OpeningGenerator::new(game, plan.seed, wish.plies);
                Source::Generated(Box::new(DistinctOpenings::new(generator)))
            }
        };
        Ok(Self { source, stored: HashMap::new() })
    }

    /// Takes a stored game's opening as the one with this number.
    pub fn recall(&mut self, number: u64, opening: Opening) {
        self.stored.entry(number).or_insert(opening);
    }

    pub fn numbered(&self, game: &AnyGame, number: u64) -> Result<Opening, Error> {
        match (self.stored.get(&number), &self.source) {
            (Some(opening), _) => Ok(opening.clone()),
            (None, Source::Book(book)) => Ok(book.numbered(number)),
            (None, Source::Generated(openings)) => openings.numbered(game, number, &self.stored),
        }
    }

    /// The options that an outside program needs for these openings.
    pub fn switches(&self, game: &AnyGame) -> Result<Vec<&'static str>, Error> {
        Ok(match &self.source {
            Source::Book(book) => book.switches.iter().copied().collect(),
            Source::Generated(openings) => {
                let (start, _) = openings.generator.first_choice(game, 0)?.states(game)?;
                game.protocol_switches(&start).to_vec()
            }
        })
    }

    /// The number of openings after which a book starts over.
    pub fn period(&self) -> Option<u64> {
        match &self.source {
            Source::Book(book) => Some(book.distinct),
            Source::Generated(_) => None,
        }
    }

    /// What tells these openings from others. A book may move, or be saved in another encoding.
    pub fn identity(&self) -> Value {
        match &self.source {
            Source::Book(book) => {
                json!({ "count": book.size, "crc32": book.checksum, "shuffle": book.shuffled })
            }
            Source::Generated(openings) => json!({ "plies": openings.generator.plies }),
        }
    }
}
