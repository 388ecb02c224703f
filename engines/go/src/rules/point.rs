//! Points and colours.

use std::ops::{Index, IndexMut, Not};

use plywood_core::Seat;

/// The largest board.
pub const MAX_SIZE: u8 = 19;
pub const MAX_POINTS: usize = MAX_SIZE as usize * MAX_SIZE as usize;

pub const SYMMETRIES: u8 = 8;

/// Rows lie this far apart on a board of any size, so that there is an edge between them.
pub const STRIDE: u16 = MAX_SIZE as u16 + 1;
const CELLS: usize = 512;

/// A crossing of the board, or a cell of the edge around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point(pub(crate) u16);

impl Point {
    /// The point in this column from the left, and this row from the bottom, both from 0.
    pub(crate) const fn new(column: u8, row: u8) -> Self {
        Self((row as u16 + 1) * STRIDE + column as u16 + 1)
    }

    pub(crate) const fn column(self) -> u8 {
        ((self.0 - 1) % STRIDE) as u8
    }

    pub(crate) const fn row(self) -> u8 {
        ((self.0 - 1) / STRIDE - 1) as u8
    }

    /// All points of a board, row by row from the top.
    pub(crate) fn all(size: u8) -> impl Iterator<Item = Self> + Clone {
        (0..size).rev().flat_map(move |row| (0..size).map(move |column| Self::new(column, row)))
    }

    #[inline(always)]
    pub(crate) const fn neighbours(self) -> [Self; 4] {
        [Self(self.0 + STRIDE), Self(self.0 + 1), Self(self.0 - STRIDE), Self(self.0 - 1)]
    }

    /// Its place among [all](Self::all).
    pub(crate) const fn index(self, size: u8) -> usize {
        (size - 1 - self.row()) as usize * size as usize + self.column() as usize
    }

    /// Where it lies once the board is turned or mirrored in one of [`SYMMETRIES`] ways. 0 leaves it.
    pub(crate) const fn turned(self, size: u8, symmetry: u8) -> Self {
        let column = if symmetry & 1 == 0 { self.column() } else { size - 1 - self.column() };
        let row = if symmetry & 2 == 0 { self.row() } else { size - 1 - self.row() };
        if symmetry & 4 == 0 { Self::new(column, row) } else { Self::new(row, column) }
    }
}

/// A value for each point.
#[derive(Clone, Copy, Debug)]
pub struct Grid<T>([T; CELLS]);

impl<T: Copy> Grid<T> {
    pub const fn of(value: T) -> Self {
        Self([value; CELLS])
    }

    /// The values of so many points in a row.
    pub fn run(&self, first: Point, length: u8) -> &[T] {
        &self.0[first.0.into()..][..length.into()]
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, point: Point) -> &T {
        &self.0[usize::from(point.0) % CELLS]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline(always)]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[usize::from(point.0) % CELLS]
    }
}

/// A player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// The first seat.
    Black,
    /// The second seat.
    White,
}

impl Colour {
    pub(crate) const fn seat(self) -> Seat {
        Seat(self as u8)
    }

    /// How its points count in Black's lead.
    pub(crate) const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }

    #[inline(always)]
    pub(crate) const fn stone(self) -> Cell {
        match self {
            Self::Black => Cell::Black,
            Self::White => Cell::White,
        }
    }
}

impl Not for Colour {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// What is at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Black,
    White,
    Empty,
    Edge,
}

impl Cell {
    #[inline(always)]
    pub const fn colour(self) -> Option<Colour> {
        match self {
            Self::Black => Some(Colour::Black),
            Self::White => Some(Colour::White),
            Self::Empty | Self::Edge => None,
        }
    }
}
