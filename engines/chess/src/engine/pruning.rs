//! Guesses that spare work: whole nodes, single moves, and the depth of late moves.

use std::sync::LazyLock;

use plywood_core::simd::Isa;
use plywood_search::table::{Bound, Entry};
use plywood_search::value::{Window, is_decisive};

use super::constants::Constants;
use super::history::{Context, Placement};
use super::node::{Node, Query};
use super::picker::Picker;
use super::worker::{Searcher, estimate};
use crate::rules::{Bitboard, Move, Position, Role};

/// Reductions are summed in parts of a ply.
pub const PLY: i32 = 256;

impl<I: Isa> Searcher<'_, '_, I> {
    /// A value for a node that need not search its moves. The mover is not in check.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node<'_>) -> Option<i32> {
        let (Query { depth, window, .. }, estimate) =
            (node.query, estimate(node.evaluation, node.entry.as_ref()));
        if is_decisive(window.beta) || is_decisive(estimate) {
            return None;
        }
        let constants = &self.worker.constants;
        // Reverse futility: too far ahead for the plies that are left to change it.
        let margin = constants.futility_margin * depth
            - constants.futility_improving * i32::from(node.improving)
            + node.doubt / 2;
        if depth <= constants.futility_depth
            && estimate - margin.max(constants.futility_least) >= window.beta
        {
            return Some(estimate.midpoint(window.beta));
        }
        // Razoring: so far behind that only a capture could help. Far ahead, a mate may be at stake.
        let hope = estimate + constants.razor_base + constants.razor_margin * depth * depth;
        if depth <= 3 && hope <= window.alpha && window.alpha < 1000 {
            let value = self.quiesce::<false>(node.position, node.query.ply, window, 0);
            if value <= window.alpha {
                return Some(value);
            }
        }
        match self.null_move(node, estimate) {
            None => self.probable_cutoff(node),
            cutoff => cutoff,
        }
    }

    /// If the mover stays ahead even after passing, a real move will do too.
    #[inline(always)]
    fn null_move(&mut self, node: &Node<'_>, estimate: i32) -> Option<i32> {
        let (position, query) = (node.position, node.query);
        let (lead, depth) = (estimate - query.window.beta, query.depth);
        let after_a_move = !self.worker.frames.at(query.ply, -1).played.is_none();
        let constants = &self.worker.constants;
        let is_promising = query.expects_cutoff
            && lead >= (constants.null_lead - constants.null_lead_slope * depth).max(0);
        // With pawns alone, having to move is too often what loses.
        if depth < 3 || !is_promising || !after_a_move || !has_pieces(position) {
            return None;
        }
        let mut next = position.clone();
        next.pass();
        self.table.prefetch(next.hash());
        let frame = self.worker.frames.at(query.ply, 0);
        (frame.played, frame.played_quiet) = (Placement::NONE, None);
        let reduced = depth
            - (constants.null_reduction + constants.null_reduction_slope * depth) / PLY
            - (lead / constants.null_lead_a_ply).min(3);
        let value = -self.search::<false>(&next, query.child(reduced, query.window, false));
        if value < query.window.beta {
            return None;
        }
        // Deep down a zugzwang would cost too much, so the moves must confirm it, without passing.
        if depth >= 12 && self.search_moves_apart(node, reduced) < query.window.beta {
            return None;
        }
        Some(if is_decisive(value) { query.window.beta } else { value })
    }

    /// ProbCut: a capture that beats beta by far in a shallow search will beat it in a deep one.
    #[inline(always)]
    fn probable_cutoff(&mut self, node: &Node<'_>) -> Option<i32> {
        let (position, query) = (node.position, node.query);
        let (raised, reduced) = (
            Window::above(query.window.beta + self.worker.constants.probcut_margin),
            query.depth - 4,
        );
        let known_to_fail =
            node.entry.is_some_and(|entry| entry.depth > reduced && entry.value < raised.beta);
        if reduced < 1 || known_to_fail {
            return None;
        }
        let context = Context { threats: Bitboard::EMPTY, previous: [Placement::NONE; 3] };
        let mut picker = Picker::new(Move::NONE, Move::NONE);
        picker.skip_quiet();
        while let Some(mv) = picker.next(position, &self.worker.memory[0].histories, &context) {
            if picker.is_past_good_moves() || self.meter.is_stopped() {
                break;
            }
            if !position.exchange_reaches(mv, raised.beta - node.evaluation) {
                continue;
            }
            let mut next = position.clone();
            self.enter(position, mv, &mut next, query.ply);
            let mut value = -self.search::<false>(&next, query.child(0, raised, false));
            if value >= raised.beta {
                value = -self
                    .search::<false>(&next, query.child(reduced, raised, !query.expects_cutoff));
            }
            self.leave();
            if value >= raised.beta && !self.meter.is_stopped() {
                let entry = Entry {
                    best: mv.bits(),
                    value,
                    depth: reduced + 1,
                    bound: Bound::Lower,
                    was_principal: node.was_principal,
                };
                self.table.store(position.hash(), query.ply, entry);
                return Some(value);
            }
        }
        None
    }
}

