//! The pruning tables: what they hold, how they are built, and when they are loaded.

mod builder;
mod coordinates;
mod coset;
mod domino;
mod large;
mod packing;
mod phase_one;
mod symmetry;

use std::sync::{Mutex, OnceLock, PoisonError};

use plywood_core::cache::{Cache, Recipe, TableBytes};
use plywood_core::{Error, Signals};

pub use coordinates::Layouts;
pub use coset::{Cosets, Lookups};
pub use domino::{Domino, Orders};
pub use large::Large;
pub use packing::Address;
pub use phase_one::LayoutTurns;

use domino::PhaseTwo;
use phase_one::PhaseOne;

/// The tables of the two phases, which every search needs.
#[derive(Clone, Copy)]
pub struct Basic<'a> {
    pub turns: &'a LayoutTurns,
    pub phase_one: Cosets<'a>,
    pub phase_two: Domino<'a>,
}

/// Loads each table once, when it is first needed.
pub struct Tables {
    cache: Cache,
    loading: Mutex<()>,
    phase_one: OnceLock<TableBytes>,
    phase_two: OnceLock<TableBytes>,
    large: [OnceLock<TableBytes>; Large::SIZES.len()],
}

impl Tables {
    pub fn new(cache: Cache) -> Self {
        Self {
            cache,
            loading: Mutex::new(()),
            phase_one: OnceLock::new(),
            phase_two: OnceLock::new(),
            large: Default::default(),
        }
    }

    pub fn recipes() -> Vec<Box<dyn Recipe>> {
        let mut recipes: Vec<Box<dyn Recipe>> = vec![Box::new(PhaseOne), Box::new(PhaseTwo)];
        recipes.extend(Large::SIZES.map(|size| Box::new(size) as _));
        recipes
    }

    pub fn basic(&self, signals: &Signals) -> Result<Basic<'_>, Error> {
        let (turns, phase_one) = PhaseOne::view(self.load(&self.phase_one, &PhaseOne, signals)?);
        let phase_two = PhaseTwo::view(self.load(&self.phase_two, &PhaseTwo, signals)?);
        Ok(Basic { turns, phase_one, phase_two })
    }

    pub fn large(&self, size: Large, signals: &Signals) -> Result<Cosets<'_>, Error> {
        let slot = Large::SIZES.iter().take_while(|&&smaller| smaller != size).count();
        Ok(size.view(self.load(&self.large[slot], &size, signals)?))
    }

    fn load<'a>(
        &self,
        slot: &'a OnceLock<TableBytes>,
        recipe: &dyn Recipe,
        signals: &Signals,
    ) -> Result<&'a TableBytes, Error> {
        if slot.get().is_none() {
            let _alone = self.loading.lock().unwrap_or_else(PoisonError::into_inner);
            if slot.get().is_none() {
                let table = self.cache.load(recipe, signals)?;
                return Ok(slot.get_or_init(|| table));
            }
        }
        Ok(slot.wait())
    }
}

#[cfg(test)]
pub mod tests;
