//! Games as one money session.

use std::collections::HashMap;

use plywood_core::record::{Note, Record};
use plywood_core::text::printable;
use plywood_core::{Game, InputError, Notation, Position as _, Seat};

use super::lines::{Kind, kind};
use super::{JACOBY_TAG, LENGTH_TAG, POINTS_TAG, SCORE_TAG, START_TAG};
use crate::Backgammon;
use crate::notation::write_board;
use crate::rules::position::{Cube, Move, Phase, Position};

const COLUMN_WIDTH: usize = 28;

/// Each game begins with the score so far, and each player keeps to one column.
pub struct Session<'a> {
    game: &'a Backgammon,
    games: u64,
    /// The score of each left and right player.
    scores: HashMap<[String; 2], [u64; 2]>,
}

impl<'a> Session<'a> {
    pub fn new(game: &'a Backgammon) -> Self {
        Self { game, games: 0, scores: HashMap::new() }
    }

    pub fn write(&mut self, record: &Record) -> Result<String, InputError> {
        let name = |seat: usize| {
            plain(record.players.get(seat).map_or(self.game.seats()[seat], String::as_str))
        };
        let stated = stated_scores(record);
        let is_swapped = name(0) != name(1) && self.scores.contains_key(&[name(1), name(0)]);
        let left = u8::from(is_swapped && stated.is_none());
        let names = [left, 1 - left].map(|seat| name(seat.into()));
        let start = self.game.read_position(&record.start, &mut Vec::new())?;
        let start = if left == 0 { start } else { start.with_seats_swapped() };

        let mut lines: Vec<_> = asides(&record.preface).collect();
        if self.games == 0 || stated.is_some() {
            lines.extend(tags(record));
            let is_told = record.tags.iter().any(|(name, _)| name == JACOBY_TAG);
            if self.game.start().cube.is_some_and(|cube| cube.is_jacoby) && !is_told {
                lines.push(format!("; [{JACOBY_TAG} \"On\"]"));
            }
        }
        let length = number(record, LENGTH_TAG).or((self.games == 0).then_some(0));
        lines.extend(length.map(|points| format!("\n {points} point match\n")));
        if start != self.game.opening(start.on_roll) {
            lines.push(format!("; [{START_TAG} \"{}\"]", start.write_position()));
        }
        self.games += 1;
        let scores = self.scores.entry(names.clone()).or_default();
        *scores = stated.unwrap_or(*scores);
        let round = record.round.clone().filter(|_| stated.is_some());
        let [first, second] =
            [0, 1].map(|column| format!("{} : {}", names[column], scores[column]));
        lines.push(format!(" Game {}", round.unwrap_or(self.games.to_string())));
        lines.push(format!(" {first:<30} {second}"));

        let mut sheet = Sheet { table: start, rows: Vec::new(), comments: Vec::new() };
        for (ply, recorded) in (1..).zip(&record.moves) {
            sheet.add(&recorded.text, &recorded.notes).map_err(|error| error.at_ply(ply))?;
            if let Some(text) = &recorded.leads_to {
                let table = self.game.read_position(text, &mut Vec::new())?;
                sheet.set_up(if left == 0 { table } else { table.with_seats_swapped() });
            }
        }
        if let Phase::Playing(dice) = sheet.table.phase
            && !record.moves.is_empty()
        {
            sheet.enter(format!("{dice}: ???"));
        }
        let row = |(number, Row { setup, entries: [left, right] }): (usize, Row)| {
            format!("{setup}{number:>3}) {:<COLUMN_WIDTH$}{right}", left + " ")
                .trim_end()
                .to_owned()
        };
        lines.extend((1..).zip(sheet.rows).map(row));
        if let Some(winner) = record.scores.iter().flatten().take(2).position(|&score| score >= 1.0)
        {
            let points = sheet.table.outcome(&[]).and_then(|outcome| outcome.points());
            let points = number(record, POINTS_TAG)
                .or(points)
                .unwrap_or(sheet.table.cube.map_or(1, Cube::value));
            let column = winner ^ usize::from(left);
            let (indent, plural) = (6 + COLUMN_WIDTH * column, if points == 1 { "" } else { "s" });
            lines.push(format!("{:indent$}Wins {points} point{plural}", ""));
            scores[column] = scores[column].saturating_add(points.into());
        }
        lines.extend(sheet.comments);
        Ok(lines.join("\n") + "\n\n")
    }
}

