//! What the games of one set of rules add up to.

use std::collections::BTreeMap;
use std::sync::Arc;

use plywood_core::Seat;
use plywood_core::survey::Survey;
use plywood_view::{AnyGame, words};
use serde::Serialize;

use super::{Course, Depth, Fairest, RuleSet};
use crate::Summary;
use crate::played::PlayedGame;
use crate::stats::Figure;
use crate::summary::{EndingCount, Setting, Share};

/// A score that is nearer to a win than to a draw.
const WINNING: f64 = 0.75;
const MOST_FIRST_MOVES: usize = 5;

/// What was found about one set of rules. Each error is half the width of a 95% interval.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What was played.
    #[serde(flatten)]
    pub setting: Setting,
    /// The limits of each move.
    pub limits: String,
    /// The distinct games.
    pub games: u64,
    /// The games that were the same as an earlier one, and do not count.
    pub repeats: u64,
    /// How each seat has fared.
    pub seats: Vec<SeatFinding>,
    /// How the side that moved first has fared.
    pub starter: Share,
    /// The games in which all scored alike.
    pub draws: u64,
    /// Their share.
    pub draw_share: Figure,
    /// How the games ended, the commonest first.
    pub endings: Vec<EndingCount>,
    /// The mean length of a game.
    pub mean_plies: f64,
    /// Its error.
    pub plies_error: Option<f64>,
    /// The legal moves at a player's move.
    pub choices: Figure,
    /// The ply from which the winner was always winning.
    pub decided_at: Option<Figure>,
    /// How often the lead changed in a game.
    pub lead_changes: Figure,
    /// The share of the won games in which another side had been winning.
    pub comebacks: Option<Figure>,
    /// The first moves that have surely done best.
    pub first_moves: Vec<FirstMove>,
    /// `Sheep win` if they score 75% or more, or else `Draw` if that is the commonest result.
    pub verdict: Option<String>,
    /// What further games and tables show. A search for balance has that only for its best set.
    #[serde(flatten)]
    pub depth: Option<Depth>,
    /// Where the players have gone, in a game with ground to explore.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub survey: Option<Survey>,
    /// If a search for balance has chosen this set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fairest: Option<Fairest>,
    #[serde(skip)]
    pub(super) set: RuleSet,
    /// The nodes that a move took.
    #[serde(skip)]
    pub(super) nodes: f64,
    /// Those whose games are kept whole.
    #[serde(skip)]
    pub(super) sample: Vec<Arc<Course>>,
}

/// How a seat has fared, together with its partners.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeatFinding {
    /// Its name.
    pub seat: &'static str,
    /// Its mean share of the win.
    pub score: f64,
    /// The error of that.
    pub error: Option<f64>,
    /// The games that it won outright.
    pub wins: u64,
    #[serde(skip)]
    pub(super) side: usize,
}

/// A way to begin.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FirstMove {
    /// The move as people write it, after any dice.
    #[serde(rename = "move")]
    pub text: String,
    /// The games that began so.
    pub games: u64,
    /// Its player's share in them.
    pub score: f64,
    /// The error of that.
    pub error: Option<f64>,
}

impl SeatFinding {
    pub(super) fn figure(&self) -> Figure {
        Figure { value: self.score, error: self.error }
    }
}

