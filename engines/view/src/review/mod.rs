//! Reviews a recorded game of any kind, and grades its errors by the winning chances that they lose.

mod graph;
mod notes;

use std::collections::BTreeSet;

use plywood_core::record::{Record, RecordedMove};
use plywood_core::{InputError, Limits, Line, Request, Score, Seat, Signals, Turn};

use crate::{AnyEngine, AnyGame, AnyState, MoveText};
pub use notes::{read_accuracy, write_accuracy};

/// The least loss of each [`Grade`], as a share of the win.
const THRESHOLDS: [f64; 3] = [0.10, 0.20, 0.35];
/// The same where dice decide so much that a single move changes little, in points of equity.
const EQUITY_THRESHOLDS: [f64; 3] = [0.03, 0.08, 0.16];
/// To allow a forced loss or to miss a forced win is an error even if the chances were already slim.
const MATE_THRESHOLDS: [f64; 3] = [0.02, THRESHOLDS[1], THRESHOLDS[2]];
/// A move that comes this near to an inaccuracy is searched again, with so much more effort.
const SUSPECT: f64 = 0.7;
const SECOND_LOOK: u32 = 4;
const MOST_PLIES_OF_A_LINE: usize = 8;
/// A search knows at least so many earlier plies, and at most twice as many. Each search goes
/// through them, so without a limit a long game would take quadratic time.
const REMEMBERED_PLIES: usize = 300;

/// How bad an error is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Grade {
    /// From the mildest to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Its name at the start of a sentence.
    pub const fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    /// The sign after the move.
    pub const fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

/// What the engine thinks of a move. Scores are seen by the seat that made it.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Judged {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// The seat that made it.
    pub seat: usize,
    /// The move.
    #[serde(flatten)]
    pub played: MoveText,
    /// The move as it stands in a line, with its number if the game numbers moves.
    pub text: String,
    /// Its score.
    pub score: Score,
    /// The share of the win that the mover can expect after it.
    pub expectation: f64,
    /// How much less that is than after the best move.
    pub loss: f64,
    /// How bad it is, if it is an error.
    pub grade: Option<Grade>,
    /// The best move.
    pub best: String,
    /// The score of the best move.
    pub best_score: Score,
    /// The best move, and the play that would follow.
    pub line: Vec<String>,
    /// That line as people are shown it.
    pub line_text: String,
    /// From 1 for the best move to 0 for a blunder; none if there was no choice.
    #[serde(skip)]
    accuracy: Option<f64>,
}

/// How one seat played.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Performance {
    /// The seat's name.
    pub seat: &'static str,
    /// The player's name, if the record has it.
    pub name: Option<String>,
    /// From 0 to 100; none if the player never had a choice.
    pub accuracy: Option<f64>,
    /// Its moves of each grade.
    pub inaccuracies: usize,
    /// See [`inaccuracies`](Self::inaccuracies).
    pub mistakes: usize,
    /// See [`inaccuracies`](Self::inaccuracies).
    pub blunders: usize,
}

/// What the engine thinks of a game.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The length of the game.
    pub plies: usize,
    /// One for each seat.
    pub players: Vec<Performance>,
    /// The moves of the players, without those of chance.
    pub moves: Vec<Judged>,
    /// What the engine had to do without, a sentence each.
    #[serde(skip)]
    pub engine_warnings: BTreeSet<String>,
}

/// Judges moves with one engine.
pub struct Reviewer<'a> {
    /// The game that the records are of.
    pub game: &'a AnyGame,
    /// Its engine.
    pub engine: &'a mut AnyEngine,
    /// The limits of each first search.
    pub limits: &'a Limits,
    /// Once these are stopped, a review gives nothing.
    pub signals: &'a Signals,
}

