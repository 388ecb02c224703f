//! What a review adds in a game with dice and a doubling cube: where each decision stands in the
//! record, what it counts for, and the luck of each roll.

use plywood_core::record::Record;
use plywood_core::{InputError, Limits, Occasion, Report, Request, Score, Task, Turn};
use serde::Serialize;

use super::rating::{Losses, Luck, Rating, rounded};
use super::{Comparison, Judged, Reviewer};
use crate::AnyState;

/// A decision, as players name it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// The number of its game in the match or the file, if that is known.
    pub game: Option<u32>,
    /// Its row in the record of that game, which has a turn of each side.
    pub number: u32,
    /// What had to be decided.
    #[serde(rename = "decision")]
    pub task: Task,
    /// The dice that were played.
    pub dice: Option<String>,
    /// The score before the game, in a match.
    pub match_score: Option<String>,
    /// What it gave up against the best choice.
    #[serde(serialize_with = "rounded")]
    pub equity_lost: f64,
    #[serde(skip)]
    losses: Losses,
}

impl Decision {
    /// The kind of an error in it.
    pub(super) fn kind(&self) -> &'static str {
        match self.task {
            Task::Double => "doubling",
            Task::Answer => "taking",
            _ => "checker play",
        }
    }

    /// `Game 2, move 14 (1-3 to 7)`
    pub fn place(&self) -> String {
        let score = self.match_score.as_ref().map(|score| format!(" ({score})"));
        let lead = self.game.map_or("Move".to_owned(), |game| format!("Game {game}, move"));
        format!("{lead} {}{}", self.number, score.unwrap_or_default())
    }
}

/// A roll, and its luck for the seat that rolled it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Roll {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// The seat that rolled.
    pub seat: usize,
    /// What fell.
    pub dice: String,
    /// What that was worth.
    #[serde(flatten)]
    pub luck: Luck,
}

/// Counts games and rows as a record does.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    game: Option<u32>,
    rows: u32,
    /// The last seat that has an entry in the game.
    last_seat: Option<usize>,
}

impl Numbering {
    pub fn new(record: &Record, start: &AnyState) -> Self {
        let is_match = start.occasion().is_some_and(|occasion| occasion.match_score.is_some());
        let stated = record.round.as_ref().and_then(|round| round.parse().ok());
        Self { game: stated.or(is_match.then_some(1)), rows: 0, last_seat: None }
    }

    fn row_of(&self, seat: usize) -> u32 {
        self.rows + u32::from(self.last_seat.is_none_or(|last| seat <= last))
    }

    /// Counts a move that was made in `state`.
    pub fn advance(&mut self, state: &AnyState, mv: &str) {
        match (state.occasion().map(|occasion| occasion.task), state.turn()) {
            (Some(Task::NextGame), _) => {
                let game = self.game.map(|game| game.saturating_add(1));
                *self = Self { game, rows: 0, last_seat: None };
            }
            (Some(task), Turn::Player(seat)) if !is_no_double(state, task, mv) => {
                (self.rows, self.last_seat) = (self.row_of(seat.index()), Some(seat.index()));
            }
            _ => {}
        }
    }
}

fn is_no_double(state: &AnyState, task: Task, mv: &str) -> bool {
    task == Task::Double && state.after(mv).is_ok_and(|next| next.turn() == Turn::Chance)
}

fn equity(score: Score) -> Option<f64> {
    if let Score::Equity { equity, .. } = score { Some(equity) } else { None }
}

impl Reviewer<'_> {
    /// None, unless the game and the engine deal in equities.
    pub(super) fn decision(
        &mut self,
        state: &AnyState,
        played: &str,
        found: &Comparison,
        numbering: &Numbering,
    ) -> Result<Option<Decision>, InputError> {
        let (Some(Occasion { task, dice, match_score, .. }), Turn::Player(seat)) =
            (state.occasion(), state.turn())
        else {
            return Ok(None);
        };
        let Some((best, own)) = equity(found.best.score).zip(equity(found.own.score)) else {
            return Ok(None);
        };
        let losses = if state.count_moves() > 1 {
            // A glance tells well enough whether all plays are alike.
            let glance = (task == Task::Play).then(|| self.glance(state)).transpose()?;
            let scores = glance.iter().flat_map(|report| &report.lines).map(|line| line.score);
            let all: Vec<_> = scores.chain(found.choices.clone()).filter_map(equity).collect();
            let ends = [all.first(), all.last()].map(|end| end.copied().unwrap_or(best));
            Losses::of_choice(is_no_double(state, task, played), best - own, ends)
        } else {
            Losses::default()
        };
        let (game, number) = (numbering.game, numbering.row_of(seat.index()));
        Ok(Some(Decision {
            game,
            number,
            task,
            dice,
            match_score,
            equity_lost: best - own,
            losses,
        }))
    }

    /// The equity after the best play of the roll, less the mean of that over all rolls.
    pub(super) fn roll(&mut self, state: &AnyState, text: &str, ply: usize) -> Option<Roll> {
        let occasion = state.occasion().filter(|occasion| occasion.task == Task::Roll)?;
        let dice = state.read_move(text).ok()?.text;
        let Turn::Player(seat) = state.after(&dice).ok()?.turn() else { return None };
        // Another engine may have no view of a position before the roll.
        let report = self.glance(state).ok()?;
        let rolled = report.lines.iter().find(|line| line.pv.first() == Some(&dice))?.score;
        let (
            Score::Equity { equity: after, match_win, .. },
            Score::Equity { equity: before, match_win: match_win_before, .. },
        ) = (rolled, report.insights.value_before_chance()?)
        else {
            return None;
        };
        let matches = match_win.zip(match_win_before).map(|(after, before)| after - before);
        let stake = if matches.is_some() { 0.0 } else { f64::from(occasion.stake) };
        let equity = after - before;
        let luck = Luck { equity, points: stake * equity, matches: matches.unwrap_or(0.0) };
        Some(Roll { ply, seat: seat.index(), dice, luck })
    }

    /// Every move at depth 0.
    fn glance(&mut self, state: &AnyState) -> Result<Report<String>, InputError> {
        let mut request = Request::new(Limits::depth(0), self.signals);
        request.lines = state.count_moves();
        self.engine.search(state, &request, None)
    }
}

/// None in other games.
pub(super) fn rating(seat: usize, moves: &[Judged], rolls: &[Roll]) -> Option<Rating> {
    let mut rating = Rating::default();
    let own = moves.iter().filter(|judged| judged.seat == seat);
    for decision in own.filter_map(|judged| judged.decision.as_ref()) {
        let is_play = decision.task == Task::Play;
        *if is_play { &mut rating.checkers } else { &mut rating.cube } += decision.losses;
    }
    rolls.iter().filter(|roll| roll.seat == seat).for_each(|roll| rating.luck += roll.luck);
    moves.iter().any(|judged| judged.decision.is_some()).then_some(rating)
}
