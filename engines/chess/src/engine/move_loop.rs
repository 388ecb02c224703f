//! Searching a node's moves: how deeply each goes, and what is learned from the one that cuts off.

use arrayvec::ArrayVec;
use plywood_core::simd::Isa;
use plywood_search::deepening::Task;
use plywood_search::table::Bound;
use plywood_search::value::{INFINITE, Window, is_decisive, is_loss, win_at};

use super::history::Context;
use super::node::{Node, Query};
use super::picker::Picker;
use super::pruning::{PLY, Verdict, has_pieces, judge_move, late_move_reduction};
use super::worker::Searcher;
use crate::{Move, Position};

/// Moves that were searched and did not turn out best.
type Failures = ArrayVec<Move, 32>;

enum Singularity {
    /// Plies to add to the table's move; fewer than none if others look as good.
    Extend(i32),
    /// Another move beats beta too, so the node will surely fail high with this value.
    MultiCut(i32),
}

impl<I: Isa> Searcher<'_, '_, I> {
    pub fn search_root_move(&mut self, root: &Position, task: Task<Move>) -> i32 {
        let Task { mv, tried, depth, window, .. } = task;
        let query = Query { ply: 0, depth, window, expects_cutoff: false, excluded: Move::NONE };
        let reduction = if tried >= 2 && !root.is_noisy(mv) {
            late_move_reduction(depth, tried) / PLY - 1
        } else {
            0
        };
        self.worker.frames.at(0, 2).cutoffs = 0;
        self.isa.run(
            #[inline(always)]
            || {
                let mut next = root.clone();
                self.enter(root, mv, &mut next, 0);
                let value = self.search_child::<true>(
                    &next,
                    &query,
                    depth - 1,
                    (tried > 0).then_some(reduction),
                );
                self.leave();
                value
            },
        )
    }

    /// The node's value at another depth, from its moves alone.
    pub fn search_moves_apart(&mut self, node: &Node<'_>, depth: i32) -> i32 {
        // No move has these bits, so none is left out; but the node neither passes nor stores.
        let excluded = Move::from_bits(u16::MAX);
        self.search::<false>(node.position, Query { depth, excluded, ..node.query })
    }

    /// The node's value, and the move that gives it if that beats alpha.
    #[inline(always)]
    pub fn search_moves<const PRINCIPAL: bool>(&mut self, node: &Node<'_>) -> (i32, Move) {
        let (position, mut query) = (node.position, node.query);
        let extension = match self.singularity::<PRINCIPAL>(node) {
            Singularity::Extend(plies) => plies,
            Singularity::MultiCut(value) => return (value, Move::NONE),
        };
        let threats = position.board().attacked_by(!position.mover());
        let context = Context { threats, previous: self.worker.frames.previous_moves(query.ply) };
        let mut picker = Picker::new(node.hinted, self.worker.frames.at(query.ply, 0).killer);
        let (mut best_value, mut best, mut failures, mut seen) =
            (-INFINITE, Move::NONE, Failures::new(), 0);
        while let Some(mv) = picker.next(position, &self.worker.histories, &context) {
            if mv == query.excluded {
                continue;
            }
            let (tried, histories, noisy) = (seen, &self.worker.histories, position.is_noisy(mv));
            let history = if noisy {
                histories.noisy(position, mv)
            } else {
                histories.quiet(position, &context, mv)
            };
            seen += 1;
            if !is_loss(best_value) && has_pieces(position) {
                match judge_move(node, mv, history, tried, query.window.alpha) {
                    Verdict::Search => {}
                    Verdict::Skip => continue,
                    Verdict::SkipQuiet => {
                        picker.skip_quiet();
                        continue;
                    }
                }
            }
            let mut next = position.clone();
            self.enter(position, mv, &mut next, query.ply);
            let depth = query.depth - 1 + if mv == node.hinted { extension } else { 0 };
            let reduction = (tried > 0)
                .then(|| self.reduction::<PRINCIPAL>(node, &next, noisy, history, tried));
            let value = self.search_child::<PRINCIPAL>(&next, &query, depth, reduction);
            self.leave();
            if self.meter.is_stopped() {
                return (0, Move::NONE);
            }
            best_value = best_value.max(value);
            if value > query.window.alpha {
                (best, query.window.alpha) = (mv, value);
                if PRINCIPAL {
                    self.worker.variations.extend(query.ply, mv);
                }
                if value >= query.window.beta {
                    self.worker.frames.at(query.ply, 0).cutoffs += 1;
                    break;
                }
            } else if !failures.is_full() {
                failures.push(mv);
            }
        }
        if seen == 0 {
            return (value_without_moves(node), Move::NONE);
        }
        self.learn(node, &context, best, &failures);
        (best_value, best)
    }

