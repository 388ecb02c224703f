//! The board as bits, rank by rank from a1. The small board is the middle of the large one.

use plywood_core::grid::Square;

pub(crate) type Squares = u128;

const WIDTH: u8 = 11;
pub(crate) const SQUARES: usize = (WIDTH * WIDTH) as usize;
pub(crate) const THRONE: Squares = 1 << (SQUARES / 2);

/// A direction, as what a step adds to a square's number.
pub(crate) type Way = i8;

pub(crate) const EAST: Way = 1;
pub(crate) const NORTH: Way = WIDTH as Way;

/// Evaluates an expression for each direction, so that the compiler knows it as a constant.
macro_rules! for_ways {
    ($way:ident => $body:expr) => {{
        use $crate::board::{EAST, NORTH};
        $crate::board::for_ways!(@ $way, $body, EAST, -EAST, NORTH, -NORTH)
    }};
    (@ $way:ident, $body:expr, $($each:expr),+) => {
        [$({
            let $way = $each;
            $body
        }),+]
    };
}
pub(crate) use for_ways;

#[inline(always)]
pub(crate) const fn union([a, b, c, d]: [Squares; 4]) -> Squares {
    a | b | c | d
}

/// The squares from file and rank `first` to file and rank `last`.
const fn block(first: Square, last: Square) -> Squares {
    let (mut squares, mut rank) = (0, first.rank);
    while rank <= last.rank {
        squares |= ((2 << last.file) - (1 << first.file)) << (rank * WIDTH);
        rank += 1;
    }
    squares
}

/// The squares that a step in a direction can lead to.
#[inline(always)]
const fn arrivals(way: Way) -> Squares {
    match way {
        1 => const { block(Square::new(1, 0), Square::new(10, 10)) },
        -1 => const { block(Square::new(0, 0), Square::new(9, 10)) },
        _ => const { block(Square::new(0, 0), Square::new(10, 10)) },
    }
}

#[inline(always)]
const fn shift(squares: Squares, by: i8) -> Squares {
    if by > 0 { squares << by } else { squares >> -by }
}

#[inline(always)]
pub(crate) const fn step(squares: Squares, way: Way) -> Squares {
    shift(squares, way) & arrivals(way)
}

#[inline(always)]
pub(crate) const fn neighbours(squares: Squares) -> Squares {
    union(for_ways!(way => step(squares, way)))
}

/// The squares of `open` that lie in an unbroken line from any of `squares`.
#[inline(always)]
pub(crate) const fn slide(squares: Squares, way: Way, open: Squares) -> Squares {
    // Each round doubles the distance.
    let (mut open, mut distance) = (open & arrivals(way), 1);
    let mut passed = shift(squares, way) & open;
    while distance <= 8 {
        passed |= shift(passed, distance * way) & open;
        open &= shift(open, distance * way);
        distance *= 2;
    }
    passed
}

/// Where rooks on `squares` can go.
#[inline(always)]
pub(crate) const fn reach(squares: Squares, open: Squares) -> Squares {
    union(for_ways!(way => slide(squares, way, open)))
}

/// `squares` and all of `open` that is joined to them. None, if that takes in any of `forbidden`.
#[inline(always)]
pub(crate) fn enclosure(
    mut squares: Squares,
    open: Squares,
    forbidden: Squares,
) -> Option<Squares> {
    while squares & forbidden == 0 {
        let grown = squares | neighbours(squares) & open;
        if grown == squares {
            return Some(squares);
        }
        squares = grown;
    }
    None
}

#[inline(always)]
pub(crate) fn for_each(squares: Squares, mut visit: impl FnMut(u8)) {
    for (first, word) in [(0, squares as u64), (64, (squares >> 64) as u64)] {
        for place in plywood_core::bits::squares(word) {
            visit(first + place);
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Board {
    /// The files, and also the ranks.
    pub size: u8,
    pub squares: Squares,
    pub edge: Squares,
    pub corners: Squares,
}

impl Board {
    pub const LARGE: &Self = &Self::new(WIDTH);
    pub const SMALL: &Self = &Self::new(7);

    const fn new(size: u8) -> Self {
        let (low, high) = ((WIDTH - size) / 2, (WIDTH + size) / 2 - 1);
        let squares = block(Square::new(low, low), Square::new(high, high));
        let inner_files = block(Square::new(low + 1, low), Square::new(high - 1, high));
        let inner_ranks = block(Square::new(low, low + 1), Square::new(high, high - 1));
        let (edge, corners) = (!(inner_files & inner_ranks), !(inner_files | inner_ranks));
        Self { size, squares, edge: squares & edge, corners: squares & corners }
    }

    /// The squares on which only the king may stop.
    #[inline(always)]
    pub const fn restricted(&self) -> Squares {
        self.corners | THRONE
    }

    pub const fn number(&self, Square { file, rank }: Square) -> u8 {
        let margin = (WIDTH - self.size) / 2;
        (rank + margin) * WIDTH + file + margin
    }

    pub const fn square(&self, number: u8) -> Square {
        let margin = (WIDTH - self.size) / 2;
        Square::new(number % WIDTH - margin, number / WIDTH - margin)
    }
}
