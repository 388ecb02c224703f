//! The Smart Game Format.

mod info;
mod reader;
mod setup;
mod writer;

use plywood_core::record::{Likeness, Record, RecordFormat};
use plywood_core::sgf::Trees;
use plywood_core::text::{Lines, quoted};
use plywood_core::{Game, InputError, Setup};

use crate::rules::point::Point;
use crate::{Go, Position};

/// PGN's signs for `!` to `?!`, and the property and value that say the same.
const SIGNS: [(u8, &str, &str); 6] =
    [(1, "TE", "1"), (2, "BM", "1"), (3, "TE", "2"), (4, "BM", "2"), (5, "IT", ""), (6, "DO", "")];

impl RecordFormat for Go {
    fn extension(&self) -> &'static str {
        "sgf"
    }

    fn read(&self, lines: Lines) -> Box<dyn Iterator<Item = Result<Record, InputError>> + '_> {
        Box::new(Trees::new(lines).map(|tree| Ok(reader::read(self, tree?, None, &mut |_| {})?.0)))
    }

    fn stated_setup(&self, lines: Lines) -> Setup {
        let first = self.read(lines).flatten().next();
        let variant = first.and_then(|record| record.own_rules.variant);
        let variant = variant.filter(|name| Self::ABOUT.variants.contains(&name.as_str()));
        Setup { variant, rules: Vec::new() }
    }

    fn write(&self, record: &Record) -> Result<String, InputError> {
        writer::write(self, record)
    }

    fn likeness(&self, text: &str) -> Likeness {
        let opens_a_node = |rest: &str| rest.trim_start().starts_with(';');
        match text.trim_start().strip_prefix('(') {
            Some(rest) if opens_a_node(rest) => Likeness::Sure,
            _ if text.contains("(;") || text.contains(";B[") => Likeness::Possible,
            _ => Likeness::None,
        }
    }

    fn has_properties(&self) -> bool {
        true
    }

    fn has_variations(&self) -> bool {
        true
    }

    fn read_variation(&self, position: &str, text: &str) -> Result<Record, InputError> {
        reader::read_variation(self.read_position(position, &mut Vec::new())?, text)
    }

    fn write_variation(&self, line: &Record, _: &str, _: usize) -> Result<String, InputError> {
        writer::write_variation(self, line)
    }
}

/// The position before each move that a file's first game records, and the one after the last.
/// The komi and the rules of `like` serve if the file names none.
pub fn read_first_game(lines: Lines, like: &Position) -> Result<Vec<Position>, InputError> {
    let tree = Trees::new(lines).next().ok_or_else(|| InputError::new("it holds no game"))??;
    let (game, mut positions) = (Go::new(&Setup::default())?, Vec::new());
    let (_, last) =
        reader::read(&game, tree, Some(like.terms), &mut |at| positions.push(at.clone()))?;
    positions.push(last);
    Ok(positions)
}

/// Black's lead as SGF and GTP write a result: `B+2.5`, `W+7` or `0`.
pub fn write_lead(lead: f64) -> String {
    let margin = (lead.abs() * 1e6).round() / 1e6;
    if lead == 0.0 {
        "0".to_owned()
    } else {
        format!("{}+{margin}", if lead > 0.0 { 'B' } else { 'W' })
    }
}

fn off_board(text: &str) -> InputError {
    InputError::new(format!("{} is not a point of the board", quoted(text)))
}

fn write_point(point: Point, size: u8) -> String {
    [point.column(), size - 1 - point.row()].into_iter().map(|at| char::from(b'a' + at)).collect()
}

fn read_point(text: &str, size: u8) -> Option<Point> {
    let [column, from_top] =
        <[u8; 2]>::try_from(text.trim().as_bytes()).ok()?.map(|letter| letter.wrapping_sub(b'a'));
    (column < size && from_top < size).then(|| Point::new(column, size - 1 - from_top))
}
