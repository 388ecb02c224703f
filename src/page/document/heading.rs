//! The players, the tags and the result, which each format names in its own way.

use plywood_core::record::{Note, Record, RecordFormat};
use plywood_view::AnyGame;

use super::{Document, Ending, Mark};

const UNKNOWN: &str = "?";
const PLAYER_TAGS: [&str; 4] = ["White", "Black", "PB", "PW"];
const TERMINATION: &str = "Termination";
const RESULT_TAGS: [&str; 4] = ["Result", "RE", TERMINATION, "points won"];
/// What a record has fields for: the name here, which is PGN's, and SGF's.
const FIELDS: [[&str; 2]; 3] = [["Event", "EV"], ["Date", "DT"], ["Round", "RO"]];

type Tag = (String, String);

fn is_among((name, _): &Tag, names: &[&str]) -> bool {
    names.iter().any(|other| other.eq_ignore_ascii_case(name))
}

/// Moves all that a record says of its game as a whole into a document.
pub fn read(game: &AnyGame, record: &mut Record, document: &mut Document) {
    let mut tags = std::mem::take(&mut record.tags);
    tags.retain(|tag| !is_among(tag, &PLAYER_TAGS) && !is_among(tag, &["PlyCount"]));
    let name = |name: &String| if name == UNKNOWN { String::new() } else { name.clone() };
    document.players = record.players.iter().map(name).collect();

    // SGF has the marks of the first position among the tags.
    let marks = tags.extract_if(.., |(name, value)| Mark::of_property(name, value).is_some());
    record.preface.extend(marks.map(|(name, value)| Note::Property(name, vec![value])));

    let mut ending: Vec<_> = tags.extract_if(.., |tag| is_among(tag, &RESULT_TAGS)).collect();
    ending.retain(|(_, value)| value != "*");
    document.ending = (record.scores.is_some() || !ending.is_empty()).then(|| Ending {
        scores: record.scores.clone().unwrap_or_default(),
        reason: record.remark.clone().or_else(|| reason(&ending)).unwrap_or_default(),
        tags: ending,
    });

    // Of these formats alone, the fields were read from the tags.
    let has_them_twice = game.record_format().is_some_and(RecordFormat::has_variations);
    for (names, value) in FIELDS.iter().zip([&record.event, &record.date, &record.round]) {
        let Some(value) = value else { continue };
        tags.retain(|tag| !has_them_twice || !is_among(tag, names));
        document.tags.push((names[0].to_owned(), value.clone()));
    }
    document.tags.extend(tags);
}

fn reason(tags: &[Tag]) -> Option<String> {
    tags.iter().find_map(|(name, value)| match (name.as_str(), value.split_once('+')) {
        ("RE", Some((_, "R" | "Resign"))) => Some("resignation".to_owned()),
        ("RE", Some((_, "T" | "Time"))) => Some("time".to_owned()),
        ("RE", Some((_, "F" | "Forfeit"))) => Some("forfeit".to_owned()),
        (TERMINATION, _) if !value.eq_ignore_ascii_case("normal") => Some(value.clone()),
        _ => None,
    })
}

/// The reverse of [`read`].
pub fn write(game: &AnyGame, document: &Document, record: &mut Record) {
    if document.players.iter().any(|name| !name.is_empty()) {
        let name = |seat| document.players.get(seat).filter(|name: &&String| !name.is_empty());
        let names = (0..game.seats().len()).map(|seat| name(seat).map_or(UNKNOWN, String::as_str));
        record.players = names.map(String::from).collect();
    }
    record.tags.clone_from(&document.tags);
    let has_format = game.record_format().is_some();
    if has_format {
        [record.event, record.date, record.round] = FIELDS.map(|[name, _]| {
            let place = record.tags.iter().position(|tag| tag.0 == name)?;
            Some(record.tags.remove(place).1)
        });
    }
    let Some(Ending { scores, reason, tags }) = document.ending.clone() else { return };
    record.scores = Some(scores).filter(|scores| !scores.is_empty());
    if !has_format {
        record.remark = Some(reason);
    } else if tags.is_empty() && !reason.is_empty() {
        record.tags.push((TERMINATION.to_owned(), reason));
    }
    record.tags.extend(tags);
}
