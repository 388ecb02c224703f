//! The game as numbers, for learners.

use plywood_core::Seat;
use plywood_core::learning::{Encoded, Layout};

use crate::rules::{Colour, Move, Position, Role, Square};

const CASTLING: usize = 12;
const EN_PASSANT: usize = 13;
const QUIET_PLIES: usize = 14;

/// By the pawn's file, its three ways, and the knight, the bishop and the rook.
const UNDERPROMOTIONS: usize = 8 * 3 * 3;

/// The rows of a side run from the far end of the board to its own.
fn cell(square: Square, viewer: Colour) -> usize {
    square.relative_to(!viewer).index()
}

impl Encoded for Position {
    fn layout(&self) -> Layout {
        let shape = [QUIET_PLIES + 1, 8, 8];
        Layout { actions: 64 * 64 + UNDERPROMOTIONS, shape, is_stepwise: false }
    }

    fn spell(&self, mv: Move, _: Layout, mut add: impl FnMut(usize)) {
        let [from, to] = [mv.from(), mv.to()].map(|square| cell(square, self.mover()));
        add(match mv.promotion() {
            None | Some(Role::Queen) => 64 * from + to,
            Some(role) => {
                let way = to % 8 + 1 - from % 8;
                64 * 64 + (from % 8 * 3 + way) * 3 + role.index() - Role::Knight.index()
            }
        });
    }

    fn observe(&self, seat: Seat, _: Layout, planes: &mut [u8]) {
        let (viewer, board) = (Colour::BOTH[seat.index()], self.board());
        let (planes, _) = planes.as_chunks_mut::<64>();
        for (square, piece) in self.pieces() {
            let plane = 6 * usize::from(piece.colour() != viewer) + piece.role().index();
            planes[plane][cell(square, viewer)] = 1;
        }
        for rook in board.castling {
            planes[CASTLING][cell(rook, viewer)] = 1;
        }
        if let Some(passed) = board.en_passant {
            planes[EN_PASSANT][cell(passed, viewer)] = 1;
        }
        planes[QUIET_PLIES].fill(self.quiet_plies().try_into().unwrap_or(u8::MAX));
    }
}
