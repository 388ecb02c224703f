//! Castling, in the general form that Chess960 needs.

use super::{Bitboard, Board, Colour, Move, Square, attacks};

/// The side of the king on which the rook stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wing {
    King,
    Queen,
}

impl Wing {
    #[inline(always)]
    pub const fn of(king: Square, rook: Square) -> Self {
        if rook.file() > king.file() { Self::King } else { Self::Queen }
    }
}

impl Move {
    /// Where this castling move puts the king and the rook.
    #[inline(always)]
    pub(crate) const fn castling_targets(self) -> (Square, Square) {
        let rank = self.from().rank();
        match Wing::of(self.from(), self.to()) {
            Wing::King => (Square::at(6, rank), Square::at(5, rank)),
            Wing::Queen => (Square::at(2, rank), Square::at(3, rank)),
        }
    }
}

impl Board {
    /// The rooks with which `colour` keeps the right to castle.
    #[inline(always)]
    pub fn castling_rooks(&self, colour: Colour) -> Bitboard {
        self.castling & Bitboard::relative_rank(colour, 0)
    }

    /// The squares that the king enters in castling, if no other piece is in its or the rook's way.
    #[inline(always)]
    pub fn castling_walk(&self, castle: Move) -> Option<Bitboard> {
        let (king, rook) = (castle.from(), castle.to());
        let others = self.occupied() ^ king.bit() ^ rook.bit();
        if (attacks::between(king, rook) & others).any() {
            return None;
        }
        let (king_to, rook_to) = castle.castling_targets();
        let walk = attacks::between(king, king_to) | king_to.bit();
        ((walk | rook_to.bit()) & others).is_empty().then_some(walk)
    }
}
