//! Textbook draws that the network takes for wins, since it sees only the material.

use crate::rules::{Bitboard, Board, Colour, Role, Square, attacks};

/// None of them has more pieces.
const MOST_PIECES: u32 = 8;

/// The 16ths of its lead that count for the side that is `ahead`.
#[inline(always)]
pub fn share_of_lead(board: &Board, ahead: Colour) -> i32 {
    if board.occupied().len() > MOST_PIECES { 16 } else { Ending::of(board, ahead).share() }
}

/// A board that is turned so that the side ahead plays upward, with its first pawn on files a to d.
struct Ending {
    strong: Army,
    weak: Army,
}

struct Army {
    pawns: Bitboard,
    /// Knights, bishops, rooks and queens.
    pieces: [Bitboard; 4],
    king: Square,
}

impl Army {
    fn counts(&self) -> [u32; 4] {
        self.pieces.map(Bitboard::len)
    }
}

impl Ending {
    fn of(board: &Board, ahead: Colour) -> Self {
        let pawns = board.pieces(ahead, Role::Pawn);
        let is_mirrored = pawns.any() && pawns.first().file() >= 4;
        let turned = |set: Bitboard| {
            let upward = if ahead == Colour::White { set.0 } else { set.0.swap_bytes() };
            Bitboard(if is_mirrored { upward.reverse_bits().swap_bytes() } else { upward })
        };
        let [strong, weak] = [ahead, !ahead].map(|colour| {
            let [pawns, pieces @ .., king] =
                Role::ALL.map(|role| turned(board.pieces(colour, role)));
            Army { pawns, pieces, king: king.first() }
        });
        Self { strong, weak }
    }

    fn share(&self) -> i32 {
        let Self { strong, weak } = self;
        match (strong.counts(), strong.pawns.len(), weak.counts(), weak.pawns.len()) {
            ([0, _, 0, 0], 1.., [0, 0, 0, 0], _) if self.has_wrong_corner() => 0,
            ([0 | 1, 0, 0, 0] | [0, 1, 0, 0], 0, ..) | ([2, 0, 0, 0], 0, [0, 0, 0, 0], 0) => 0,
            ([0, 1, 0, 0], 1..=2, [0, 1, 0, 0], 0) if self.is_opposite_blockade() => 2,
            _ => 16,
        }
    }

    /// Only rook's pawns, no bishop for their corner, and the other king there. A knight's pawn could
    /// be forced forward and taken, which would bring one of them onto its file.
    fn has_wrong_corner(&self) -> bool {
        let (Self { strong, weak }, corner) = (self, Square::at(0, 7));
        (strong.pawns & !Bitboard::file(0)).is_empty()
            && (strong.pieces[1] & !Bitboard::DARK_SQUARES).is_empty()
            && (attacks::king(corner) | corner.bit()).contains(weak.king)
            && (weak.pawns & Bitboard::file(1)).is_empty()
    }

    /// Bishops of opposite colours, with the king in front of pawns that one file parts, or none.
    /// Joined pawns win once they are far advanced, so they are left to the network.
    fn is_opposite_blockade(&self) -> bool {
        let Self { strong, weak } = self;
        let on_dark = |army: &Army| (army.pieces[1] & Bitboard::DARK_SQUARES).any();
        let [first, last] = [strong.pawns.first(), Square::new(strong.pawns.0.ilog2() as u8)];
        let is_before = |pawn: Square| {
            weak.king.rank() > pawn.rank() && weak.king.file().abs_diff(pawn.file()) <= 2
        };
        on_dark(strong) != on_dark(weak)
            && matches!(first.file().abs_diff(last.file()), 0 | 2)
            && is_before(first)
            && is_before(last)
    }
}
