//! Positions of standard chess, for a caller who has no [`Chess`] in hand.

use std::str::FromStr;

use plywood_core::{ErrorKind, Game, InputError};

use crate::game::Chess;
use crate::rules::Position;

/// The usual first position.
impl Default for Position {
    fn default() -> Self {
        Chess::default().start()
    }
}

/// Reads a FEN. [`Game::read_position`] also tells what it had to repair.
impl FromStr for Position {
    type Err = InputError;

    fn from_str(fen: &str) -> Result<Self, InputError> {
        let read = Chess::default().read_position(fen, &mut Vec::new());
        read.map_err(|error| error.with_kind(ErrorKind::BadPosition))
    }
}
