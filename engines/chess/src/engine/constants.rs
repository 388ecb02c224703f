//! The numbers that steer the search.

plywood_core::constants! {
    /// Margins are in centipawns.
    pub struct Constants {
        /// Reverse futility: its deepest use; its margin for each ply, at the least, and less if the evaluation has risen.
        futility_depth = 9, 0..=20;
        futility_margin = 62, 0..=400;
        futility_least = 16, 0..=100;
        futility_improving = 40, 0..=200;

        /// Razoring's margin, and what the square of the depth adds.
        razor_base = 100, 0..=1000;
        razor_margin = 130, 0..=1000;

        /// The null move: the lead that it needs, less for each ply; its reduction in parts of a ply; the lead for one ply more.
        null_lead = 90, 0..=500;
        null_lead_slope = 10, 0..=50;
        null_reduction = 1024, 256..=2048;
        null_reduction_slope = 86, 0..=200;
        null_lead_a_ply = 130, 20..=600;

        /// ProbCut's margin.
        probcut_margin = 150, 20..=600;

        /// The usual late-move reduction in parts of a ply, and its growth in 256ths of two logarithms' product.
        reduction_base = 240, 0..=1024;
        reduction_growth = 112, 0..=400;

        /// What the kind of node or move adds to it.
        reduction_cutoff = 416, 0..=1024;
        reduction_worsening = 160, 0..=768;
        reduction_noisy_hint = 192, 0..=768;
        reduction_low_entry = 128, 0..=768;
        reduction_many_cutoffs = 192, 0..=768;

        /// What is taken off it. Doubt counts in 16ths, and history in 1,024ths.
        reduction_was_principal = 288, 0..=1024;
        reduction_principal = 128, 0..=768;
        reduction_check = 256, 0..=768;
        reduction_noisy = 256, 0..=768;
        reduction_doubt = 48, 0..=200;
        reduction_history = 34, 0..=150;

        /// What a reduced search must gain for a deeper second look, and to escape a shallower one.
        deeper_margin = 30, 0..=200;
        shallower_margin = 6, 0..=60;

        /// After a reduced move that lost this much, the search goes a ply less deep.
        hindsight_margin = 70, 0..=400;

        /// What a capture may gain beyond its victim, and may lose by exchange, for each ply.
        capture_futility_base = 120, 0..=600;
        capture_futility_margin = 110, 0..=500;
        capture_exchange_margin = 88, 0..=400;

        /// The same for a quiet move. Its exchange goes by the square of the depth.
        quiet_futility_base = 60, 0..=500;
        quiet_futility_margin = 60, 0..=400;
        quiet_exchange_margin = 21, 0..=100;

        /// The quiet moves that are tried, in 16ths, and how many the square of the depth adds.
        moves_improving = 80, 16..=320;
        moves_improving_growth = 16, 1..=64;
        moves_worsening = 48, 16..=320;
        moves_worsening_growth = 8, 1..=64;

        /// A quiet move is skipped with less history than this for each ply.
        history_margin = 3300, 0..=10_000;

        /// Singular extensions: the least depth, the margin in 16ths for each ply, and those for a second and a third ply.
        singular_depth = 5, 3..=12;
        singular_margin = 16, 4..=64;
        double_margin = 9, 0..=100;
        triple_margin = 55, 0..=300;

        /// What the margin gains where the node was principal, and is no longer.
        singular_was_principal = 14, 0..=64;

        /// The history that a cutoff earns, and in 64ths of that what the moves before it lose.
        bonus_a_ply = 250, 20..=600;
        bonus_offset = 60, 0..=200;
        bonus_most = 1500, 200..=4000;
        malus_share = 54, 0..=128;

        /// In quiescence, what a capture may be worth beyond its victim.
        quiescence_margin = 110, 0..=500;
    }
}
