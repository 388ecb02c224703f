//! Everything a cuber can do: face turns, wide turns, slices and rotations.

use std::fmt;

use plywood_core::InputError;
use plywood_core::text::quoted;

use crate::turn::{Face, Turn, simplified};

/// Which layers move, counted from a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// The same move, counted from another face.
    pub(crate) fn on(self, face: Face) -> Self {
        let has_name = |&(_, layers, own): &(char, Layers, Face)| {
            (layers, own) == (self.layers, face.opposite())
        };
        let moved = |face| Self::new(self.layers, face, self.turn.quarters());
        if NAMED.iter().any(has_name) { moved(face.opposite()).inverse() } else { moved(face) }
    }

    /// Its place in the order in which moves are listed, and those of one axis are written.
    pub(crate) fn rank(self) -> (u8, usize) {
        (self.layers as u8, self.turn.index())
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

/// The moves, with the face turns between two others merged where they can be.
pub fn cancelled(moves: &[Move]) -> Vec<Move> {
    let merge = |run: &[Move]| match run[0].layers {
        Layers::Outer => {
            simplified(run.iter().map(|mv| mv.turn)).into_iter().map(Move::from).collect()
        }
        _ => run.to_vec(),
    };
    moves.chunk_by(|a, b| a.layers == b.layers).flat_map(merge).collect()
}

/// What counts as one move. A rotation never does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Any turn of a face. A slice is two.
    Face,
    /// A quarter turn of a face.
    Quarter,
    /// Any turn of a face or of a slice.
    Slice,
}

impl Metric {
    pub fn read(name: &str) -> Result<Self, InputError> {
        match name.trim().to_ascii_lowercase().as_str() {
            "htm" | "ftm" => Ok(Self::Face),
            "qtm" => Ok(Self::Quarter),
            "stm" => Ok(Self::Slice),
            _ => Err(InputError::new(format!(
                "there is no metric {}; use htm, qtm or stm",
                quoted(name)
            ))),
        }
    }

    pub fn name(self) -> &'static str {
        ["htm", "qtm", "stm"][self as usize]
    }

    pub fn cost(self, mv: Move) -> u32 {
        let faces = [1, 1, if self == Self::Slice { 1 } else { 2 }, 0][mv.layers as usize];
        faces * if self == Self::Quarter && mv.turn.quarters() == 2 { 2 } else { 1 }
    }

    pub fn length(self, moves: &[Move]) -> u32 {
        moves.iter().map(|&mv| self.cost(mv)).sum()
    }
}
