//! Moves that the rules of a position forbid and others allow. Records and other programs have them.

use plywood_core::{InputError, MoveFault, Notation, Position as _};

use super::point::Cell;
use super::position::{Move, Position};

/// What only some rules of Go allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Licence {
    /// A board comes again, but not at once as in a simple ko.
    Repetition,
    /// Several stones lose their last liberty by their own move.
    Suicide,
}

impl Position {
    /// Reads a move that is legal under any of the rules of Go, and tells what it needs beyond its own.
    fn read_foreign_move(&self, text: &str) -> Result<(Move, Option<Licence>), MoveFault<Move>> {
        let fault = match self.read_move(text) {
            Ok(mv) => return Ok((mv, None)),
            Err(fault) => fault,
        };
        let (point, Self { board, mover, .. }) = (self.read_point(text.trim())?, self);
        let licence = if self.is_over() || board.at(point) != Cell::Empty {
            None
        } else if board.can_breathe(point, *mover) {
            (!self.retakes_ko(point)).then_some(Licence::Repetition)
        } else {
            (!board.chains_beside(point, *mover).is_empty()).then_some(Licence::Suicide)
        };
        licence.map(|licence| (Move::Place(point), Some(licence))).ok_or(fault)
    }

    pub(crate) fn read_foreign_move_or_explain(
        &self,
        text: &str,
    ) -> Result<(Move, Option<Licence>), InputError> {
        self.read_foreign_move(text).or_else(|_| Ok((self.read_move_or_explain(text)?, None)))
    }

    /// The position after a move that is legal under any of the rules of Go.
    pub fn after_foreign_move(&self, text: &str) -> Result<Self, MoveFault<Move>> {
        Ok(self.after(self.read_foreign_move(text)?.0))
    }
}
