//! The library, used as another program would use it.

mod answers;
mod chess;
mod errors;
mod features;
mod same_engine;

use std::path::{Path, PathBuf};

use plywood::base::cache::Cache;
use plywood::{Board, Setup};

fn tables() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables")
}

/// The start of a game, with the tables of the tests and not those of the user.
fn start(game: &str) -> Board {
    let entry = plywood::find_game(game).unwrap();
    entry.open_with(&Setup::default(), Cache::at(tables())).unwrap().into()
}
