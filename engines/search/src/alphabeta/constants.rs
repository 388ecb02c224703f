//! The numbers that steer the selective search.

use super::Style;

plywood_core::constants! {
    /// The first five differ from game to game, by its [`Style`].
    pub struct Constants {
        margin = 0, 0..=400;
        breadth = 0, 1..=1000;
        quiescence = 0, 0..=100;
        probe_margin = 0, 0..=200;
        reduction_growth = 0, 0..=100;
        /// From this depth on, a search of half the depth may cut a node.
        probe_depth = 4, 2..=12;
        /// Up to this depth, the evaluation alone may cut a node or its quiet moves.
        shallow_depth = 4, 0..=12;
        /// A quiet move is reduced from this depth on, and after this many others.
        reduction_depth = 3, 2..=10;
        reduction_moves = 2, 1..=20;
        /// In hundredths of a ply: the least reduction.
        reduction_base = 100, 0..=300;
    }
}

impl Constants {
    pub fn of(style: Style) -> Self {
        let Style { margin, breadth, quiescence, probe_margin, reduction_growth } = style;
        let breadth = breadth.min(1000) as i32;
        Self { margin, breadth, quiescence, probe_margin, reduction_growth, ..Self::USUAL }
    }

    /// The plies that a quiet move loses for coming late.
    #[inline(always)]
    pub fn reduction(&self, depth: i32, tried: usize) -> i32 {
        if depth < self.reduction_depth || (tried as i32) < self.reduction_moves {
            return 0;
        }
        let lateness = (depth.ilog2() * tried.ilog2()) as i32;
        ((self.reduction_base + self.reduction_growth * lateness) / 100).min(depth - 2)
    }
}
