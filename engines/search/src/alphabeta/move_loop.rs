//! The search of a node's moves, with their reductions and extensions.

use plywood_core::Position;
use plywood_core::simd::Isa;

use super::node::{Node, Searcher, side};
use super::{AlphaBeta, Evaluator};
use crate::table::{Bound, Entry};
use crate::value::{INFINITE, Window, is_decisive, is_loss};

/// The moves of a node, and what the hash table knows of them.
struct Choice<'m, M> {
    moves: &'m [M],
    /// The place of the table's move.
    hinted: Option<usize>,
    treatment: Treatment,
    /// After so many moves, the quiet ones are left out.
    breadth: usize,
}

/// What becomes of the table's move.
#[derive(Clone, Copy, PartialEq)]
enum Treatment {
    Usual,
    /// It gains a ply.
    Extended,
    LeftOut,
}

impl<I: Isa, P: Position, E: Evaluator<P>> Searcher<'_, '_, I, P, E> {
    /// The best value and the code of its move, which is its place among the legal ones from 1.
    #[inline(always)]
    pub fn search_moves(
        &mut self,
        mut node: Node<'_, P>,
        entry: Option<Entry>,
        breadth: usize,
    ) -> (i32, u16) {
        let mut moves = P::Moves::default();
        node.position.legal_moves(&mut moves);
        let hint = entry.and_then(|entry| usize::from(entry.best).checked_sub(1));
        let hinted = hint.filter(|&place| place < moves.len());
        let mut choice = Choice { moves: &moves, hinted, treatment: Treatment::Usual, breadth };
        if self.worker.selective && moves.len() == 1 {
            // A move that leaves no choice costs no depth.
            node.depth += i32::from(self.worker.evaluator.is_forced(node.position));
        } else if let Some(bar) = hinted.and(entry).and_then(|it| self.singular_bar(node, it)) {
            let shallow = Node { depth: node.depth / 2, window: Window::above(bar - 1), ..node };
            let others = Choice { treatment: Treatment::LeftOut, ..choice };
            let (value, _) = self.try_moves(shallow, &others);
            // Two moves that reach beta are enough to cut the node.
            if value >= bar && bar >= node.window.beta {
                return (bar, 0);
            }
            if value < bar {
                choice.treatment = Treatment::Extended;
            }
        }
        self.try_moves(node, &choice)
    }

    /// What another move must reach for the table's move not to be extended, where that is asked.
    #[inline(always)]
    fn singular_bar(&self, node: Node<'_, P>, entry: Entry) -> Option<i32> {
        let AlphaBeta { selective, style, .. } = &*self.worker;
        let is_asked = *selective
            && node.depth >= style.singular_depth
            && entry.depth >= node.depth - 3
            && entry.bound != Bound::Upper
            && !is_decisive(entry.value)
            && (node.ply as i32) < 2 * self.worker.root_depth;
        is_asked.then(|| entry.value - style.singular_margin * node.depth)
    }

    /// A call of its own, so that the loop is compiled only once.
    #[inline(always)]
    fn try_moves(&mut self, node: Node<'_, P>, choice: &Choice<'_, P::Move>) -> (i32, u16) {
        self.isa.run(
            #[inline(always)]
            || self.try_each(node, choice),
        )
    }

    #[inline(always)]
    fn try_each(&mut self, mut node: Node<'_, P>, choice: &Choice<'_, P::Move>) -> (i32, u16) {
        let &Choice { moves, hinted, treatment, breadth } = choice;
        let (Node { position, ply, depth, .. }, is_principal) = (node, node.is_principal());
        let mut queue = self.worker.order.open();
        let (mut best_value, mut best) = (-INFINITE, 0);
        for tried in usize::from(treatment == Treatment::LeftOut)..moves.len() {
            let AlphaBeta { evaluator, order, selective, style, .. } = &mut *self.worker;
            // The hinted move often cuts off, and spares the ranking of the others.
            if tried == usize::from(hinted.is_some()) {
                order.add(evaluator, (position, ply), moves, |place, _| Some(place) != hinted);
            }
            let (place, is_quiet) = match hinted.filter(|_| tried == 0) {
                Some(place) => (place, evaluator.gain(position, moves[place]) <= 0),
                None => match order.next(&mut queue) {
                    Some(candidate) => (candidate.place(), candidate.is_quiet()),
                    None => break,
                },
            };
            if is_quiet && tried >= breadth && !is_loss(best_value) {
                break;
            }
            let reduction = match tried {
                0 => -i32::from(treatment == Treatment::Extended),
                _ if *selective && is_quiet => style.reduction(depth, tried, is_principal),
                _ => 0,
            };
            let value = self.search_move(node, moves[place], tried, reduction);
            if self.meter.is_stopped() {
                break;
            }
            best_value = best_value.max(value);
            if value > node.window.alpha {
                best = u16::try_from(place + 1).unwrap_or(0);
                if value < node.window.beta {
                    node.window.alpha = value;
                    self.worker.variations.extend(ply, moves[place]);
                    continue;
                }
                if is_quiet {
                    let AlphaBeta { evaluator, order, .. } = &mut *self.worker;
                    let index_at = |place: usize| evaluator.move_index(moves[place]);
                    order.reward(&queue, place, (side(position), ply, depth), index_at);
                }
                break;
            }
        }
        self.worker.order.close(queue);
        (best_value, best)
    }

    /// Searches the first move fully. A later one must first show, cheaply, that it beats alpha.
    #[inline(always)]
    pub fn search_move(
        &mut self,
        node: Node<'_, P>,
        mv: P::Move,
        tried: usize,
        reduction: i32,
    ) -> i32 {
        let (position, window) = (&node.position.after(mv), node.window);
        let probe =
            if tried == 0 { node } else { Node { window: Window::above(window.alpha), ..node } };
        let mut value = self.search_child(probe, position, reduction);
        if value > window.alpha && reduction > 0 {
            value = self.search_child(probe, position, 0);
        }
        if tried > 0 && value > window.alpha && value < window.beta {
            value = self.search_child(node, position, 0);
        }
        value
    }
}
