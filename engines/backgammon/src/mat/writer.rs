//! Games as one money session.

use std::collections::HashMap;

use plywood_core::record::{Note, Record};
use plywood_core::text::printable;
use plywood_core::{Game, InputError, Notation, Position as _, Seat};

use super::{LENGTH_TAG, POINTS_TAG, START_TAG};
use crate::Backgammon;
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
        let left = u8::from(name(0) != name(1) && self.scores.contains_key(&[name(1), name(0)]));
        let names = [left, 1 - left].map(|seat| name(seat.into()));
        let start = self.game.read_position(&record.start, &mut Vec::new())?;
        let start = if left == 0 { start } else { start.with_seats_swapped() };

        let mut lines: Vec<_> = asides(&record.preface).collect();
        if self.games == 0 {
            lines.extend(heading(record));
        }
        if start != self.game.opening(start.on_roll) {
            lines.push(format!("; [{START_TAG} \"{}\"]", start.write_position()));
        }
        self.games += 1;
        let scores = self.scores.entry(names.clone()).or_default();
        let [first, second] =
            [0, 1].map(|column| format!("{} : {}", names[column], scores[column]));
        lines.push(format!(" Game {}\n {first:<30} {second}", self.games));

        let mut sheet = Sheet { table: start, rows: Vec::new(), comments: Vec::new() };
        for (ply, recorded) in (1..).zip(&record.moves) {
            sheet.add(&recorded.text, &recorded.notes).map_err(|error| error.at_ply(ply))?;
        }
        let row = |(number, [left, right]): (usize, [String; 2])| {
            format!("{number:>3}) {:<COLUMN_WIDTH$}{right}", left + " ").trim_end().to_owned()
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
            scores[column] += u64::from(points);
        }
        lines.extend(sheet.comments);
        Ok(lines.join("\n") + "\n\n")
    }
}

fn heading(record: &Record) -> Vec<String> {
    let event = record.event.as_ref().map(|event| format!("; [Event \"{}\"]", printable(event)));
    let date = record
        .date
        .as_ref()
        .map(|date| format!("; [EventDate \"{}\"]", plain(date).replace('-', ".")));
    let others = record.tags.iter().filter(|(name, _)| name != LENGTH_TAG && name != POINTS_TAG);
    let others = others.map(|(name, value)| printable(&format!("; [{name} \"{value}\"]")));
    let length = format!("\n {} point match\n", number(record, LENGTH_TAG).unwrap_or(0));
    event.into_iter().chain(date).chain(others).chain([length]).collect()
}

/// The comments of a file that was read, as they stood there.
fn asides(notes: &[Note]) -> impl Iterator<Item = String> {
    notes.iter().filter_map(|note| match note {
        Note::Aside(text) => Some(format!("; {}", printable(text))),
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
    rows: Vec<[String; 2]>,
    comments: Vec<String>,
}

impl Sheet {
    fn add(&mut self, text: &str, notes: &[Note]) -> Result<(), InputError> {
        let (mv, Seat(seat)) = (self.table.read_move_or_explain(text)?, self.table.actor());
        if let Some(entry) = entry(&self.table, mv) {
            let is_taken =
                |row: &[String; 2]| row[seat.into()..].iter().any(|entry| !entry.is_empty());
            if self.rows.last().is_none_or(is_taken) {
                self.rows.push(Default::default());
            }
            self.rows.last_mut().expect("there is a row")[usize::from(seat)] = entry;
        }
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
