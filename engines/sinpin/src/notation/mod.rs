//! Sinpin as text and pictures.

mod moves;
mod picture;
mod position;

use plywood_core::picture::{Picture, Stroke};
use plywood_core::{MoveFault, Notation};

pub use picture::{draw, look, pawn};
pub use position::read_position;

use crate::moves::Action;
use crate::{Move, Position};

impl Notation for Position {
    fn write_position(&self) -> String {
        position::write_position(self)
    }

    fn write_move(&self, Move(action): Move) -> String {
        moves::write(self, action)
    }

    fn write_san(&self, Move(action): Move) -> Option<String> {
        moves::write_short(self, action)
    }

    fn describe_move(&self, Move(action): Move) -> Option<String> {
        Some(moves::describe(self, action))
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        moves::read(self, text)
    }

    fn picture(&self) -> Picture {
        picture::of(self)
    }

    fn strokes(&self, Move(action): Move) -> Vec<Stroke> {
        let ends = [self.runner().field, self.runner_after(action).field].map(|field| field.cell());
        match action {
            Action::Place(_, field) => vec![Stroke::Put(field.cell())],
            _ if ends[0] == ends[1] => Vec::new(),
            _ => Stroke::along(ends),
        }
    }
}
