//! The endgame tables below the root.

use std::sync::Arc;

use plywood_search::budget::Budget;

use super::OnDamage;
use crate::Position;
use crate::syzygy::{Miss, Probe, Tablebases, Wdl};

/// Keeps a win that lies ahead below one that the tables give for the root.
const TABLE_MARGIN: i32 = 100;
pub const WIN_IN_SEARCH: i32 = crate::evaluation::TABLE_WIN - TABLE_MARGIN;

/// How one search uses the tables.
#[derive(Clone)]
pub struct Probing {
    pub tables: Arc<Tablebases>,
    /// Whether it waits for the check of a large table. One that is not timed must, to be repeatable.
    pub waits: bool,
    pub on_damage: OnDamage,
}

impl Probing {
    /// The result for the mover. The tables give it only right after a capture or a pawn's move.
    #[inline]
    pub fn result(&self, position: &Position, budget: &Budget<'_>) -> Option<Wdl> {
        if position.quiet_plies() > 0 || !self.tables.may_cover(position) {
            return None;
        }
        let waits = || self.waits && !budget.is_spent();
        let result = Probe { tables: &self.tables, waits: &waits }.result(position);
        if result == Err(Miss::Damaged) && self.on_damage == OnDamage::Stop {
            budget.close();
        }
        result.ok()
    }
}
