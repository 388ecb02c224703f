//! What a user asks for: who plays whom, how often, and under which limits.

mod adjudication;
mod allowance;
mod bot;
mod fields;
mod function;
mod heeding;
mod keeping;

use std::path::PathBuf;
use std::time::Duration;

use plywood_core::text::Encoding;
use plywood_core::{InputError, Shard};
use serde::Serialize;

use crate::outside::Log;
use crate::stats::Sprt;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use allowance::{Allowance, TimeControl};
pub use bot::Bot;
pub(crate) use bot::Kind;
pub(crate) use function::Function;
pub use keeping::{Detail, Replays};

/// The most bots in one tournament.
const MAX_BOTS: usize = 256;

/// Who meets whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pairing {
    /// Every bot meets every other.
    #[default]
    RoundRobin,
    /// The first bot meets every other.
    Gauntlet,
}

/// Where the openings come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpeningSource {
    /// A file of positions, or of games in the usual record. Without one, the seed makes openings.
    pub book: Option<PathBuf>,
    /// The encoding of the book, if it is not to be guessed.
    pub encoding: Option<Encoding>,
    /// Whether the seed picks the order of the book.
    pub shuffle: bool,
    /// The plies to take from each game of the book, or the random plies without one.
    pub plies: Option<usize>,
}

/// A tournament, as it was asked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The bots. One alone plays a copy of itself.
    pub bots: Vec<Bot>,
    /// Who meets whom.
    pub pairing: Pairing,
    /// The games of each pairing. A test may stop sooner.
    pub games: u64,
    /// The limits of bots that have none of their own.
    pub allowance: Allowance,
    /// How far a bot may overstep its time for a move, or its clock.
    pub margin: Duration,
    /// How long to wait for a program that is not on a clock; by default it follows the limits.
    pub timeout: Option<Duration>,
    /// Where the openings come from.
    pub openings: OpeningSource,
    /// When the referee ends a game early.
    pub adjudication: Adjudication,
    /// The test that stops the run.
    pub sprt: Option<Sprt>,
    /// The seed of the openings, the dice and the bots.
    pub seed: u64,
    /// The part of the games to play, if other machines play the rest.
    pub shard: Option<Shard>,
    /// Where the lines to and from outside programs go.
    pub log: Option<Log>,
    /// What is stored of each search, beside its score, depth and time.
    pub details: Vec<Detail>,
    /// The games that the report replays; by default all, or some if they are very many.
    pub replays: Option<Replays>,
    /// Whether the course of each game is stored, and kept for the summary.
    pub(crate) is_for_study: bool,
}

impl Plan {
    /// A round robin of `games` games a pairing, with all else at its default.
    pub fn new(bots: Vec<Bot>, games: u64) -> Self {
        Self {
            bots,
            pairing: Pairing::default(),
            games,
            allowance: Allowance::default(),
            margin: Duration::from_millis(200),
            timeout: None,
            openings: OpeningSource::default(),
            adjudication: Adjudication::default(),
            sprt: None,
            seed: 0,
            shard: None,
            log: None,
            details: Vec::new(),
            replays: None,
            is_for_study: false,
        }
    }

    /// Whether any bot plays against time, so that the games hang on the speed of the machine.
    pub fn is_timed(&self) -> bool {
        let mut thinkers = self.bots.iter().filter(|bot| bot.kind.takes_limits());
        thinkers.any(|bot| bot.allowance.filled_from(&self.allowance).is_timed())
    }

    /// The most threads that search at once in one game.
    pub fn width(&self) -> usize {
        let mut threads: Vec<_> = self.bots.iter().map(Bot::threads).collect();
        threads.sort_unstable();
        // Only while one ponders do two bots search at once.
        let searching = if self.bots.iter().any(Bot::ponders) { 2 } else { 1 };
        threads.iter().rev().cycle().take(searching).sum::<usize>().max(1)
    }

    /// The same plan with nothing left open: two bots or more, each with its name and its limits.
    pub(crate) fn settled(mut self) -> Result<Self, InputError> {
        let count = self.bots.len();
        if !(1..=MAX_BOTS).contains(&count) {
            return Err(InputError::new(format!("give 1 to {MAX_BOTS} bots, not {count}")));
        }
        if self.sprt.is_some() && count > 2 {
            return Err(InputError::new(format!("an SPRT compares two bots, not {count}")));
        }
        if self.timeout == Some(Duration::ZERO) {
            return Err(InputError::new("the timeout must be more than zero"));
        }
        if self.adjudication.max_plies == Some(0) {
            return Err(InputError::new("max_plies must be more than zero"));
        }
        self.allowance.check()?;
        bot::give_distinct_names(&mut self.bots)?;
        if let [only] = self.bots.as_slice() {
            self.bots.push(only.twin());
        }
        for bot in self.bots.iter_mut().filter(|bot| bot.kind.takes_limits()) {
            bot.has_default_time = [&bot.allowance, &self.allowance] == [&Allowance::default(); 2];
            bot.allowance = bot.allowance.filled_from(&self.allowance);
        }
        Ok(self)
    }
}
