//! Goes through a game, in stretches that any number of engines can share.

use std::collections::BTreeSet;

use plywood_core::coach::Opening;
use plywood_core::record::{Record, RecordedMove};
use plywood_core::{InputError, Limits, Score, Seat, Signals, Turn};

use super::dice::Numbering;
use super::grade::{Blame, Scale, points_lost};
use super::reason::{Proof, Reason};
use super::{Comparison, Judged, Roll, clock};
use crate::words::capitalised;
use crate::{AnyEngine, AnyGame, AnyState, Outlook};

/// A move that may be an error is searched again, with so much more effort.
const SECOND_LOOK: u32 = 4;
const MOST_PLIES_OF_A_LINE: usize = 8;
const PLIES_A_STRETCH: usize = 12;

/// A search knows at least so many earlier plies, and at most twice as many. Each search goes
/// through them, so without a limit a long game would take quadratic time.
const REMEMBERED_PLIES: usize = 300;

/// The phases of a game that names none.
const THIRDS: [&str; 3] = ["first third", "second third", "last third"];

/// Some plies of a game. Each stretch is judged by an engine that knows nothing of the others, so
/// a review does not depend on how many there are.
pub struct Stretch<'a> {
    record: &'a Record,
    plies_before: usize,
    state: AnyState,
    numbering: Numbering,
}

/// What an engine has made of a [`Stretch`].
#[derive(Default)]
pub struct Part {
    pub(super) moves: Vec<Judged>,
    pub(super) rolls: Vec<Roll>,
    pub(super) opening: Option<Opening>,
    pub(super) warnings: BTreeSet<String>,
}

impl<'a> Stretch<'a> {
    /// All of a record's, in order.
    pub fn all(game: &AnyGame, record: &'a Record) -> Result<Vec<Self>, InputError> {
        let (mut state, mut stretches) = (game.replay(record, 0)?, Vec::new());
        let (mut numbering, mut with_shorter_past) =
            (Numbering::new(record, &state), state.clone());
        for (plies_before, recorded) in record.moves.iter().enumerate() {
            if plies_before % PLIES_A_STRETCH == 0 {
                stretches.push(Self { record, plies_before, state: state.clone(), numbering });
            }
            numbering.advance(&state, &recorded.text);
            for state in [&mut state, &mut with_shorter_past] {
                game.play_recorded(state, recorded).map_err(|it| it.at_ply(plies_before + 1))?;
            }
            if (plies_before + 1) % REMEMBERED_PLIES == 0 {
                let without_past = game.read_position(&state.position(), &mut Vec::new())?;
                state = std::mem::replace(&mut with_shorter_past, without_past);
            }
        }
        Ok(stretches)
    }
}

/// Judges moves with one engine.
pub struct Reviewer<'a> {
    /// The game that the records are of.
    pub game: &'a AnyGame,
    /// Its engine.
    pub engine: &'a mut AnyEngine,
    /// The limits of each first search.
    pub limits: &'a Limits,
    /// What its scores mean to the players.
    pub scale: Scale,
    /// Once these are stopped, a review gives nothing.
    pub signals: &'a Signals,
}

