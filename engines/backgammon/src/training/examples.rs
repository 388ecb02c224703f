//! Labelled positions, as memory and files hold them.

use bytemuck::{Pod, Zeroable};

use crate::evaluation::Chances;
use crate::rules::board::{Board, CHECKERS, PLACES, POINTS, Side, mirrored};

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

    /// Whether each side has all its checkers, on points of its own, and the chances are in order.
    pub fn is_sound(&self) -> bool {
        /// A teacher rounds, and does not always keep a gammon below a win.
        const SLACK: f32 = 0.05;
        let (Board { mover, other }, [win, gammon, backgammon, lost_gammon, lost_backgammon]) =
            (self.board(), self.chances().0);
        let is_whole = |side: &Side| {
            side.0.iter().map(|&count| u32::from(count)).sum::<u32>() == u32::from(CHECKERS)
        };
        let pairs = [
            [gammon, win],
            [backgammon, gammon],
            [lost_gammon, 1.0 - win],
            [lost_backgammon, lost_gammon],
        ];
        (is_whole(&mover) && is_whole(&other))
            && mover.holding(1) & mirrored(other.holding(1)) & POINTS == 0
            && pairs.iter().all(|[part, whole]| *part <= whole + SLACK)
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
