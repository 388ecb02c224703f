//! Why a move is an error. Each reason is borne out by a line that is played through, or by tables.

use plywood_core::coach::Haul;
use plywood_core::{InputError, Line, Outcome, Request, Score, Seat, Turn};

use super::grade::is_decisive;
use super::{Comparison, Reviewer};
use crate::AnyState;
use crate::words::counted;

/// A longer way to a forced win explains nothing.
const MOST_MOVES_TO_WIN: i32 = 10;

/// Men explain a loss only if the score falls by at least this share of their worth.
const LEAST_SHARE_OF_HAUL: i32 = 3;

/// What a move did wrong.
pub(super) struct Reason {
    /// The same for all errors of its kind, such as `fork`.
    pub kind: &'static str,
    pub sentence: String,
    pub proof: Proof,
    /// The men that it loses or fails to win, in hundredths.
    pub worth: i32,
}

pub(super) enum Proof {
    /// The move and the play that punishes it.
    Punishment(Vec<String>),
    /// The better move, and what it would have led to.
    Chance(Vec<String>),
    /// Tables know it, or the game is over.
    Known,
}

impl Reason {
    fn new(kind: &'static str, sentence: String, proof: Proof) -> Self {
        Self { kind, sentence, proof, worth: 0 }
    }

    fn of_haul(verb: &str, kind: &'static str, haul: Haul, proof: Proof) -> Self {
        let clause = haul.tactic.map(|tactic| format!(": {}", tactic.clause)).unwrap_or_default();
        Self {
            kind,
            sentence: format!("It {verb} {}{clause}.", haul.spoils),
            proof,
            worth: haul.worth,
        }
    }
}

impl Reviewer<'_> {
    /// The gravest reason that can be shown, if there is any.
    pub(super) fn reason(
        &mut self,
        state: &AnyState,
        seat: Seat,
        found: &Comparison,
    ) -> Result<Option<Reason>, InputError> {
        if found.best.pv[0] == found.own.pv[0] || self.game.count_sides() != 2 {
            return Ok(None);
        } else if found.blame.grade.is_none() {
            return Ok(self.men_at_stake(state, seat, found));
        }
        let ending = state.after(&found.own.pv[0])?.outcome().filter(Outcome::is_draw);
        let drawn = ending.map(|ending| {
            let sentence = format!("It ends the game in a draw: {}.", ending.reason());
            Reason::new("draw allowed", sentence, Proof::Known)
        });
        let known = drawn.or_else(|| self.value_thrown_away(state, found));
        let forced = match known {
            None => self.forced_win(state, seat, found)?,
            known => known,
        };
        Ok(forced.or_else(|| self.men_at_stake(state, seat, found)))
    }

    fn value_thrown_away(&self, state: &AnyState, found: &Comparison) -> Option<Reason> {
        // An engine that plays from tables gives a win or a loss as forced.
        [found.best.score, found.own.score].iter().find(|score| matches!(score, Score::Mate(_)))?;
        let verdict = self.game.solution()?.probe(state).ok()?;
        let (_, left) = verdict.moves.iter().find(|(mv, _)| mv.text == found.own.pv[0])?;
        let [had, left] = [verdict.value.name(), left.name()];
        let sentence = format!("With perfect play it turns a {had} into a {left}.");
        (had != left).then(|| Reason::new("value thrown away", sentence, Proof::Known))
    }

    fn forced_win(
        &mut self,
        state: &AnyState,
        seat: Seat,
        Comparison { best, own, .. }: &Comparison,
    ) -> Result<Option<Reason>, InputError> {
        let (line, moves, is_own) = match (best.score, own.score) {
            (Score::Mate(..0), _) => return Ok(None),
            (_, Score::Mate(moves @ ..0)) => (&own.pv, moves.saturating_neg(), false),
            (Score::Mate(moves), _) => (&best.pv, moves, true),
            _ => return Ok(None),
        };
        let winner = self.game.side(seat) ^ usize::from(!is_own);
        let Some((line, end)) = self.play_to_win(state, line, winner, moves)? else {
            return Ok(None);
        };
        let is_mate = end.reason() == "checkmate";
        let win = match (is_mate, is_own) {
            (true, _) => format!("mate in {moves}"),
            (false, true) => format!("a forced win in {}", counted(moves as usize, "move")),
            (false, false) => format!("a forced loss in {}", counted(moves as usize, "move")),
        };
        let kinds =
            if is_mate { ["mate allowed", "mate missed"] } else { ["loss allowed", "win missed"] };
        Ok(Some(match is_own {
            true => Reason::new(kinds[1], format!("It misses {win}."), Proof::Chance(line)),
            false => Reason::new(kinds[0], format!("It allows {win}."), Proof::Punishment(line)),
        }))
    }

    /// A line to the end of the game, if a side wins it with just so many moves. A search may have
    /// cut it short, so others go on from there.
    fn play_to_win(
        &mut self,
        start: &AnyState,
        line: &[String],
        winner: usize,
        moves: i32,
    ) -> Result<Option<(Vec<String>, Outcome)>, InputError> {
        let (mut state, mut played, mut made) = (start.clone(), Vec::new(), 0);
        while state.outcome().is_none() && made <= moves && moves <= MOST_MOVES_TO_WIN {
            let Turn::Player(mover) = state.turn() else { break };
            let request = Request::new(self.limits.clone(), self.signals);
            let next = match line.get(played.len()) {
                Some(known) => Some(known.clone()),
                None => self.engine.search(&state, &request, None)?.best().cloned(),
            };
            let Some(next) = next else { break };
            state.play(&next)?;
            played.push(next);
            made += i32::from(self.game.side(mover) == winner);
        }
        let seat = (0..).find(|&seat| self.game.side(Seat(seat)) == winner).unwrap_or(0);
        let end = state.outcome().filter(|end| end.scores()[usize::from(seat)] == 1.0);
        Ok(end.filter(|_| made == moves).map(|end| (played, end)))
    }

    /// Men that the move loses and the best one keeps, or that the best one wins and the move does not.
    fn men_at_stake(&self, state: &AnyState, seat: Seat, found: &Comparison) -> Option<Reason> {
        let fall = match (found.best.score, found.own.score) {
            (Score::Cp(best), Score::Cp(own)) => best.saturating_sub(own),
            (Score::Mate(..0), _) | (_, Score::Mate(1..)) => return None,
            _ => i32::MAX,
        };
        let beyond = |line: &Line<String>, other: &Line<String>, taker| {
            let haul = |line| (self.game.coach().haul)(state, line, taker);
            let (haul, anyway) = (haul(&line.pv)?, haul(&other.pv));
            let is_real = match line.score {
                Score::Cp(value) => is_shown(&haul, if taker == seat { value } else { -value }),
                _ => true,
            };
            (is_real && explains(&haul, anyway.as_ref(), fall))
                .then(|| (line.pv[..haul.plies].to_vec(), haul))
        };
        let (best, own) = (&found.best, &found.own);
        let lost = beyond(own, best, Seat(seat.0 ^ 1)).map(|(line, haul)| {
            let kind = haul.tactic.as_ref().map_or("material lost", |tactic| tactic.name);
            Reason::of_haul("loses", kind, haul, Proof::Punishment(line))
        });
        let is_wanted = found.blame.grade.is_some() || !is_decisive(found.own.score);
        let missed = beyond(best, own, seat).filter(|_| is_wanted).map(|(line, haul)| {
            Reason::of_haul("misses winning", "material missed", haul, Proof::Chance(line))
        });
        [missed, lost].into_iter().flatten().max_by_key(|reason| reason.worth)
    }
}

