//! The numbers that steer the search.

plywood_core::constants! {
    /// Margins are in centipawns.
    pub struct Constants {
        /// Reverse futility: its deepest use; its margin for each ply, at the least, and less if the evaluation has risen.
        futility_depth = 9, 0..=20;
        futility_margin = 54, 0..=400;
        futility_least = 22, 0..=100;
        futility_improving = 48, 0..=200;

        /// Razoring's margin, and what the square of the depth adds.
        razor_base = 106, 0..=1000;
        razor_margin = 104, 0..=1000;

        /// The null move: the lead that it needs, less for each ply; its reduction in parts of a ply; the lead for one ply more.
        null_lead = 101, 0..=500;
        null_lead_slope = 10, 0..=50;
        null_reduction = 1133, 256..=2048;
        null_reduction_slope = 99, 0..=200;
        null_lead_a_ply = 110, 20..=600;

        /// ProbCut's margin.
        probcut_margin = 153, 20..=600;

        /// The usual late-move reduction in parts of a ply, and its growth in 256ths of two logarithms' product.
        reduction_base = 119, 0..=1024;
        reduction_growth = 68, 0..=400;

        /// What the kind of node or move adds to it.
        reduction_cutoff = 415, 0..=1024;
        reduction_worsening = 178, 0..=768;
        reduction_noisy_hint = 113, 0..=768;
        reduction_low_entry = 105, 0..=768;
        reduction_many_cutoffs = 230, 0..=768;

        /// What is taken off it. Doubt counts in 16ths, and history in 1,024ths.
        reduction_was_principal = 288, 0..=1024;
        reduction_principal = 130, 0..=768;
        reduction_check = 392, 0..=768;
        reduction_noisy = 192, 0..=768;
        reduction_doubt = 46, 0..=200;
        reduction_history = 42, 0..=150;

        /// What a reduced search must gain for a deeper second look, and to escape a shallower one.
        deeper_margin = 23, 0..=200;
        shallower_margin = 6, 0..=60;

        /// After a reduced move that lost this much, the search goes a ply less deep.
        hindsight_margin = 71, 0..=400;

        /// What a capture may gain beyond its victim, and may lose by exchange, for each ply.
        capture_futility_base = 117, 0..=600;
        capture_futility_margin = 64, 0..=500;
        capture_exchange_margin = 110, 0..=400;

        /// The same for a quiet move. Its exchange goes by the square of the depth.
        quiet_futility_base = 54, 0..=500;
        quiet_futility_margin = 67, 0..=400;
        quiet_exchange_margin = 24, 0..=100;

        /// The quiet moves that are tried, in 16ths, and how many the square of the depth adds.
        moves_improving = 74, 16..=320;
        moves_improving_growth = 14, 1..=64;
        moves_worsening = 35, 16..=320;
        moves_worsening_growth = 5, 1..=64;

        /// A quiet move is skipped with less history than this for each ply.
        history_margin = 4875, 0..=10_000;

        /// Singular extensions: the least depth, the margin in 16ths for each ply, and those for a second and a third ply.
        singular_depth = 5, 3..=12;
        singular_margin = 16, 4..=64;
        double_margin = 9, 0..=100;
        triple_margin = 55, 0..=300;

        /// What the margin gains where the node was principal, and is no longer.
        singular_was_principal = 14, 0..=64;

        /// The history that a cutoff earns, and in 64ths of that what the moves before it lose.
        bonus_a_ply = 245, 20..=600;
        bonus_offset = 61, 0..=200;
        bonus_most = 1292, 200..=4000;
        malus_share = 58, 0..=128;

        /// In quiescence, what a capture may be worth beyond its victim.
        quiescence_margin = 146, 0..=500;
    }
}
