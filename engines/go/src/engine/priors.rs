//! What a net cannot know about the moves.

use super::dead;
use crate::net::Opinion;
use crate::rules::point::SYMMETRIES;
use crate::{Move, Position};

/// From this prior on, a pass is in question.
const LIKELY_PASS: f32 = 0.02;

/// What a pass keeps of its prior while dead stones are left, over the number of captures.
const LEFT_TO_PASS: f32 = 0.1;

/// A net takes stones for dead that can never live, but after two passes we count them all. So most
/// of the prior of a pass goes to their liberties, and those moves are returned.
pub fn capture_before_passing(position: &Position, opinion: &mut Opinion) -> Vec<Move> {
    let pass = opinion.priors.last().map_or(0.0, |pass| pass.1);
    let captures = if pass < LIKELY_PASS { Vec::new() } else { dead::captures(position, opinion) };
    if !captures.is_empty() {
        let count = captures.len() as f32;
        let total: f32 =
            opinion.priors.iter().filter(|it| captures.contains(&it.0)).map(|it| it.1).sum();
        for (mv, prior) in &mut opinion.priors {
            if *mv == Move::Pass {
                *prior *= LEFT_TO_PASS / count;
            } else if captures.contains(mv) {
                *prior += pass * (1.0 - LEFT_TO_PASS) * (*prior / total + 1.0 / count) / 2.0;
            }
        }
    }
    captures
}

/// If a pass would end the game and count for more than playing on, that is what the position is worth.
pub fn end_if_better(position: &Position, opinion: &mut Opinion) {
    if position.passes == 0 {
        return;
    }
    let lead = position.mover.sign() as f32 * position.lead_without(&[]) as f32;
    let win = if lead == 0.0 { 0.5 } else { f32::from(lead > 0.0) };
    if win > opinion.win + 0.1 || win >= opinion.win && lead > opinion.lead {
        (opinion.win, opinion.lead) = (win, lead);
        opinion.priors.last_mut().into_iter().for_each(|pass| pass.1 = pass.1.max(0.5));
    }
}

/// On a board that is its own mirror image, one move stands for all that are images of each other.
pub fn merge_twins(position: &Position, priors: &mut Vec<(Move, f32)>) {
    let (board, size) = (&position.board, position.size());
    let is_kept = |&symmetry: &u8| {
        board.points().all(|point| board.at(point) == board.at(point.turned(size, symmetry)))
    };
    let symmetries: Vec<_> = (1..SYMMETRIES).filter(is_kept).collect();
    if symmetries.is_empty() || !position.forbidden.is_empty() {
        return;
    }
    priors.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (mv, prior) in std::mem::take(priors) {
        let is_twin = |known: Move| match mv {
            Move::Place(point) => {
                symmetries.iter().any(|&it| known == Move::Place(point.turned(size, it)))
            }
            Move::Pass => false,
        };
        match priors.iter_mut().find(|known| is_twin(known.0)) {
            Some(twin) => twin.1 += prior,
            None => priors.push((mv, prior)),
        }
    }
}
