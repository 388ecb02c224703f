//! Which game a text is of, and under which rules.

use plywood_core::record::{Likeness, Record};
use plywood_core::text::Lines;
use plywood_core::{ErrorKind, InputError, Setup};
use plywood_view::{AnyGame, GameEntry, InputKind};
use serde::Serialize;

use super::import::import;
use super::{Document, Node};
use crate::board::Board;
use crate::games::{GAMES, find_game};
use crate::page::query::Query;
use crate::warned::Warned;
use crate::{records, words};

/// A shorter text is taken for a slip in this game, and not for a position of another.
const SHORTEST_FOREIGN_POSITION: usize = 9;

/// A document whose moves have all been checked.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opened {
    pub document: Document,
    /// The text, if it is a painting that is no position yet.
    pub sketch: Option<String>,
    /// A line for each game of the text, if it has several.
    pub games: Vec<Listed>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listed {
    title: String,
    details: String,
    is_sound: bool,
}

/// Opens the query's `document`, or else its `text`.
pub fn open(query: &Query) -> Result<Warned<Opened>, InputError> {
    let opened = match &query.asked.document {
        Some(document) => checked(document.clone(), Vec::new()),
        None => {
            let text = query.asked.text.as_deref().unwrap_or_default();
            read(
                &query.subject.usual_start()?,
                text.trim_start_matches('\u{FEFF}'),
                query.asked.index,
            )
        }
    };
    let mut opened =
        opened.map_err(|fault| InputError::of(fault.kind(), without_flags(&fault.to_string())))?;
    opened.warnings = opened.warnings.iter().map(|warning| without_flags(warning)).collect();
    Ok(opened)
}

fn checked(document: Document, mut warnings: Vec<String>) -> Result<Warned<Opened>, InputError> {
    let (document, more) = document.checked()?;
    warnings.extend(more);
    Ok(Warned { value: Opened { document, sketch: None, games: Vec::new() }, warnings })
}

/// A page has no flags to give.
pub(super) fn without_flags(message: &str) -> String {
    let clauses = message.split("; ").enumerate();
    let kept =
        clauses.filter(|&(place, clause)| place == 0 || !format!(" {clause}").contains(" --"));
    kept.map(|(_, clause)| clause).collect::<Vec<_>>().join("; ")
}

/// One way to understand a text.
#[derive(Clone)]
struct Reading {
    entry: &'static GameEntry,
    setup: Setup,
    is_position: bool,
}

/// The first reading that works. An error is that of the likeliest.
fn read(usual: &Board, text: &str, index: usize) -> Result<Warned<Opened>, InputError> {
    if text.trim().is_empty() {
        return Err(InputError::new("the text is empty"));
    }
    let mut first_fault = None;
    for reading in readings(usual, text)? {
        match reading.with_needed_rules(text, index) {
            Ok(opened) => return Ok(opened),
            Err(fault) => _ = first_fault.get_or_insert(fault),
        }
    }
    let fault = match (first_fault, usual.at(text)) {
        (Some(fault), _) if is_meant_as_game(usual, text)? => fault,
        (_, as_position) => {
            let cause = "this is no record, position or list of moves of any game";
            let hint = as_position
                .err()
                .map(|fault| format!(". As a position of {}: {fault}", usual.game().about().name));
            InputError::of(ErrorKind::BadRecord, format!("{cause}{}", hint.unwrap_or_default()))
        }
    };
    painting(usual.game(), text).ok_or(fault)
}

fn is_meant_as_game(usual: &Board, text: &str) -> Result<bool, InputError> {
    Ok(usual.state().can_begin(text) || !recorders(GAMES, text)?.is_empty())
}

/// From the likeliest on: as a record, as anything of the present game, and as any game's position.
fn readings(usual: &Board, text: &str) -> Result<Vec<Reading>, InputError> {
    let present = find_game(usual.game().about().name)?;
    let is_present = |entry: &GameEntry| entry.about().name == present.about().name;
    let mut entries = GAMES.to_vec();
    entries.sort_by_key(|entry| !is_present(entry));
    let in_each_variant = |entry: &'static GameEntry, is_position| {
        let named = entry.about().variants.iter().enumerate();
        let variants = named.map(|(place, name)| (place > 0).then(|| name.to_string()));
        variants.map(move |variant| Reading {
            entry,
            setup: Setup { variant, rules: Vec::new() },
            is_position,
        })
    };
    let as_present =
        Reading { entry: present, setup: usual.game().setup().clone(), is_position: false };

    let mut readings = Vec::new();
    for entry in recorders(&entries, text)? {
        let setup = records::stated_setup(entry, Lines::of_text(text))?;
        readings.push(Reading { entry, setup, is_position: false });
        readings.extend(in_each_variant(entry, false));
    }
    let can_begin = usual.state().can_begin(text) && usual.game().puzzle().is_none();
    let is_own_record = readings.first().is_some_and(|first| is_present(first.entry));
    let is_own_moves =
        can_begin && !is_own_record && InputKind::of(text.as_bytes()) != InputKind::Tagged;
    readings.insert(if is_own_moves { 0 } else { readings.len() }, as_present);
    if !can_begin && text.trim().len() >= SHORTEST_FOREIGN_POSITION {
        readings.extend(entries.iter().flat_map(|entry| in_each_variant(entry, true)));
    }
    Ok(readings)
}