impl Reviewer<'_> {
    /// Judges every move, and tells `progress` of the plies that are done.
    pub fn review(
        &mut self,
        record: &Record,
        progress: &mut dyn FnMut(usize),
    ) -> Result<Option<Review>, InputError> {
        let (mut state, mut moves) = (self.game.replay(record, 0)?, Vec::new());
        let mut engine_warnings = BTreeSet::new();
        let mut with_shorter_past = state.clone();
        for (ply, recorded) in (1..).zip(&record.moves) {
            let at_ply = |error: InputError| error.at_ply(ply);
            if let (Turn::Player(seat), None) = (state.turn(), &recorded.leads_to) {
                moves.extend(
                    self.judge(&state, recorded, ply, seat, &mut engine_warnings)
                        .map_err(at_ply)?,
                );
            }
            if self.signals.is_stopped() {
                return Ok(None);
            }
            self.game.play_recorded(&mut state, recorded).map_err(at_ply)?;
            self.game.play_recorded(&mut with_shorter_past, recorded).map_err(at_ply)?;
            if ply % REMEMBERED_PLIES == 0 {
                let without_past = self.game.read_position(&state.position(), &mut Vec::new())?;
                state = std::mem::replace(&mut with_shorter_past, without_past);
            }
            progress(ply);
        }
        let seats = self.game.seats().iter().enumerate();
        let players = seats.map(|(seat, name)| performance(seat, name, record, &moves)).collect();
        Ok(Some(Review { plies: record.moves.len(), players, moves, engine_warnings }))
    }

    fn judge(
        &mut self,
        state: &AnyState,
        recorded: &RecordedMove,
        ply: usize,
        seat: Seat,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<Judged>, InputError> {
        let played = state.read_move(&recorded.text)?;
        let Some(mut found) = self.compare(state, &played.text, self.limits.clone(), warnings)?
        else {
            return Ok(None);
        };
        if found.loss >= SUSPECT * found.thresholds[0] {
            found =
                self.compare(state, &played.text, deeper(self.limits), warnings)?.unwrap_or(found);
        }
        let Comparison { best, score, expectation, loss, thresholds } = found;
        let mut line = best.pv;
        line.truncate(MOST_PLIES_OF_A_LINE);
        Ok(Some(Judged {
            ply,
            seat: seat.index(),
            text: state.display_line(std::slice::from_ref(&played.text))?,
            played,
            score,
            expectation,
            loss,
            grade: Grade::ALL.into_iter().rfind(|&grade| loss >= thresholds[grade as usize]),
            best: line[0].clone(),
            best_score: best.score,
            line_text: state.display_line(&line)?,
            line,
            accuracy: (state.count_moves() > 1).then(|| (1.0 - loss / thresholds[2]).max(0.0)),
        }))
    }

    /// Both moves are searched from the same position, so that they share a horizon.
    fn compare(
        &mut self,
        state: &AnyState,
        played: &str,
        limits: Limits,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<Comparison>, InputError> {
        let mut request = Request::new(limits, self.signals);
        let mut search = |request: &Request<'_, String>| {
            let report = self.engine.search(state, request, None)?;
            warnings.extend(report.warnings);
            Ok::<_, InputError>(report.lines.into_iter().find(|line| !line.pv.is_empty()))
        };
        let Some(mut best) = search(&request)? else { return Ok(None) };
        request.only.push(played.to_owned());
        let own = if best.pv[0] == played { Some(best.clone()) } else { search(&request)? };
        let Some(own) = own else { return Ok(None) };
        let [expectation, at_best] =
            [own.score, best.score].map(|score| self.game.expectation(state, score));
        let (loss, thresholds) = match (best.score, own.score) {
            (Score::Equity { equity: best, .. }, Score::Equity { equity: own, .. }) => {
                ((best - own) / 2.0, EQUITY_THRESHOLDS.map(|points| points / 2.0))
            }
            (Score::Mate(_), _) | (_, Score::Mate(_)) => (at_best - expectation, MATE_THRESHOLDS),
            _ => (at_best - expectation, THRESHOLDS),
        };
        let score = own.score;
        if loss < 0.0 {
            best = own;
        }
        Ok(Some(Comparison { best, score, expectation, loss: loss.max(0.0), thresholds }))
    }
}

struct Comparison {
    best: Line<String>,
    score: Score,
    expectation: f64,
    loss: f64,
    thresholds: [f64; 3],
}

fn deeper(limits: &Limits) -> Limits {
    let mut deeper = limits.clone();
    deeper.time = limits.time.map(|time| time * SECOND_LOOK);
    deeper.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(SECOND_LOOK.into()));
    deeper.depth = limits.depth.map(|depth| (depth + 1 + depth / 4).min(plywood_core::MAX_DEPTH));
    deeper
}

fn performance(seat: usize, name: &'static str, record: &Record, moves: &[Judged]) -> Performance {
    let own = || moves.iter().filter(|judged| judged.seat == seat);
    let marks: Vec<_> = own().filter_map(|judged| judged.accuracy).collect();
    let [inaccuracies, mistakes, blunders] =
        Grade::ALL.map(|grade| own().filter(|judged| judged.grade == Some(grade)).count());
    let mean = marks.iter().sum::<f64>() / marks.len() as f64;
    Performance {
        seat: name,
        name: record.players.get(seat).filter(|name| *name != "?").cloned(),
        accuracy: (!marks.is_empty()).then(|| (1000.0 * mean).round() / 10.0),
        inaccuracies,
        mistakes,
        blunders,
    }
}
