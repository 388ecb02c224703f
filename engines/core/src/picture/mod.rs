//! A game describes its board once; the terminal, SVG and web pages all draw from that.

mod piece;

pub use piece::{Figure, Piece, Rgb};

/// The rows that a [spike](Shape::Spike) or a [tray](Shape::Tray) spans.
pub const STACK_ROWS: u8 = 5;

/// A board on a grid, with column 0 at the left and row 0 at the top.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Picture {
    /// A label for each column; it may be empty.
    pub columns: Vec<String>,
    /// A label for each row; it may be empty.
    pub rows: Vec<String>,
    /// Labels above the columns, if they differ from those below.
    pub upper_columns: Vec<String>,
    /// The places of the board. Every position of a game lists them in the same order.
    pub points: Vec<Point>,
    /// Lines drawn on the board, along a row, a column or a diagonal.
    pub lines: Vec<[Cell; 2]>,
    /// The colour behind points that do not fill the grid.
    pub board: Option<Rgb>,
    /// The dice that lie on the board.
    pub dice: Vec<u8>,
    /// The doubling cube.
    pub stake: Option<Stake>,
    /// What the board does not show, a short line each, such as `White has 9 in hand`.
    pub notes: Vec<String>,
    /// Whether it has an up and a down, and so is never turned around.
    pub is_upright: bool,
}

impl Picture {
    /// A grid with these labels and no points yet.
    pub fn new(columns: Vec<String>, rows: Vec<String>) -> Self {
        Self { columns, rows, ..Self::default() }
    }

    /// A grid lettered from `a` at the left, and numbered from 1 at the bottom.
    pub fn lettered(columns: u8, rows: u8) -> Self {
        let letters = ('a'..='z').take(columns.into()).map(String::from);
        Self::new(letters.collect(), (1..=rows).rev().map(|row| row.to_string()).collect())
    }

    /// Adds a square, and returns it for any further details.
    pub fn add(&mut self, column: u8, row: u8, ground: Rgb, piece: Option<Piece>) -> &mut Point {
        let index = self.points.len();
        self.points.push(Point {
            column,
            row,
            shape: Shape::Square,
            ground,
            mark: None,
            piece,
            count: piece.is_some().into(),
            others: Vec::new(),
            label: None,
            plight: None,
        });
        &mut self.points[index]
    }

    /// What people call a point: its label, or else its column and its row.
    pub fn name_of(&self, point: &Point) -> String {
        let (column, row) = (usize::from(point.column), usize::from(point.row));
        let upper = self.upper_columns.get(column).filter(|_| row == 0);
        let by_grid = [upper.or(self.columns.get(column)), self.rows.get(row)];
        point.label.clone().unwrap_or_else(|| by_grid.into_iter().flatten().cloned().collect())
    }

    /// The place among the points of the one in this cell.
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        self.points.iter().position(|point| point.cell() == cell)
    }

    /// Adds a point at which [lines](Self::lines) meet, on a wooden board.
    pub fn add_junction(&mut self, cell: Cell, piece: Option<Piece>) -> &mut Point {
        let ground = *self.board.get_or_insert(Rgb::WOOD);
        let point = self.add(cell.column, cell.row, ground, piece);
        point.shape = Shape::Junction;
        point
    }
}

/// A place on the grid of a [`Picture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Cell {
    /// Its column, from 0 at the left.
    pub column: u8,
    /// Its row, from 0 at the top.
    pub row: u8,
}

impl Cell {
    /// The place in this column and row.
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }
}

/// A place where pieces stand.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Point {
    /// Its column.
    pub column: u8,
    /// Its row.
    pub row: u8,
    /// How it is drawn.
    pub shape: Shape,
    /// Its colour.
    pub ground: Rgb,
    /// What is painted on it, such as a throne or a ladder.
    pub mark: Option<Piece>,
    /// What stands on it.
    pub piece: Option<Piece>,
    /// How many such pieces stand on it.
    pub count: u8,
    /// Pieces of other kinds that share it.
    pub others: Vec<Piece>,
    /// Its name, on a board whose rows and columns do not give it.
    pub label: Option<String>,
    /// The trouble that its piece is in.
    pub plight: Option<Plight>,
}

/// The trouble that a piece is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Plight {
    /// It is a king in check.
    Check,
    /// It counts as captured.
    Dead,
}

/// A doubling cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Stake {
    /// The number on top.
    pub value: u32,
    /// Where it lies, which tells who may turn it.
    pub cell: Cell,
}

impl Point {
    /// Its place on the grid.
    pub const fn cell(&self) -> Cell {
        Cell::new(self.column, self.row)
    }

    /// The row of its piece at `height` from 0, if its pieces are stacked.
    pub fn stacked_row(&self, height: u8) -> u8 {
        match self.shape {
            Shape::Spike | Shape::Tray if self.row == 0 => height,
            Shape::Spike | Shape::Tray => self.row.saturating_sub(height),
            _ => self.row,
        }
    }
}

/// How a point is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// It fills its cell.
    Square,
    /// A dot on the lines.
    Junction,
    /// A crossing of lines, with no dot.
    Crossing,
    /// A triangle in the top or bottom row, along which pieces stack toward the middle.
    Spike,
    /// Like a spike, but a plain strip.
    Tray,
}

/// One motion of the hand. A move is drawn, animated and entered as a list of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stroke {
    /// A piece goes from one place to another.
    Carry(Cell, Cell),
    /// A piece comes onto the board.
    Put(Cell),
    /// The player picks a piece to leave the board. What a jump captures needs no such stroke.
    Take(Cell),
}

impl Stroke {
    /// The strokes of a piece that stops at each of these places in turn.
    pub fn along(path: impl IntoIterator<Item = Cell>) -> Vec<Self> {
        let path: Vec<_> = path.into_iter().collect();
        path.windows(2).map(|leg| Self::Carry(leg[0], leg[1])).collect()
    }

    /// Where it begins and where it ends.
    pub const fn ends(self) -> [Cell; 2] {
        match self {
            Self::Carry(from, to) => [from, to],
            Self::Put(cell) | Self::Take(cell) => [cell, cell],
        }
    }
}