/// The games whose records look most like the text.
fn recorders(
    entries: &[&'static GameEntry],
    text: &str,
) -> Result<Vec<&'static GameEntry>, InputError> {
    if InputKind::of(text.as_bytes()) == InputKind::Json {
        let named = records::named_game(Lines::of_text(text));
        return named.map_or(Ok(entries.to_vec()), |name| Ok(vec![find_game(&name)?]));
    }
    let likeness = |entry: &GameEntry| {
        let game = entry.open(&Setup::default()).ok();
        game.and_then(|game| Some(game.record_format()?.likeness(text))).unwrap_or(Likeness::None)
    };
    let mut rated: Vec<_> = entries.iter().map(|&entry| (entry, likeness(entry))).collect();
    let best = rated.iter().map(|&(_, likeness)| likeness).max();
    rated.retain(|&(_, likeness)| Some(likeness) == best && likeness != Likeness::None);
    Ok(rated.into_iter().map(|(entry, _)| entry).collect())
}

impl Reading {
    /// Where a game says that the text needs `--rule NAME=VALUE`, it gets that rule.
    fn with_needed_rules(mut self, text: &str, index: usize) -> Result<Warned<Opened>, InputError> {
        loop {
            let tried = self.attempt(text, index);
            let said =
                tried.as_ref().map_or_else(ToString::to_string, |opened| opened.warnings.join(" "));
            let mut advised = said
                .split("--rule ")
                .skip(1)
                .filter_map(|rest| rest.split(' ').next()?.split_once('='));
            let is_needed = |&(name, value): &(&str, &str)| {
                let is_value = value == "true" || value.parse::<u8>().is_ok();
                is_value && self.setup.rules.iter().all(|(given, _)| given != name)
            };
            let Some((name, value)) = advised.find(is_needed) else { return tried };
            self.setup.rules.push((name.to_owned(), value.to_owned()));
        }
    }

    fn attempt(&self, text: &str, index: usize) -> Result<Warned<Opened>, InputError> {
        let board = Board::from(self.entry.open(&self.setup)?);
        let game = board.game();
        let (record, count) = match board.at(text) {
            Ok(set_up) => (set_up.record().clone(), 1),
            Err(fault) if self.is_position => return Err(fault),
            Err(_) => return Self::attempt_record(&board, text, index),
        };
        let mut opened = Self::opened(game, record, count, text)?;
        // A scramble stays as it was typed.
        if game.puzzle().is_some() && !text.trim().contains('\n') {
            opened.value.document.start = Some(text.trim().to_owned());
        }
        Ok(opened)
    }

    /// A file whose first game is broken still opens, at its first sound one.
    fn attempt_record(
        board: &Board,
        text: &str,
        index: usize,
    ) -> Result<Warned<Opened>, InputError> {
        let (record, count) = records::read_any(board, text, index).or_else(|fault| {
            let mut games = records::read(board.game(), Lines::of_text(text));
            let sound = games.position(|(_, game)| game.is_ok_and(|game| !game.moves.is_empty()));
            let sound = sound.filter(|&sound| index == 0 && sound > 0).ok_or(fault.clone())?;
            let (mut record, count) = records::read_any(board, text, sound)?;
            record
                .warnings
                .push(format!("this is game {}, as the first is broken: {fault}", sound + 1));
            Ok::<_, InputError>((record, count))
        })?;
        Self::opened(board.game(), record, count, text)
    }

    fn opened(
        game: &AnyGame,
        record: Record,
        count: usize,
        text: &str,
    ) -> Result<Warned<Opened>, InputError> {
        let (document, warnings) = import(game, record)?;
        let mut opened = checked(document, warnings)?;
        if count > 1 {
            let games = records::read(game, Lines::of_text(text));
            opened.value.games = games.map(|entry| listed(game, entry)).collect();
        }
        Ok(opened)
    }
}

fn listed(game: &AnyGame, (line, record): records::Entry) -> Listed {
    match record {
        Err(fault) => {
            let details = without_flags(&fault.to_string());
            Listed { title: format!("Line {line}"), details, is_sound: false }
        }
        Ok(Record { players, event, date, scores, moves, .. }) => {
            let result = scores.map(|scores| words::winners(game, &scores));
            let details = [event, date, result, Some(words::counted(moves.len(), "move"))];
            let details = Vec::from_iter(details.into_iter().flatten()).join(" · ");
            let is_named = players.iter().any(|name| name != "?");
            let title = if is_named { players.join(" – ") } else { format!("Line {line}") };
            Listed { title, details, is_sound: true }
        }
    }
}

/// A painting that was saved before it was finished.
fn painting(present: &AnyGame, text: &str) -> Option<Warned<Opened>> {
    let can_paint =
        |game: &AnyGame| game.editor().is_some_and(|editor| editor.preview(text).is_ok());
    let others = GAMES.iter().filter_map(|entry| entry.open(&Setup::default()).ok());
    let other =
        others.filter(|_| text.trim().contains('\n') && !can_paint(present)).find(can_paint);
    let game = other.as_ref().or(can_paint(present).then_some(present))?;
    let document = Document { nodes: vec![Node::default()], ..Document::under(game) };
    let sketch = Some(text.replace("\r\n", "\n"));
    Some(Warned { value: Opened { document, sketch, games: Vec::new() }, warnings: Vec::new() })
}
