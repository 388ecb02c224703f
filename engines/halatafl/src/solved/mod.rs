//! Perfect play in the classic game, by retrograde analysis.

mod index;
mod points;
mod space;
#[cfg(test)]
mod tests;

use plywood_core::cache::Cache;
use plywood_search::retrograde::Tables;

use crate::position::{Rules, Variant};
use index::FoxIndex;

/// The solution under `rules`, if they have the board's eight symmetries and few enough geese.
pub(crate) fn tables(rules: Rules, cache: Cache) -> Option<Tables<FoxIndex>> {
    let is_solvable = rules.variant == Variant::Classic && rules.geese_retreat;
    is_solvable.then(|| Tables::new(FoxIndex::new(rules), cache))
}