    /// Asks whether the table's move stands alone, by searching the others shallowly against it.
    #[inline(always)]
    fn singularity<const PRINCIPAL: bool>(&mut self, node: &Node<'_>) -> Singularity {
        let Query { ply, depth, window, expects_cutoff, excluded } = node.query;
        let worth_asking = depth >= 6
            && node.hinted != Move::NONE
            && excluded == Move::NONE
            && (ply as i32) < 2 * self.root_depth;
        let Some(entry) = node.entry.filter(|entry| {
            worth_asking
                && entry.depth + 3 >= depth
                && matches!(entry.bound, Bound::Lower | Bound::Exact)
                && !is_decisive(entry.value)
        }) else {
            return Singularity::Extend(0);
        };
        let bar = Window::above(entry.value - depth - 1);
        let others = self.search::<false>(
            node.position,
            Query { depth: (depth - 1) / 2, window: bar, excluded: node.hinted, ..node.query },
        );
        if others < bar.beta {
            Singularity::Extend(1 + i32::from(!PRINCIPAL && others < bar.beta - 16))
        } else if !PRINCIPAL && others >= window.beta && !is_decisive(others) {
            Singularity::MultiCut(others)
        } else {
            Singularity::Extend(if entry.value >= window.beta || expects_cutoff { -2 } else { 0 })
        }
    }

    /// The plies by which to cut a later move's first search.
    #[inline(always)]
    fn reduction<const PRINCIPAL: bool>(
        &mut self,
        node: &Node<'_>,
        next: &Position,
        noisy: bool,
        history: i32,
        tried: usize,
    ) -> i32 {
        let Query { ply, depth, expects_cutoff, .. } = node.query;
        if depth < 2 || PRINCIPAL && tried < 2 {
            return 0;
        }
        let when = |condition: bool, parts: i32| if condition { parts } else { 0 };
        let hint_is_noisy = node.hinted != Move::NONE && node.position.is_noisy(node.hinted);
        let parts = late_move_reduction(depth, tried)
            + when(expects_cutoff, PLY * 3 / 2)
            + when(!node.improving, PLY / 2)
            + when(hint_is_noisy && !noisy, PLY * 3 / 4)
            + when(self.worker.frames.at(ply, 1).cutoffs > 2, PLY * 3 / 4)
            - when(node.was_principal, PLY * 3 / 4)
            - when(PRINCIPAL, PLY / 2)
            - when(next.in_check(), PLY)
            - when(noisy, PLY)
            - history / 28;
        parts / PLY
    }

    /// The value of the move to `next`. A later move comes with a `reduction`, and must beat alpha
    /// in a cheap search before it gets a full one.
    #[inline(always)]
    fn search_child<const PRINCIPAL: bool>(
        &mut self,
        next: &Position,
        query: &Query,
        depth: i32,
        reduction: Option<i32>,
    ) -> i32 {
        let (window, probe) = (query.window, Window::above(query.window.alpha));
        let reduced = reduction.map_or(depth, |plies| (depth - plies).max(1).min(depth));
        if reduced < depth {
            let value = -self.search::<false>(next, query.child(reduced, probe, true));
            if value <= window.alpha {
                return value;
            }
        }
        if !PRINCIPAL || reduction.is_some() {
            let value =
                -self.search::<false>(next, query.child(depth, probe, !query.expects_cutoff));
            if !PRINCIPAL || value <= window.alpha {
                return value;
            }
        }
        -self.search::<true>(next, query.child(depth, window, false))
    }

    /// Raises the history of the best move, and lowers that of the moves tried in vain.
    #[inline(always)]
    fn learn(&mut self, node: &Node<'_>, context: &Context, best: Move, failures: &Failures) {
        let (position, Query { ply, depth, .. }) = (node.position, node.query);
        let (histories, frames) = (&mut self.worker.histories, &mut self.worker.frames);
        let bonus = (130 * depth - 60).min(1300);
        if best == Move::NONE {
            // Nothing worked here, which speaks for the opponent's last move.
            if frames.at(ply, -1).played_quiet && node.query.expects_cutoff {
                histories.reward_continuation(context.previous[1], context.previous[0], bonus / 2);
            }
            return;
        }
        let best_is_quiet = !position.is_noisy(best);
        if best_is_quiet {
            frames.at(ply, 0).killer = best;
            histories.reward_quiet(position, context, best, bonus);
        } else {
            histories.reward_noisy(position, best, bonus);
        }
        for &mv in failures {
            if position.is_noisy(mv) {
                histories.reward_noisy(position, mv, -bonus);
            } else if best_is_quiet {
                histories.reward_quiet(position, context, mv, -bonus);
            }
        }
    }
}

fn value_without_moves(node: &Node<'_>) -> i32 {
    if node.query.excluded == node.hinted && node.hinted != Move::NONE {
        node.query.window.alpha
    } else if node.position.in_check() {
        -win_at(node.query.ply)
    } else {
        0
    }
}
