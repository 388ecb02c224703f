//! Colours, roles and pieces.

use std::ops::Not;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Colour {
    White,
    Black,
}

impl Colour {
    /// White, then Black.
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The step of a pawn, in squares.
    #[inline(always)]
    pub(crate) const fn forward(self) -> i8 {
        8 - 16 * self as i8
    }

    /// Its name in English.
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

/// What a piece is, whatever its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Role {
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
    pub(crate) const fn index(self) -> usize {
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

    /// Its name in English.
    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()]
    }
}

/// A colour and a role.
// An enum, so that an optional piece takes one byte and indexes tables with no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Piece {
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
    pub(crate) const COUNT: usize = 12;

    /// The piece of this colour and role.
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
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// Whose it is.
    #[inline(always)]
    pub const fn colour(self) -> Colour {
        if self.index() & 1 == 0 { Colour::White } else { Colour::Black }
    }

    /// How it moves.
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
