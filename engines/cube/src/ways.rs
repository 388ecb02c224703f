//! Solutions to choose from.

use plywood_core::{ErrorKind, InputError};

use crate::ease::effort;
use crate::grip::FixedGrip;
use crate::moves::{Move, written};
use crate::turn::{Turn, simplified};

/// The most solutions that are listed.
pub const MOST_WAYS: usize = 100_000;

pub fn too_many() -> InputError {
    InputError::of(
        ErrorKind::Limit,
        format!("there are more than {MOST_WAYS} solutions; lower --max-length, or use --lines"),
    )
}

/// Which solutions are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    /// So many of the shortest. Without it, all up to `max_length`, or else all of the shortest length.
    pub lines: Option<usize>,
    pub max_length: Option<u32>,
    /// Whether moves may also be made on the inverse of the cube.
    pub uses_inverse: bool,
}

impl Wish {
    pub const BEST: Self = Self { lines: Some(1), max_length: None, uses_inverse: false };

    /// Whether it is met once all solutions of some length are among so many.
    pub fn is_met(&self, found: usize) -> bool {
        self.lines.map_or(found > 0 && self.max_length.is_none(), |lines| found >= lines)
    }
}

/// One solution.
#[derive(Clone, Debug)]
pub struct Way {
    /// The moves on the cube, and those on its inverse.
    pub sides: [Vec<Move>; 2],
    pub length: u32,
    /// Which goal it reaches, if there were several.
    pub label: String,
}

impl Way {
    /// Puts the moves about one axis in their usual order.
    pub fn new(mut sides: [Vec<Move>; 2], length: u32, label: &str) -> Self {
        for side in &mut sides {
            let runs = side.chunk_by_mut(|a, b| a.turn.face().axis() == b.turn.face().axis());
            runs.for_each(|run| run.sort_by_key(|mv| mv.rank()));
        }
        Self { sides, length, label: label.to_owned() }
    }

    pub fn of_turns(turns: &[Turn]) -> Self {
        Self::new(
            [turns.iter().copied().map(Move::from).collect(), Vec::new()],
            turns.len() as u32,
            "",
        )
    }

    /// What it has in common with its twins, which differ only in how the cube is held meanwhile.
    pub fn essence(&self) -> [Vec<Turn>; 2] {
        self.sides.each_ref().map(|side| simplified(FixedGrip::new().translate(side)))
    }
}

/// Moves on the inverse stand in brackets, as fewest-moves solvers write them.
impl std::fmt::Display for Way {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.sides.each_ref().map(|side| written(side)) {
            [normal, inverse] if inverse.is_empty() => f.write_str(&normal),
            [normal, inverse] => f.write_str(format!("{normal} ({inverse})").trim_start()),
        }
    }
}

#[derive(Debug, Default)]
pub struct Findings {
    pub ways: Vec<Way>,
    /// No solution is shorter than this.
    pub at_least: u32,
    /// Whether a limit ended the search before it had all that was wished.
    pub is_cut_short: bool,
}

impl Findings {
    /// The wanted ones: the shortest first, and among those the easiest to turn.
    pub fn ranked(mut self, wish: &Wish) -> Self {
        self.ways.sort_by_cached_key(|way| {
            (way.length, way.sides[1].len(), effort(&way.sides[0]) + effort(&way.sides[1]))
        });
        self.ways.truncate(wish.lines.unwrap_or(usize::MAX));
        self
    }
}
