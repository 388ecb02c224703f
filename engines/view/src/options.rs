//! The options that every game's engine takes: `level`, `tables` and `variety`.

use plywood_core::text::quoted;
use plywood_core::{EngineOptions, Error, Game, InputError, Search};
use plywood_search::levels::Level;
use plywood_search::perfect::Perfect;
use plywood_search::variety::varied;

const SHARED: [&str; 3] = ["level", "tables", "variety"];

/// The game's engine at the level that `options` name. At full strength it uses its tables.
pub(crate) fn engine<G: Game>(
    game: &G,
    options: &EngineOptions,
) -> Result<Box<dyn Search<G::Position>>, Error> {
    let level = options.get("level").map_or(Ok(Level::FULL), str::parse)?;
    let uses_tables = options.get("tables").map_or(Ok(level == Level::FULL), |text| {
        let refuse = |_| InputError::new(format!("tables is true or false, not {}", quoted(text)));
        text.to_ascii_lowercase().parse().map_err(refuse)
    })?;
    let mut own = options.clone();
    own.named.retain(|(name, _)| !SHARED.iter().any(|shared| shared.eq_ignore_ascii_case(name)));
    let mut search = game.engine(&own)?;
    if let Some(solution) = uses_tables.then(game.capabilities().solution).flatten() {
        search = Box::new(Perfect::new(solution, search));
    }
    if let Some(tolerance) = options.parse("variety")? {
        search = varied(search, tolerance, options.seed);
    }
    Ok(level.apply(search, options.seed))
}
