//! Many games at once, played by integer actions, for programs that learn.

use plywood_core::learning::Episode;
pub use plywood_core::learning::Layout;
use plywood_core::random::{Generator, generator};
use plywood_core::{Error, ErrorKind, InputError, Outcome, Seat};
use rand::Rng;
use rayon::prelude::*;

use crate::board::Board;
use crate::questions::{checked_threads, cores, within};

const MOST_GAMES: usize = 1 << 20;
const MOST_RANDOM_PLIES: usize = 10_000;
/// A solved puzzle is scrambled by so many moves, unless a number is given.
const SCRAMBLE_PLIES: usize = 25;
/// Fewer games are not worth a task.
const GAMES_IN_A_TASK: usize = 32;

/// What a [`Batch`] is made from, beside its board.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The games that are played at once.
    pub size: usize,
    /// The seed of the dice and the random moves. The games do not depend on the threads.
    pub seed: u64,
    /// The random moves before each game; by default none, but for a solved puzzle.
    pub random_plies: Option<usize>,
    /// The players' moves after which a game is cut off.
    pub max_plies: Option<usize>,
    /// Whether a new game begins as soon as one has ended.
    pub restarts: bool,
    /// By default all cores.
    pub threads: Option<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: 1,
            seed: 0,
            random_plies: None,
            max_plies: None,
            restarts: true,
            threads: None,
        }
    }
}

/// What a step has brought in one game.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// The game goes on.
    Ongoing,
    /// Its rules have ended it.
    Ended(Outcome),
    /// It has reached `max_plies`.
    CutOff,
}

impl Progress {
    /// 1 for a win alone and -1 for a loss among two. Among more, the rewards also add up to 0.
    pub fn reward(&self, seat: usize) -> f64 {
        let Self::Ended(outcome) = self else { return 0.0 };
        match outcome.scores() {
            [alone] => *alone,
            scores => {
                let (total, seats) = (scores.iter().sum::<f64>(), scores.len() as f64);
                (scores[seat] * seats - total) / (seats - 1.0)
            }
        }
    }
}

/// Games that begin at one board, and are all stepped in one call.
pub struct Batch {
    start: Start,
    tables: Vec<Table>,
    /// None for one thread, which is the caller's.
    pool: Option<rayon::ThreadPool>,
}

struct Start {
    board: Board,
    settings: Settings,
}

struct Table {
    episode: Box<dyn Episode>,
    rng: Generator,
}

impl Start {
    fn episode(&self, rng: &mut Generator) -> Option<Box<dyn Episode>> {
        let (game, state) = (self.board.game(), self.board.state());
        let is_solved = game.puzzle().is_some() && state.outcome().is_some();
        let usual = if is_solved { SCRAMBLE_PLIES } else { 0 };
        game.episode(state, self.settings.random_plies.unwrap_or(usual), rng)
    }

    fn progress(&self, episode: &dyn Episode) -> Progress {
        match episode.outcome() {
            Some(outcome) => Progress::Ended(outcome.clone()),
            None if Some(episode.plies()) == self.settings.max_plies => Progress::CutOff,
            None => Progress::Ongoing,
        }
    }

    fn goes_on(&self, episode: &dyn Episode) -> bool {
        matches!(self.progress(episode), Progress::Ongoing)
    }
}

impl Batch {
    /// The games begin at the position of `board`, without its past.
    pub fn new(board: Board, settings: Settings) -> Result<Self, Error> {
        let size = within("size", settings.size, 1..=MOST_GAMES)?;
        within("random_plies", settings.random_plies.unwrap_or(0), 0..=MOST_RANDOM_PLIES)?;
        within("max_plies", settings.max_plies.unwrap_or(1), 1..=u32::MAX as usize)?;
        let threads = checked_threads(settings.threads.unwrap_or_else(cores))?;
        let threads = threads.min(size.div_ceil(GAMES_IN_A_TASK));
        let start = Start { board, settings };
        let table = |index| {
            let mut rng = generator(start.settings.seed, index as u64);
            Some(Table { episode: start.episode(&mut rng)?, rng })
        };
        let tables = (0..size).map(table).collect::<Option<_>>().ok_or_else(|| {
            let cause = match start.board.state().outcome() {
                Some(_) => "the game is over in this position",
                None => "this game has no actions for learners",
            };
            InputError::of(ErrorKind::Unsupported, cause)
        })?;
        let build = || rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = (threads > 1).then(build).transpose();
        let pool = pool.map_err(|cause| Error::Failed(format!("cannot start threads: {cause}")))?;
        Ok(Self { start, tables, pool })
    }

