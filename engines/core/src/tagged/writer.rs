//! Writes a game in the export format.

use super::page::{Page, braced, setup};
use super::{Dialect, words};
use crate::record::{Note, Record, RecordedMove, Termination};
use crate::{InputError, Notation, Score};

/// See [`RecordFormat::write`](crate::record::RecordFormat::write).
pub fn write<D: Dialect>(dialect: &D, record: &Record) -> Result<String, InputError> {
    let start = dialect.read_position(&record.start, &mut Vec::new())?;
    let is_forfeit =
        |(name, value): &(String, String)| name == "Result" && value == words::DOUBLE_FORFEIT;
    let result = match record.scores.as_deref() {
        Some(&[first, second]) => dialect.write_result([first, second]),
        _ if record.tags.iter().any(is_forfeit) => words::DOUBLE_FORFEIT,
        _ => "*",
    };
    let mut page = Page::default();
    write_tags(&mut page, &record.tags, own_tags(dialect, record, &start, result));
    page.end_line();
    let cursor = Cursor { ply: dialect.plies_before(&start), position: start, flows: false };
    write_moves(dialect, &mut page, record, cursor)?;
    record.remark.iter().for_each(|remark| page.words(&braced(remark)));
    page.word(result);
    Ok(page.text + "\n\n")
}

/// See [`RecordFormat::write_variation`](crate::record::RecordFormat::write_variation).
pub fn write_variation<D: Dialect>(
    dialect: &D,
    variation: &Record,
    start: &str,
    plies: usize,
) -> Result<String, InputError> {
    let read = |text| dialect.read_position(text, &mut Vec::new());
    let (ply, mut page) = (dialect.plies_before(&read(start)?) + plies, Page::default());
    let cursor = Cursor { ply, position: read(&variation.start)?, flows: false };
    write_moves(dialect, &mut page, variation, cursor)?;
    Ok(format!("({})", page.text))
}

fn write_moves<D: Dialect>(
    dialect: &D,
    page: &mut Page,
    record: &Record,
    mut cursor: Cursor<D::Position>,
) -> Result<(), InputError> {
    write_notes(page, &record.preface, &cursor)?;
    for recorded in &record.moves {
        let before = (!recorded.notes.is_empty()).then(|| cursor.clone());
        cursor.number().inspect(|number| page.word(number));
        if recorded.text == words::NULL_MOVE {
            page.word("--");
            cursor.step(dialect.after_null_move(&cursor.position)?);
        } else {
            page.word(&cursor.play(&recorded.text)?);
        }
        let search = search_note(recorded);
        let is_sign = |note: &Note| matches!(note, Note::Glyph(_));
        cursor.flows = search.is_empty() && recorded.notes.iter().all(is_sign);
        if let Some(before) = &before {
            write_notes(page, &recorded.notes, before)?;
        }
        if !search.is_empty() {
            page.word(&braced(&search));
        }
        if let Some(text) = recorded.leads_to.as_ref().filter(|_| recorded.text != words::NULL_MOVE)
        {
            let position = dialect.read_position(text, &mut Vec::new())?;
            cursor.ply += (cursor.ply + dialect.plies_before(&position)) % 2;
            cursor = Cursor { position, flows: false, ..cursor };
            page.word(&setup(text));
        }
    }
    Ok(())
}

/// A tag that the game came with takes the place of ours, and the others follow.
fn write_tags(page: &mut Page, given: &[(String, String)], own: Vec<(&str, String)>) {
    let mut given: Vec<_> = given.iter().collect();
    for (name, value) in own {
        let place = given.iter().rposition(|tag| tag.0.eq_ignore_ascii_case(name));
        page.tag(name, place.map_or(&value, |place| &given.remove(place).1));
    }
    given.into_iter().for_each(|(name, value)| page.tag(name, value));
}

