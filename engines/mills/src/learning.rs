//! The game as numbers, for learners.

use plywood_core::Seat;
use plywood_core::learning::{Encoded, Layout, draw_pieces, fill};
use plywood_core::picture::Piece;

use crate::Position;
use crate::notation::MEN;

impl Encoded for Position {
    const PIECES: &[Piece] = &MEN;

    fn layout(&self) -> Layout {
        Layout::of_cells(4, self.rules.board.size().into())
    }

    fn observe(&self, _: Seat, layout: Layout, planes: &mut [u8]) {
        draw_pieces(self, layout, planes);
        fill(layout, &mut planes[2 * layout.cells()..], self.in_hand.map(u32::from));
    }
}
