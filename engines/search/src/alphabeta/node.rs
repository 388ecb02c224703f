//! The search of one node.

use plywood_core::random::mix;
use plywood_core::simd::Isa;
use plywood_core::{Outcome, Position, Seat, Turn};

use super::{AlphaBeta, Evaluator};
use crate::budget::Meter;
use crate::deepening::Task;
use crate::table::{Bound, Entry, HashTable};
use crate::value::{INFINITE, MAX_EVALUATION, MAX_PLY, Window, win_at};

pub(super) struct Node<'p, P> {
    pub position: &'p P,
    pub ply: usize,
    pub depth: i32,
    pub window: Window,
}

// Deriving these would ask them of `P` too.
impl<P> Copy for Node<'_, P> {}

impl<P> Clone for Node<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Node<'_, P> {
    #[inline(always)]
    pub fn is_principal(&self) -> bool {
        self.window.beta - self.window.alpha > 1
    }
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
        self.search_move(node, mv, tried, is_late.into())
    }

    #[inline(always)]
    pub fn search(&mut self, node: Node<'_, P>) -> i32 {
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
    fn enter(&mut self, Node { position, ply, .. }: Node<'_, P>, key: u64) -> Option<i32> {
        self.worker.variations.clear(ply);
        self.meter.visit(ply);
        match self.worker.path.outcome(position, key, self.worker.selective) {
            Some(outcome) => Some(final_value(position, &outcome, ply)),
            None => (self.meter.is_stopped() || ply >= MAX_PLY).then_some(0),
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, position: &P) -> i32 {
        self.worker.evaluator.evaluate(position).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Past the last ply, the mover may stand on the evaluation or try the moves that gain.
    #[inline(always)]
    fn search_sharp(&mut self, mut node: Node<'_, P>) -> i32 {
        let (position, key) = (node.position, node.position.key());
        if let Some(value) = self.enter(node, key) {
            return value;
        }
        let is_last = -node.depth >= self.worker.style.quiescence || self.meter.is_overdue();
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
            let value = self.search_child(node, &position.after(mv), 0);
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
    fn search_all(&mut self, mut node: Node<'_, P>) -> i32 {
        let Node { position, ply, window, .. } = node;
        let key = position.key();
        self.table.prefetch(key);
        if let Some(value) = self.enter(node, key) {
            return value;
        }
        if !node.is_principal() && window.alpha >= win_at(ply) {
            return window.alpha;
        }
        // This comes first, so that the table's entry has time to arrive.
        let evaluation = self.evaluation_to_cut_by(node);
        if let Some(value) = evaluation.and_then(|value| self.cut_by_lead(node, value)) {
            return value;
        }
        let (slot, entry) = self.look_up(node, key);
        if let Some(value) = entry.and_then(|entry| self.cut_by_entry(node, entry, slot == key)) {
            return value;
        }
        if let Some(value) = evaluation.and_then(
            #[inline(always)]
            |value| self.cut_by_pass(node, value),
        ) {
            return value;
        }
        if let Some(value) = self.cut_by_probe(node) {
            return value;
        }
        let is_unknown = entry.is_none_or(|entry| entry.best == 0);
        let AlphaBeta { selective, style, .. } = &*self.worker;
        node.depth -= i32::from(*selective && is_unknown && node.depth >= style.unknown_depth);
        self.worker.path.push(key);
        let (value, best) = self.search_moves(node, entry, self.breadth(node, evaluation));
        self.worker.path.pop();
        if !self.meter.is_stopped() {
            let (bound, was_principal) = (Bound::of(value, window), node.is_principal());
            let entry = Entry { best, value, depth: node.depth, bound, was_principal };
            self.table.store(slot, ply, entry);
        }
        value
    }

    /// The node's key in the hash table, and its entry there.
    #[inline(always)]
    fn look_up(&self, node: Node<'_, P>, key: u64) -> (u64, Option<Entry>) {
        // Where a count can run out within the horizon, it is part of the question.
        let counts = node.position.counts();
        let [one, other] = counts.left.map(u64::from);
        let is_near = i32::from(counts.nearest()) <= node.depth;
        let slot = if is_near { key ^ mix(one << 16 | other) } else { key };
        (slot, self.table.probe(slot, node.ply))
    }

    #[inline(always)]
    fn cut_by_entry(&self, node: Node<'_, P>, entry: Entry, lacks_counts: bool) -> Option<i32> {
        let fits = entry.depth == node.depth || self.worker.selective && entry.depth > node.depth;
        let is_doubtful = || entry.outlasts(node.ply, node.position.counts().nearest());
        (!node.is_principal()
            && fits
            && entry.settles(node.window)
            && !(lacks_counts && is_doubtful()))
        .then_some(entry.value)
    }

    /// The value, for the mover of `parent`, of a position one ply on, searched `reduction` less deep.
    #[inline(always)]
    pub fn search_child(&mut self, parent: Node<'_, P>, position: &P, reduction: i32) -> i32 {
        let is_ally = side(position) == side(parent.position);
        let window = if is_ally { parent.window } else { parent.window.flipped() };
        let (ply, depth) = (parent.ply + 1, parent.depth - 1 - reduction);
        let value = self.search(Node { position, ply, depth, window });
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
