//! Boards that people paint themselves, such as levels and the stickers of a cube.
//!
//! A *sketch* is such a board as plain text: a line for each row of its picture, and a letter for
//! each point.

use crate::InputError;
use crate::picture::{Picture, Piece, Rgb};

/// Turns positions into sketches, and back.
pub trait Editor: Send + Sync {
    /// What a point can be painted with.
    fn brushes(&self) -> Vec<Brush>;

    /// Whether a sketch may have any number of rows and columns.
    fn is_resizable(&self) -> bool;

    /// The sketch of a position, which is in the game's notation.
    fn sketch(&self, position: &str) -> Result<String, InputError>;

    /// The picture of a sketch, even of one that is not finished.
    fn preview(&self, sketch: &str) -> Result<Picture, InputError>;

    /// The position that a sketch stands for, or its first fault.
    fn finish(&self, sketch: &str) -> Result<String, InputError>;
}

/// One of the things that a point can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Brush {
    /// Its letter in a sketch.
    pub letter: char,
    /// Its name.
    pub name: &'static str,
    /// The colour of the point.
    pub ground: Rgb,
    /// What is drawn on the point.
    pub mark: Option<Piece>,
}

impl Brush {
    /// A brush with these parts.
    pub const fn new(letter: char, name: &'static str, ground: Rgb, mark: Option<Piece>) -> Self {
        Self { letter, name, ground, mark }
    }
}
