//! One game, with its comments and variations.

use std::collections::HashSet;

use plywood_core::record::{Note, Record, Termination};
use plywood_core::{Game, InputError, Position as _};

use super::{SIGNS, info, setup, write_lead, write_point};
use crate::{Colour, Go, Move, Position, Rules};
use plywood_core::sgf::COMPOSED;

const LETTERS: [&str; 2] = ["B", "W"];

fn property<'a>(name: &str, values: impl IntoIterator<Item = &'a str>) -> String {
    let backslash = if COMPOSED.contains(&name) { r"\" } else { r"\\" };
    let escaped = |value: &str| format!("[{}]", value.replace('\\', backslash).replace(']', r"\]"));
    values.into_iter().map(escaped).fold(name.to_owned(), |text, value| text + &value)
}

pub fn write(game: &Go, record: &Record) -> Result<String, InputError> {
    let start = game.read_position(&record.start, &mut Vec::new())?;
    let (nodes, end) = line(game, &start, record)?;
    Ok(format!("({}\n{nodes})\n", root(&start, &end, record)?))
}

pub fn write_variation(game: &Go, record: &Record) -> Result<String, InputError> {
    let (nodes, _) = line(game, &game.read_position(&record.start, &mut Vec::new())?, record)?;
    let preface = comment(&record.preface, None) + &markup(&record.preface);
    Ok(format!("({}{preface}{nodes})", if preface.is_empty() { "" } else { ";" }))
}

/// The nodes of the moves with their variations, and the last position.
fn line(game: &Go, start: &Position, record: &Record) -> Result<(String, Position), InputError> {
    let (mut position, mut main_line, mut closings) = (start.clone(), String::new(), Vec::new());
    for (ply, recorded) in (1..).zip(&record.moves) {
        let at_ply = |error: InputError| error.at_ply(ply);
        let others = variations(&position, &recorded.notes).map_err(at_ply)?;
        // The main line goes on inside the first bracket, so its alternatives follow its very end.
        if !others.is_empty() {
            main_line.push('(');
            closings.push(format!(")\n{others}"));
        }
        main_line += &node(&mut position, &recorded.text).map_err(at_ply)?;
        main_line += &comment(&recorded.notes, None);
        main_line += &markup(&recorded.notes);
        main_line.push('\n');
        if let Some(text) = &recorded.leads_to {
            let next = game.read_position(text, &mut Vec::new()).map_err(at_ply)?;
            let changes = setup::write(&position, &next);
            main_line.extend((!changes.is_empty()).then(|| format!(";{changes}\n")));
            position = next;
        }
    }
    main_line += &sequels(record.moves.last().map_or(&record.preface, |last| &last.notes));
    closings.reverse();
    Ok((main_line + &closings.concat(), position))
}

/// Plays a move, and returns its node.
fn node(position: &mut Position, text: &str) -> Result<String, InputError> {
    let (mv, _) = position.read_foreign_move_or_explain(text)?;
    let letter = LETTERS[position.mover as usize];
    position.play(mv);
    let point = if let Move::Place(point) = mv {
        write_point(point, position.size())
    } else {
        String::new()
    };
    Ok(format!(";{letter}[{point}]"))
}

fn variations(position: &Position, notes: &[Note]) -> Result<String, InputError> {
    let variation = |note: &Note| match note {
        Note::Variation(moves) if !moves.is_empty() => {
            let mut position = position.clone();
            let nodes: Result<String, _> =
                moves.iter().map(|text| node(&mut position, text)).collect();
            nodes.map(|nodes| format!("({nodes})"))
        }
        Note::Aside(text) => Ok(text.clone()),
        _ => Ok(String::new()),
    };
    notes.iter().map(variation).collect()
}

/// An empty node comes first, or the first of them would pass for the main line.
fn sequels(notes: &[Note]) -> String {
    let texts = notes.iter().filter_map(|note| match note {
        Note::Sequel(text) => Some(text.as_str()),
        _ => None,
    });
    let texts: String = texts.collect();
    if texts.is_empty() { texts } else { format!("(;){texts}") }
}

fn comment<'a>(notes: &'a [Note], more: Option<&'a str>) -> String {
    let words = notes.iter().filter_map(|note| {
        if let Note::Comment(words) = note { Some(words.as_str()) } else { None }
    });
    let words: Vec<_> = words.chain(more).collect();
    if words.is_empty() { String::new() } else { property("C", [&*words.join("\n")]) }
}

