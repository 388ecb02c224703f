//! Perfect play: tables for the moving and flying phases, and a search of the placing phase.

mod index;
mod placing;
mod space;
mod symmetry;
#[cfg(test)]
mod tests;

use plywood_core::Signals;
use plywood_core::cache::{Cache, Recipe};
use plywood_core::solved::{Exact, Solution, Unsolved};
use plywood_search::retrograde::{Index, Tables};

use crate::position::{Position, Rules, Variant};
use index::MillsIndex;
use placing::Prover;

/// The most men in hand with which a search down to the tables is as quick as a lookup should be.
const QUICK_PLACEMENTS: u8 = 3;

pub(crate) struct Solved {
    prover: Prover,
    /// The same, without distances.
    results: Option<Box<Self>>,
}

impl Solved {
    /// The solution under `rules`, unless its tables would be far too large.
    pub fn new(rules: Rules, cache: Cache) -> Option<Self> {
        let tables = (rules.variant != Variant::Twelve)
            .then(|| Tables::new(MillsIndex::new(rules), cache))?;
        let results = Self { prover: Prover::new(tables.results()), results: None };
        Some(Self { prover: Prover::new(tables), results: Some(Box::new(results)) })
    }
}

impl Solution<Position> for Solved {
    fn tables(&self) -> Vec<Box<dyn Recipe>> {
        self.prover.tables.tables()
    }

    fn probe(&self, position: &Position) -> Result<Exact, Unsolved> {
        if placing::placements_left(position) > QUICK_PLACEMENTS {
            return Err(Unsolved::Unfinished);
        }
        self.prove(position, &Signals::new())
    }

    fn foresee(&self, positions: &mut dyn Iterator<Item = Position>) {
        self.prover
            .tables
            .foresee(&mut positions.filter(|next| placing::placements_left(next) == 0));
    }

    fn prove(&self, position: &Position, signals: &Signals) -> Result<Exact, Unsolved> {
        match placing::placements_left(position) {
            0 => self.prover.tables.probe(position),
            // Lasker's men may step at any time, so no search ends in the tables.
            _ if position.rules.variant == Variant::Lasker => {
                Err(Unsolved::Beyond(MillsIndex::SCOPE))
            }
            _ => self.prover.value(position, signals),
        }
    }

    fn without_distances(&self) -> Option<&dyn Solution<Position>> {
        Some(self.results.as_deref()?)
    }
}
