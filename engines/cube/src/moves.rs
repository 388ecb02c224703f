//! Everything a cuber can do: face turns, wide turns, slices and rotations.

use std::fmt;

use crate::turn::{Face, Turn};

/// Which layers move, counted from a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layers {
    Outer,
    Wide,
    Middle,
    Whole,
}

impl Layers {
    pub const ALL: [Self; 4] = [Self::Outer, Self::Wide, Self::Middle, Self::Whole];

    /// The lowest and the highest that move, if the face is at 1.
    pub const fn heights(self) -> [i8; 2] {
        [[1, 1], [0, 1], [0, 0], [-1, 1]][self as usize]
    }
}

/// A turn of one, two or all three layers. Only face turns are listed as legal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) layers: Layers,
    /// The face that the layers turn with, and how far.
    pub(crate) turn: Turn,
}

/// The letters of slices and rotations, with the face that each follows.
const NAMED: [(char, Layers, Face); 6] = [
    ('M', Layers::Middle, Face::L),
    ('E', Layers::Middle, Face::D),
    ('S', Layers::Middle, Face::F),
    ('x', Layers::Whole, Face::R),
    ('y', Layers::Whole, Face::U),
    ('z', Layers::Whole, Face::F),
];

impl Move {
    pub(crate) const fn new(layers: Layers, face: Face, quarters: u8) -> Self {
        Self { layers, turn: Turn::new(face, quarters) }
    }

    /// What a letter moves. A face in lower case is a wide turn.
    pub(crate) fn meaning_of(letter: char) -> Option<(Layers, Face)> {
        if let Some(face) = Face::from_letter(letter.to_ascii_uppercase()) {
            return Some((if letter.is_lowercase() { Layers::Wide } else { Layers::Outer }, face));
        }
        let named = NAMED.iter().find(|(name, ..)| name.eq_ignore_ascii_case(&letter));
        named.map(|&(_, layers, face)| (layers, face))
    }

    /// An order for someone who knows no notation.
    pub(crate) fn in_words(self) -> String {
        let face = self.turn.face().name();
        let way = ["a quarter clockwise", "half way round", "a quarter counter-clockwise"];
        let way = way[usize::from(self.turn.quarters() - 1)];
        let what = match self.layers {
            Layers::Outer => format!("the {face} face"),
            Layers::Wide => format!("the two {face} layers"),
            Layers::Middle => "the middle layer".to_owned(),
            Layers::Whole => "the whole cube".to_owned(),
        };
        match self.layers {
            Layers::Outer => format!("Turn {what} {way}, as if you were facing it."),
            _ => format!("Turn {what} {way}, as seen from the {face}."),
        }
    }

    pub(crate) const fn inverse(self) -> Self {
        Self { layers: self.layers, turn: self.turn.inverse() }
    }
}

impl From<Turn> for Move {
    fn from(turn: Turn) -> Self {
        Self { layers: Layers::Outer, turn }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let face = self.turn.face();
        let named = NAMED.iter().find(|named| (named.1, named.2) == (self.layers, face));
        let letter = named.map_or(face.letter(), |named| named.0);
        let wide = if self.layers == Layers::Wide { "w" } else { "" };
        write!(f, "{letter}{wide}{}", ["", "2", "'"][usize::from(self.turn.quarters() - 1)])
    }
}

/// Moves as text, with spaces between them.
pub fn written<M: Copy + Into<Move>>(moves: &[M]) -> String {
    moves.iter().map(|&mv| mv.into().to_string()).collect::<Vec<_>>().join(" ")
}

/// The length of face turns and rotations, of which only the first count.
pub fn length(moves: &[Move]) -> usize {
    moves.iter().filter(|mv| mv.layers != Layers::Whole).count()
}
