//! Arrows and signs on the board, as PGN's commands and as SGF's properties.

use plywood_core::grid::{self, Square};
use serde::{Deserialize, Serialize};

/// Something that a person has drawn on the board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mark {
    pub figure: Figure,
    /// A column and a row.
    pub from: [u8; 2],
    /// The same again, but for an arrow.
    pub to: [u8; 2],
    /// The initial of green, red, blue or yellow.
    #[cfg_attr(test, ts(type = r#""G" | "R" | "B" | "Y""#))]
    pub colour: char,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    Arrow,
    Ring,
    Triangle,
    Square,
    Cross,
    Label(String),
}

const GREEN: char = 'G';
const PROPERTIES: [(&str, Figure); 5] = [
    ("AR", Figure::Arrow),
    ("CR", Figure::Ring),
    ("TR", Figure::Triangle),
    ("SQ", Figure::Square),
    ("MA", Figure::Cross),
];
const LABEL: &str = "LB";

impl Mark {
    /// Reads `Ge2e4` of `[%cal]`, or `Gd4` of `[%csl]`, for a board of so many rows.
    pub fn of_command(word: &str, rows: u8) -> Option<Self> {
        let colour = word.chars().next().filter(|&initial| "GRBY".contains(initial))?;
        let cell = |square: &Square| Some([square.file, rows.checked_sub(square.rank + 1)?]);
        let cells: Vec<_> = grid::read_path(&word[1..])?.iter().map(cell).collect::<Option<_>>()?;
        match cells[..] {
            [at] => Some(Self { figure: Figure::Ring, from: at, to: at, colour }),
            [from, to] => Some(Self { figure: Figure::Arrow, from, to, colour }),
            _ => None,
        }
    }

    /// The name of its command and its word there, if PGN has such a mark.
    pub fn as_command(&self, rows: u8) -> Option<(&'static str, String)> {
        let square = |[column, row]: [u8; 2]| {
            Some(Square::new(column, rows.checked_sub(row)?.checked_sub(1)?))
                .filter(|_| column < 26)
        };
        let (colour, from, to) = (self.colour, square(self.from)?, square(self.to)?);
        match self.figure {
            Figure::Arrow => Some(("cal", format!("{colour}{from}{to}"))),
            Figure::Ring => Some(("csl", format!("{colour}{from}"))),
            _ => None,
        }
    }

    /// Reads one value of a property of SGF, if it is one mark.
    pub fn of_property(name: &str, value: &str) -> Option<Self> {
        let cell = |text: &str| match *text.as_bytes() {
            [column @ b'a'..=b'z', row @ b'a'..=b'z'] => Some([column - b'a', row - b'a']),
            _ => None,
        };
        let known = PROPERTIES.into_iter().find(|(own, _)| *own == name).map(|(_, figure)| figure);
        let (figure, from, to) = match (known, value.split_once(':')) {
            (Some(Figure::Arrow), ends) => (Figure::Arrow, ends?.0, ends?.1),
            (Some(figure), _) => (figure, value, value),
            (None, Some((at, text))) if name == LABEL => (Figure::Label(text.to_owned()), at, at),
            (None, _) => return None,
        };
        Some(Self { figure, from: cell(from)?, to: cell(to)?, colour: GREEN })
    }

    /// The name of its property and its value there. SGF has no colours.
    pub fn as_property(&self) -> Option<(&'static str, String)> {
        let point = |cell: [u8; 2]| {
            let letter = |at: u8| ('a'..='z').nth(at.into());
            cell.into_iter().map(letter).collect::<Option<String>>()
        };
        let (from, to) = (point(self.from)?, point(self.to)?);
        let name = PROPERTIES.into_iter().find(|(_, figure)| *figure == self.figure);
        let value = match &self.figure {
            Figure::Arrow => format!("{from}:{to}"),
            Figure::Label(text) => format!("{from}:{text}"),
            _ => from,
        };
        (self.colour == GREEN).then(|| (name.map_or(LABEL, |(name, _)| name), value))
    }
}