fn tags(record: &Record) -> Vec<String> {
    let event = record.event.as_ref().map(|event| format!("; [Event \"{}\"]", printable(event)));
    let date = record
        .date
        .as_ref()
        .map(|date| format!("; [EventDate \"{}\"]", plain(date).replace('-', ".")));
    let others = record
        .tags
        .iter()
        .filter(|(name, _)| ![LENGTH_TAG, POINTS_TAG, SCORE_TAG].contains(&&**name));
    let others = others.map(|(name, value)| printable(&format!("; [{name} \"{value}\"]")));
    event.into_iter().chain(date).chain(others).collect()
}

/// The score before a game that was read from a file.
fn stated_scores(record: &Record) -> Option<[u64; 2]> {
    let (left, right) =
        record.tags.iter().find(|(name, _)| name == SCORE_TAG)?.1.split_once(' ')?;
    Some([left.parse().ok()?, right.parse().ok()?])
}

/// The comments of a file that was read, as they stood there.
fn asides(notes: &[Note]) -> impl Iterator<Item = String> {
    notes.iter().filter_map(|note| match note {
        Note::Aside(text) => {
            let line = format!("; {}", printable(text));
            // A title that had no mark must not become a tag or a board by getting one.
            Some(if matches!(kind(&line), Kind::Comment(_)) { line } else { format!("; {line}") })
        }
        _ => None,
    })
}

fn number(record: &Record, tag: &str) -> Option<u32> {
    record.tags.iter().find(|(name, _)| name == tag)?.1.parse().ok()
}

/// A colon would end a name, or begin a play.
fn plain(text: &str) -> String {
    printable(text).replace(':', " ")
}

/// The moves of a game, with seat 0 at the left.
struct Sheet {
    table: Position,
    rows: Vec<Row>,
    comments: Vec<String>,
}

#[derive(Default)]
struct Row {
    /// A line that stands above it.
    setup: String,
    entries: [String; 2],
}

impl Sheet {
    fn set_up(&mut self, table: Position) {
        let board = if table.on_roll == Seat(0) { table.board } else { table.board.turned() };
        let Cube { doublings, owner, .. } = table.cube.unwrap_or_default();
        let sign = if owner == Some(Seat(0)) && doublings > 0 { "-" } else { "" };
        let setup = format!("; Set Pos={}/{sign}{doublings}\n", write_board(&board));
        self.rows.push(Row { setup, ..Row::default() });
        self.table = table;
    }

    fn enter(&mut self, entry: String) {
        let seat = self.table.actor().index();
        let is_taken = |row: &Row| row.entries[seat..].iter().any(|entry| !entry.is_empty());
        if self.rows.last().is_none_or(is_taken) {
            self.rows.push(Row::default());
        }
        self.rows.last_mut().expect("there is a row").entries[seat] = entry;
    }

    fn add(&mut self, text: &str, notes: &[Note]) -> Result<(), InputError> {
        let mv = self.table.read_move_or_explain(text)?;
        entry(&self.table, mv).into_iter().for_each(|entry| self.enter(entry));
        let words = notes.iter().filter_map(|note| match note {
            Note::Comment(words) => Some(plain(words)),
            Note::Variation(moves) => Some(format!("Instead {}", plain(&moves.join(", ")))),
            _ => None,
        });
        let place = format!("; Row {}, {}.", self.rows.len(), self.table.write_move(mv));
        self.comments.extend(words.map(|words| format!("{place} {words}")));
        self.comments.extend(asides(notes));
        self.table.play(mv);
        Ok(())
    }
}

/// A roll is written with its play, and nothing is written of a double that was not made.
fn entry(table: &Position, mv: Move) -> Option<String> {
    match (mv, table.phase) {
        (Move::Play(play), Phase::Playing(dice)) => {
            let mut board = table.board;
            let step = |&(from, to): &(u8, u8)| {
                format!(" {from}/{to}{}", if board.carry(from, to) { "*" } else { "" })
            };
            Some(format!("{dice}:{}", play.steps().iter().map(step).collect::<String>()))
        }
        (Move::Double, _) => Some(format!(" Doubles => {}", 2 * table.cube?.value())),
        (Move::Take, _) => Some(" Takes".to_owned()),
        (Move::Pass, _) => Some(" Drops".to_owned()),
        _ => None,
    }
}
