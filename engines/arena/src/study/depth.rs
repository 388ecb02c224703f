//! What thinking does to a game: whether its figures hold as the effort grows, and what it buys.

use plywood_core::Error;
use plywood_core::solved::Unsolved;
use plywood_view::words;
use serde::Serialize;

use super::{Finding, Lab, Run, SeatFinding, luck};
use crate::solved::prove_start;
use crate::stats::Figure;

/// Limits that differ by fewer doublings of the nodes show nothing of what thinking buys.
const LEAST_DOUBLINGS: f64 = 0.5;

/// What games at other efforts, the dice and tables show.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Depth {
    /// The main figures at each effort, the least first.
    pub efforts: Vec<Effort>,
    /// Whether the last two agree, if they differ in effort.
    pub settled: Option<Settled>,
    /// For each side, what one doubling of its effort alone brings.
    pub thinking: Vec<Gain>,
    /// In a game with dice, the share of the variance of results that they are seen to explain.
    pub luck: Option<Figure>,
    /// How perfect play ends, in the words of a verdict, if tables tell.
    pub exact: Option<String>,
    /// Whether tables would tell, once they are built.
    pub needs_tables: bool,
}

/// The main figures with all seats at one effort.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Effort {
    /// The limits of each move.
    pub limits: String,
    /// The distinct games.
    pub games: u64,
    /// How each seat has fared.
    pub seats: Vec<SeatFinding>,
    /// The share of draws.
    pub draw_share: Figure,
    /// The length of a game.
    pub plies: Figure,
}

/// For each kind of figure, whether the last step of effort has moved it by less than its error.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Settled {
    /// The seats' scores.
    pub scores: bool,
    /// The share of draws.
    pub draws: bool,
    /// The length.
    pub plies: bool,
}

/// What a side gains by doubling its effort, while the others keep theirs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Gain {
    /// Its first seat.
    pub seat: &'static str,
    /// In its share of the win.
    pub score: Figure,
    /// In the length of a game. A side that cannot win makes it longer, and its rival shorter.
    pub plies: Figure,
}

impl Lab<'_> {
    /// A finding, with all that takes further games.
    pub fn in_depth(&self, mut full: Finding) -> Result<Finding, Error> {
        let (game, play) = (self.open(&full.set)?, |run| self.try_to_play(&full.set, run));
        let (sixteenth, quarter) = (play(Run::Sixteenth)?, play(Run::Quarter)?);
        let mut thinking = Vec::new();
        for side in full.sides() {
            let seat = game.seat_named(side.seat)?.index();
            let runs = play(Run::Uneven(seat))?.zip(sixteenth.as_ref());
            thinking.extend(
                runs.and_then(|(uneven, even)| gain(seat, &uneven, even, doublings(even, &full)?)),
            );
        }
        let proven = prove_start(&game, self.signals);
        let depth = Depth {
            efforts: sixteenth.iter().chain(&quarter).chain([&full]).map(Effort::of).collect(),
            settled: quarter
                .filter(|it| doublings(it, &full).is_some())
                .map(|it| Settled::between(&it, &full)),
            thinking,
            luck: luck::share(&game, &full, self.signals)?,
            needs_tables: matches!(proven, Some(Err(Unsolved::Unbuilt { .. }))),
            exact: proven.and_then(Result::ok).map(|shares| words::winners(&game, &shares)),
        };
        if self.signals.is_stopped() {
            return Err(Error::Interrupted("interrupted".to_owned()));
        }
        let start = game.start().position();
        let from_start = full.whole_games().filter(|played| played.start == start);
        let survey = game.survey(&Vec::from_iter(from_start.map(|played| &played.moves[..])));
        (full.depth, full.survey) = (Some(depth), survey);
        Ok(full)
    }
}

fn doublings(less: &Finding, more: &Finding) -> Option<f64> {
    Some((more.nodes / less.nodes).log2()).filter(|it| it.is_finite() && *it >= LEAST_DOUBLINGS)
}

fn gain(seat: usize, uneven: &Finding, even: &Finding, doublings: f64) -> Option<Gain> {
    let (more, less) = (uneven.seats.get(seat)?, even.seats.get(seat)?);
    Some(Gain {
        seat: more.seat,
        score: more.figure().minus(less.figure()).times(1.0 / doublings),
        plies: uneven.plies().minus(even.plies()).times(1.0 / doublings),
    })
}

impl Effort {
    fn of(finding: &Finding) -> Self {
        let Finding { limits, games, seats, draw_share, .. } = finding;
        Self {
            limits: limits.clone(),
            games: *games,
            seats: seats.clone(),
            draw_share: *draw_share,
            plies: finding.plies(),
        }
    }
}

impl Settled {
    fn between(less: &Finding, more: &Finding) -> Self {
        let mut seats = less.seats.iter().zip(&more.seats);
        Self {
            scores: seats.all(|(less, more)| more.figure().minus(less.figure()).may_be_nothing()),
            draws: more.draw_share.minus(less.draw_share).may_be_nothing(),
            plies: more.plies().minus(less.plies()).may_be_nothing(),
        }
    }
}
