//! Wide turns, slices and rotations as face turns.

use crate::geometry::Shuffle;
use crate::moves::{Layers, Move};
use crate::turn::{Face, Turn};

/// Face turns that do the same to the pieces, for a cube that never turns in the hand.
#[derive(Clone, Copy, Debug)]
pub struct FixedGrip {
    /// For each face as the moves name it, the face of the fixed cube.
    faces: [Face; 6],
}

impl FixedGrip {
    pub fn new() -> Self {
        Self { faces: Face::ALL }
    }

    /// Translates the next moves of a sequence.
    pub fn translate(&mut self, moves: &[Move]) -> Vec<Turn> {
        let mut turns = Vec::new();
        for &Move { layers, turn } in moves {
            let (face, quarters) = (self.faces[turn.face().index()], turn.quarters());
            let with = Turn::new(face, quarters);
            let opposite = Turn::new(face.opposite(), quarters);
            match layers {
                Layers::Outer => turns.push(with),
                Layers::Wide => turns.push(opposite),
                Layers::Middle => turns.extend([with.inverse(), opposite]),
                Layers::Whole => {}
            }
            if layers != Layers::Outer {
                let rotation = Move { layers: Layers::Whole, turn };
                self.faces = Shuffle::of(rotation).move_centres(self.faces);
            }
        }
        turns
    }

    /// A turn of the fixed cube, as it is named after the moves so far.
    pub fn as_held(&self, turn: Turn) -> Turn {
        let held = Face::ALL.into_iter().find(|face| self.faces[face.index()] == turn.face());
        Turn::new(held.unwrap_or(turn.face()), turn.quarters())
    }
}
