//! The games whose engines average over dice or playouts.

use plywood_view::GameEntry;

pub const GAMES: &[GameEntry] =
    &[GameEntry::of::<plywood_backgammon::Backgammon>(), GameEntry::of::<plywood_go::Go>()];
