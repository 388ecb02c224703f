//! The numbers that steer the tree.

plywood_core::constants! {
    /// All in thousandths. The first four are those of [`Manner`](plywood_search::mcts::Manner).
    pub struct Constants {
        exploration = 550, 50..=3000;
        doubt = 120, 0..=1000;
        caution = 200, 0..=1000;
        greed = 160, 10..=900;
        /// A gain of points that is large, for each line of the board.
        large_gain = 700, 100..=5000;
    }
}
