//! The cube with two layers is the corners of the one with three.

use crate::cube::{Cube, Kind};
use crate::geometry::STICKERS;
use crate::hand::Hold;
use crate::moves::{Layers, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Two = 2,
    Three = 3,
}

impl Size {
    /// The stickers along a side of a face.
    pub const fn side(self) -> usize {
        self as usize
    }

    pub const fn on_a_face(self) -> usize {
        self.side() * self.side()
    }

    /// Those of the 54 stickers that it has, in their order.
    pub fn stickers(self) -> impl Iterator<Item = usize> {
        (0..STICKERS)
            .filter(move |sticker| self == Self::Three || matches!(sticker % 9, 0 | 2 | 6 | 8))
    }

    pub fn has(self, mv: Move) -> bool {
        self == Self::Three || matches!(mv.layers, Layers::Outer | Layers::Whole)
    }
}

impl Cube {
    /// Its corners, among solved edges and centres.
    pub fn corners_alone(&self) -> Self {
        let mut alone = Self::SOLVED;
        alone.corners_mut().copy_from_slice(self.of_kind(Kind::Corner));
        alone
    }

    /// Whether each face of its corners has one colour.
    pub fn has_solved_corners(&self) -> bool {
        Hold::all().iter().any(|hold| hold.cube.corners() == self.corners())
    }
}