impl Reviewer<'_> {
    /// Judges every move of a stretch, and calls `progress` after each ply.
    pub fn review(
        &mut self,
        stretch: &Stretch<'_>,
        progress: &mut dyn FnMut(),
    ) -> Result<Option<Part>, InputError> {
        let Stretch { record, plies_before, mut numbering, .. } = *stretch;
        let (mut state, mut part) = (stretch.state.clone(), Part::default());
        let moves = record.moves[plies_before..].iter().take(PLIES_A_STRETCH);
        for (ply, recorded) in (plies_before + 1..).zip(moves) {
            let at_ply = |error: InputError| error.at_ply(ply);
            if let (Turn::Player(seat), None) = (state.turn(), &recorded.leads_to) {
                let place = Place { ply, plies: record.moves.len(), seat, numbering };
                let judged = self.judge(&state, recorded, place, &mut part.warnings);
                part.moves.extend(judged.map_err(at_ply)?);
            }
            part.rolls.extend(self.roll(&state, &recorded.text, ply));
            numbering.advance(&state, &recorded.text);
            if self.signals.is_stopped() {
                return Ok(None);
            }
            self.game.play_recorded(&mut state, recorded).map_err(at_ply)?;
            part.opening = (self.game.coach().opening)(&state).or(part.opening);
            progress();
        }
        Ok(Some(part))
    }

    fn judge(
        &mut self,
        state: &AnyState,
        recorded: &RecordedMove,
        Place { ply, plies, seat, numbering }: Place,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<Judged>, InputError> {
        let played = state.read_move(&recorded.text)?;
        let Some((found, reason)) = self.examine(state, seat, &played.text, warnings)? else {
            return Ok(None);
        };
        let decision = self.decision(state, &played.text, &found, &numbering)?;
        let Comparison { best, own, blame, .. } = found;
        let shortened = |line: &[String]| line[..line.len().min(MOST_PLIES_OF_A_LINE)].to_vec();
        let (line, punished) = match reason.as_ref().map(|reason| &reason.proof) {
            Some(Proof::Chance(line)) => (line.clone(), shortened(&own.pv)),
            Some(Proof::Punishment(punished)) => (shortened(&best.pv), punished.clone()),
            _ => (shortened(&best.pv), shortened(&own.pv)),
        };
        let refutation = if blame.grade.is_some() { punished[1..].to_vec() } else { Vec::new() };
        // Equities are the mover's, wherever players write them.
        let outlook = match decision {
            Some(_) => Outlook::of_mover(seat.index()),
            None => Outlook::of_record(self.game, seat.index()),
        };
        let after = state.after(&played.text)?;
        let kind = reason.as_ref().map(|it| it.kind).or(decision.as_ref().map(|it| it.kind()));
        Ok(Some(Judged {
            ply,
            seat: seat.index(),
            text: state.display_line(std::slice::from_ref(&played.text))?,
            played,
            score: own.score,
            expectation: self.scale.share(own.score),
            loss: self.scale.loss(best.score, own.score).max(0.0),
            points_lost: points_lost(best.score, own.score),
            grade: blame.grade,
            best: line[0].clone(),
            best_score: best.score,
            line_text: state.display_line(&line)?,
            line,
            refutation_text: after.display_line(&refutation)?,
            refutation,
            reason: reason.map(|reason| reason.sentence),
            kind: kind.filter(|_| blame.grade.is_some()),
            phase: (self.game.coach().phase)(state).unwrap_or(THIRDS[3 * (ply - 1) / plies]),
            seconds_left: clock::seconds_left(&recorded.notes),
            decision,
            accuracy: (state.count_moves() > 1).then_some(1.0 - blame.share),
            outlook,
            viewer: capitalised(self.game.seats()[outlook.seat]),
            has_eval: after.outcome().is_none()
                && matches!(own.score, Score::Cp(_) | Score::Mate(_)),
        }))
    }

    /// A move beside the best, and the reason if it is an error.
    fn examine(
        &mut self,
        state: &AnyState,
        seat: Seat,
        played: &str,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<(Comparison, Option<Reason>)>, InputError> {
        let Some(mut found) = self.compare(state, played, self.limits.clone(), warnings)? else {
            return Ok(None);
        };
        let gives_men_away = |reason: &Reason| Blame::of_haul(reason.worth).grade.is_some();
        if found.blame.is_suspect
            || self.reason(state, seat, &found)?.is_some_and(|it| gives_men_away(&it))
        {
            found = self.compare(state, played, deeper(self.limits), warnings)?.unwrap_or(found);
        }
        let reason = self.reason(state, seat, &found)?;
        found.blame =
            found.blame.or_worse(Blame::of_haul(reason.as_ref().map_or(0, |it| it.worth)));
        let reason = reason.filter(|_| found.blame.grade.is_some());
        Ok(Some((found, reason)))
    }
}

/// Where a move stands in its game.
#[derive(Clone, Copy)]
struct Place {
    ply: usize,
    plies: usize,
    seat: Seat,
    numbering: Numbering,
}

fn deeper(limits: &Limits) -> Limits {
    let mut deeper = limits.clone();
    deeper.time = limits.time.map(|time| time * SECOND_LOOK);
    deeper.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(SECOND_LOOK.into()));
    deeper.depth = limits.depth.map(|depth| (depth + 1 + depth / 4).min(plywood_core::MAX_DEPTH));
    deeper
}
