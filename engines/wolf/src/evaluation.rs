//! The rules of thumb by which the weaker levels play. The full engine needs none.

use plywood_core::bits::members;
use plywood_search::alphabeta::Evaluator;

use crate::position::{LAST_RANK, Move, Position, WOLF, around};

/// The wolf wants a way through, and to be far up the board. The sheep want an even line.
#[derive(Clone, Copy, Debug)]
pub struct Herding;

impl Evaluator<Position> for Herding {
    fn evaluate(&mut self, position: &Position) -> i32 {
        let (mut range, mut before) = (position.wolf, 0);
        while range != before {
            (before, range) = (range, range | around(range) & position.empty());
        }
        let ranks = members(position.sheep).map(|square| square as i32 / 8);
        let last_sheep = position.sheep.ilog2() as i32 / 8;
        let raggedness: i32 = ranks.map(|rank| last_sheep - rank).sum();
        let wolf_rank = position.wolf.ilog2() as i32 / 8;
        let for_wolf = 100 * i32::from(range & LAST_RANK != 0)
            + 400 * i32::from(wolf_rank >= last_sheep)
            + 15 * (raggedness + wolf_rank - last_sheep);
        if position.mover == WOLF { for_wolf } else { -for_wolf }
    }

    fn gain(&self, _position: &Position, _mv: Move) -> i32 {
        0
    }

    fn move_index(&self, mv: Move) -> u16 {
        u16::from_le_bytes([mv.from, mv.to])
    }
}
