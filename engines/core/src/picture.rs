//! A game describes its board once; the terminal, SVG and web pages all draw from that.

/// A board on a grid, with column 0 at the left and row 0 at the top.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Picture {
    /// A label for each column; it may be empty.
    pub columns: Vec<String>,
    /// A label for each row; it may be empty.
    pub rows: Vec<String>,
    /// The places of the board. Every position of a game lists them in the same order.
    pub points: Vec<Point>,
}

impl Picture {
    /// A grid with these labels and no points yet.
    pub fn new(columns: Vec<String>, rows: Vec<String>) -> Self {
        Self { columns, rows, points: Vec::new() }
    }

    /// A grid lettered from `a` at the left, and numbered from 1 at the bottom.
    pub fn lettered(columns: u8, rows: u8) -> Self {
        let letters = ('a'..='z').take(columns.into()).map(String::from);
        Self::new(letters.collect(), (1..=rows).rev().map(|row| row.to_string()).collect())
    }

    /// Adds a point.
    pub fn add(&mut self, column: u8, row: u8, ground: Rgb, piece: Option<Piece>) {
        self.points.push(Point { column, row, ground, piece });
    }
}

/// A square of the board.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Point {
    /// Its column.
    pub column: u8,
    /// Its row.
    pub row: u8,
    /// Its colour.
    pub ground: Rgb,
    /// What stands on it.
    pub piece: Option<Piece>,
}

/// A thing on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// Its letter, which tells it from every other piece where there is no colour.
    pub letter: char,
    /// Its symbol where there is colour.
    pub glyph: char,
    /// The colour of the symbol.
    pub colour: Rgb,
}

impl Piece {
    /// A piece drawn as `letter`, or as `glyph` in `colour`.
    pub const fn new(letter: char, glyph: char, colour: Rgb) -> Self {
        Self { letter, glyph, colour }
    }
}

/// A colour: red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    /// The light squares of a chequered board. White and black pieces both show on it.
    pub const LIGHT_SQUARE: Self = Self(200, 168, 124);
    /// The dark squares of a chequered board.
    pub const DARK_SQUARE: Self = Self(150, 111, 75);
    /// White pieces.
    pub const WHITE: Self = Self(255, 255, 255);
    /// Black pieces.
    pub const BLACK: Self = Self(0, 0, 0);
}

/// As in CSS: `#rrggbb`.
impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}
