//! Where a tournament stands: as data, and in words and tables for people.

mod display;
mod setting;

use std::sync::Arc;

use serde::Serialize;

use crate::event::Event;
use crate::plan::Bot;
use crate::scoreboard::Scoreboard;
use crate::solved::perfect_shares;
use crate::stats::{Estimate, Hypothesis, Ratings, Sample, Sprt, Winnings};
use crate::study::Course;
use crate::tally::Tally;

pub use display::Rows;
pub(crate) use display::{EXHAUSTED, running_score};
pub use setting::Setting;

/// The results so far. A statistic that the games do not define is `None`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// What was played.
    #[serde(flatten)]
    pub setting: Setting,
    /// The games that count: all that were played, but for the repeats.
    pub games: u64,
    /// The games that were the same as an earlier one.
    pub repeats: u64,
    /// Whether no game is left to play.
    pub finished: bool,
    /// Whether the run ended early, because the bots had nothing new to play.
    pub exhausted: bool,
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
    /// How the side that moved first has fared, if that was not always the first seat.
    pub starter: Option<Share>,
    /// The mean length of a game.
    pub mean_plies: Option<f64>,
    /// What was assumed or repaired, and why the run ended early.
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(crate) courses: Vec<Arc<Course>>,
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
    /// How it has fared in each seat.
    pub seats: Vec<Sitting>,
}

/// One bot's games in one seat.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sitting {
    /// The seat's name.
    pub seat: &'static str,
    /// How many they are.
    pub games: u64,
    /// Its share in them.
    #[serde(flatten)]
    pub share: Share,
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

/// How a seat has fared.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeatScore {
    /// Its name.
    pub seat: &'static str,
    /// Its share in these games, which its partners have too.
    #[serde(flatten)]
    pub share: Share,
    /// Its share under perfect play from the game's start, if that is known.
    pub perfect: Option<f64>,
}

/// A mean share of the win.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// From 0 to 1.
    pub score: Option<f64>,
    /// Half the width of its 95% interval.
    pub error: Option<f64>,
}

impl From<Winnings> for Share {
    fn from(shares: Winnings) -> Self {
        Self { score: shares.mean(), error: shares.estimate().map(|estimate| estimate.error) }
    }
}

impl Summary {
    pub(crate) fn new(
        event: &Event,
        bots: &[Bot],
        board: &Scoreboard,
        finished: bool,
        mut warnings: Vec<String>,
    ) -> Self {
        let (tally, perfect) = (board.tally(), perfect_shares(&event.game));
        let (elos, padded) = elos(tally);
        let exhausted = finished && board.is_stale();
        warnings.extend(exhausted.then(|| EXHAUSTED.to_owned()));
        let winnings = |bot: usize| tally.is_for_points.then_some(tally.winnings[bot]);
        let sitting = |(&seat, &shares): (_, &Winnings)| Sitting {
            seat,
            games: shares.games(),
            share: shares.into(),
        };
        let standing = |(bot, elo): (usize, Option<Estimate>)| Standing {
            name: bots[bot].name.clone(),
            results: tally.results[bot].into(),
            forfeits: tally.forfeits[bot],
            elo: elo.map(|elo| elo.value),
            error: elo.and_then(measured_error),
            points_per_game: winnings(bot).and_then(|winnings| winnings.mean()),
            points_error: winnings(bot).and_then(|winnings| Some(winnings.estimate()?.error)),
            seats: event.game.seats().iter().zip(&tally.bots_by_seats[bot]).map(sitting).collect(),
        };
        let count = bots.len();
        let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
        let pairs = pairs.filter(|&[a, b]| tally.matches[a][b].games() > 0);
        let ending = |(reason, &games): (&String, _)| EndingCount { reason: reason.clone(), games };
        let mut endings: Vec<_> = tally.endings.iter().map(ending).collect();
        endings.sort_by_key(|ending| std::cmp::Reverse(ending.games));
        let seat_score = |(at, &seat): (usize, _)| SeatScore {
            seat,
            share: tally.seat_shares[at].into(),
            perfect: perfect.map(|shares| shares[at]),
        };
        Self {
            setting: Setting::of(event),
            games: tally.games,
            repeats: board.repeats(),
            finished,
            exhausted,
            bots: elos.into_iter().enumerate().map(standing).collect(),
            sprt: event.plan.sprt.map(|test| TestState::new(test, board)),
            pairings: pairs.map(|bots| HeadToHead::new(bots, &tally.matches)).collect(),
            padded,
            endings,
            seats: event.game.seats().iter().enumerate().map(seat_score).collect(),
            starter: tally
                .starters
                .iter()
                .any(|&seat| seat != 0)
                .then(|| tally.starter_share.into()),
            mean_plies: (tally.games > 0).then(|| tally.plies as f64 / tally.games as f64),
            warnings,
            courses: tally.courses.clone(),
        }
    }
}

/// Rounds that all scored alike do not show how far the next may differ.
fn measured_error(estimate: Estimate) -> Option<f64> {
    (estimate.error > 0.0).then_some(estimate.error)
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
            error: elo.and_then(measured_error),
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