#[inline(always)]
pub fn has_pieces(position: &Position) -> bool {
    let board = position.board();
    (board.side(position.mover()) & !board.role(Role::Pawn)).has_several()
}

/// The usual reduction of a move after `tried` others, in parts of a ply.
#[inline(always)]
pub fn late_move_reduction(constants: &Constants, depth: i32, tried: usize) -> i32 {
    /// Natural logarithms, in sixteenths.
    static LOGARITHMS: LazyLock<[i32; 64]> = LazyLock::new(|| {
        std::array::from_fn(|number| (16.0 * (number.max(1) as f64).ln()).round() as i32)
    });
    let logarithms = &*LOGARITHMS;
    let lateness = logarithms[(depth as usize).min(63)] * logarithms[(tried + 1).min(63)];
    constants.reduction_base + lateness * constants.reduction_growth / 256
}

/// What to do with a move, once some other move is known not to lose outright.
pub enum Verdict {
    Search,
    Skip,
    /// Skip it and all quiet moves after it.
    SkipQuiet,
}

/// Judges a move with this `history` score, after `tried` others have made the mover sure of `alpha`.
#[inline(always)]
pub fn judge_move(
    constants: &Constants,
    node: &Node<'_>,
    mv: Move,
    history: i32,
    tried: usize,
    alpha: i32,
) -> Verdict {
    let (position, depth) = (node.position, node.query.depth);
    let is_sharp = || position.in_check() || position.checks_directly(mv);
    if position.is_noisy(mv) {
        let hope = node.evaluation
            + constants.capture_futility_base
            + constants.capture_futility_margin * depth
            + position.immediate_gain(mv) * 5 / 4;
        let affordable = (depth > 5 || hope > alpha || is_sharp())
            && position
                .exchange_reaches(mv, -constants.capture_exchange_margin * depth - history / 64);
        return if affordable { Verdict::Search } else { Verdict::Skip };
    }
    let enough = if node.improving {
        constants.moves_improving + constants.moves_improving_growth * depth * depth
    } else {
        constants.moves_worsening + constants.moves_worsening_growth * depth * depth
    };
    let reduced =
        (depth - late_move_reduction(constants, depth, tried) / PLY + history / 6000).max(0);
    let hope =
        node.evaluation + constants.quiet_futility_base + constants.quiet_futility_margin * reduced;
    let is_futile = reduced <= 8 && hope <= alpha;
    let is_late = tried as i32 >= enough / 16;
    if is_late && position.checks_directly(mv) && position.exchange_reaches(mv, 0) {
        Verdict::Search
    } else if is_late || is_futile && !is_sharp() {
        Verdict::SkipQuiet
    } else if depth <= 5 && history < -constants.history_margin * depth
        || !position.exchange_reaches(mv, -constants.quiet_exchange_margin * reduced * reduced)
    {
        Verdict::Skip
    } else {
        Verdict::Search
    }
}
