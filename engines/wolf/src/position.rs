//! The rules. Bit `8 * rank + file` of a word is a square.

use arrayvec::ArrayVec;
use plywood_core::bits::members;
use plywood_core::random::mix;
use plywood_core::{Outcome, Seat, Turn};

pub const WOLF: Seat = Seat(0);
pub const SHEEP: Seat = Seat(1);
pub const FLOCK: usize = 4;
pub const DARK: u64 = 0xAA55_AA55_AA55_AA55;
pub const LAST_RANK: u64 = 0xFF << 56;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

/// The squares one step from these, toward rank 1.
#[inline(always)]
pub const fn below(squares: u64) -> u64 {
    (squares & !FILE_A) >> 9 | (squares & !FILE_H) >> 7
}

/// The squares one step from these, toward rank 8.
#[inline(always)]
pub const fn above(squares: u64) -> u64 {
    (squares & !FILE_A) << 7 | (squares & !FILE_H) << 9
}

/// The squares one step from these.
#[inline(always)]
pub const fn around(squares: u64) -> u64 {
    above(squares) | below(squares)
}

/// A step of the wolf or of a sheep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) from: u8,
    pub(crate) to: u8,
}

/// Where the wolf and the sheep stand, and who moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) wolf: u64,
    pub(crate) sheep: u64,
    pub(crate) mover: Seat,
}

impl Position {
    pub(crate) const START: Self = Self { wolf: 1 << 4, sheep: DARK & LAST_RANK, mover: WOLF };

    pub(crate) const fn has_escaped(&self) -> bool {
        self.wolf & LAST_RANK != 0
    }

    pub(crate) const fn empty(&self) -> u64 {
        DARK & !(self.wolf | self.sheep)
    }
}

impl plywood_core::Position for Position {
    type Move = Move;
    type Moves = ArrayVec<Move, { 2 * FLOCK }>;

    const SERIAL_DEPTH: u32 = 7;

    fn turn(&self) -> Turn {
        Turn::Player(self.mover)
    }

    #[inline(always)]
    fn legal_moves(&self, out: &mut Self::Moves) {
        if self.has_escaped() {
            return;
        }
        for from in members(if self.mover == WOLF { self.wolf } else { self.sheep }) {
            let reach = if self.mover == WOLF { around(self.wolf) } else { below(1 << from) };
            for to in members(reach & self.empty()) {
                out.push(Move { from: from as u8, to: to as u8 });
            }
        }
    }

    #[inline]
    fn count_moves(&self) -> usize {
        let steps = match self.mover {
            _ if self.has_escaped() => [0; 2],
            WOLF => [around(self.wolf), 0],
            _ => [(self.sheep & !FILE_A) >> 9, (self.sheep & !FILE_H) >> 7],
        };
        steps.iter().map(|reach| (reach & self.empty()).count_ones() as usize).sum()
    }

    #[inline]
    fn play(&mut self, Move { from, to }: Move) {
        *if self.mover == WOLF { &mut self.wolf } else { &mut self.sheep } ^= 1 << from | 1 << to;
        self.mover.0 ^= 1;
    }

    #[inline]
    fn key(&self) -> u64 {
        // Beside each dark square lies a light one, which has room for the wolf.
        let wolf = 1 << (self.wolf.trailing_zeros() ^ 1);
        mix(self.sheep | wolf) ^ u64::from(self.mover.0)
    }

    #[inline]
    fn outcome(&self, _earlier: &[u64]) -> Option<Outcome> {
        let (winner, reason) = match self.mover {
            _ if self.has_escaped() => (WOLF, "the wolf is through"),
            _ if self.count_moves() > 0 => return None,
            WOLF => (SHEEP, "the wolf is trapped"),
            _ => (WOLF, "the sheep cannot move"),
        };
        Some(Outcome::win(winner, 2, reason))
    }
}
