//! The search of one node.

use plywood_core::random::mix;
use plywood_core::simd::Isa;
use plywood_core::{Outcome, Position, Seat, Turn};

use super::{AlphaBeta, Evaluator};
use crate::budget::Meter;
use crate::deepening::Task;
use crate::table::{Bound, Entry, HashTable};
use crate::value::{INFINITE, MAX_EVALUATION, MAX_PLY, Window, is_decisive, is_loss, win_at};

struct Node<'p, P> {
    position: &'p P,
    ply: usize,
    depth: i32,
    window: Window,
}

pub(super) struct Searcher<'a, 'b, I, P: Position, E> {
    pub isa: I,
    pub worker: &'a mut AlphaBeta<P, E>,
    pub table: &'a HashTable,
    pub meter: &'a mut Meter<'b>,
}

impl<I: Isa, P: Position, E: Evaluator<P>> Searcher<'_, '_, I, P, E> {
    pub fn search_root_move(&mut self, root: &P, task: Task<P::Move>) -> i32 {
        let Task { mv, tried, depth, window, .. } = task;
        // The root's later moves are in no order, so none is reduced more than another.
        let is_late = self.worker.selective && tried >= 4 && depth >= 4;
        let node = Node { position: root, ply: 0, depth, window };
        self.search_move(&node, mv, tried, is_late.into())
    }

    #[inline(always)]
    fn search(&mut self, node: Node<'_, P>) -> i32 {
        if node.depth > 0 {
            self.isa.run(
                #[inline(always)]
                || self.search_all(node),
            )
        } else {
            self.isa.run(
                #[inline(always)]
                || self.search_sharp(node),
            )
        }
    }

    /// Counts the node, and gives its value if the line ends here.
    #[inline(always)]
    fn enter(&mut self, &Node { position, ply, .. }: &Node<'_, P>, key: u64) -> Option<i32> {
        self.worker.variations.clear(ply);
        self.meter.visit(ply);
        match self.worker.path.outcome(position, key, self.worker.selective) {
            Some(outcome) => Some(final_value(position, &outcome, ply)),
            None => (self.meter.is_stopped() || ply >= MAX_PLY).then_some(0),
        }
    }

