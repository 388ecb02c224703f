//! Where a tournament stands: as data, and in words and tables for people.

mod display;

use serde::Serialize;

use crate::plan::Plan;
use crate::scoreboard::{Scoreboard, Tally};
use crate::stats::{Estimate, Hypothesis, Ratings, Sample, Sprt};

pub use display::Table;
pub(crate) use display::running_score;

/// The results so far. A statistic that the games do not define is `None`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The games that were played.
    pub games: u64,
    /// Whether no game is left to play.
    pub finished: bool,
    /// The bots, in the order given.
    pub bots: Vec<Standing>,
    /// The test, if one was asked for.
    pub sprt: Option<TestState>,
    /// Each two bots that have met.
    pub pairings: Vec<HeadToHead>,
    /// Whether the joint fit counted one more draw in each pairing, to keep the ratings finite.
    pub padded: bool,
    /// How the games ended, the commonest first.
    pub endings: Vec<EndingCount>,
    /// How each seat has fared.
    pub seats: Vec<SeatScore>,
    /// The mean length of a game.
    pub mean_plies: Option<f64>,
}

/// A number of games, by their results for one bot.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// The games that it won.
    pub wins: u64,
    /// The games that it drew.
    pub draws: u64,
    /// The games that it lost.
    pub losses: u64,
}

/// One bot's results.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its name.
    pub name: String,
    /// Its wins, draws and losses.
    #[serde(flatten)]
    pub results: Results,
    /// The games that it ended by a fault of its own.
    pub forfeits: u64,
    /// With two bots, its lead over the other. With more, its lead over their mean.
    pub elo: Option<f64>,
    /// Half the width of that lead's 95% interval.
    pub error: Option<f64>,
    /// Its mean winnings, in a game that is played for points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points_per_game: Option<f64>,
    /// Half the width of their 95% interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points_error: Option<f64>,
}

/// The games of two bots, as the first sees them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HeadToHead {
    /// Their places in the list of bots.
    pub bots: [usize; 2],
    /// The first one's wins, draws and losses.
    #[serde(flatten)]
    pub results: Results,
    /// The pairs of games in which it scored 0, 0.5, 1, 1.5 and 2 points.
    pub pentanomial: [u64; 5],
    /// Its lead.
    pub elo: Option<f64>,
    /// Half the width of the 95% interval.
    pub error: Option<f64>,
    /// Its lead in normalised Elo.
    pub nelo: Option<f64>,
    /// Half the width of that 95% interval.
    pub nelo_error: Option<f64>,
    /// The likelihood that it is the stronger, from 0 to 1.
    pub los: Option<f64>,
    /// The least lead of each bot that a 95% interval allows, even at a score of 100%.
    pub least_elo: [Option<f64>; 2],
}

/// Where a sequential test stands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TestState {
    /// What is being tested.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The ratio at which H0 is accepted.
    pub lower: f64,
    /// The ratio at which H1 is accepted.
    pub upper: f64,
    /// The decision, once there is one.
    pub accepted: Option<Hypothesis>,
}

/// How many games ended for one reason.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EndingCount {
    /// The reason.
    pub reason: String,
    /// The games.
    pub games: u64,
}

/// A seat's mean share of the win.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeatScore {
    /// Its name.
    pub seat: &'static str,
    /// Its share, from 0 to 1.
    pub score: Option<f64>,
}

impl Summary {
    pub(crate) fn new(
        plan: &Plan,
        seats: &[&'static str],
        planned: u64,
        board: &Scoreboard,
    ) -> Self {
        let tally = board.tally();
        let mean = |sum: f64| (tally.games > 0).then(|| sum / tally.games as f64);
        let (elos, padded) = elos(&tally);
        let winnings = |bot: usize| tally.is_for_points.then_some(tally.winnings[bot]);
        let standing = |(bot, elo): (usize, Option<Estimate>)| Standing {
            name: plan.bots[bot].name.clone(),
            results: tally.results[bot].into(),
            forfeits: tally.forfeits[bot],
            elo: elo.map(|elo| elo.value),
            error: elo.map(|elo| elo.error),
            points_per_game: winnings(bot).and_then(|winnings| winnings.mean()),
            points_error: winnings(bot).and_then(|winnings| Some(winnings.estimate()?.error)),
        };
        let count = plan.bots.len();
        let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
        let pairs = pairs.filter(|&[a, b]| tally.matches[a][b].games() > 0);
        let ending = |(reason, &games): (&String, _)| EndingCount { reason: reason.clone(), games };
        let mut endings: Vec<_> = tally.endings.iter().map(ending).collect();
        endings.sort_by_key(|ending| std::cmp::Reverse(ending.games));
        let seat_score = |(&seat, &sum)| SeatScore { seat, score: mean(sum) };
        Self {
            games: tally.games,
            finished: tally.games == planned || board.accepted().is_some(),
            bots: elos.into_iter().enumerate().map(standing).collect(),
            sprt: plan.sprt.map(|test| TestState::new(test, board)),
            pairings: pairs.map(|bots| HeadToHead::new(bots, &tally.matches)).collect(),
            padded,
            endings,
            seats: seats.iter().zip(&tally.seat_scores).map(seat_score).collect(),
            mean_plies: mean(tally.plies as f64),
        }
    }
}

fn elos(tally: &Tally) -> (Vec<Option<Estimate>>, bool) {
    if let [first, second] = tally.matches.as_slice() {
        return (vec![first[1].elo(), second[0].elo()], false);
    }
    let Ratings { elos, padded } = Ratings::fit(&tally.matches);
    (elos, padded)
}

impl From<[u64; 3]> for Results {
    fn from([losses, draws, wins]: [u64; 3]) -> Self {
        Self { wins, draws, losses }
    }
}

impl HeadToHead {
    fn new(bots: [usize; 2], matches: &[Vec<Sample>]) -> Self {
        let (sample, reverse) = (&matches[bots[0]][bots[1]], &matches[bots[1]][bots[0]]);
        let (elo, normalized) = (sample.elo(), sample.normalized_elo());
        Self {
            bots,
            results: sample.counts().into(),
            pentanomial: sample.pairs(),
            elo: elo.map(|elo| elo.value),
            error: elo.map(|elo| elo.error),
            nelo: normalized.map(|elo| elo.value),
            nelo_error: normalized.map(|elo| elo.error),
            los: sample.superiority(),
            least_elo: [sample.least_elo(), reverse.least_elo()],
        }
    }
}

impl TestState {
    fn new(test: Sprt, board: &Scoreboard) -> Self {
        let (lower, upper) = test.bounds();
        let llr = board.llr_curve().last().copied().unwrap_or(0.0);
        Self { test, llr, lower, upper, accepted: board.accepted() }
    }
}
