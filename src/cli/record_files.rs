//! Where the games of a path are, and under which rules.

use std::path::{Path, PathBuf};

use plywood::records;
use plywood::words::counted;
use plywood_core::record::Record;
use plywood_core::text::{Encoding, Lines};
use plywood_core::{InputError, Setup};
use plywood_view::{AnyGame, GameEntry};

use crate::cli::rules::overlaid;

/// A tournament's folder stands for its games.
pub fn locate(path: &Path) -> PathBuf {
    if path.is_dir() { path.join("games.jsonl") } else { path.to_owned() }
}

/// The game with this number, from 1.
pub fn read_one(
    game: &AnyGame,
    path: &Path,
    number: usize,
    encoding: Option<Encoding>,
) -> Result<Record, InputError> {
    let (path, mut count) = (locate(path), 0);
    let lines = Lines::open(&path)?.in_encoding(encoding);
    let found = records::read(game, lines).inspect(|_| count += 1).nth(number - 1);
    let (line, record) = found.ok_or_else(|| {
        let games = counted(count, "game");
        InputError::new(format!("{} holds {games}, so it has no game {number}", path.display()))
    })?;
    record.map_err(|error| error.at(format_args!("{}, line {line}", path.display())))
}

/// The file that holds the rules of the games in `path`: itself, or a tournament's manifest.
pub fn source_of_rules(path: &Path) -> PathBuf {
    if path.ends_with("games.jsonl") {
        path.with_file_name("tournament.json")
    } else {
        path.to_owned()
    }
}

/// The rules for the games of a file: those that it states, as far as no flag gives others.
pub fn setup_for(
    game: &GameEntry,
    path: &Path,
    given: Setup,
    encoding: Option<Encoding>,
) -> Result<Setup, InputError> {
    // A pipe can be read only once.
    let source = source_of_rules(&locate(path));
    let Some(Ok(lines)) = source.is_file().then(|| Lines::open(&source)) else { return Ok(given) };
    let stated = records::stated_setup(game, lines.in_encoding(encoding))
        .map_err(|error| error.at(path.display()))?;
    Ok(overlaid(stated, given))
}
