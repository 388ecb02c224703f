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

use crate::position::Position;
use crate::rules::{Rules, Variant};
use endgames::Endgames;
use index::FoxIndex;

/// The solution under `rules`, if they have one.
pub(crate) fn tables(rules: Rules, cache: Cache) -> Option<Box<dyn Solution<Position>>> {
    rules.have_tables().then(|| match rules.variant {
        Variant::Chickens => Box::new(Tables::new(Endgames(rules), cache)) as _,
        _ => Box::new(Tables::new(FoxIndex::new(rules), cache)) as _,
    })
}
