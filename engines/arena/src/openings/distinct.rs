//! Generated openings, each unlike all before it.
//!
//! They are settled in order, so that each is the same whatever the threads or the shard.
//! The slow part, the first choice for each number, is still made in parallel.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use plywood_core::Error;
use plywood_view::AnyGame;

use super::{Opening, OpeningGenerator};
use crate::locked;

/// A first choice. Whoever makes it holds the lock, so that no other thread makes it again.
type Draft = Arc<Mutex<Option<Opening>>>;

pub struct DistinctOpenings {
    pub generator: OpeningGenerator,
    drafts: Mutex<HashMap<u64, Draft>>,
    settled: Mutex<Settled>,
}

#[derive(Default)]
struct Settled {
    openings: Vec<Opening>,
    positions: HashSet<u64>,
    /// Once no new position was to be found, openings may come again.
    has_run_out: bool,
}

impl DistinctOpenings {
    pub fn new(generator: OpeningGenerator) -> Self {
        Self { generator, drafts: Mutex::default(), settled: Mutex::default() }
    }

    /// The opening with this number. Those of `stored` games stand as they are.
    pub fn numbered(
        &self,
        game: &AnyGame,
        number: u64,
        stored: &HashMap<u64, Opening>,
    ) -> Result<Opening, Error> {
        if let Some(opening) = locked(&self.settled).openings.get(number as usize) {
            return Ok(opening.clone());
        }
        self.draft(game, number)?;
        let mut settled = locked(&self.settled);
        for next in settled.openings.len() as u64..=number {
            let opening = match stored.get(&next) {
                Some(opening) => opening.clone(),
                None => self.choose(game, next, &mut settled)?,
            };
            settled.positions.insert(opening.states(game)?.1.key());
            settled.openings.push(opening);
        }
        locked(&self.drafts).retain(|&drafted, _| drafted > number);
        Ok(settled.openings[number as usize].clone())
    }

    fn choose(&self, game: &AnyGame, number: u64, settled: &mut Settled) -> Result<Opening, Error> {
        let (draft, is_taken) = (self.draft(game, number)?, |key| settled.positions.contains(&key));
        if settled.has_run_out || !is_taken(draft.states(game)?.1.key()) {
            return Ok(draft);
        }
        let other = self.generator.other_choice(game, number, &is_taken)?;
        settled.has_run_out = other.is_none();
        Ok(other.unwrap_or(draft))
    }

    fn draft(&self, game: &AnyGame, number: u64) -> Result<Opening, Error> {
        let draft = Arc::clone(locked(&self.drafts).entry(number).or_default());
        let mut draft = locked(&draft);
        let made = draft.take().map_or_else(|| self.generator.first_choice(game, number), Ok)?;
        Ok(draft.insert(made).clone())
    }
}
