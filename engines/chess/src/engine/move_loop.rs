//! Searching a node's moves, each in its turn.

use plywood_core::simd::Isa;
use plywood_search::deepening::Task;
use plywood_search::value::{INFINITE, Window, is_loss, win_at};

use super::depth::Singularity;
use super::history::{Context, QuietSlot};
use super::lessons::Failures;
use super::node::{Node, Query};
use super::picker::Picker;
use super::pruning::{PLY, Verdict, has_pieces, judge_move, late_move_reduction};
use super::worker::{Searcher, tempered};
use crate::{Move, Position};

impl<I: Isa> Searcher<'_, '_, I> {
    pub fn search_root_move(&mut self, root: &Position, task: Task<Move>) -> i32 {
        let Task { mv, tried, depth, window, .. } = task;
        // A move that keeps failing high needs no deep proof of each step.
        let depth = depth - (task.fails_high as i32).min(depth / 4).min(3);
        let query = Query { ply: 0, depth, window, expects_cutoff: false, excluded: Move::NONE };
        let reduction = if tried >= 2 && !root.is_noisy(mv) {
            late_move_reduction(&self.worker.constants, depth, tried) / PLY - 1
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
                    window.alpha,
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
            // Where one move stands far out near the leaves, the others share a ply of its extension.
            Singularity::Extend(plies @ 2..) if query.depth < 10 => {
                query.depth += 1;
                plies - 1
            }
            Singularity::Extend(plies) => plies,
            Singularity::MultiCut(value) => return (value, Move::NONE),
        };
        if self.meter.is_stopped() {
            return (0, Move::NONE);
        }
        let threats = position.board().attacked_by(!position.mover());
        let context = Context { threats, previous: self.worker.frames.previous_moves(query.ply) };
        let mut picker = Picker::new(node.hinted, self.worker.frames.at(query.ply, 0).killer);
        let (mut best_value, mut best, mut failures, mut seen) =
            (-INFINITE, Move::NONE, Failures::new(), 0);
        while let Some(mv) = picker.next(position, &self.worker.memory[0].histories, &context) {
            if mv == query.excluded {
                continue;
            }
            let (tried, histories, noisy) =
                (seen, &self.worker.memory[0].histories, position.is_noisy(mv));
            let history = if noisy {
                histories.noisy(position, mv)
            } else {
                histories.quiet(position, &context, mv)
            };
            seen += 1;
            if !is_loss(best_value) && has_pieces(position) {
                match judge_move(
                    &self.worker.constants,
                    node,
                    mv,
                    history,
                    tried,
                    query.window.alpha,
                ) {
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
            let frame = self.worker.frames.at(query.ply, 0);
            frame.played_quiet = (!noisy).then(|| QuietSlot::of(position, &context, mv));
            frame.tried = tried;
            let depth = query.depth - 1 + if mv == node.hinted { extension } else { 0 };
            let reduction = (tried > 0)
                .then(|| self.reduction::<PRINCIPAL>(node, &next, noisy, history, tried));
            let value = self.search_child::<PRINCIPAL>(&next, &query, depth, reduction, best_value);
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
        (tempered(best_value, query.window.beta, query.depth), best)
    }

    /// The value of the move to `next`. A later move comes with a `reduction`, and must beat alpha
    /// in a cheap search before it gets a full one.
    #[inline(always)]
    fn search_child<const PRINCIPAL: bool>(
        &mut self,
        next: &Position,
        query: &Query,
        mut depth: i32,
        reduction: Option<i32>,
        best_value: i32,
    ) -> i32 {
        let (window, probe) = (query.window, Window::above(query.window.alpha));
        let reduced = reduction.map_or(depth, |plies| (depth - plies).max(1).min(depth));
        if reduced < depth {
            self.worker.frames.at(query.ply, 0).reduction = depth - reduced;
            let value = -self.search::<false>(next, query.child(reduced, probe, true));
            self.worker.frames.at(query.ply, 0).reduction = 0;
            if value <= window.alpha {
                return value;
            }
            // The more the move surprises, the deeper the second look.
            if query.ply > 0 {
                depth +=
                    i32::from(value > best_value + self.worker.constants.deeper_margin + 2 * depth);
                depth -= i32::from(value < best_value + self.worker.constants.shallower_margin);
            }
            if depth <= reduced && !PRINCIPAL {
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