    /// The games that are played at once.
    pub fn size(&self) -> usize {
        self.tables.len()
    }

    /// The sizes of one game's mask and observation.
    pub fn layout(&self) -> Layout {
        self.tables[0].episode.layout()
    }

    /// The seat to move in each game.
    pub fn seats(&self) -> impl Iterator<Item = Seat> {
        self.tables.iter().map(|table| table.episode.seat())
    }

    /// One of the games, with its moves so far.
    pub fn board(&self, game: usize) -> Result<Board, InputError> {
        let (start, moves) = self.tables[within("game", game, 0..=self.size() - 1)?].episode.past();
        let mut board = self.start.board.at(&start)?;
        moves.iter().try_for_each(|mv| board.play(mv))?;
        Ok(board)
    }

    /// Writes an observation for each game, by default that of its mover, and a mask with a 1 for
    /// each action that is legal for the observer.
    pub fn observe(&self, seat: Option<Seat>, observations: &mut [u8], masks: &mut [u8]) {
        let (layout, start) = (self.layout(), &self.start);
        let write =
            |(Table { episode, .. }, (observation, mask)): (&Table, (&mut [u8], &mut [u8]))| {
                let seat = seat.unwrap_or(episode.seat());
                episode.observe(seat, observation);
                mask.fill(0);
                if seat == episode.seat() && start.goes_on(&**episode) {
                    episode.mark_actions(mask);
                }
            };
        let Some(pool) = &self.pool else {
            let outs =
                observations.chunks_mut(layout.bytes()).zip(masks.chunks_mut(layout.actions));
            return self.tables.iter().zip(outs).for_each(write);
        };
        let outs =
            observations.par_chunks_mut(layout.bytes()).zip(masks.par_chunks_mut(layout.actions));
        let tasks = self.tables.par_iter().zip(outs).with_min_len(GAMES_IN_A_TASK);
        pool.install(|| tasks.for_each(write));
    }

    /// For each game, the next action of a random legal move, or 0 if it is over.
    pub fn random_actions(&mut self) -> Vec<i64> {
        let draw = |Table { episode, rng }: &mut Table| match episode.actions() {
            [] => 0,
            actions => actions[rng.random_range(0..actions.len())].into(),
        };
        self.tables.iter_mut().map(draw).collect()
    }

    /// Takes an action in each game. If one is illegal, none is taken.
    pub fn step(&mut self, actions: &[i64]) -> Result<Vec<Progress>, InputError> {
        let actions = self.checked(actions)?;
        let start = &self.start;
        let step = |(Table { episode, rng }, &action): (&mut Table, &u16)| {
            episode.step(action, rng);
            let progress = start.progress(&**episode);
            if start.settings.restarts
                && progress != Progress::Ongoing
                && let Some(next) = start.episode(rng)
            {
                *episode = next;
            }
            progress
        };
        let Some(pool) = &self.pool else {
            return Ok(self.tables.iter_mut().zip(&actions).map(step).collect());
        };
        let tasks = self.tables.par_iter_mut().zip(&actions).with_min_len(GAMES_IN_A_TASK);
        Ok(pool.install(|| tasks.map(step).collect()))
    }

    fn checked(&self, actions: &[i64]) -> Result<Vec<u16>, InputError> {
        if actions.len() != self.size() {
            let (size, given) = (self.size(), actions.len());
            return Err(InputError::new(format!(
                "give an action for each of {size} games, not {given}"
            )));
        }
        let check = |(game, (table, &action)): (usize, (&Table, &i64))| {
            let goes_on = self.start.goes_on(&*table.episode);
            u16::try_from(action).ok().filter(|&it| goes_on && table.episode.allows(it)).ok_or_else(
                || {
                    let why = if goes_on { "its mask is 0" } else { "the game is over" };
                    let cause = format!("game {game}: the action {action} is illegal: {why}");
                    InputError::of(ErrorKind::IllegalMove, cause)
                },
            )
        };
        self.tables.iter().zip(actions).enumerate().map(check).collect()
    }
}
