//! Perfect play, by retrograde analysis.

mod endgames;
mod index;
mod points;
mod space;
#[cfg(test)]
mod tests;

use plywood_core::cache::Cache;
use plywood_core::solved::Solution;
use plywood_search::retrograde::Tables;

use crate::position::{Position, Rules, Variant};
use endgames::Endgames;
use index::FoxIndex;

/// The solution under `rules`. One fox needs the board's eight symmetries, and two need chickens
/// that cannot go back.
pub(crate) fn tables(rules: Rules, cache: Cache) -> Option<Box<dyn Solution<Position>>> {
    match (rules.variant == Variant::Chickens, rules.geese_retreat) {
        (false, true) => Some(Box::new(Tables::new(FoxIndex::new(rules), cache))),
        (true, false) => Some(Box::new(Tables::new(Endgames(rules), cache))),
        _ => None,
    }
}
