//! The numbers that steer the tree.

plywood_core::constants! {
    /// Those after the first two are the imagined wins or losses that a kind of move starts with.
    pub struct Constants {
        /// A leaf gets its children after so many games.
        games_to_expand = 4, 0..=64;
        /// The games of its own at which a move's RAVE games count no more than those, at most.
        rave_equivalence = 2500, 1..=20_000;
        capture = 12, 0..=80;
        large_capture = 24, 0..=80;
        rescue = 20, 0..=80;
        lost_ladder = 24, 0..=80;
        won_ladder = 14, 0..=80;
        atari = 3, 0..=80;
        self_atari = 14, 0..=80;
        vital_point = 20, 0..=80;
        liberty_race = 6, 0..=80;
        shape = 8, 0..=80;
    }
}