impl Finding {
    /// None, if no game was played.
    pub(super) fn new(
        game: &AnyGame,
        set: &RuleSet,
        limits: String,
        summary: Summary,
    ) -> Option<Self> {
        let Summary { setting, games, repeats, endings, courses, .. } = summary;
        let mean =
            |of: fn(&Course) -> Option<f64>| Figure::mean(courses.iter().filter_map(|it| of(it)));
        let share = |of: &dyn Fn(&Course) -> Option<f64>| {
            Figure::share(courses.iter().filter_map(|it| of(it)))
        };
        let count = |is_such: &dyn Fn(&Course) -> bool| {
            courses.iter().filter(|it| is_such(it)).count() as u64
        };
        let seat = |(at, &seat): (u8, _)| {
            let side = game.side(Seat(at));
            let Figure { value: score, error } = share(&|it| Some(it.shares[side]))?;
            Some(SeatFinding {
                seat,
                score,
                error,
                wins: count(&|it| it.winner() == Some(side)),
                side,
            })
        };
        let seats: Vec<_> = (0..).zip(game.seats()).map(seat).collect::<Option<_>>()?;
        let (plies, draws) = (mean(|it| Some(it.plies))?, count(&Course::is_draw));
        let starter = share(&|it| Some(it.shares[it.first_move.as_ref()?.0]));
        let winners: Vec<_> = seats.iter().map(|seat| f64::from(seat.score >= WINNING)).collect();
        let is_clear = winners.contains(&1.0) || seats.iter().all(|seat| draws > seat.wins);
        Some(Self {
            setting,
            limits,
            games,
            repeats,
            starter: Share {
                score: starter.map(|it| it.value),
                error: starter.and_then(|it| it.error),
            },
            draws,
            draw_share: share(&|it| Some(it.is_draw().into()))?,
            endings,
            mean_plies: plies.value,
            plies_error: plies.error,
            choices: mean(|it| Some(it.choices))?,
            decided_at: mean(|it| it.decided_at),
            lead_changes: mean(|it| Some(it.lead_changes))?,
            comebacks: share(&|it| it.is_comeback.map(f64::from)),
            first_moves: first_moves(&courses),
            verdict: is_clear.then(|| words::winners(game, &winners)),
            seats,
            depth: None,
            survey: None,
            fairest: None,
            set: set.clone(),
            nodes: mean(|it| Some(it.nodes))?.value,
            sample: courses.iter().filter(|it| it.whole.is_some()).cloned().collect(),
        })
    }

    /// What tells its rules from the others of the study.
    pub fn label(&self) -> &str {
        if self.set.label.is_empty() { &self.setting.variant } else { &self.set.label }
    }

    pub(super) fn plies(&self) -> Figure {
        Figure { value: self.mean_plies, error: self.plies_error }
    }

    /// The first seat of each side.
    pub(super) fn sides(&self) -> impl Iterator<Item = &SeatFinding> {
        (0..).map_while(|side| self.seats.iter().find(|seat| seat.side == side))
    }

    /// How far the seat that is furthest from an equal share is from it.
    pub(super) fn unfairness(&self) -> f64 {
        let equal = 1.0 / self.sides().count() as f64;
        self.seats.iter().map(|seat| (seat.score - equal).abs()).fold(0.0, f64::max)
    }

    pub(super) fn whole_games(&self) -> impl Iterator<Item = &PlayedGame> {
        self.sample.iter().flat_map(|course| &course.whole)
    }

    /// Of the games with the commonest ending, the one of middling length.
    pub(super) fn typical_game(&self) -> Option<&PlayedGame> {
        let rank =
            |game: &&PlayedGame| self.endings.iter().position(|it| it.reason == game.result.reason);
        let commonest = self.whole_games().map(|game| rank(&game)).min()?;
        let mut games: Vec<_> = self.whole_games().filter(|game| rank(game) == commonest).collect();
        games.sort_by_key(|game| game.moves.len());
        games.get(games.len() / 2).copied()
    }
}

/// By the lower ends of their intervals, so that one lucky game does not put a move first.
fn first_moves(courses: &[Arc<Course>]) -> Vec<FirstMove> {
    let mut shares = BTreeMap::<_, Vec<_>>::new();
    for course in courses {
        if let Some((side, text)) = &course.first_move {
            shares.entry(text).or_default().push(course.shares[*side]);
        }
    }
    let first_move = |(text, shares): (&String, Vec<f64>)| {
        let (games, Figure { value: score, error }) = (shares.len() as u64, Figure::share(shares)?);
        Some(FirstMove { text: text.clone(), games, score, error })
    };
    let mut moves: Vec<_> = shares.into_iter().filter_map(first_move).collect();
    let surely = |it: &FirstMove| it.score - it.error.unwrap_or(1.0);
    moves.sort_by(|one, other| surely(other).total_cmp(&surely(one)));
    moves.truncate(MOST_FIRST_MOVES);
    moves
}
