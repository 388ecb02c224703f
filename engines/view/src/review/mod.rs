//! Reviews a recorded game of any kind, and grades its errors by the winning chances that they lose.

mod compare;
mod dice;
mod graph;
mod notes;
mod rating;

use std::collections::BTreeSet;

use plywood_core::record::{Record, RecordedMove};
use plywood_core::{InputError, Limits, Score, Seat, Signals, Turn};

use crate::{AnyEngine, AnyGame, AnyState, MoveText};
use compare::Comparison;
use dice::Numbering;
pub use dice::{Decision, Roll};
pub use notes::{read_accuracy, write_accuracy};
pub use rating::{Losses, Luck, Rating, Total, Totals};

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
    /// How players name it, in a game with dice and a doubling cube.
    #[serde(flatten)]
    pub decision: Option<Decision>,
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
    /// Its PR and its luck, in a game with dice and a doubling cube.
    #[serde(flatten)]
    pub rating: Option<Rating>,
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
    /// The luck of each roll, in a game with dice and a doubling cube.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Roll>,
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
        let (mut numbering, mut rolls) = (Numbering::new(record, &state), Vec::new());
        let mut with_shorter_past = state.clone();
        for (ply, recorded) in (1..).zip(&record.moves) {
            let at_ply = |error: InputError| error.at_ply(ply);
            if let (Turn::Player(seat), None) = (state.turn(), &recorded.leads_to) {
                moves.extend(
                    self.judge(&state, recorded, (ply, seat), &numbering, &mut engine_warnings)
                        .map_err(at_ply)?,
                );
            }
            rolls.extend(self.roll(&state, &recorded.text, ply));
            numbering.advance(&state, &recorded.text);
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
        let players =
            seats.map(|(seat, name)| performance(seat, name, record, &moves, &rolls)).collect();
        Ok(Some(Review { plies: record.moves.len(), players, moves, rolls, engine_warnings }))
    }

    fn judge(
        &mut self,
        state: &AnyState,
        recorded: &RecordedMove,
        (ply, seat): (usize, Seat),
        numbering: &Numbering,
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
        let decision = self.decision(state, &played.text, &found, numbering)?;
        let Comparison { best, score, expectation, loss, thresholds, .. } = found;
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
            decision,
            accuracy: (state.count_moves() > 1).then(|| (1.0 - loss / thresholds[2]).max(0.0)),
        }))
    }
}

fn deeper(limits: &Limits) -> Limits {
    let mut deeper = limits.clone();
    deeper.time = limits.time.map(|time| time * SECOND_LOOK);
    deeper.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(SECOND_LOOK.into()));
    deeper.depth = limits.depth.map(|depth| (depth + 1 + depth / 4).min(plywood_core::MAX_DEPTH));
    deeper
}

fn performance(
    seat: usize,
    name: &'static str,
    record: &Record,
    moves: &[Judged],
    rolls: &[Roll],
) -> Performance {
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
        rating: dice::rating(seat, moves, rolls),
    }
}
