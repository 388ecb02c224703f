//! What a solver is asked, and what it answers.

use std::time::Duration;

use crate::picture::Picture;
use crate::{Error, Signals};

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
    /// The name of a part to solve, in place of the whole.
    pub step: Option<String>,
    /// The pieces to solve, in place of all.
    pub mask: Option<String>,
    /// The colours that a first stage may be built on.
    pub colour: Option<String>,
    /// The moves that may be used, if not the usual ones.
    pub move_set: Option<String>,
    /// What counts as one move.
    pub metric: Option<String>,
    /// List all shortest solutions, or all up to `max_length`.
    pub all: bool,
    /// List so many solutions.
    pub lines: Option<usize>,
    /// Also make moves on the inverse of the state.
    pub niss: bool,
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
    /// This solution and any others that were asked for, the shortest first.
    pub choices: Vec<Choice>,
    /// Whether a limit ended that list early.
    pub is_cut_short: bool,
    /// The state that the moves leave.
    pub after: String,
}

/// One of several solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The moves.
    pub moves: String,
    /// How many of the moves count.
    pub length: usize,
    /// Where the goal lies that it reaches, if that could lie in several places.
    pub place: String,
}

impl Choice {
    /// One with these fields.
    pub fn new(moves: String, length: usize, place: String) -> Self {
        Self { moves, length, place }
    }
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
    /// Which pieces it solves, or which algorithm it takes; it may be empty.
    pub case: String,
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
