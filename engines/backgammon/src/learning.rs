//! The game as numbers, for learners.

use plywood_core::Seat;
use plywood_core::learning::{Encoded, Layout};

use crate::rules::board::{BAR, PLACES};
use crate::rules::position::{Move, Phase, Position, opponent};

/// By the place that a checker leaves, and the pips that it goes.
const STEPS: usize = BAR as usize * 6;
const CUBE_MOVES: [Move; 5] = [Move::NoDouble, Move::Double, Move::Take, Move::Pass, Move::Beaver];

impl Encoded for Position {
    fn layout(&self) -> Layout {
        Layout { actions: STEPS + CUBE_MOVES.len(), shape: [4, 1, PLACES], is_stepwise: true }
    }

    fn spell(&self, mv: Move, _: Layout, add: impl FnMut(usize)) {
        let step = |&(from, to): &(u8, u8)| usize::from((from - 1) * 6 + from - to - 1);
        match mv {
            Move::Play(play) => play.steps().iter().map(step).for_each(add),
            _ => (STEPS..).zip(CUBE_MOVES).filter(|it| it.1 == mv).map(|it| it.0).for_each(add),
        }
    }

    fn observe(&self, seat: Seat, _: Layout, planes: &mut [u8]) {
        let board = if seat == self.on_roll { self.board } else { self.board.turned() };
        let (planes, _) = planes.as_chunks_mut::<PLACES>();
        planes[0].copy_from_slice(&board.mover.0[..PLACES]);
        planes[1].copy_from_slice(&board.other.0[..PLACES]);
        if let Phase::Playing(dice) = self.phase {
            planes[2][usize::from(dice.high)] += 1;
            planes[2][usize::from(dice.low)] += 1;
        }
        let cube = self.cube.unwrap_or_default();
        let away = |seat| self.score.map_or(0, |score| score.away(seat));
        let facts = [
            cube.doublings,
            (cube.owner == Some(seat)).into(),
            (cube.owner == Some(opponent(seat))).into(),
            (self.phase == Phase::MayDouble).into(),
            (self.phase == Phase::Doubled).into(),
            away(seat),
            away(opponent(seat)),
            self.score.is_some_and(|score| score.is_crawford).into(),
        ];
        planes[3][..facts.len()].copy_from_slice(&facts);
    }
}
