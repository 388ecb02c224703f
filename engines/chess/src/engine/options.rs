//! An engine as its named options ask for it.

use std::sync::Arc;

use plywood_core::{EngineOptions, Error, InputError, Search};
use plywood_search::levels::weakened;

use super::with_book::WithBook;
use super::{Constants, Engine, OnDamage, Scaled, elo};
use crate::polyglot::Book;
use crate::{Position, evaluation};

/// The named option that gives a network's file, in place of the built-in one.
const NETWORK_OPTION: &str = "EvalFile";
/// The named option that gives the folders of endgame tables.
const TABLES_OPTION: &str = "SyzygyPath";
/// The named option that gives the most pieces for which those are asked.
const PIECES_OPTION: &str = "SyzygyProbeLimit";
/// The named option that gives a Polyglot book.
const BOOK_OPTION: &str = "BookFile";
/// The named option that gives a rating to play at.
const ELO_OPTION: &str = "UCI_Elo";

/// The engine. `warnings` hear of the parts of `SyzygyPath`, and the tables, that it leaves out.
pub fn new(
    options: &EngineOptions,
    on_damage: OnDamage,
    warnings: &mut Vec<String>,
) -> Result<Box<dyn Search<Position>>, Error> {
    let names = [NETWORK_OPTION, TABLES_OPTION, PIECES_OPTION, BOOK_OPTION, ELO_OPTION];
    options.check_names_beside(&names, &Constants::USUAL.list())?;
    let network = options.read_weights(NETWORK_OPTION, evaluation::decode)?;
    let engine =
        Engine::with_network(&network.map_or_else(evaluation::built_in, Arc::new), options)?;
    let mut engine = with_any_tables(engine, options, on_damage, warnings)?;
    if let Some(elo) = options.parse(ELO_OPTION)? {
        engine = weakened(engine, elo::level(elo)?, options.seed);
    }
    Ok(match read_book(options)? {
        Some(book) => Box::new(WithBook::new(engine, book, options.seed)),
        None => engine,
    })
}

fn with_any_tables(
    engine: Engine,
    options: &EngineOptions,
    on_damage: OnDamage,
    warnings: &mut Vec<String>,
) -> Result<Box<dyn Search<Position>>, Error> {
    let most_pieces = options.parse(PIECES_OPTION)?.unwrap_or(u32::MAX);
    match options.get(TABLES_OPTION) {
        None => Ok(Box::new(Scaled(engine))),
        #[cfg(feature = "os")]
        Some(path) => {
            let open = super::with_tables::WithTables::open;
            Ok(Box::new(Scaled(open(engine, path, most_pieces, on_damage, warnings)?)))
        }
        #[cfg(not(feature = "os"))]
        Some(_) => {
            let _ = (most_pieces, on_damage, warnings);
            Err(InputError::new("endgame tables need the feature `os`").into())
        }
    }
}

fn read_book(options: &EngineOptions) -> Result<Option<Book>, InputError> {
    #[cfg(feature = "os")]
    let read = |path: &str| plywood_core::files::read_weights(path.as_ref(), Book::from_bytes);
    #[cfg(not(feature = "os"))]
    let read = |_| Err(InputError::new("a book needs the feature `os`"));
    options.get(BOOK_OPTION).map(read).transpose()
}
