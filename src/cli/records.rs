//! Files of whole games: a game's usual record, a tournament's `games.jsonl`, and saved games.

use std::path::{Path, PathBuf};

use plywood_core::record::{Record, RecordedMove};
use plywood_core::text::{Lines, NumberedLine, quoted};
use plywood_core::{InputError, Setup};
use plywood_view::{AnyGame, AnyState, GameEntry};
use serde::Deserialize;

use crate::rules::Rules;

const MOST_INDENTED_LINES: usize = 100_000;

/// A game and the number of its first line, or a fault and the number of its line.
pub type Entry = (usize, Result<Record, InputError>);

/// What a line of `games.jsonl` and a saved game have in common.
#[derive(Deserialize)]
struct JsonGame {
    game: Option<String>,
    start: String,
    moves: Vec<String>,
    #[serde(default)]
    players: Vec<String>,
    result: Option<JsonResult>,
}

#[derive(Deserialize)]
struct JsonResult {
    scores: Vec<f64>,
    reason: Option<String>,
}

/// A tournament's folder stands for its games.
pub fn locate(path: &Path) -> PathBuf {
    if path.is_dir() { path.join("games.jsonl") } else { path.to_owned() }
}

/// Streams the games of a file, which tells its kind by how it begins.
pub fn read(game: &AnyGame, mut lines: Lines) -> Box<dyn Iterator<Item = Entry> + '_> {
    let is_json = is_json(lines.peek());
    match game.record_format().filter(|_| !is_json) {
        None if !is_json && !lines.peek().contains(&b'{') && !lines.peek().is_empty() => {
            let name = game.about().name;
            let cause = format!("{name} has no usual record; give a saved game or games.jsonl");
            Box::new(std::iter::once((1, Err(InputError::new(cause)))))
        }
        Some(format) => Box::new(format.read(lines).map(|record| match record {
            Ok(record) => (record.line.unwrap_or(1), Ok(record)),
            Err(error) => {
                let (line, cause) = error.split_line();
                (line.unwrap_or(1), Err(cause))
            }
        })),
        None => Box::new(objects(lines).map(|NumberedLine { number, text }| {
            (number, text.and_then(|text| read_json(game, &text)))
        })),
    }
}

/// Each line; or, from a brace on a line of its own, the whole of an object that was indented.
fn objects(lines: Lines) -> impl Iterator<Item = NumberedLine> {
    let mut entries = lines.entries();
    std::iter::from_fn(move || {
        let NumberedLine { number, mut text } = entries.next()?;
        if text.as_deref() == Ok("{") {
            let rest = entries.by_ref().take(MOST_INDENTED_LINES).map(|line| line.text);
            text = [text].into_iter().chain(rest).collect();
        }
        Some(NumberedLine { number, text })
    })
}

/// A typed list of moves from `state` as a record. An error names the ply.
pub fn of_typed_moves(mut state: AnyState, typed: &str) -> Result<Record, InputError> {
    let mut record = Record::new(state.position());
    for (ply, text) in (1..).zip(state.split_moves(typed)?) {
        let written = state.play_and_write(&text).map_err(|error| error.at_ply(ply))?;
        record.moves.push(RecordedMove::new(written));
    }
    Ok(record)
}

/// The game with this number, from 1.
pub fn read_one(game: &AnyGame, path: &Path, number: usize) -> Result<Record, InputError> {
    let (path, mut count) = (locate(path), 0);
    let found = read(game, Lines::open(&path)?).inspect(|_| count += 1).nth(number - 1);
    let (line, record) = found.ok_or_else(|| {
        let games = crate::output::counted(count, "game");
        InputError::new(format!("{} holds {games}, so it has no game {number}", path.display()))
    })?;
    record.map_err(|error| error.at(format_args!("{}, line {line}", path.display())))
}

/// Whether the text begins like `{"name":`. A comment in PGN may begin with a brace too.
pub fn is_json(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    let first = start.trim_start_matches('\u{FEFF}').lines().map(str::trim);
    let is_comment = |line: &&str| line.starts_with('#') || line.starts_with("//");
    let text: String = first.filter(|line| !is_comment(line)).collect();
    let after = text.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    after
        .and_then(|key| key.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

fn read_json(game: &AnyGame, text: &str) -> Result<Record, InputError> {
    let read: JsonGame = serde_json::from_str(text).map_err(|cause| {
        InputError::new(format!("this is not a game as in games.jsonl: {cause}"))
    })?;
    if let Some(other) = read.game.filter(|name| name != game.about().name) {
        let other = quoted(&other);
        return Err(InputError::new(format!("this is a game of {other}")));
    }
    let mut record = Record::default();
    record.start = game.read_position(&read.start, &mut record.warnings)?.position();
    record.players = read.players;
    record.moves = read.moves.into_iter().map(RecordedMove::new).collect();
    if let Some(JsonResult { scores, reason }) = read.result {
        (record.scores, record.remark) = (Some(scores), reason);
    }
    game.replay(&record, usize::MAX)?;
    Ok(record)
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
pub fn setup_for(game: &GameEntry, path: &Path, given: Setup) -> Result<Setup, InputError> {
    #[derive(Deserialize)]
    struct Stated {
        game: Option<String>,
        #[serde(flatten)]
        rules: Rules,
    }

    // A pipe can be read only once.
    let source = source_of_rules(&locate(path));
    let Some(Ok(mut lines)) = source.is_file().then(|| Lines::open(&source)) else {
        return Ok(given);
    };
    if !is_json(lines.peek()) {
        let usual = game.open(&Setup::default())?;
        let stated = usual.record_format().map(|format| format.stated_setup(lines));
        return Ok(overruled(stated.unwrap_or_default(), given));
    }
    let first = objects(lines).next().and_then(|line| serde_json::from_str(&line.text.ok()?).ok());
    match first {
        Some(Stated { game: Some(other), .. }) if other != game.about().name => {
            Err(InputError::new(format!("this is a game of {}", quoted(&other))).at(path.display()))
        }
        Some(Stated { rules, .. }) => Ok(overruled(rules.setup(), given)),
        None => Ok(given),
    }
}

fn overruled(stated: Setup, given: Setup) -> Setup {
    Setup { variant: given.variant.or(stated.variant), rules: [stated.rules, given.rules].concat() }
}
