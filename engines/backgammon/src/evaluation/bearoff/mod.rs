//! The bear-off tables, for positions in which all checkers are home.

mod one_sided;
mod two_sided;

use plywood_core::cache::{Cache, TableBytes};
use plywood_core::{Error, Signals};

use super::Chances;
use crate::rules::board::{Board, CHECKERS, HOME, OFF, Side};
use crate::rules::dice::Dice;
use crate::rules::plays::Plays;
pub use one_sided::OneSided;
pub use two_sided::TwoSided;

/// The ways to put up to 15 checkers on six points.
const BOARDS: usize = 54_264;

pub struct Bearoff {
    one_sided: TableBytes,
    two_sided: TableBytes,
}

impl Bearoff {
    pub fn load(cache: &Cache) -> Result<Self, Error> {
        let signals = Signals::new();
        Ok(Self {
            one_sided: cache.load(&OneSided, &signals)?,
            two_sided: cache.load(&TwoSided, &signals)?,
        })
    }

    pub fn chances(&self, board: &Board) -> Chances {
        match self.exact_equities(board) {
            Some([cubeless, ..]) => Chances([(1.0 + cubeless) / 2.0, 0.0, 0.0, 0.0, 0.0]),
            None => one_sided::chances(&self.one_sided, board),
        }
    }

    /// For money, if few checkers are left: the equity without a cube, and then those of not
    /// doubling now with the cube in the centre, on the side on roll, and on the other.
    pub fn exact_equities(&self, board: &Board) -> Option<[f32; 4]> {
        two_sided::equities(&self.two_sided, board)
    }
}

/// `CHOOSE[k][n]` is the number of ways to pick `k + 1` of `n`.
const CHOOSE: [[u16; 32]; HOME as usize] = {
    let (mut table, mut n) = ([[0; 32]; HOME as usize], 1);
    while n <= (CHECKERS + HOME) as usize {
        let mut k = 0;
        while k < HOME as usize {
            table[k][n] = table[k][n - 1] + if k == 0 { 1 } else { table[k - 1][n - 1] };
            k += 1;
        }
        n += 1;
    }
    table
};

/// Counting from the six point down, any play leads to a lower index.
#[inline(always)]
fn index(side: &Side) -> usize {
    let (mut checkers, mut index) = (0, 0);
    for (passed, choose) in (0..HOME).zip(&CHOOSE) {
        checkers += side[HOME - passed];
        index += usize::from(choose[usize::from(checkers + passed) % 32]);
    }
    index
}

/// All home boards, by their index.
fn home_boards() -> Vec<Side> {
    let mut sides = vec![Side::default(); BOARDS];
    place(Side::with([]), HOME, &mut sides);
    sides
}

/// Files every way to put checkers from the tray on the points up to `point`.
fn place(mut side: Side, point: u8, all: &mut [Side]) {
    if point == OFF {
        all[index(&side)] = side;
        return;
    }
    let spare = side[OFF];
    for count in 0..=spare {
        (side[point], side[OFF]) = (count, spare - count);
        place(side, point - 1, all);
    }
}

/// For each roll, the indexes that it can lead to.
type Successors = [Vec<usize>; 21];

fn find_successors(side: &Side, plays: &mut Plays, all: &mut Successors) {
    for (dice, next) in Dice::ALL.into_iter().zip(all) {
        Board { mover: *side, other: Side::with([]) }.plays(dice, plays);
        next.clear();
        next.extend(plays.iter().map(|(_, board)| index(&board.mover)));
    }
}
