//! Text that a user pastes or copies: a position, moves, or a record.

use std::io::Cursor;

use plywood_core::InputError;
use plywood_core::record::{Note, Record};
use plywood_core::text::Lines;
use plywood_view::AnyGame;
use serde_json::json;

use super::query::{Query, check_length};
use super::refusal::Answer;
use crate::records;

pub fn read(query: &Query) -> Answer {
    let (game, text) = (query.game()?, query.text.as_deref().unwrap_or_default());
    let (mut record, games) = read_any(&game, text, query.index)?;
    if let Some(ply) = record.moves.iter().position(|mv| mv.leads_to.is_some()) {
        record.moves.truncate(ply);
        record
            .warnings
            .push(format!("the rules do not go on from ply {}, so the game stops there", ply + 1));
    }
    check_length(record.moves.len())?;
    let notes = [&record.preface].into_iter().chain(record.moves.iter().map(|mv| &mv.notes));
    Ok(json!({
        "position": record.start,
        "moves": record.moves.iter().map(|mv| &mv.text).collect::<Vec<_>>(),
        "players": record.players,
        "comments": notes.map(|notes| words(notes)).collect::<Vec<_>>(),
        "warnings": record.warnings,
        "games": games,
    }))
}

/// The game with this index, and how many the text holds. An error is that of the likeliest reading.
fn read_any(game: &AnyGame, text: &str, index: usize) -> Result<(Record, usize), InputError> {
    let mut warnings = Vec::new();
    let position = game.read_position(text, &mut warnings);
    let is_tagged =
        text.trim_start_matches(['\u{FEFF}', ' ', '\r', '\n']).starts_with(['[', '(', '{']);
    let position_fault = match position {
        Ok(state) => {
            let mut record = Record::new(state.position());
            record.warnings = warnings;
            return Ok((record, 1));
        }
        Err(fault) => fault,
    };
    let lines = Lines::new(Cursor::new(text.to_owned())).map_err(InputError::new)?;
    let mut games: Vec<_> = records::read(game, lines).collect();
    let count = games.len();
    let recorded = (index < count)
        .then(|| games.swap_remove(index))
        .map(|(line, record)| record.map_err(|fault| fault.at_line(line)));
    let start = game.start();
    let moves = start.split_moves(text).unwrap_or_default();
    let begins_with_move = moves.first().is_some_and(|first| start.read_move(first).is_ok());
    match recorded {
        Some(Ok(record)) => Ok((record, count)),
        Some(Err(fault)) if is_tagged => Err(fault),
        _ if begins_with_move => Ok((records::of_typed_moves(start, text)?, 1)),
        _ => Err(position_fault),
    }
}

fn words(notes: &[Note]) -> String {
    let texts = notes.iter().filter_map(|note| match note {
        Note::Comment(text) | Note::Aside(text) => Some(text.as_str()),
        _ => None,
    });
    texts.collect::<Vec<_>>().join(" ")
}

pub fn write(query: &Query) -> Answer {
    let game = query.game()?;
    let mut record = query.record(&game)?;
    let outcome = game.replay(&record, usize::MAX)?.outcome();
    record.scores = outcome.as_ref().map(|outcome| outcome.scores().to_vec());
    let Some(format) = game.record_format() else {
        let Query { game, players, moves, .. } = query;
        let line = json!({ "game": game, "players": players, "start": record.start, "moves": moves, "result": outcome });
        return Ok(json!({ "text": format!("{line}\n"), "extension": "jsonl" }));
    };
    Ok(json!({ "text": format.write(&record)?, "extension": format.extension() }))
}
