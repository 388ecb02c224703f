//! What the histories learn from a node whose moves have been searched.

use arrayvec::ArrayVec;
use plywood_core::simd::Isa;

use super::history::Context;
use super::node::{Node, Query};
use super::worker::{Searcher, Worker};
use crate::Move;

/// Moves that were searched and did not turn out best.
pub type Failures = ArrayVec<Move, 32>;

impl<I: Isa> Searcher<'_, '_, I> {
    /// Raises the history of the best move, and lowers that of the moves tried in vain.
    #[inline(always)]
    pub fn learn(&mut self, node: &Node<'_>, context: &Context, best: Move, failures: &Failures) {
        let (position, Query { ply, depth, window, .. }) = (node.position, node.query);
        if best == Move::NONE {
            return self.credit_last_move(node, context);
        }
        // A move that beats the evaluation is news, and counts as if it were searched deeper.
        let depth = depth + i32::from(node.evaluation <= window.alpha);
        let bonus = self.bonus(depth);
        let Worker { memory, frames, constants, .. } = &mut *self.worker;
        let histories = &mut memory[0].histories;
        let best_is_quiet = !position.is_noisy(best);
        if best_is_quiet {
            frames.at(ply, 0).killer = best;
            // Near the leaves nearly any move would have cut off, so being first proves nothing.
            if depth > 3 || !failures.is_empty() {
                histories.reward_quiet(position, context, best, bonus);
            }
        } else {
            histories.reward_noisy(position, best, bonus);
        }
        let parent = frames.at(ply, -1);
        // The opponent's first choice has been refuted.
        if parent.tried == 0 && parent.played_quiet.is_some() {
            histories.reward_continuation(context.previous[1], context.previous[0], -bonus * 2 / 3);
        }
        for (place, &mv) in (0..).zip(failures) {
            // Less was expected of a later move.
            let malus = bonus * 8 / (6 + place);
            if position.is_noisy(mv) {
                histories.reward_noisy(position, mv, -malus);
            } else if best_is_quiet {
                histories.reward_quiet(position, context, mv, -malus * constants.malus_share / 64);
            }
        }
    }

    /// Nothing worked here, which speaks for the opponent's last move.
    #[inline(always)]
    fn credit_last_move(&mut self, node: &Node<'_>, context: &Context) {
        let bonus = self.bonus(node.query.depth) / 2;
        let parent = self.worker.frames.at(node.query.ply, -1);
        let is_news = parent.tried > 0 || node.query.expects_cutoff;
        if let Some(slot) = parent.played_quiet.filter(|_| is_news) {
            let histories = &mut self.worker.memory[0].histories;
            histories.reward_continuation(context.previous[1], context.previous[0], bonus);
            histories.reward_slot(slot, bonus);
        }
    }

    #[inline(always)]
    fn bonus(&self, depth: i32) -> i32 {
        let constants = &self.worker.constants;
        (constants.bonus_a_ply * depth - constants.bonus_offset).min(constants.bonus_most)
    }
}
