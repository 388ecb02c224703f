//! The games that the shared alpha-beta plays.

use plywood_view::GameEntry;

pub const GAMES: &[GameEntry] = &[
    GameEntry::of::<plywood_mills::Mills>(),
    GameEntry::of::<plywood_halatafl::Halatafl>(),
    GameEntry::of::<plywood_toroidal::Toroidal>(),
    GameEntry::of::<plywood_halma::Halma>(),
    GameEntry::of::<plywood_draughts::Draughts>(),
    GameEntry::of::<plywood_tafl::Tafl>(),
];
