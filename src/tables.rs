//! The tables that a game can use, and which of them are built without being asked for.

use plywood_core::cache::{Cache, Check, Fault, Recipe, Spec};
use plywood_core::{Error, Signals};
use plywood_view::AnyGame;

/// The most work that is done without being asked for, in seconds of one core.
const SMALL_CORE_SECONDS: f64 = 15.0;

/// The tables of a game, each after those that it needs.
pub fn of_game(game: &AnyGame) -> Vec<Box<dyn Recipe>> {
    let solved = game.solution().map(|solution| solution.tables()).unwrap_or_default();
    game.tables().into_iter().chain(solved).collect()
}

/// The `wanted` ones of `tables` and all that they are built from, in the order of building.
pub fn with_needs<T: AsRef<dyn Recipe>>(
    tables: impl IntoIterator<Item = T, IntoIter: DoubleEndedIterator>,
    wanted: impl Fn(&T) -> bool,
) -> Vec<T> {
    let (mut needs, mut chosen) = (Vec::new(), Vec::new());
    for table in tables.into_iter().rev() {
        if wanted(&table) || needs.contains(&table.as_ref().spec().name) {
            needs.extend(table.as_ref().needs());
            chosen.push(table);
        }
    }
    chosen.reverse();
    chosen
}

/// Whether building these takes so little time that nobody need ask for it.
pub fn are_small<'a>(specs: impl IntoIterator<Item = &'a Spec>) -> bool {
    specs.into_iter().map(|spec| spec.core_seconds).sum::<f64>() <= SMALL_CORE_SECONDS
}

/// A table that an answer has to wait for.
pub struct MissingTable<'a> {
    /// Its name.
    pub name: &'a str,
    /// What is wrong with it.
    pub fault: &'a Fault,
    /// The tables that have to be built, itself last.
    pub unbuilt: Vec<Spec>,
    recipes: Vec<Box<dyn Recipe>>,
    cache: &'a Cache,
}

impl<'a> MissingTable<'a> {
    pub(crate) fn new(game: &'a AnyGame, name: &'a str, fault: &'a Fault) -> Self {
        let recipes = with_needs(of_game(game), |recipe| recipe.spec().name == name);
        // Damage to the table itself may lie past its header.
        let is_unbuilt =
            |spec: &Spec| spec.name == name || game.cache().open(spec, Check::Header).is_err();
        let unbuilt = recipes.iter().map(|recipe| recipe.spec()).filter(is_unbuilt).collect();
        Self { name, fault, unbuilt, recipes, cache: game.cache() }
    }

    /// Builds it and what it is built from, however long that takes.
    pub fn build(&self, signals: &Signals) -> Result<(), Error> {
        self.build_in(self.cache, signals)
    }

    /// The same, in the game's cache with [a limit](Cache::within).
    pub fn build_in(&self, cache: &Cache, signals: &Signals) -> Result<(), Error> {
        self.recipes.iter().try_for_each(|recipe| cache.build(&**recipe, signals))
    }
}
