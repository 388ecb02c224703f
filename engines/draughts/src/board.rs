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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    German,
    English,
    International,
}

impl Variant {
    pub const ALL: [Self; 3] = [Self::German, Self::English, Self::International];
    pub const NAMES: [&str; 3] = ["german", "english", "international"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether men capture backward, kings land at any distance, and the most pieces must be taken.
    #[inline(always)]
    pub const fn is_international(self) -> bool {
        matches!(self, Self::International)
    }

    #[inline(always)]
    pub const fn has_sliding_kings(self) -> bool {
        !matches!(self, Self::English)
    }

    #[inline(always)]
    pub const fn white_starts(self) -> bool {
        !matches!(self, Self::English)
    }

    /// The files, and also the ranks.
    #[inline(always)]
    pub const fn size(self) -> u8 {
        if self.is_international() { 10 } else { 8 }
    }

    #[inline(always)]
    pub const fn squares(self) -> u64 {
        if self.is_international() { const { ranks(10, 0, 10) } } else { const { ranks(8, 0, 8) } }
    }

    /// Where a side's men stand at the start.
    pub const fn home(self, of_white: bool) -> u64 {
        let white = ranks(self.size(), 0, self.size() / 2 - 1);
        if of_white { white } else { self.turned(white) }
    }

    /// Where a side's men are crowned.
    #[inline(always)]
    pub const fn far_rank(self, of_white: bool) -> u64 {
        match (of_white, self.is_international()) {
            (true, true) => const { ranks(10, 9, 10) },
            (true, false) => const { ranks(8, 7, 8) },
            (false, _) => self.squares() & const { ranks(10, 0, 1) },
        }
    }

    /// The squares after half a turn of the board.
    #[inline(always)]
    pub const fn turned(self, squares: u64) -> u64 {
        squares.reverse_bits() >> self.squares().leading_zeros()
    }

    /// A dark square's number. Number 1 is the first of the top rank.
    pub const fn number(self, Square { file, rank }: Square) -> u8 {
        (self.size() - 1 - rank) * (self.size() / 2) + file / 2 + 1
    }

    pub fn numbered(self, number: u8) -> Option<Square> {
        self.dark_squares().nth(usize::from(number).checked_sub(1)?)
    }

    /// In the order of their numbers.
    pub fn dark_squares(self) -> impl Iterator<Item = Square> {
        Square::all(self.size()).filter(move |&square| self.has(square))
    }

    pub const fn has(self, square: Square) -> bool {
        square.is_within(self.size()) && (square.file ^ square.rank) & 1 == 0
    }
}
