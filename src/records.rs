//! Whole games as text: a game's usual record, a tournament's `games.jsonl`, and saved games.

use plywood_core::record::{Likeness, Record, RecordedMove};
use plywood_core::text::{Lines, NumberedLine, quoted};
use plywood_core::{ErrorKind, InputError, Setup};
use plywood_view::{AnyGame, AnyState, GameEntry, InputKind};
use serde::Deserialize;

use crate::board::Board;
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
    #[serde(default)]
    tags: Vec<(String, String)>,
}

#[derive(Deserialize)]
struct JsonResult {
    scores: Vec<f64>,
    reason: Option<String>,
}

/// Streams the games of a text of any of these kinds. After a broken one the rest go on.
pub fn read(game: &AnyGame, lines: Lines) -> impl Iterator<Item = Entry> {
    let as_bad_record = |fault: InputError| fault.with_kind(ErrorKind::BadRecord);
    read_by_kind(game, lines).map(move |(line, record)| (line, record.map_err(as_bad_record)))
}

fn read_by_kind(game: &AnyGame, mut lines: Lines) -> Box<dyn Iterator<Item = Entry> + '_> {
    let kind = InputKind::of(lines.peek());
    match game.record_format().filter(|_| kind != InputKind::Json) {
        Some(format) => Box::new(format.read(lines).map(|record| match record {
            Ok(record) => (record.line.unwrap_or(1), Ok(record)),
            Err(error) => {
                let (line, cause) = error.split_line();
                (line.unwrap_or(1), Err(cause))
            }
        })),
        // Damage to the first line of games.jsonl must not hide the others.
        None if kind == InputKind::Empty || lines.peek().contains(&b'{') => {
            Box::new(objects(lines).map(|NumberedLine { number, text }| {
                (number, text.and_then(|text| read_json(game, &text)))
            }))
        }
        None => {
            let name = game.about().name;
            let cause = format!("{name} has no usual record; give a saved game or games.jsonl");
            Box::new(std::iter::once((1, Err(InputError::new(cause)))))
        }
    }
}

/// The game with this index in a text that may also be a position or moves, and how many games it
/// holds. An error is that of the likeliest reading.
pub(crate) fn read_any(
    board: &Board,
    text: &str,
    index: usize,
) -> Result<(Record, usize), InputError> {
    let position_fault = match board.at(text) {
        Ok(set_up) => return Ok((set_up.record().clone(), 1)),
        Err(fault) => fault,
    };
    let lines = Lines::of_text(text);
    let mut games: Vec<_> = read(board.game(), lines).collect();
    let count = games.len();
    let recorded = (index < count).then(|| games.swap_remove(index));
    let start = board.at_state(board.game().start());
    let is_surely_a_record = !start.state().can_begin(text)
        && board
            .game()
            .record_format()
            .is_some_and(|format| format.likeness(text) == Likeness::Sure);
    match (recorded, InputKind::of(text.as_bytes())) {
        // Prose in brackets passes for a variation or a comment.
        (Some((_, Ok(record))), kind)
            if kind != InputKind::Json && count == 1 && is_empty(&record) =>
        {
            let cause = format!("{} holds no position, no move and no tag", quoted(text.trim()));
            Err(InputError::of(ErrorKind::BadRecord, cause))
        }
        (Some((_, Ok(record))), _) => Ok((record, count)),
        (Some((line, Err(fault))), InputKind::Tagged | InputKind::Json) => Err(fault.at_line(line)),
        (Some((line, Err(fault))), _) if is_surely_a_record => Err(fault.at_line(line)),
        (None, InputKind::Tagged | InputKind::Json) => {
            let cause = format!("the text has no game with the index {index}; it holds {count}");
            Err(InputError::of(ErrorKind::Limit, cause))
        }
        _ if start.state().can_begin(text) => Ok((start.after(text)?.record().clone(), 1)),
        _ => Err(position_fault),
    }
}

fn is_empty(record: &Record) -> bool {
    record.moves.is_empty() && record.tags.is_empty()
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

fn read_json(game: &AnyGame, text: &str) -> Result<Record, InputError> {
    let read: JsonGame = serde_json::from_str(text).map_err(|cause| {
        InputError::new(format!("this is not a game as in games.jsonl: {cause}"))
    })?;
    if let Some(other) = read.game.filter(|name| name != game.about().name) {
        return Err(of_another_game(&other));
    }
    let mut record = Record::default();
    record.start = game.read_position(&read.start, &mut record.warnings)?.position();
    (record.players, record.tags) = (read.players, read.tags);
    record.moves = read.moves.into_iter().map(RecordedMove::new).collect();
    if let Some(JsonResult { scores, reason }) = read.result {
        (record.scores, record.remark) = (Some(scores), reason);
    }
    let end = game.replay(&record, usize::MAX)?;
    record.scores.as_deref().map(|scores| check_scores(game, &end, scores)).transpose()?;
    Ok(record)
}

/// Scores must be a share for each seat, and those of the rules unless players may agree on others.
fn check_scores(game: &AnyGame, end: &AnyState, scores: &[f64]) -> Result<(), InputError> {
    let are_shares = scores.len() == game.seats().len()
        && scores.iter().all(|score| (0.0..=1.0).contains(score));
    let ruled = end.outcome().filter(|_| game.settle(end, &[]).is_none());
    let agree =
        |ruled: &[f64]| ruled.iter().zip(scores).all(|(one, other)| (one - other).abs() < 1e-9);
    let fault = match ruled {
        _ if !are_shares => "are not a share of the win for each seat".to_owned(),
        Some(ruled) if !agree(ruled.scores()) => {
            format!("contradict the moves, which end in {}", ruled.reason())
        }
        _ => return Ok(()),
    };
    Err(InputError::new(format!("the scores {scores:?} {fault}")))
}

/// The rules that a text states for its first game. It may also be a tournament's manifest.
pub fn stated_setup(game: &GameEntry, mut lines: Lines) -> Result<Setup, InputError> {
    #[derive(Deserialize)]
    struct Stated {
        game: Option<String>,
        #[serde(flatten)]
        rules: Rules,
    }

    if InputKind::of(lines.peek()) != InputKind::Json {
        let usual = game.open(&Setup::default())?;
        return Ok(usual
            .record_format()
            .map(|format| format.stated_setup(lines))
            .unwrap_or_default());
    }
    let first = objects(lines).next().and_then(|line| serde_json::from_str(&line.text.ok()?).ok());
    match first {
        Some(Stated { game: Some(other), .. }) if other != game.about().name => {
            Err(of_another_game(&other))
        }
        Some(Stated { rules, .. }) => Ok(game.first_defaults().as_stored(rules.setup())),
        None => Ok(Setup::default()),
    }
}

/// The game that the first object of a text of JSON names.
#[cfg(feature = "page")]
pub(crate) fn named_game(lines: Lines) -> Option<String> {
    let first: serde_json::Value = serde_json::from_str(&objects(lines).next()?.text.ok()?).ok()?;
    first["game"].as_str().map(String::from)
}

fn of_another_game(name: &str) -> InputError {
    InputError::of(ErrorKind::BadRecord, format!("this is a game of {}", quoted(name)))
}
