//! The game as numbers, for learners.

use plywood_core::learning::{Encoded, Layout};
use plywood_core::picture::Piece;

use crate::board::{SIZE, square};
use crate::notation::PIECES;
use crate::{Move, Position};

impl Encoded for Position {
    const PIECES: &[Piece] = &PIECES;

    /// The way of a chain of jumps makes no difference.
    fn spell(&self, mv: Move, layout: Layout, add: impl FnMut(usize)) {
        [mv.from, mv.to].map(|end| layout.index(square(end).cell(SIZE))).into_iter().for_each(add);
    }
}
