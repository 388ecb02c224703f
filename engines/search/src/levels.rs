//! Levels of play, for any engine.
//!
//! A weak level errs as people do. It looks only a little way ahead, and it overlooks good moves,
//! but never plays one that seems much worse than the best even to its own short sight.

use std::str::FromStr;
use std::time::Duration;

use plywood_core::random::{Generator, generator};
use plywood_core::text::quoted;
use plywood_core::{History, InputError, Position, Report, Request, Score, Search};
use rand::Rng;

/// The stream of a seed that no engine's own threads use.
const STREAM: u64 = u64::MAX;

/// The most good moves that are overlooked at once.
const MOST_OVERLOOKED: usize = 12;

/// A strength of play, from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    /// The engine as it is.
    pub const FULL: Self = Self(HANDICAPS.len() as u8 + 1);

    /// Its number.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// `search` at this level.
    pub fn apply<P: Position>(self, search: Box<dyn Search<P>>, seed: u64) -> Box<dyn Search<P>> {
        if self == Self::FULL { search } else { weakened(search, self.0.into(), seed) }
    }
}

/// `search` at a level from 1 to 9. Between two, each move is made at one of them, and more often at the nearer.
pub fn weakened<P: Position>(
    search: Box<dyn Search<P>>,
    level: f64,
    seed: u64,
) -> Box<dyn Search<P>> {
    let level = level.clamp(1.0, HANDICAPS.len() as f64);
    Box::new(Weakened { search, level, rng: generator(seed, STREAM) })
}

impl FromStr for Level {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let number = text.trim().parse().ok().filter(|number| (1..=Self::FULL.0).contains(number));
        number.map(Self).ok_or_else(|| {
            InputError::new(format!("a level is 1 to {}, not {}", Self::FULL.0, quoted(text)))
        })
    }
}

struct Handicap {
    depth: u32,
    /// The most time for a move, in games where `depth` would take longer.
    millis: u64,
    /// The chance of overlooking the best move, and then each next best.
    overlooks: f64,
    /// The most that it knowingly gives away, in hundredths of a man.
    tolerance: f64,
}

const fn handicap(depth: u32, millis: u64, overlooks: f64, tolerance: f64) -> Handicap {
    Handicap { depth, millis, overlooks, tolerance }
}

const HANDICAPS: [Handicap; 9] = [
    handicap(1, 10, 0.85, 900.0),
    handicap(1, 10, 0.72, 400.0),
    handicap(2, 10, 0.60, 220.0),
    handicap(3, 15, 0.50, 130.0),
    handicap(4, 20, 0.40, 80.0),
    handicap(5, 30, 0.30, 50.0),
    handicap(6, 50, 0.20, 30.0),
    handicap(8, 100, 0.10, 15.0),
    handicap(11, 250, 0.0, 0.0),
];

struct Weakened<P: Position> {
    search: Box<dyn Search<P>>,
    level: f64,
    rng: Generator,
}

impl<P: Position> Search<P> for Weakened<P> {
    fn search(
        &mut self,
        history: &History<P>,
        request: &Request<'_, P::Move>,
        _progress: &mut dyn FnMut(&Report<P::Move>),
    ) -> Report<P::Move> {
        let is_higher = self.level.fract() > 0.0 && self.rng.random_bool(self.level.fract());
        let Handicap { depth, millis, overlooks, tolerance } =
            HANDICAPS[self.level as usize - 1 + usize::from(is_higher)];
        let overlooked =
            (0..MOST_OVERLOOKED).take_while(|_| self.rng.random_bool(overlooks)).count();
        let mut limited = request.clone();
        limited.lines = request.lines.max(overlooked + 1);
        let limits = &mut limited.limits;
        // A search that is limited by depth or nodes alone stays repeatable.
        if limits.time.is_some() || limits.depth.is_none() && limits.nodes.is_none() {
            limits.time =
                Some(Duration::from_millis(millis).min(limits.time.unwrap_or(Duration::MAX)));
        }
        limits.depth = Some(depth.min(limits.depth.unwrap_or(u32::MAX)));
        let mut report = self.search.search(history, &limited, &mut |_| {});
        if let Some(best) = report.lines.first().map(|line| hundredths(line.score)) {
            let seen = report.lines.iter().take(overlooked + 1);
            let chosen =
                seen.take_while(|line| best - hundredths(line.score) <= tolerance).count() - 1;
            report.lines[..=chosen].rotate_right(1);
        }
        report.lines.truncate(request.lines.max(1));
        report
    }

    fn reset(&mut self, seed: u64) {
        self.search.reset(seed);
        self.rng = generator(seed, STREAM);
    }
}

/// Any score in hundredths of a man, so that one tolerance serves all games.
pub(crate) fn hundredths(score: Score) -> f64 {
    match score {
        Score::Cp(cp) => cp.into(),
        Score::Mate(moves) => f64::from(moves.signum() * 100 * (100 - moves.abs().min(50))),
        Score::WinRate(rate) | Score::Lead { win_rate: rate, .. } => 1000.0 * rate,
        Score::Equity { equity, .. } => 1000.0 * equity,
        _ => 0.0,
    }
}
