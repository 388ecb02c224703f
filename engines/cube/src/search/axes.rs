//! The tables favour the up-down axis, so each cube is looked at along all three.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::cube::Cube;
use crate::geometry::Shuffle;
use crate::stickers::Stickers;
use crate::turn::{Face, Turn, TurnSet};

/// One cube, seen with each axis upright in turn.
pub type Views = [Cube; 3];

pub struct Axes {
    /// Each rotation as a rearrangement of the pieces, and its inverse.
    rotations: [(Cube, Cube); 3],
    /// The views of each turn.
    pub turns: [Views; Turn::COUNT],
}

impl Axes {
    pub fn get() -> &'static Self {
        static AXES: LazyLock<Axes> = LazyLock::new(Axes::new);
        &AXES
    }

    fn new() -> Self {
        // Thirds of a turn about the diagonal through the top-right-front corner.
        let rotations = from_fn(|axis| {
            let brings_up = |symmetry: &&Shuffle| {
                let faces = symmetry.move_centres(Face::ALL);
                (0..3).all(|face| faces[face].index() == (face + axis) % 3)
            };
            let rotation = Shuffle::symmetries().iter().find(brings_up).expect("all 48 are there");
            let pieces = Stickers::solved().moved(rotation).cube();
            (pieces, pieces.inverse())
        });
        let mut axes = Self { rotations, turns: [[Cube::SOLVED; 3]; Turn::COUNT] };
        axes.turns = Cube::turns().map(|turn| axes.views(&turn));
        axes
    }

    pub fn views(&self, cube: &Cube) -> Views {
        self.rotations.map(|(rotation, inverse)| inverse.then(cube).then(&rotation))
    }

    /// The turn of the cube itself that looks like `seen` in the view along `axis`.
    pub fn real_turn(&self, seen: Turn, axis: usize) -> Turn {
        let looks_alike =
            |turn: &Turn| self.turns[turn.index()][axis] == Cube::turns()[seen.index()];
        TurnSet::ALL.into_iter().find(looks_alike).expect("a rotation maps turns to turns")
    }
}
