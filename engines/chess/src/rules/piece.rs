//! Colours, roles and pieces.

use std::ops::Not;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colour {
    White,
    Black,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The step of a pawn, in squares.
    #[inline(always)]
    pub const fn forward(self) -> i8 {
        8 - 16 * self as i8
    }

    pub const fn name(self) -> &'static str {
        ["White", "Black"][self.index()]
    }
}

impl Not for Colour {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// From the least valuable up.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The capital letter.
    pub const fn letter(self) -> char {
        ['P', 'N', 'B', 'R', 'Q', 'K'][self.index()]
    }

    /// The role of a letter in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()]
    }
}

/// An enum, so that an optional piece takes one byte and indexes tables with no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    WhitePawn,
    BlackPawn,
    WhiteKnight,
    BlackKnight,
    WhiteBishop,
    BlackBishop,
    WhiteRook,
    BlackRook,
    WhiteQueen,
    BlackQueen,
    WhiteKing,
    BlackKing,
}

impl Piece {
    pub const COUNT: usize = 12;

    #[inline(always)]
    pub const fn new(colour: Colour, role: Role) -> Self {
        use Piece::*;
        let pair = match role {
            Role::Pawn => [WhitePawn, BlackPawn],
            Role::Knight => [WhiteKnight, BlackKnight],
            Role::Bishop => [WhiteBishop, BlackBishop],
            Role::Rook => [WhiteRook, BlackRook],
            Role::Queen => [WhiteQueen, BlackQueen],
            Role::King => [WhiteKing, BlackKing],
        };
        pair[colour.index()]
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    pub const fn colour(self) -> Colour {
        if self.index() & 1 == 0 { Colour::White } else { Colour::Black }
    }

    #[inline(always)]
    pub const fn role(self) -> Role {
        Role::ALL[self.index() >> 1]
    }

    /// As in FEN: a capital for White.
    pub const fn letter(self) -> char {
        match self.colour() {
            Colour::White => self.role().letter(),
            Colour::Black => self.role().letter().to_ascii_lowercase(),
        }
    }
}
