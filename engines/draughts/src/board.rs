//! The dark squares as bits, from a1 up, eleven to every two ranks.
//!
//! The eleventh bit stays empty, so each diagonal step is one rotation that never crosses an edge.
//! The small board is the lower left corner of the large one.

use plywood_core::grid::Square;

/// A diagonal direction, as the rotation that takes one step.
pub(crate) type Way = u32;

#[inline(always)]
pub(crate) const fn step(squares: u64, way: Way) -> u64 {
    squares.rotate_left(way)
}

#[inline(always)]
pub(crate) const fn step_back(squares: u64, way: Way) -> u64 {
    squares.rotate_right(way)
}

/// The squares of `open` that lie in an unbroken line from any of `squares`.
#[inline(always)]
pub(crate) const fn slide(squares: u64, way: Way, open: u64) -> u64 {
    let (mut front, mut passed) = (step(squares, way) & open, 0);
    while front != 0 {
        passed |= front;
        front = step(front, way) & open;
    }
    passed
}

/// The bit of a dark square.
pub(crate) const fn bit_of(Square { file, rank }: Square) -> u8 {
    (file + 11 * rank) / 2
}

pub(crate) const fn square_of(bit: u8) -> Square {
    Square::new(2 * bit % 11, 2 * bit / 11)
}

/// The dark squares of so many files, on the ranks from `first` up to but not with `end`.
pub(crate) const fn ranks(files: u8, first: u8, end: u8) -> u64 {
    let (mut squares, mut bit) = (0, 0);
    while bit < 64 {
        let Square { file, rank } = square_of(bit);
        squares |= ((file < files && first <= rank && rank < end) as u64) << bit;
        bit += 1;
    }
    squares
}
