//! Openings without a book: random moves, to a position that the game's engine finds level.

use std::sync::{Mutex, PoisonError};

use plywood_core::random::{Generator, generator};
use plywood_core::{EngineOptions, Error, InputError, Limits, Request, Signals, Turn};
use plywood_view::{AnyEngine, AnyGame, AnyState};

use super::Opening;
use crate::played::Eval;
use crate::seeds::{self, Purpose};

/// The largest score, in centipawns, that counts as level.
const LEVEL: i64 = 70;

/// If none of this many tries is level, the most level is taken. Some games start uneven.
const TRIES: u64 = 40;

/// A glance turns most tries away, and a longer look judges the rest.
const NODES_OF_LOOKS: [u64; 2] = [100, 3000];

pub struct OpeningGenerator {
    seed: u64,
    pub plies: usize,
    idle_judges: Mutex<Vec<AnyEngine>>,
    /// The games of a round follow each other, so the last opening is often wanted again.
    last: Mutex<Option<(u64, Opening)>>,
}

impl OpeningGenerator {
    pub fn new(seed: u64, plies: usize) -> Self {
        Self { seed, plies, idle_judges: Mutex::default(), last: Mutex::default() }
    }

    pub fn of_round(&self, game: &AnyGame, round: u64) -> Result<Opening, Error> {
        let last = || self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, opening)) = last().as_ref().filter(|(made_for, _)| *made_for == round) {
            return Ok(opening.clone());
        }
        let seed = seeds::derive(self.seed, Purpose::Opening, round);
        let state = match self.plies {
            0 => game.random_start(&mut generator(seed, 0)),
            _ => self.with_judge(game, |judge| self.most_level(game, judge, seed))?,
        };
        let opening = Opening { start: state.position(), moves: Vec::new() };
        *last() = Some((round, opening.clone()));
        Ok(opening)
    }

    fn with_judge(
        &self,
        game: &AnyGame,
        job: impl FnOnce(&mut AnyEngine) -> Result<AnyState, InputError>,
    ) -> Result<AnyState, Error> {
        let judges = || self.idle_judges.lock().unwrap_or_else(PoisonError::into_inner);
        let mut options = EngineOptions::default();
        options.hash_mib = 1;
        let idle = judges().pop();
        let mut judge = idle.map_or_else(|| game.engine(&options), Ok)?;
        let state = job(&mut judge)?;
        judges().push(judge);
        Ok(state)
    }

    fn most_level(
        &self,
        game: &AnyGame,
        judge: &mut AnyEngine,
        seed: u64,
    ) -> Result<AnyState, InputError> {
        judge.reset(seed);
        let mut best = (i64::MAX, game.start());
        for attempt in 0..TRIES {
            let Some(state) = self.wander(game, &mut generator(seed, attempt)) else { continue };
            let imbalance = imbalance(judge, &state)?;
            if imbalance < best.0 {
                best = (imbalance, state);
            }
            if imbalance <= LEVEL {
                break;
            }
        }
        if best.0 == i64::MAX {
            let plies = self.plies;
            return Err(InputError::new(format!("no game outlasts {plies} random opening plies")));
        }
        Ok(best.1)
    }

    /// Where random moves lead, unless the game ends on the way.
    fn wander(&self, game: &AnyGame, rng: &mut Generator) -> Option<AnyState> {
        let mut state = game.random_start(rng);
        let mut plies = 0;
        while plies < self.plies {
            plies += usize::from(state.turn() != Turn::Chance);
            state.play(&state.random_move(rng)?).ok()?;
            if state.outcome().is_some() {
                return None;
            }
        }
        Some(state)
    }
}

/// How far the position is from level. A score on an unknown scale counts as level.
fn imbalance(judge: &mut AnyEngine, state: &AnyState) -> Result<i64, InputError> {
    let signals = Signals::new();
    let mut imbalance = 0;
    for nodes in NODES_OF_LOOKS {
        let report = judge.search(state, &Request::new(Limits::nodes(nodes), &signals), None)?;
        let eval = report.lines.first().and_then(|line| Eval::of(line.score));
        imbalance = eval.map_or(0, |eval| eval.centipawns().abs());
        if imbalance > LEVEL {
            break;
        }
    }
    Ok(imbalance)
}
