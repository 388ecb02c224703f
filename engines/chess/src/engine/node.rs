//! One node of the main search, from the table's probe to its store.

use plywood_core::simd::Isa;
use plywood_search::table::{Bound, Entry};
use plywood_search::value::{MAX_PLY, Window};

use super::worker::{Evaluation, NO_EVALUATION, Searcher, hinted_move};
use crate::{Move, Position};

/// Where a node stands in the tree, and what is asked of it.
#[derive(Clone, Copy)]
pub struct Query {
    pub ply: usize,
    pub depth: i32,
    pub window: Window,
    /// Whether the node is expected to fail high.
    pub expects_cutoff: bool,
    /// A move to leave out, when asking whether any other comes close to it.
    pub excluded: Move,
}

impl Query {
    /// The question for a child, with `window` as this node sees it.
    #[inline(always)]
    pub fn child(&self, depth: i32, window: Window, expects_cutoff: bool) -> Self {
        Self {
            ply: self.ply + 1,
            depth,
            window: window.flipped(),
            expects_cutoff,
            excluded: Move::NONE,
        }
    }
}

/// A node that the table could not settle.
pub struct Node<'p> {
    pub position: &'p Position,
    pub query: Query,
    pub entry: Option<Entry>,
    pub hinted: Move,
    /// As in [`Evaluation`].
    pub evaluation: i32,
    pub doubt: i32,
    /// Whether the evaluation has risen since the mover's last turn. For the moves, reaching beta counts too.
    pub improving: bool,
    pub was_principal: bool,
}

impl<I: Isa> Searcher<'_, '_, I> {
    /// The value of `position` for its mover. Only a `PRINCIPAL` node has a window wider than one.
    pub fn search<const PRINCIPAL: bool>(&mut self, position: &Position, query: Query) -> i32 {
        if query.depth <= 0 {
            return self.quiesce::<PRINCIPAL>(position, query.ply, query.window, 0);
        }
        self.isa.run(
            #[inline(always)]
            || self.search_node::<PRINCIPAL>(position, query),
        )
    }

    #[inline(always)]
    fn search_node<const PRINCIPAL: bool>(&mut self, position: &Position, mut query: Query) -> i32 {
        let ply = query.ply;
        if PRINCIPAL {
            self.worker.variations.clear(ply);
        }
        if self.meter.is_stopped() || ply >= MAX_PLY || self.is_drawn(position, ply) {
            return 0;
        }
        query.window = query.window.reachable_at(ply);
        if query.window.alpha < 0 && self.can_repeat(position, ply) {
            query.window.alpha = 0;
        }
        if query.window.alpha >= query.window.beta {
            return query.window.alpha;
        }
        let is_whole = query.excluded == Move::NONE;
        let entry = self.probe(position, ply);
        // The key leaves out the count of quiet plies, so near the draw the table cannot be trusted.
        if let Some(entry) = entry
            && !PRINCIPAL
            && is_whole
            && entry.depth >= query.depth
            && entry.settles(query.window)
            && position.quiet_plies() < 88
        {
            return entry.value;
        }

        #[cfg(feature = "os")]
        if let Some(probing) = &self.worker.probing
            && let Some(result) = probing.result(position, self.meter.budget())
        {
            return result as i32 * (super::probing::WIN_IN_SEARCH - ply as i32);
        }

        let evaluation = self.evaluate(position, ply);
        let mut node = self.open::<PRINCIPAL>(position, query, evaluation, entry);
        if is_whole {
            self.look_back::<PRINCIPAL>(&mut node);
        }
        if !PRINCIPAL
            && is_whole
            && !position.in_check()
            && let Some(value) = self.prune_node(&node)
        {
            return value;
        }
        node.improving |= node.evaluation >= query.window.beta;
        // With no move to try first, a shallower search that finds one is the better buy.
        if node.hinted == Move::NONE && node.query.depth >= 4 && (PRINCIPAL || query.expects_cutoff)
        {
            node.query.depth -= 1;
        }
        let (value, best) = self.search_moves::<PRINCIPAL>(&node);
        if is_whole && !self.meter.is_stopped() {
            self.close(&node, value, best);
        }
        value
    }

    #[inline(always)]
    fn open<'p, const PRINCIPAL: bool>(
        &mut self,
        position: &'p Position,
        query: Query,
        Evaluation { value: evaluation, doubt }: Evaluation,
        entry: Option<Entry>,
    ) -> Node<'p> {
        let was_principal = PRINCIPAL || entry.is_some_and(|entry| entry.was_principal);
        let (frames, ply) = (&mut self.worker.frames, query.ply);
        frames.at(ply, 0).evaluation = evaluation;
        frames.at(ply, 1).killer = Move::NONE;
        frames.at(ply, 2).cutoffs = 0;
        let improving = evaluation > frames.at(ply, -2).evaluation;
        Node {
            position,
            query,
            entry,
            hinted: hinted_move(position, entry.as_ref()),
            evaluation,
            doubt,
            improving,
            was_principal,
        }
    }

    /// Judges the last move by what it did to the evaluation: for its history, and for its reduction.
    #[inline(always)]
    fn look_back<const PRINCIPAL: bool>(&mut self, node: &mut Node<'_>) {
        let parent = *self.worker.frames.at(node.query.ply, -1);
        if parent.evaluation == NO_EVALUATION || node.evaluation == NO_EVALUATION {
            return;
        }
        let loss = parent.evaluation + node.evaluation;
        if let Some(slot) = parent.played_quiet {
            self.worker.memory[0].histories.reward_slot(slot, (250 - 10 * loss).clamp(-600, 600));
        }
        if parent.reduction >= 3 && loss < 0 {
            node.query.depth += 1;
        } else if !PRINCIPAL
            && parent.reduction >= 1
            && node.query.depth >= 2
            && loss > self.worker.constants.hindsight_margin
        {
            node.query.depth -= 1;
        }
    }

    /// Records what the moves came to. `best` is none if no move beat alpha.
    #[inline(always)]
    fn close(&mut self, node: &Node<'_>, value: i32, best: Move) {
        let (Query { ply, depth, window, .. }, evaluation) = (node.query, node.evaluation);
        let bound = Bound::of(value, window);
        let entry =
            Entry { best: best.bits(), value, depth, bound, was_principal: node.was_principal };
        self.table.store(node.position.hash(), ply, entry);

        // The evaluation is not meant to see captures, so their gains are no error of its.
        let is_quiet =
            evaluation != NO_EVALUATION && (best == Move::NONE || !node.position.is_noisy(best));
        if is_quiet && (entry.is_at_least(evaluation) || entry.is_at_most(evaluation)) {
            let previous = self.worker.frames.previous_moves(ply);
            self.worker.memory[0].histories.correct(
                node.position,
                previous,
                value - evaluation,
                depth,
            );
        }
    }
}
