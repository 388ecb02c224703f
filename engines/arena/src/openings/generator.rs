//! Openings without a book: random moves that leave the game as balanced as it began.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Mutex, OnceLock};

use plywood_core::random::{Generator, generator};
use plywood_core::{EngineOptions, Error, InputError, Limits, Request, Seat, Signals, Turn};
use plywood_view::{AnyEngine, AnyGame, AnySolution, AnyState};
use rand::seq::IndexedRandom;

use super::Opening;
use crate::played::Eval;
use crate::seeds::{self, Purpose};
use crate::{locked, solved};

/// How far, in centipawns, an opening's score may lie from the start's. A start within this of zero
/// counts as zero.
const FAIR: i64 = 70;

/// If none of this many tries is fair, the fairest is taken.
const TRIES: u64 = 40;

/// When the first choice is taken, so many more sets of tries look for one that is not.
const MORE_SETS: u64 = 12;

/// A glance turns most tries away, and a longer look judges the rest.
const NODES_OF_LOOKS: [u64; 2] = [100, 3000];

pub struct OpeningGenerator {
    seed: u64,
    pub plies: usize,
    /// Whether openings may get longer once the short ones are taken.
    may_grow: bool,
    solution: Option<AnySolution>,
    /// By position, the moves that keep its exact result. Tries come by the same ones again and again.
    sound_moves: Mutex<HashMap<u64, Vec<String>>>,
    idle_judges: Mutex<Vec<AnyEngine>>,
    /// The score of the start for its starter.
    balance: OnceLock<i64>,
}

/// A position that random moves have led to.
struct Candidate {
    state: AnyState,
    starter: Option<Seat>,
    /// How far its score lies from the start's.
    unfairness: i64,
}

impl OpeningGenerator {
    pub fn new(game: &AnyGame, seed: u64, plies: Option<usize>) -> Self {
        let usual = game.opening_plies();
        Self {
            seed,
            plies: plies.unwrap_or(usual),
            may_grow: plies.is_none() && usual > 0,
            solution: solved::at_hand(game),
            sound_moves: Mutex::default(),
            idle_judges: Mutex::default(),
            balance: OnceLock::new(),
        }
    }

    /// The opening with this number, if no earlier one is the same.
    pub fn first_choice(&self, game: &AnyGame, number: u64) -> Result<Opening, Error> {
        let found = self.fairest(game, number, 0, &|_| false)?.ok_or_else(|| {
            InputError::new(format!("no game outlasts {} random opening plies", self.plies))
        })?;
        Ok(found.into_opening())
    }

    /// An opening for this number whose position is not taken, if there is one to be found.
    pub fn other_choice(
        &self,
        game: &AnyGame,
        number: u64,
        is_taken: &dyn Fn(u64) -> bool,
    ) -> Result<Option<Opening>, Error> {
        let mut found = Vec::new();
        for set in 0..=MORE_SETS {
            found.extend(self.fairest(game, number, set, is_taken)?);
            if found.last().is_some_and(|last| last.unfairness <= FAIR) {
                break;
            }
        }
        Ok(found.into_iter().min_by_key(|found| found.unfairness).map(Candidate::into_opening))
    }

    /// The first fair one of a set of tries, or else the fairest.
    fn fairest(
        &self,
        game: &AnyGame,
        number: u64,
        set: u64,
        is_taken: &dyn Fn(u64) -> bool,
    ) -> Result<Option<Candidate>, Error> {
        let seed = seeds::derive(self.seed, Purpose::Opening, number);
        let growth = if self.may_grow { set as usize * game.seats().len() } else { 0 };
        let wander =
            |attempt| self.wander(game, self.plies + growth, &mut generator(seed, attempt));
        let tries = (set * TRIES..(set + 1) * TRIES).filter_map(wander);
        let mut tries = tries.filter(|tried| !is_taken(tried.state.key()));
        if self.plies == 0 || self.solution.is_some() {
            return Ok(tries.next());
        }
        self.with_judge(game, |judge| {
            let balance = self.balance(game, judge)?;
            judge.reset(seed);
            let mut judged = Vec::new();
            for tried in tries {
                let unfairness = unfairness(game, judge, &tried, balance)?;
                judged.push(Candidate { unfairness, ..tried });
                if unfairness <= FAIR {
                    break;
                }
            }
            Ok(judged.into_iter().min_by_key(|tried| tried.unfairness))
        })
    }

