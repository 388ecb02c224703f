//! Moves, in 16 bits.

use super::{Role, Square};

/// Play reaches 218 moves at most. Made-up positions with dozens of queens come close to 290.
pub(crate) const MAX_MOVES: usize = 320;

/// The moves of one position.
pub type MoveList = arrayvec::ArrayVec<Move, MAX_MOVES>;

/// A move. It is read and written through [`Notation`](plywood_core::Notation).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    Plain,
    EnPassant,
    /// The move goes from the king to its rook, which also fits Chess960.
    Castle,
    Promotion(Role),
}

const EN_PASSANT: u16 = 1;
const CASTLE: u16 = 2;
/// Plus the role's index.
const PROMOTION: u16 = 3;

impl Move {
    /// No move. It is legal nowhere.
    pub(crate) const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        let flag = match kind {
            MoveKind::Plain => 0,
            MoveKind::EnPassant => EN_PASSANT,
            MoveKind::Castle => CASTLE,
            MoveKind::Promotion(role) => PROMOTION + role as u16,
        };
        Self(to.index() as u16 | (from.index() as u16) << 6 | flag << 12)
    }

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::new((self.0 >> 6) as u8)
    }

    /// The square that it goes to. In castling this is the rook's square, as in Chess960;
    /// [`landing`](Self::landing) gives the king's.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::new(self.0 as u8)
    }

    #[inline(always)]
    pub(crate) const fn is_plain(self) -> bool {
        self.0 >> 12 == 0
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> MoveKind {
        match self.0 >> 12 {
            0 => MoveKind::Plain,
            EN_PASSANT => MoveKind::EnPassant,
            CASTLE => MoveKind::Castle,
            flag => MoveKind::Promotion(
                [Role::Knight, Role::Bishop, Role::Rook, Role::Queen][flag as usize & 3],
            ),
        }
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        match self.kind() {
            MoveKind::Promotion(role) => Some(role),
            _ => None,
        }
    }

    /// Whether it castles.
    pub const fn is_castling(self) -> bool {
        matches!(self.kind(), MoveKind::Castle)
    }

    /// Whether it captures en passant.
    pub const fn is_en_passant(self) -> bool {
        matches!(self.kind(), MoveKind::EnPassant)
    }

    /// Where the piece stands afterwards: in castling, the king.
    pub fn landing(self) -> Square {
        if self.is_castling() { self.castling_targets().0 } else { self.to() }
    }

    /// Where the pawn stands that this move takes en passant.
    #[inline(always)]
    pub(crate) const fn en_passant_victim(self) -> Square {
        Square::at(self.to().file(), self.from().rank())
    }
}
