//! Inputs for two pawns on one file or on neighbouring files. They tell of chains, levers and passed
//! pawns, and few moves change them.

use crate::rules::{Bitboard, Board, Colour, Role, Square};

/// The pawns of both colours that can stand on one file.
const ON_A_FILE: usize = 12;

/// Pawns are numbered file by file, so a pawn's partners with higher numbers follow it in a row.
/// This has the input of each pawn's first pair, and at its end the number of inputs.
const FIRST_PAIRS: [u16; 8 * ON_A_FILE + 1] = {
    let (mut firsts, mut pawn) = ([0; 8 * ON_A_FILE + 1], 0);
    while pawn < 8 * ON_A_FILE {
        let files = if pawn < 7 * ON_A_FILE { 2 } else { 1 };
        firsts[pawn + 1] = firsts[pawn] + (files * ON_A_FILE - 1 - pawn % ON_A_FILE) as u16;
        pawn += 1;
    }
    firsts
};

pub const COUNT: usize = FIRST_PAIRS[8 * ON_A_FILE] as usize;

/// For each file, its squares and those of its neighbours.
const NEAR: [Bitboard; 8] = {
    let (mut near, mut file) = ([Bitboard::EMPTY; 8], 0);
    while file < 8 {
        near[file] = Bitboard(((0b111 << file >> 1) & 0xFF) * Bitboard::file(0).0);
        file += 1;
    }
    near
};

/// The pawns of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pawns {
    pub all: Bitboard,
    pub black: Bitboard,
}

/// A pawn's square, and 64 more if it is Black's.
pub type Pawn = u8;

impl Pawns {
    #[cfg(feature = "train")]
    pub const NONE: Self = Self { all: Bitboard::EMPTY, black: Bitboard::EMPTY };

    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        Self { all: board.role(Role::Pawn), black: board.pieces(Colour::Black, Role::Pawn) }
    }

    /// Calls `found` for each pair of these pawns that `others` does not have.
    #[inline(always)]
    pub fn pairs_beyond(self, others: Self, mut found: impl FnMut([Pawn; 2])) {
        let pawn =
            |square: Square| (square.index() + 64 * usize::from(self.black.contains(square))) as u8;
        let mut partners = self.all;
        for first in self.all & (!others.all | self.black ^ others.black) {
            partners ^= first.bit();
            for second in partners & NEAR[usize::from(first.file())] {
                found([pawn(first), pawn(second)]);
            }
        }
    }
}

/// The input of a pair, from 0, once `turn` is XORed into both pawns.
#[inline(always)]
pub fn input([first, second]: [Pawn; 2], turn: u8) -> usize {
    const NUMBERS: [u8; 128] = {
        let (mut numbers, mut pawn) = ([0; 128], 8);
        while pawn < 120 {
            numbers[pawn] = (pawn % 8 * ON_A_FILE + pawn / 64 * 6 + (pawn / 8 % 8 + 5) % 6) as u8;
            pawn += 1;
        }
        numbers
    };
    let number = |pawn: Pawn| usize::from(NUMBERS[usize::from(pawn ^ turn) % 128]);
    let (first, second) = (number(first), number(second));
    usize::from(FIRST_PAIRS[first.min(second)]) + first.abs_diff(second) - 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pair_has_an_input_of_its_own() {
        let pawns = || (8..56).chain(72..120_u8);
        let pairs = pawns().flat_map(|first| pawns().map(move |second| [first, second]));
        let pairs =
            pairs.filter(|[first, second]| first < second && (first % 8).abs_diff(second % 8) < 2);
        let mut inputs = Vec::from_iter(pairs.map(|pair| input(pair, 0)));
        inputs.sort_unstable();
        assert_eq!(inputs, Vec::from_iter(0..COUNT));
    }
}