/// The seven that every game has, in their order, and then the rest.
fn own_tags<D: Dialect>(
    dialect: &D,
    record: &Record,
    start: &D::Position,
    result: &str,
) -> Vec<(&'static str, String)> {
    let seat_of = |tag| dialect.player_tags().iter().position(|name| *name == tag).unwrap_or(0);
    let known = |text: Option<&String>| text.map_or("?", String::as_str).to_owned();
    let mut tags = vec![
        ("Event", known(record.event.as_ref())),
        ("Site", known(None)),
        ("Date", record.date.as_deref().unwrap_or("????-??-??").replace('-', ".")),
        ("Round", known(record.round.as_ref())),
        ("White", known(record.players.get(seat_of("White")))),
        ("Black", known(record.players.get(seat_of("Black")))),
        ("Result", result.to_owned()),
    ];
    tags.extend(dialect.write_start(start));
    tags.push(("PlyCount", record.moves.len().to_string()));
    tags.extend(record.termination.map(|why| ("Termination", termination_tag(why).to_owned())));
    match ["White", "Black"].map(|tag| record.clocks.get(seat_of(tag)).cloned().flatten()) {
        [Some(white), Some(black)] if white == black => tags.push(("TimeControl", white)),
        clocks => {
            let named = D::CLOCK_TAGS.into_iter().zip(clocks);
            tags.extend(named.filter_map(|(name, clock)| Some((name, clock?))));
        }
    }
    tags
}

fn termination_tag(termination: Termination) -> &'static str {
    match termination {
        Termination::Adjudication => "adjudication",
        Termination::Time => "time forfeit",
        Termination::IllegalMove => "rules infraction",
        Termination::Abandoned => "abandoned",
        _ => "normal",
    }
}

/// A place in a line of play.
#[derive(Clone)]
struct Cursor<P> {
    position: P,
    ply: usize,
    /// Whether the move before stands right in front, so that a reply needs no number.
    flows: bool,
}

impl<P: Notation> Cursor<P> {
    fn number(&self) -> Option<String> {
        let (number, is_reply) = (self.ply / 2 + 1, self.ply % 2 == 1);
        (!(is_reply && self.flows)).then(|| number.to_string() + if is_reply { "..." } else { "." })
    }

    fn play(&mut self, text: &str) -> Result<String, InputError> {
        let mv = self.position.read_move_or_explain(text)?;
        let shown = self.position.display_move(mv);
        self.position.play(mv);
        (self.ply, self.flows) = (self.ply + 1, true);
        Ok(shown)
    }

    fn step(&mut self, position: P) {
        *self = Self { position, ply: self.ply + 1, flows: true };
    }
}

/// `before` is the place before the move that the notes are about.
fn write_notes<P: Notation>(
    page: &mut Page,
    notes: &[Note],
    before: &Cursor<P>,
) -> Result<(), InputError> {
    for note in notes {
        match note {
            Note::Glyph(number) => page.word(&format!("${number}")),
            Note::Comment(text) => page.words(&braced(text)),
            Note::Aside(text) | Note::Sequel(text) => page.words(text),
            Note::Property(..) => {}
            Note::Variation(moves) => {
                let (mut cursor, mut line) = (Cursor { flows: false, ..before.clone() }, vec![]);
                for text in moves {
                    line.extend(cursor.number());
                    line.push(cursor.play(text)?);
                }
                page.words(&format!("({})", line.join(" ")));
            }
        }
    }
    Ok(())
}

/// `+0.31/12 0.103s, n=1200`, which the tools that read engines' games understand. They count a mate
/// in plies.
fn search_note(mv: &RecordedMove) -> String {
    if mv.from_book {
        return "book".to_owned();
    } else if mv.score.is_none() && mv.time.is_none() && mv.details.is_empty() {
        return String::new();
    }
    let score = match mv.score {
        Some(Score::Mate(moves @ 1..)) => Some(format!("+M{}", 2 * i64::from(moves) - 1)),
        Some(Score::Mate(moves)) => Some(format!("-M{}", -2 * i64::from(moves))),
        score => score.map(|score| score.to_string()),
    };
    let search = score.map(|score| format!("{score}/{}", mv.depth.unwrap_or(0)));
    let time = mv.time.map(|time| format!("{:.3}s", time.as_secs_f64()));
    let mut note = search.into_iter().chain(time).collect::<Vec<_>>().join(" ");
    for detail in &mv.details {
        note.extend([if note.is_empty() { "" } else { ", " }, detail]);
    }
    note
}
