//! The ways in which a selective search ends a node early, or narrows it.

use plywood_core::Position;
use plywood_core::simd::Isa;

use super::node::{Node, Searcher};
use super::{AlphaBeta, Evaluator};
use crate::value::{Window, is_decisive};

impl<I: Isa, P: Position, E: Evaluator<P>> Searcher<'_, '_, I, P, E> {
    #[inline(always)]
    fn may_cut(&self, node: Node<'_, P>) -> bool {
        self.worker.selective && !node.is_principal() && !is_decisive(node.window.beta)
    }

    /// The evaluation, where it can be trusted and the node may be cut.
    #[inline(always)]
    pub fn evaluation_to_cut_by(&mut self, node: Node<'_, P>) -> Option<i32> {
        let AlphaBeta { style, evaluator, .. } = &*self.worker;
        let is_needed = node.depth <= style.shallow_depth || style.pass_reduction != 0;
        if !is_needed || !self.may_cut(node) || evaluator.is_forced(node.position) {
            return None;
        }
        Some(self.evaluate(node.position))
    }

    /// The value of a node near the leaves that is far ahead.
    #[inline(always)]
    pub fn cut_by_lead(&self, node: Node<'_, P>, evaluation: i32) -> Option<i32> {
        let style = &self.worker.style;
        let least = evaluation - style.margin * node.depth;
        (node.depth <= style.shallow_depth && least >= node.window.beta).then_some(least)
    }

    /// The value of a node that stays ahead even if its mover passes.
    #[inline(always)]
    pub fn cut_by_pass(&mut self, node: Node<'_, P>, evaluation: i32) -> Option<i32> {
        let (style, beta) = (&self.worker.style, node.window.beta);
        if style.pass_reduction == 0
            || evaluation < beta
            || self.worker.last_pass == Some(node.ply - 1)
        {
            return None;
        }
        let position = &self.worker.evaluator.passed(node.position)?;
        let reduction = (style.pass_reduction + style.pass_growth * node.depth) / 100;
        let earlier = self.worker.last_pass.replace(node.ply);
        let value = self.search_child(node, position, reduction.min(node.depth - 1));
        self.worker.last_pass = earlier;
        // A win that needs a pass proves nothing.
        (value >= beta).then(|| if is_decisive(value) { beta } else { value })
    }

    /// The value of a node that a shallow search finds far ahead, since a deep one seldom disagrees.
    #[inline(always)]
    pub fn cut_by_probe(&mut self, node: Node<'_, P>) -> Option<i32> {
        let margin = self.worker.style.probe_margin * node.depth;
        let bar = node.window.beta + margin;
        let is_deep = node.depth >= self.worker.style.probe_depth;
        if margin == 0 || !is_deep || !self.may_cut(node) || is_decisive(bar) {
            return None;
        }
        let window = Window::above(bar - 1);
        let value = self.search(Node { depth: (node.depth - 1) / 2, window, ..node });
        (value >= bar).then(|| if is_decisive(value) { value } else { value - margin })
    }

    /// After how many moves a node leaves out the quiet ones.
    #[inline(always)]
    pub fn breadth(&self, node: Node<'_, P>, evaluation: Option<i32>) -> usize {
        let (style, depth) = (&self.worker.style, node.depth);
        let is_narrow = evaluation.is_some() && depth <= style.shallow_depth;
        if is_narrow { (style.breadth * (depth * depth + 1) / 2) as usize } else { usize::MAX }
    }
}
