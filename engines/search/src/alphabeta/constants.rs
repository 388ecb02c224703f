//! The numbers that steer the selective search.

plywood_core::constants! {
    /// How boldly a game may be searched. Margins are in hundredths of a man for each ply of
    /// depth, and reductions in hundredths of a ply.
    pub struct Style {
        /// The most plies past the last one.
        quiescence = 100, 0..=100;
        /// Up to this depth, the evaluation alone may cut a node or its quiet moves.
        shallow_depth = 4, 0..=12;
        /// Such a node is cut if it leads by this.
        margin = 60, 0..=400;
        /// Otherwise it tries so many quiet moves at depth 1, and more at greater depths.
        breadth = 1000, 1..=1000;
        /// A node is cut if a search of half the depth leads by this. 0 is never.
        probe_margin = 0, 0..=200;
        /// That search is made from this depth on.
        probe_depth = 4, 2..=12;
        /// A node is cut if it leads even after a pass, searched so much less deep. 0 is never.
        pass_reduction = 0, 0..=600;
        /// What each ply of depth adds to that.
        pass_growth = 25, 0..=60;
        /// From this depth on, a node that has no move in the hash table loses a ply.
        unknown_depth = 4, 2..=100;
        /// From this depth on, the table's move gains a ply if no other comes near it.
        singular_depth = 6, 4..=100;
        /// How near that is.
        singular_margin = 4, 0..=50;
        /// A quiet move is reduced from this depth on.
        reduction_depth = 3, 2..=10;
        /// And after this many others.
        reduction_moves = 2, 1..=20;
        /// The least reduction.
        reduction_base = 100, 0..=300;
        /// How fast it grows with the depth and with the moves before.
        reduction_growth = 20, 0..=100;
        /// What it loses on the principal variation.
        principal_relief = 100, 0..=300;
    }
}

impl Style {
    /// The plies that a quiet move loses for coming after `tried` others.
    #[inline(always)]
    pub(super) fn reduction(&self, depth: i32, tried: usize, is_principal: bool) -> i32 {
        if depth < self.reduction_depth || (tried as i32) < self.reduction_moves {
            return 0;
        }
        let lateness = (depth.ilog2() * tried.ilog2()) as i32;
        let usual = self.reduction_base + self.reduction_growth * lateness;
        ((usual - self.principal_relief * i32::from(is_principal)) / 100).clamp(0, depth - 2)
    }
}