    #[inline(always)]
    fn evaluate(&mut self, position: &P) -> i32 {
        self.worker.evaluator.evaluate(position).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Past the last ply, the mover may stand on the evaluation or try the moves that gain.
    #[inline(always)]
    fn search_sharp(&mut self, mut node: Node<'_, P>) -> i32 {
        let (position, key) = (node.position, node.position.key());
        if let Some(value) = self.enter(&node, key) {
            return value;
        }
        let is_last = -node.depth >= self.worker.constants.quiescence;
        let is_forced = !is_last && self.worker.evaluator.is_forced(position);
        let mut best = if is_forced { -INFINITE } else { self.evaluate(position) };
        if is_last || best >= node.window.beta {
            return best;
        }
        let mut moves = P::Moves::default();
        let AlphaBeta { evaluator, order, path, .. } = &mut *self.worker;
        evaluator.sharp_moves(position, &mut moves);
        if moves.is_empty() {
            return best;
        }
        let mut queue = order.open();
        order.add(evaluator, (position, node.ply), &moves, |_, gains| gains || is_forced);
        path.push(key);
        while best < node.window.beta
            && let Some(candidate) = self.worker.order.next(&mut queue)
        {
            node.window.alpha = node.window.alpha.max(best);
            let mv = moves[candidate.place()];
            let value = self.search_child(&node, &position.after(mv), node.depth - 1, node.window);
            if value > node.window.alpha {
                self.worker.variations.extend(node.ply, mv);
            }
            best = best.max(value);
        }
        self.worker.path.pop();
        self.worker.order.close(queue);
        best
    }

    #[inline(always)]
    fn search_all(&mut self, node: Node<'_, P>) -> i32 {
        let Node { position, ply, depth, window } = node;
        let key = position.key();
        self.table.prefetch(key);
        if let Some(value) = self.enter(&node, key) {
            return value;
        }
        let (selective, principal) = (self.worker.selective, window.beta - window.alpha > 1);
        if !principal && window.alpha >= win_at(ply) {
            return window.alpha;
        }
        let may_cut = selective && !principal && !is_decisive(window.beta);
        let is_calm = may_cut && !self.worker.evaluator.is_forced(position);
        let mut breadth = usize::MAX;
        if is_calm && depth <= self.worker.constants.shallow_depth {
            let (evaluation, margin) =
                (self.evaluate(position), self.worker.constants.margin * depth);
            if evaluation - margin >= window.beta {
                return evaluation - margin;
            }
            breadth = (self.worker.constants.breadth * (depth * depth + 1) / 2) as usize;
        }
        // Where a count can run out within the horizon, it is part of the question.
        let counts = position.counts();
        let slot = match counts.left.map(u64::from) {
            [one, other] if i32::from(counts.nearest()) <= depth => key ^ mix(one << 16 | other),
            _ => key,
        };
        let entry = self.table.probe(slot, ply);
        if let Some(entry) = entry
            && !principal
            && (entry.depth == depth || selective && entry.depth > depth)
            && entry.settles(window)
            && (slot != key || !entry.outlasts(ply, counts.nearest()))
        {
            return entry.value;
        }
        if may_cut && let Some(value) = self.probe(&node) {
            return value;
        }
        self.worker.path.push(key);
        let (value, best) = self.search_moves(node, entry.map_or(0, |entry| entry.best), breadth);
        self.worker.path.pop();
        if !self.meter.is_stopped() {
            let bound = Bound::of(value, window);
            self.table.store(
                slot,
                ply,
                Entry { best, value, depth, bound, was_principal: principal },
            );
        }
        value
    }

    /// The value of a node that a shallow search finds far ahead, since a deep one seldom disagrees.
    #[inline(always)]
    fn probe(&mut self, node: &Node<'_, P>) -> Option<i32> {
        let margin = self.worker.constants.probe_margin * node.depth;
        let bar = node.window.beta + margin;
        if margin == 0 || node.depth < self.worker.constants.probe_depth || is_decisive(bar) {
            return None;
        }
        let window = Window::above(bar - 1);
        let value = self.search(Node { depth: (node.depth - 1) / 2, window, ..*node });
        (value >= bar).then(|| if is_decisive(value) { value } else { value - margin })
    }

    /// The best value and the code of its move, which is its place among the legal ones from 1.
    #[inline(always)]
    fn search_moves(&mut self, mut node: Node<'_, P>, hint: u16, breadth: usize) -> (i32, u16) {
        let (position, ply, mut moves) = (node.position, node.ply, P::Moves::default());
        position.legal_moves(&mut moves);
        // A move that leaves no choice costs no depth.
        node.depth += i32::from(
            self.worker.selective && moves.len() == 1 && self.worker.evaluator.is_forced(position),
        );
        let hinted = usize::from(hint).checked_sub(1).filter(|&place| place < moves.len());
        let mut queue = self.worker.order.open();
        let (mut best_value, mut best) = (-INFINITE, 0);
        for tried in 0..moves.len() {
            let AlphaBeta { evaluator, order, selective, constants, .. } = &mut *self.worker;
            // The hinted move often cuts off, and spares the ranking of the others.
            if tried == usize::from(hinted.is_some()) {
                order.add(evaluator, (position, ply), &moves, |place, _| Some(place) != hinted);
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
            let reduction =
                if *selective && is_quiet { constants.reduction(node.depth, tried) } else { 0 };
            let value = self.search_move(&node, moves[place], tried, reduction);
            if self.meter.is_stopped() {
                break;
            }
            best_value = best_value.max(value);
            if value > node.window.alpha {
                (node.window.alpha, best) = (value, u16::try_from(place + 1).unwrap_or(0));
                if value < node.window.beta {
                    self.worker.variations.extend(ply, moves[place]);
                    continue;
                }
                if is_quiet {
                    let AlphaBeta { evaluator, order, .. } = &mut *self.worker;
                    let index_at = |place: usize| evaluator.move_index(moves[place]);
                    order.reward(&queue, place, (side(position), ply, node.depth), index_at);
                }
                break;
            }
        }
        self.worker.order.close(queue);
        (best_value, best)
    }

    /// Searches the first move fully. A later one must first show, cheaply, that it beats alpha.
    #[inline(always)]
    fn search_move(
        &mut self,
        node: &Node<'_, P>,
        mv: P::Move,
        tried: usize,
        reduction: i32,
    ) -> i32 {
        let (next, depth, window) = (node.position.after(mv), node.depth - 1, node.window);
        let probe = if tried == 0 { window } else { Window::above(window.alpha) };
        let mut value = self.search_child(node, &next, depth - reduction, probe);
        if value > window.alpha && reduction > 0 {
            value = self.search_child(node, &next, depth, probe);
        }
        if tried > 0 && value > window.alpha && value < window.beta {
            value = self.search_child(node, &next, depth, window);
        }
        value
    }

    #[inline(always)]
    fn search_child(
        &mut self,
        parent: &Node<'_, P>,
        position: &P,
        depth: i32,
        window: Window,
    ) -> i32 {
        let is_ally = side(position) == side(parent.position);
        let window = if is_ally { window } else { window.flipped() };
        let value = self.search(Node { position, ply: parent.ply + 1, depth, window });
        if is_ally { value } else { -value }
    }
}

#[inline(always)]
pub(crate) fn side(position: &impl Position) -> usize {
    match position.turn() {
        Turn::Player(seat) => position.side(seat),
        Turn::Chance => 0,
    }
}

#[cold]
fn final_value(position: &impl Position, outcome: &Outcome, ply: usize) -> i32 {
    let shares = (0..).zip(outcome.scores());
    let lead: f64 = shares
        .map(
            |(seat, share)| {
                if position.side(Seat(seat)) == side(position) { *share } else { -share }
            },
        )
        .sum();
    (i32::from(lead > 0.0) - i32::from(lead < 0.0)) * win_at(ply)
}
