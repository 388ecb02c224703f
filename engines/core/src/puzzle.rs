//! What a one-player puzzle offers beyond its rules.

use std::time::Duration;

use crate::picture::{Picture, Rgb};
use crate::random::Generator;
use crate::{Error, InputError, Signals};

/// Solving and scrambling, at the level of text.
pub trait Puzzle: Send + Sync {
    /// A solver, if the options make sense. Tables are loaded when it first needs them.
    fn solver(&self, options: &SolveOptions) -> Result<Box<dyn Solver>, InputError>;

    /// Draws a state; each is as likely as any other.
    fn random_state(&self, rng: &mut Generator) -> String;

    /// Moves that lead from the start to `state`.
    fn scramble_to(&self, state: &str, signals: &Signals) -> Result<String, Error>;

    /// A state in space, and what `moves` do to it.
    fn solid(&self, state: &str, moves: &str) -> Result<Solid, InputError>;
}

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

/// Solves any number of states in one way.
pub trait Solver: Send + Sync {
    /// Solves the state that a text gives, once `moves` are played on it.
    ///
    /// The solution has been checked by applying it. A stop signal asks for the best so far.
    fn solve(
        &self,
        state: &str,
        moves: &str,
        signals: &Signals,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Solution, Error>;

    /// Whether one state keeps all threads busy, so that states are best solved in turn.
    fn fills_all_threads(&self) -> bool;
}

/// How to solve.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The method's name, if not the puzzle's default.
    pub method: Option<String>,
    /// The state to reach, if not the solved one.
    pub target: Option<String>,
    /// The most moves that a solution may have.
    pub max_length: Option<u32>,
    /// How long to look for shorter solutions of each state.
    pub time: Option<Duration>,
    /// The most memory for the method's table, in MiB.
    pub memory_mib: Option<usize>,
    /// Threads for one state; 0 counts as 1.
    pub threads: usize,
    /// Never turn the whole puzzle.
    pub no_rotations: bool,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// No solution has fewer moves than this.
    pub at_least: usize,
    /// The length of the best solution so far.
    pub best: usize,
}

impl Progress {
    /// The shortest solution has from `at_least` to `best` moves.
    pub fn new(at_least: usize, best: usize) -> Self {
        Self { at_least, best }
    }
}

/// A way to solve a state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The state that it solves, in the puzzle's notation.
    pub state: String,
    /// The moves.
    pub moves: String,
    /// How many of the moves count.
    pub length: usize,
    /// It is proven that no solution has fewer moves than this.
    pub at_least: usize,
    /// The positions that the search looked at.
    pub nodes: u64,
    /// The time taken, without that for tables.
    pub elapsed: Duration,
    /// Its parts, if the method teaches. Together their moves are the solution.
    pub stages: Vec<Stage>,
}

impl Solution {
    /// Whether it is proven to be a shortest one.
    pub fn is_optimal(&self) -> bool {
        self.at_least >= self.length
    }
}

/// A part of a solution that has an aim of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// The aim.
    pub name: &'static str,
    /// What the puzzle looks like once that is reached.
    pub goal: &'static str,
    /// The moves of all its steps, less those that cancel.
    pub moves: String,
    /// How a person does it.
    pub steps: Vec<Step>,
}

/// One thing that a person does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How to hold the puzzle.
    pub hold: String,
    /// What to look for, and what to do about it.
    pub look: String,
    /// Why that helps.
    pub why: String,
    /// The moves, as they are taught.
    pub moves: String,
    /// The same moves in runs, each with what it is, such as `algorithm 1`.
    pub runs: Vec<(String, String)>,
    /// The puzzle after them.
    pub picture: Picture,
}
