//! How deeply a move is searched: extensions for the table's move, and reductions for later ones.

use plywood_core::simd::Isa;
use plywood_search::table::Bound;
use plywood_search::value::{Window, is_decisive};

use super::constants::Constants;
use super::node::{Node, Query};
use super::pruning::{PLY, late_move_reduction};
use super::worker::Searcher;
use crate::{Move, Position};

pub enum Singularity {
    /// Plies to add to the table's move; fewer than none if others look as good.
    Extend(i32),
    /// Another move beats beta too, so the node will surely fail high with this value.
    MultiCut(i32),
}

impl<I: Isa> Searcher<'_, '_, I> {
    /// Asks whether the table's move stands alone, by searching the others shallowly against it.
    #[inline(always)]
    pub fn singularity<const PRINCIPAL: bool>(&mut self, node: &Node<'_>) -> Singularity {
        let Query { ply, depth, window, expects_cutoff, excluded } = node.query;
        let worth_asking = depth >= self.worker.constants.singular_depth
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
        let Constants {
            singular_margin, singular_was_principal, double_margin, triple_margin, ..
        } = self.worker.constants;
        let margin =
            singular_margin + singular_was_principal * i32::from(node.was_principal && !PRINCIPAL);
        let bar = Window::above(entry.value - depth * margin / 16 - 1);
        let others = self.search::<false>(
            node.position,
            Query { depth: (depth - 1) / 2, window: bar, excluded: node.hinted, ..node.query },
        );
        if others < bar.beta {
            let by_far = |margin| i32::from(!PRINCIPAL && others < bar.beta - margin);
            let is_quiet = !node.position.is_noisy(node.hinted);
            Singularity::Extend(
                1 + by_far(double_margin) + if is_quiet { by_far(triple_margin) } else { 0 },
            )
        } else if !PRINCIPAL && others >= window.beta && !is_decisive(others) {
            Singularity::MultiCut(others)
        } else {
            Singularity::Extend(if entry.value >= window.beta || expects_cutoff { -2 } else { 0 })
        }
    }

    /// The plies by which to cut a later move's first search.
    #[inline(always)]
    pub fn reduction<const PRINCIPAL: bool>(
        &mut self,
        node: &Node<'_>,
        next: &Position,
        noisy: bool,
        history: i32,
        tried: usize,
    ) -> i32 {
        let Query { ply, depth, window, expects_cutoff, .. } = node.query;
        if depth < 2 || PRINCIPAL && tried < 2 {
            return 0;
        }
        let when = |condition: bool, parts: i32| if condition { parts } else { 0 };
        let hint_is_noisy = node.hinted != Move::NONE && node.position.is_noisy(node.hinted);
        let entry_is_low = node.entry.is_some_and(|entry| entry.value <= window.alpha);
        let constants = &self.worker.constants;
        let parts = late_move_reduction(constants, depth, tried)
            + when(expects_cutoff, constants.reduction_cutoff)
            + when(!node.improving, constants.reduction_worsening)
            + when(hint_is_noisy && !noisy, constants.reduction_noisy_hint)
            + when(entry_is_low, constants.reduction_low_entry)
            + when(self.worker.frames.at(ply, 1).cutoffs > 2, constants.reduction_many_cutoffs)
            - when(node.was_principal, constants.reduction_was_principal)
            - when(PRINCIPAL, constants.reduction_principal)
            - when(next.in_check(), constants.reduction_check)
            - when(noisy, constants.reduction_noisy)
            - node.doubt * constants.reduction_doubt / 16
            - history * constants.reduction_history / 1024;
        let plies = parts / PLY;
        plies - i32::from(PRINCIPAL && plies > 1)
    }
}
