//! The 64 squares.

use std::fmt;
use std::str::FromStr;

use plywood_core::InputError;
use plywood_core::text::quoted;

use super::{Bitboard, Colour};

/// A square: a1 is 0, b1 is 1 and h8 is 63. As text it is `e4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    /// Every square, from a1 to h8.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..64).map(Self)
    }

    /// The square in this file and rank, each from 0 to 7.
    pub const fn from_coordinates(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 { Some(Self::at(file, rank)) } else { None }
    }

    /// The square of the low six bits.
    #[inline(always)]
    pub(crate) const fn new(index: u8) -> Self {
        Self(index & 63)
    }

    #[inline(always)]
    pub(crate) const fn at(file: u8, rank: u8) -> Self {
        Self::new(rank * 8 + file)
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        match *text.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Self::at(file - b'a', rank - b'1')),
            _ => None,
        }
    }

    /// From 0 for a1 to 63 for h8.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask shows the compiler that no bounds check is needed.
        (self.0 & 63) as usize
    }

    /// From 0 for the a-file to 7.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// From 0 for White's back rank to 7.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 3
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    #[inline(always)]
    pub(crate) const fn offset(self, step: i8) -> Self {
        Self::new(self.0.wrapping_add_signed(step))
    }

    /// The square as `colour` sees it, with its own back rank first.
    #[inline(always)]
    pub(crate) const fn relative_to(self, colour: Colour) -> Self {
        Self(self.0 ^ (56 * colour as u8))
    }

    pub(crate) const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub(crate) const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }
}

impl FromStr for Square {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text)
            .ok_or_else(|| InputError::new(format!("{} is no square from a1 to h8", quoted(text))))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}
