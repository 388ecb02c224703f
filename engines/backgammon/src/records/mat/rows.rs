//! The rows of one game, as they are written.

use plywood_core::record::Note;
use plywood_core::text::printable;
use plywood_core::{InputError, Notation, Position as _, Seat};

use super::lines::{Kind, kind};
use crate::notation::write_board;
use crate::rules::position::{Cube, Move, Phase, Position};

const COLUMN_WIDTH: usize = 28;

/// The moves of a game, with seat 0 at the left.
pub struct Rows {
    pub table: Position,
    rows: Vec<Row>,
    pub comments: Vec<String>,
}

#[derive(Default)]
struct Row {
    /// A line that stands above it.
    setup: String,
    entries: [String; 2],
}

impl Rows {
    pub fn new(table: Position) -> Self {
        Self { table, rows: Vec::new(), comments: Vec::new() }
    }

    /// A roll that was never played is written too, unless it came with the start. `win` is a column
    /// and its points.
    pub fn lines(&mut self, has_moves: bool, win: Option<(usize, u32)>) -> Vec<String> {
        if let (Phase::Playing(dice), true) = (self.table.phase, has_moves) {
            self.enter(self.table.actor(), format!("{dice}: ???"));
        }
        let mut win = win.map(|(column, points)| {
            (column, format!("Wins {points} point{}", if points == 1 { "" } else { "s" }))
        });
        // After a row that ends with a drop on the left, GNU Backgammon reads the double once more.
        let is_dropped = self.table.phase == Phase::Passed && has_moves;
        if let Some((_, words)) = win.take_if(|(column, _)| is_dropped && *column == 1) {
            self.enter(Seat(1), format!(" {words}"));
        }
        let last = win.map(|(column, words)| " ".repeat(6 + COLUMN_WIDTH * column) + &words);
        let line = |(number, Row { setup, entries: [left, right] }): (usize, Row)| {
            format!("{setup}{number:>3}) {:<COLUMN_WIDTH$}{right}", left + " ")
                .trim_end()
                .to_owned()
        };
        (1..).zip(self.rows.drain(..)).map(line).chain(last).collect()
    }

    pub fn set_up(&mut self, table: Position) {
        let board = if table.on_roll == Seat(0) { table.board } else { table.board.turned() };
        let Cube { doublings, owner, .. } = table.cube.unwrap_or_default();
        let sign = if owner == Some(Seat(0)) && doublings > 0 { "-" } else { "" };
        let setup = format!("; Set Pos={}/{sign}{doublings}\n", write_board(&board));
        self.rows.push(Row { setup, ..Row::default() });
        self.table = table;
    }

    fn enter(&mut self, seat: Seat, entry: String) {
        let seat = seat.index();
        let is_taken = |row: &Row| row.entries[seat..].iter().any(|entry| !entry.is_empty());
        if self.rows.last().is_none_or(is_taken) {
            self.rows.push(Row::default());
        }
        self.rows.last_mut().expect("there is a row").entries[seat] = entry;
    }

    pub fn add(&mut self, text: &str, notes: &[Note]) -> Result<(), InputError> {
        let mv = self.table.read_move_or_explain(text)?;
        entry(&self.table, mv).into_iter().for_each(|entry| self.enter(self.table.actor(), entry));
        if mv == Move::Beaver {
            self.enter(self.table.on_roll, " Takes".to_owned());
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
        (Move::Double, _) => Some(format!(" Doubles => {}", 2 * table.stake())),
        (Move::Beaver, _) => Some(format!(" Beavers => {}", 4 * table.stake())),
        (Move::Take, _) => Some(" Takes".to_owned()),
        (Move::Pass, _) => Some(" Drops".to_owned()),
        _ => None,
    }
}

/// The comments of a file that was read, as they stood there.
pub fn asides(notes: &[Note]) -> impl Iterator<Item = String> {
    notes.iter().filter_map(|note| match note {
        Note::Aside(text) => {
            let line = format!("; {}", printable(text));
            // A title that had no mark must not become a tag or a board by getting one.
            Some(if matches!(kind(&line), Kind::Comment(_)) { line } else { format!("; {line}") })
        }
        _ => None,
    })
}

/// A colon would end a name, or begin a play.
pub fn plain(text: &str) -> String {
    printable(text).replace(':', " ")
}
