//! Sets of squares.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Colour, Square};

/// A set of squares, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Bitboard(pub u64);

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);
    pub const DARK_SQUARES: Self = Self(0xAA55_AA55_AA55_AA55);
    pub const BACK_RANKS: Self = Self(Self::rank(0).0 | Self::rank(7).0);

    #[inline(always)]
    pub const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << file)
    }

    #[inline(always)]
    pub const fn rank(rank: u8) -> Self {
        Self(0xFF << (8 * rank))
    }

    /// The rank that is number `rank`, from 0, as `colour` sees the board.
    #[inline(always)]
    pub const fn relative_rank(colour: Colour, rank: u8) -> Self {
        Self::rank(rank ^ (7 * colour as u8))
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit().0 != 0
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The lowest square of a set that is not empty.
    #[inline(always)]
    pub const fn first(self) -> Square {
        Square::new(self.0.trailing_zeros() as u8)
    }

    /// Moves every square by `step`. The caller sees to it that none crosses an edge.
    #[inline(always)]
    pub const fn shift(self, step: i8) -> Self {
        Self(self.0.rotate_left(step as u32 & 63))
    }
}

macro_rules! set_operation {
    ($($operator:ident::$method:ident, $assign:ident::$assign_method:ident;)+) => {$(
        impl $operator for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assign for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                self.0.$assign_method(other.0);
            }
        }
    )+};
}

set_operation! {
    BitAnd::bitand, BitAndAssign::bitand_assign;
    BitOr::bitor, BitOrAssign::bitor_assign;
    BitXor::bitxor, BitXorAssign::bitxor_assign;
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a set, lowest first.
pub(crate) struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let rest = self.0;
        if rest.is_empty() {
            return None;
        }
        self.0 = Bitboard(rest.0 & (rest.0 - 1));
        Some(rest.first())
    }
}