/// Whether its winner's score bears a haul out. A line that breaks off within an exchange only
/// seems to win something, but what is taken at once is plain.
fn is_shown(haul: &Haul, value: i32) -> bool {
    haul.plies <= 2 || value >= haul.lead + haul.worth / LEAST_SHARE_OF_HAUL
}

/// Whether a `haul` accounts for the score's `fall`, when the other line gives up some men `anyway`.
fn explains(haul: &Haul, anyway: Option<&Haul>, fall: i32) -> bool {
    match anyway.filter(|anyway| 2 * anyway.worth >= haul.worth) {
        None => fall >= haul.worth / LEAST_SHARE_OF_HAUL,
        // The other line may end in a small loss by chance, or break off within a sacrifice.
        Some(anyway) => {
            fall >= haul.worth && (anyway.worth < haul.worth || anyway.plies > 2 * haul.plies)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn haul(plies: usize, worth: i32) -> Haul {
        Haul { plies, worth, lead: 0, spoils: String::new(), tactic: None }
    }

    #[test]
    fn a_line_with_a_level_score_has_not_won_a_piece() {
        assert!(!is_shown(&haul(5, 320), 13));
        assert!(is_shown(&haul(5, 320), 400));
        assert!(is_shown(&Haul { lead: -330, ..haul(5, 320) }, 13));
        assert!(is_shown(&haul(2, 320), 13));
    }

    #[test]
    fn a_late_sacrifice_in_the_better_line_does_not_excuse_a_piece_that_hangs() {
        let hanging = haul(2, 330);
        assert!(explains(&hanging, Some(&haul(10, 430)), 600));
        assert!(!explains(&hanging, Some(&haul(10, 430)), 150));
        assert!(!explains(&hanging, Some(&haul(4, 330)), 600));
        assert!(explains(&hanging, Some(&haul(4, 100)), 150));
    }
}