/// The signs and other properties among the notes. No node may have a name twice, so one that comes
/// again begins a node of its own.
fn markup(notes: &[Note]) -> String {
    let (mut text, mut names) = (String::new(), HashSet::new());
    for note in notes {
        let (name, written) = match note {
            Note::Glyph(number) => match SIGNS.iter().find(|sign| sign.0 == *number) {
                Some(&(_, name, value)) => (name, property(name, [value])),
                None => continue,
            },
            Note::Property(name, values) if is_property(name) && !values.is_empty() => {
                (name.as_str(), property(name, values.iter().map(String::as_str)))
            }
            _ => continue,
        };
        if names.contains(name) {
            names = HashSet::new();
            text.push(';');
        }
        names.insert(name);
        text += &written;
    }
    text
}

fn is_property(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|letter| letter.is_ascii_uppercase())
}

fn root(start: &Position, end: &Position, record: &Record) -> Result<String, InputError> {
    let mut text = ";FF[4]GM[1]CA[UTF-8]".to_owned();
    // A game that was read from a file says of its rules what that said, and no more.
    let is_ours = record.tags.iter().all(|(name, _)| name != "SZ");
    // Plain rules are written as Chinese ones, under which a handicap would give White points.
    let handicap = Some(start.terms.handicap)
        .filter(|&stones| is_ours && stones > 1 && start.rules() != Rules::Plain);
    let known = [
        ("SZ", Some(start.size().to_string())),
        ("KM", is_ours.then(|| start.komi().to_string())),
        ("RU", is_ours.then(|| info::name_of(start.rules()).to_owned())),
        ("HA", handicap.map(|stones| stones.to_string())),
        ("EV", record.event.clone()),
        ("DT", record.date.clone()),
        ("RO", record.round.clone()),
        ("PB", record.players.first().cloned()),
        ("PW", record.players.get(1).cloned()),
        ("RE", result(end, record)),
    ];
    for (name, value) in
        known.into_iter().filter(|(name, _)| record.tags.iter().all(|tag| tag.0 != *name))
    {
        text.extend(value.map(|value| property(name, [&*value])));
    }
    for tags in record.tags.chunk_by(|a, b| a.0 == b.0).filter(|tags| is_property(&tags[0].0)) {
        text += &property(&tags[0].0, tags.iter().map(|(_, value)| value.as_str()));
    }
    // With a handicap Black is no longer taken to begin, so the side is always written.
    let has_handicap = handicap.is_some() || record.tags.iter().any(|(name, _)| name == "HA");
    let usual_mover = if has_handicap { !start.mover } else { Colour::Black };
    text +=
        &setup::write(&Position::new(start.size(), start.komi())?.resumed_by(usual_mover), start);
    text += &comment(&record.preface, record.remark.as_deref());
    Ok(match markup(&record.preface) {
        marks if marks.is_empty() => text,
        marks => format!("{text};{marks}"),
    })
}

fn result(end: &Position, record: &Record) -> Option<String> {
    let scores = record.scores.as_deref()?;
    let mut dead: Vec<_> =
        record.dead.iter().filter_map(|name| end.read_point(name).ok()).collect();
    if dead.is_empty() && end.is_over() && end.rules().counts_territory() {
        dead = end.dead_stones();
    }
    if end.is_over() && end.result_without(&dead).scores() == scores {
        return Some(write_lead(end.lead_without(&dead)));
    }
    let how = match record.termination {
        Some(Termination::Time) => "T",
        Some(Termination::IllegalMove | Termination::Abandoned) => "F",
        _ if end.is_over() => "",
        _ => "R",
    };
    let winner = scores.iter().zip(LETTERS).find(|&(&score, _)| score >= 1.0);
    Some(winner.map_or("0".to_owned(), |(_, letter)| format!("{letter}+{how}")))
}
