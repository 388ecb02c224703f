//! The game as numbers, for learners.

use plywood_core::Seat;
use plywood_core::learning::{Encoded, Layout};

use crate::moves::Move;
use crate::state::State;
use crate::turn::Turn;

impl Encoded for State {
    fn layout(&self) -> Layout {
        Layout { actions: Turn::COUNT, shape: [6, 6, self.size.on_a_face()], is_stepwise: false }
    }

    fn spell(&self, mv: Move, _: Layout, mut add: impl FnMut(usize)) {
        add(mv.turn.index());
    }

    fn observe(&self, _: Seat, layout: Layout, planes: &mut [u8]) {
        let stickers = self.stickers();
        for (index, sticker) in self.size.stickers().enumerate() {
            planes[stickers.0[sticker].index() * layout.cells() + index] = 1;
        }
    }
}
