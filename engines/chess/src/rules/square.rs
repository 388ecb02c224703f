//! The 64 squares.

use std::fmt;

use super::{Bitboard, Colour};

/// A square: a1 is 0, b1 is 1 and h8 is 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square(u8);

impl Square {
    /// The square of the low six bits.
    #[inline(always)]
    pub const fn new(index: u8) -> Self {
        Self(index & 63)
    }

    #[inline(always)]
    pub const fn at(file: u8, rank: u8) -> Self {
        Self::new(rank * 8 + file)
    }

    pub fn parse(text: &str) -> Option<Self> {
        match *text.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Self::at(file - b'a', rank - b'1')),
            _ => None,
        }
    }

    /// The mask shows the compiler that no bounds check is needed.
    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3
    }

    #[inline(always)]
    pub const fn bit(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    #[inline(always)]
    pub const fn offset(self, step: i8) -> Self {
        Self::new(self.0.wrapping_add_signed(step))
    }

    /// The square as `colour` sees it, with its own back rank first.
    #[inline(always)]
    pub const fn relative_to(self, colour: Colour) -> Self {
        Self(self.0 ^ (56 * colour as u8))
    }

    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}
