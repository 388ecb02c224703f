//! A puzzle in space.

use crate::picture::Rgb;

/// A puzzle of unit blocks, for a page to turn. Vectors point to the right, up and to the front.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Solid {
    /// The coloured sides of the blocks.
    pub tiles: Vec<Tile>,
    /// The moves.
    pub twists: Vec<Twist>,
}

/// A coloured side of a block.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Tile {
    /// The middle of its block.
    pub block: [i8; 3],
    /// The way that it faces.
    pub normal: [i8; 3],
    /// Its colour.
    pub colour: Rgb,
}

/// A move that turns some layers of blocks.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Twist {
    /// The move.
    pub text: String,
    /// The move in words.
    pub words: String,
    /// What they turn around.
    pub axis: [i8; 3],
    /// How far, clockwise for someone at whom the axis points.
    pub degrees: i16,
    /// The lowest and the highest layer along the axis.
    pub layers: [i8; 2],
}
