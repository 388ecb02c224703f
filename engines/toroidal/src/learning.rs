//! The game as numbers, for learners.

use plywood_core::learning::Encoded;
use plywood_core::picture::Piece;

use crate::Position;

impl Encoded for Position {
    const PIECES: &[Piece] = Piece::CHECKERS.as_flattened();
}
