//! The board as four words, one for each parity of file and rank.
//!
//! A jump keeps both parities, so a whole chain of them stays within one word of 8 by 8 squares.

use std::ops::{BitAnd, BitOr, Not};

use plywood_core::bits::squares;
use plywood_core::grid::Square;

pub(crate) const SIZE: u8 = 16;

/// A number of files to the right and of ranks up, each from -1 to 1.
pub(crate) type Direction = (i8, i8);

pub(crate) const DIRECTIONS: [Direction; 8] =
    [(1, -1), (1, 0), (0, -1), (1, 1), (-1, -1), (0, 1), (-1, 0), (-1, 1)];

/// A square's number: its word in the upper two bits, and its place there in the lower six.
#[inline(always)]
pub(crate) const fn number(Square { file, rank }: Square) -> u8 {
    (rank & 1) << 7 | (file & 1) << 6 | (rank >> 1) << 3 | file >> 1
}

#[inline(always)]
pub(crate) const fn square(number: u8) -> Square {
    Square::new((number & 7) << 1 | number >> 6 & 1, (number >> 3 & 7) << 1 | number >> 7)
}

/// A square in the board's mirror image that has `corner` at a1. Corners run clockwise from a16.
#[inline(always)]
pub(crate) const fn seen_from(corner: usize, number: u8) -> u8 {
    number ^ [0xB8, 0xFF, 0x47, 0][corner]
}

/// The squares of a word, each moved by a jump that is known to stay on the board.
#[inline(always)]
pub(crate) const fn jump(word: u64, (right, up): Direction) -> u64 {
    word.rotate_left((8 * up + right) as u32 % 64)
}

/// Like [`jump`], but squares fall off the edges.
#[inline(always)]
const fn slide(word: u64, (right, up): Direction) -> u64 {
    const FILES: [u64; 3] = [!0x0101_0101_0101_0101, !0, !0x8080_8080_8080_8080];
    const RANKS: [u64; 3] = [!0 << 8, !0, !0 >> 8];
    jump(word & FILES[(right + 1) as usize] & RANKS[(up + 1) as usize], (right, up))
}

/// A set of squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Squares(pub [u64; 4]);

impl Squares {
    pub const NONE: Self = Self([0; 4]);

    /// The camp in a corner, with so many squares on each rank from there.
    pub const fn camp(corner: usize, widths: &[u8]) -> Self {
        let (mut camp, mut place) = (Self::NONE, 0);
        while place < widths.len() as u8 * SIZE {
            let (file, rank) = (place % SIZE, place / SIZE);
            if file < widths[rank as usize] {
                camp.toggle(seen_from(corner, number(Square::new(file, rank))));
            }
            place += 1;
        }
        camp
    }

    #[inline(always)]
    pub const fn toggle(&mut self, number: u8) {
        self.0[number as usize >> 6] ^= 1 << (number & 63);
    }

    #[inline(always)]
    pub const fn has(self, number: u8) -> bool {
        self.0[number as usize >> 6] >> (number & 63) & 1 != 0
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        let [a, b, c, d] = self.0;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(u8)) {
        for (word, bits) in (0..4).zip(self.0) {
            for place in squares(bits) {
                visit(word << 6 | place);
            }
        }
    }

    #[inline(always)]
    fn by_word(word: impl Fn(usize) -> u64) -> Self {
        Self([word(0), word(1), word(2), word(3)])
    }

    /// The mirror image in the diagonal from a16 to p1.
    pub fn mirrored(self) -> Self {
        let mut image = Self::NONE;
        self.for_each(|at| {
            let Square { file, rank } = square(at);
            image.toggle(number(Square::new(SIZE - 1 - rank, SIZE - 1 - file)));
        });
        image
    }

    /// The quarter of the board at a corner, as seen from there, in one word.
    #[inline(always)]
    pub fn quarter(self, corner: usize) -> u64 {
        let flips = usize::from(seen_from(corner, 0) >> 6);
        let part = |word: usize| {
            let word = self.0[word ^ flips];
            let word = if flips & 1 != 0 { word.reverse_bits().swap_bytes() } else { word };
            (if flips & 2 != 0 { word.swap_bytes() } else { word }) & 0x0F0F_0F0F
        };
        part(0) | part(1) << 4 | part(2) << 32 | part(3) << 36
    }

    /// How many of these find no square of their parity in `target`, and so cannot get there by jumps.
    #[inline(always)]
    pub fn surplus_over(self, target: Self) -> u32 {
        let surplus =
            |word: usize| self.0[word].count_ones().saturating_sub(target.0[word].count_ones());
        surplus(0) + surplus(1) + surplus(2) + surplus(3)
    }

    /// Each square moved one step.
    #[inline(always)]
    pub fn stepped(self, (right, up): Direction) -> Self {
        Self::by_word(
            #[inline(always)]
            |to| {
                let from = to ^ (right & 1 | (up & 1) << 1) as usize;
                slide(
                    self.0[from],
                    (((from & 1) as i8 + right) >> 1, ((from >> 1) as i8 + up) >> 1),
                )
            },
        )
    }

    /// Each square moved two steps.
    #[inline(always)]
    pub fn leapt(self, direction: Direction) -> Self {
        Self::by_word(
            #[inline(always)]
            |word| slide(self.0[word], direction),
        )
    }

    /// The squares from which a jump in a direction is open, if these are the occupied ones.
    #[inline(always)]
    pub fn take_offs(self, (right, up): Direction) -> Self {
        self.stepped((-right, -up)) & (!self).leapt((-right, -up))
    }
}

impl BitAnd for Squares {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::by_word(|word| self.0[word] & other.0[word])
    }
}

impl BitOr for Squares {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::by_word(|word| self.0[word] | other.0[word])
    }
}

impl Not for Squares {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::by_word(|word| !self.0[word])
    }
}

/// Evaluates an expression for each direction, so that the compiler knows it as a constant.
macro_rules! for_directions {
    ($direction:ident => $body:expr) => {
        $crate::board::for_directions!(@ $direction, $body, 0 1 2 3 4 5 6 7)
    };
    (@ $direction:ident, $body:expr, $($index:literal)+) => {
        [$({
            let $direction = $crate::board::DIRECTIONS[$index];
            $body
        }),+]
    };
}
pub(crate) use for_directions;
