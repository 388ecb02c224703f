//! Which tables there are, and which of them a user means.

use plywood_core::cache::{Recipe, Spec};
use plywood_core::text::quoted;
use plywood_core::{InputError, Setup};
use plywood_view::{AnyGame, GameEntry};

/// A table that a game can use.
pub struct KnownTable {
    pub game: &'static str,
    pub recipe: Box<dyn Recipe>,
    pub spec: Spec,
    /// Whether the game uses it under the rules that were given, or else under its usual ones.
    pub is_current: bool,
    pub naming: Naming,
}

impl AsRef<dyn Recipe> for KnownTable {
    fn as_ref(&self) -> &(dyn Recipe + 'static) {
        &*self.recipe
    }
}

/// How closely the user has named a table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// Others were named.
    PassedOver,
    /// Nothing was named.
    Everything,
    Game,
    Family,
    Table,
}

/// The tables of a game, each after those that it needs.
fn of_game(game: &AnyGame) -> Vec<KnownTable> {
    let known = |recipe: Box<dyn Recipe>| KnownTable {
        game: game.about().name,
        spec: recipe.spec(),
        recipe,
        is_current: true,
        naming: Naming::Everything,
    };
    plywood::tables::of_game(game).into_iter().map(known).collect()
}

/// The tables of the games that `names` speak of, or of all games.
pub fn choose(names: &[&str], setup: &Setup) -> Result<Vec<KnownTable>, InputError> {
    let is_given = |name: &str| names.iter().any(|given| given.eq_ignore_ascii_case(name));
    let is_meant = |entry: &&GameEntry| {
        let game_of = |name: &&str| name.split('-').next().unwrap_or_default().to_ascii_lowercase();
        names.is_empty() || names.iter().map(game_of).any(|game| game == entry.about().name)
    };
    if names.is_empty() && *setup != Setup::default() {
        return Err(InputError::new("name the game that --variant or --rule is meant for"));
    }
    let mut tables = Vec::new();
    for entry in plywood::GAMES.iter().copied().filter(is_meant) {
        let mut own = of_variants(entry, setup)?;
        for table in &mut own {
            table.naming = match &table.spec {
                spec if is_given(&spec.name) => Naming::Table,
                _ if is_given(table.game) => Naming::Game,
                spec if spec.family.as_deref().is_some_and(is_given) => Naming::Family,
                _ if names.is_empty() => Naming::Everything,
                _ => Naming::PassedOver,
            };
        }
        tables.extend(own);
    }
    let is_known = |name: &str| {
        let names =
            tables.iter().flat_map(|table| table.spec.family.iter().chain([&table.spec.name]));
        names.into_iter().any(|known| known.eq_ignore_ascii_case(name))
            || plywood::find_game(name).is_ok()
    };
    if let Some(name) = names.iter().find(|name| !is_known(name)) {
        return Err(InputError::new(format!(
            "{} is no game or table, nor one of list, build, verify and delete; \
             `plywood tables` lists the tables",
            quoted(name)
        )));
    }
    // A table named beside its game narrows the game down to it.
    let narrowed: Vec<_> = tables
        .iter()
        .filter(|table| table.naming == Naming::Table)
        .map(|table| table.game)
        .collect();
    for table in tables
        .iter_mut()
        .filter(|table| table.naming == Naming::Game && narrowed.contains(&table.game))
    {
        table.naming = Naming::PassedOver;
    }
    Ok(tables)
}

/// The tables of the variant that `setup` names, or else of all variants.
fn of_variants(entry: &GameEntry, setup: &Setup) -> Result<Vec<KnownTable>, InputError> {
    let mut tables = of_game(&entry.open(setup)?);
    for &variant in entry.about().variants.iter().skip(1).filter(|_| setup.variant.is_none()) {
        let game = entry.open(&Setup { variant: Some(variant.to_owned()), ..setup.clone() })?;
        for table in of_game(&game) {
            if tables.iter().all(|known| known.spec.name != table.spec.name) {
                tables.push(KnownTable { is_current: false, ..table });
            }
        }
    }
    Ok(tables)
}
