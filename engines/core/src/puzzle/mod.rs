//! What a one-player puzzle offers beyond its rules.

mod review;
mod solid;
mod solving;

pub use review::{Reconstruction, ReviewedStage};
pub use solid::{Solid, Tile, Twist};
pub use solving::{Choice, Progress, Solution, SolveOptions, Solver, Stage, Step};

use crate::random::Generator;
use crate::{Error, InputError, Signals};

/// Solving and scrambling, at the level of text.
pub trait Puzzle: Send + Sync {
    /// A solver, if the options make sense. Tables are loaded when it first needs them.
    fn solver(&self, options: &SolveOptions) -> Result<Box<dyn Solver>, InputError>;

    /// The names that its options take.
    fn menu(&self) -> Menu;

    /// Draws a state; each is as likely as any other.
    fn random_state(&self, rng: &mut Generator) -> String;

    /// Draws one of the states that a name of the [menu](Menu::cases) stands for.
    fn random_case(&self, name: &str, rng: &mut Generator) -> Result<String, InputError>;

    /// Moves that lead from the start to `state`.
    fn scramble_to(&self, state: &str, signals: &Signals) -> Result<String, Error>;

    /// A state in space, and what `moves` do to it.
    fn solid(&self, state: &str, moves: &str) -> Result<Solid, InputError>;

    /// How to read a state off a real puzzle, one side after another.
    fn looks(&self) -> Vec<Look>;

    /// The likeliest slips in a state that cannot be read, if there are just a few.
    fn repairs(&self, state: &str) -> Vec<Repair>;

    /// Splits a person's solution into stages. The text has the scramble, and the solution below it.
    fn review(&self, text: &str, signals: &Signals) -> Result<Reconstruction, Error>;
}

/// What there is to choose from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Menu {
    /// The name of each method, and its title.
    pub methods: Vec<(&'static str, &'static str)>,
    /// The parts that can be solved alone.
    pub steps: Vec<&'static str>,
    /// The kinds of states to practise on.
    pub cases: Vec<String>,
}

/// One side of a real puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// Which side it is.
    pub name: &'static str,
    /// How to turn the puzzle to it, from the side before.
    pub how: &'static str,
    /// Its place among the sides in the text of a state.
    pub place: usize,
    /// The colours that it shows.
    pub stickers: usize,
}

impl Look {
    /// One with these fields.
    pub fn new(name: &'static str, how: &'static str, place: usize, stickers: usize) -> Self {
        Self { name, how, place, stickers }
    }
}

/// A slip in reading a real puzzle, and the state without it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// A clause, such as `the top face was read upside down`.
    pub slip: String,
    /// The state, in the same symbols.
    pub state: String,
}

impl Repair {
    /// One with these fields.
    pub fn new(slip: String, state: String) -> Self {
        Self { slip, state }
    }
}
