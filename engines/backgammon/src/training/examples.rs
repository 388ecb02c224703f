//! Labelled positions, as memory and files hold them.

use bytemuck::{Pod, Zeroable};

use crate::evaluation::Chances;
use crate::rules::board::{Board, PLACES, Side};

/// A board, with a side in each half of a byte, and its chances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Example {
    checkers: [u8; PLACES],
    chances: [[u8; 2]; 5],
}

/// What two plays of one roll lead to, both at the same stage.
pub type Pair = [Example; 2];

impl Example {
    pub fn new(board: &Board, chances: Chances) -> Self {
        let scaled = |chance: f32| ((chance * f32::from(u16::MAX) + 0.5) as u16).to_le_bytes();
        Self {
            checkers: std::array::from_fn(|place| board.mover.0[place] | board.other.0[place] << 4),
            chances: chances.0.map(scaled),
        }
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        let mut board = Board { mover: Side::default(), other: Side::default() };
        for (place, both) in self.checkers.iter().enumerate() {
            (board.mover.0[place], board.other.0[place]) = (both & 15, both >> 4);
        }
        board
    }

    #[inline(always)]
    pub fn chances(&self) -> Chances {
        Chances(
            self.chances.map(|bytes| f32::from(u16::from_le_bytes(bytes)) / f32::from(u16::MAX)),
        )
    }
}
