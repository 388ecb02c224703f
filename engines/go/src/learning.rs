//! The game as numbers, for learners.

use plywood_core::Seat;
use plywood_core::learning::{Encoded, Layout, fill};

use crate::{Colour, Move, Position};

const FORBIDDEN: usize = 2;
const PASSES: usize = 3;

impl Encoded for Position {
    fn layout(&self) -> Layout {
        let side = usize::from(self.size());
        Layout { actions: side * side + 1, shape: [PASSES + 3, side, side], is_stepwise: false }
    }

    fn spell(&self, mv: Move, layout: Layout, mut add: impl FnMut(usize)) {
        add(match mv {
            Move::Place(point) => point.index(self.size()),
            Move::Pass => layout.cells(),
        });
    }

    fn observe(&self, seat: Seat, layout: Layout, planes: &mut [u8]) {
        let cells = layout.cells();
        let own = if seat == Colour::Black.seat() { Colour::Black } else { Colour::White };
        for (plane, stone) in planes.chunks_mut(cells).zip([own.stone(), (!own).stone()]) {
            for (out, row) in plane.chunks_mut(self.size().into()).zip((0..self.size()).rev()) {
                let row = self.board.row(row);
                out.iter_mut().zip(row).for_each(|(out, &cell)| *out = (cell == stone).into());
            }
        }
        for point in &self.forbidden {
            planes[FORBIDDEN * cells + point.index(self.size())] = 1;
        }
        let [own, other] = [0, 1].map(|side| self.prisoners[seat.index() ^ side]);
        fill(layout, &mut planes[PASSES * cells..], [self.passes.into(), own, other]);
    }
}