    fn with_judge<T>(
        &self,
        game: &AnyGame,
        job: impl FnOnce(&mut AnyEngine) -> Result<T, InputError>,
    ) -> Result<T, Error> {
        let mut options = EngineOptions::default();
        options.hash_mib = 1;
        options.named.push(("tables".to_owned(), "false".to_owned()));
        let idle = locked(&self.idle_judges).pop();
        let mut judge = idle.map_or_else(|| game.engine(&options), Ok)?;
        let answer = job(&mut judge)?;
        locked(&self.idle_judges).push(judge);
        Ok(answer)
    }

    fn balance(&self, game: &AnyGame, judge: &mut AnyEngine) -> Result<i64, InputError> {
        if let Some(&balance) = self.balance.get() {
            return Ok(balance);
        }
        judge.reset(0);
        let score = look(judge, &game.start(), NODES_OF_LOOKS[1])?;
        Ok(*self.balance.get_or_init(|| if score.abs() <= FAIR { 0 } else { score }))
    }

    /// Where random moves lead, unless the game ends on the way.
    fn wander(&self, game: &AnyGame, plies: usize, rng: &mut Generator) -> Option<Candidate> {
        let (mut state, mut starter, mut played) = (game.random_start(rng), None, 0);
        while played < plies {
            if let Turn::Player(seat) = state.turn() {
                (starter, played) = (starter.or(Some(seat)), played + 1);
            }
            state.play(&self.random_move(&state, rng)?).ok()?;
            if state.outcome().is_some() {
                return None;
            }
        }
        Some(Candidate { state, starter, unfairness: 0 })
    }

    /// In a solved game, one that keeps the result.
    fn random_move(&self, state: &AnyState, rng: &mut Generator) -> Option<String> {
        let Some(solution) = &self.solution else { return state.random_move(rng) };
        let mut known = locked(&self.sound_moves);
        let sound = match known.entry(state.key()) {
            Entry::Occupied(sound) => sound.into_mut(),
            Entry::Vacant(place) => {
                let verdict = solution.probe(state).ok()?;
                let moves = verdict.moves.into_iter();
                let sound = moves.filter(|(_, value)| value.name() == verdict.value.name());
                place.insert(sound.map(|(mv, _)| mv.text).collect())
            }
        };
        sound.choose(rng).cloned()
    }
}

impl Candidate {
    fn into_opening(self) -> Opening {
        let starter = self.starter.filter(|&seat| self.state.turn() != Turn::Player(seat));
        Opening {
            start: self.state.position(),
            moves: Vec::new(),
            starter: starter.map(Seat::index),
        }
    }
}

fn unfairness(
    game: &AnyGame,
    judge: &mut AnyEngine,
    candidate: &Candidate,
    balance: i64,
) -> Result<i64, InputError> {
    let target = match (candidate.state.turn(), candidate.starter) {
        (Turn::Player(mover), Some(starter)) if game.side(mover) != game.side(starter) => -balance,
        _ => balance,
    };
    let mut gap = 0;
    for nodes in NODES_OF_LOOKS {
        gap = (look(judge, &candidate.state, nodes)? - target).abs();
        if gap > FAIR {
            break;
        }
    }
    Ok(gap)
}

/// The score for the side to move. One on an unknown scale counts as zero.
fn look(judge: &mut AnyEngine, state: &AnyState, nodes: u64) -> Result<i64, InputError> {
    let report = judge.search(state, &Request::new(Limits::nodes(nodes), &Signals::new()), None)?;
    Ok(report.lines.first().and_then(|line| Eval::of(line.score)).map_or(0, Eval::centipawns))
}
