//! The moves that solve a puzzle.

use std::time::Duration;

use plywood_core::puzzle::{Progress, Puzzle, SolveOptions, Solver, Stage, Step};
use plywood_core::{Error, ErrorKind, InputError};
use plywood_view::AnyGame;
use serde::{Deserialize, Serialize, Serializer};

use super::settings::{checked_threads, checked_time, cores, seconds, setters, text_setters};
use crate::board::Board;
use crate::question::{Question, Watch};
use crate::warned::Warned;

/// Asks for a solution of a puzzle, such as the cube.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SolvePuzzle {
    /// For the cube `fast`, which is the default, `optimal`, `beginner`, `cfop` or `roux`.
    pub method: Option<String>,
    /// The state to reach, if not the solved one.
    pub target: Option<String>,
    /// The most moves that the solution may have.
    pub max_length: Option<u32>,
    /// How long to look for shorter solutions. In JSON it is seconds.
    #[serde(with = "seconds")]
    pub time: Option<Duration>,
    /// The most memory for the method's table, in MiB.
    pub memory: Option<usize>,
    /// Threads for the search; by default all cores.
    pub threads: Option<usize>,
    /// Never turn the whole puzzle.
    pub no_rotations: bool,
    /// The name of a part to solve in place of the whole, such as `cross`.
    pub step: Option<String>,
    /// The pieces to solve, in place of all.
    pub mask: Option<String>,
    /// The colours or faces for a cross or a block.
    pub colour: Option<String>,
    /// The moves to use, such as `R,U,M`.
    pub move_set: Option<String>,
    /// `htm`, which is the default, `qtm` or `stm`.
    pub metric: Option<String>,
    /// List all shortest solutions, or all up to `max_length`.
    pub all: bool,
    /// List so many solutions.
    pub lines: Option<usize>,
    /// Also make moves on the inverse.
    pub niss: bool,
}

/// The answer to [`SolvePuzzle`]. It has been checked by playing it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PuzzleSolution {
    /// The state that it solves.
    pub facelets: String,
    /// The moves.
    pub solution: String,
    /// How many of the moves count.
    pub length: usize,
    /// Whether it is proven to be a shortest one.
    pub optimal: bool,
    /// It is proven that no solution has fewer moves than this.
    pub at_least: usize,
    /// This solution and any others that were asked for, the shortest first.
    pub solutions: Vec<String>,
    /// How many moves of each count.
    pub lengths: Vec<usize>,
    /// For each, where its goal lies: the colour of a cross, say.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<String>,
    /// The state that the first one leaves.
    pub after: String,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken, without that for tables.
    pub seconds: f64,
    /// Its parts, if the method teaches.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "serialize_stages")]
    pub stages: Vec<Stage>,
}

impl SolvePuzzle {
    setters!(max_length: u32, time: Duration, memory: usize, threads: usize, no_rotations: bool, all: bool, lines: usize, niss: bool);
    text_setters!(method, target, step, mask, colour, move_set, metric);

    /// The solver that answers this question.
    pub fn solver(&self, game: &AnyGame) -> Result<Box<dyn Solver>, InputError> {
        let mut options = SolveOptions::default();
        (options.method, options.target) = (self.method.clone(), self.target.clone());
        (options.max_length, options.time) = (self.max_length, checked_time(self.time)?);
        (options.memory_mib, options.no_rotations) = (self.memory, self.no_rotations);
        options.threads = checked_threads(self.threads.unwrap_or_else(cores))?;
        (options.step, options.mask, options.colour) =
            (self.step.clone(), self.mask.clone(), self.colour.clone());
        (options.move_set, options.metric) = (self.move_set.clone(), self.metric.clone());
        (options.all, options.lines, options.niss) = (self.all, self.lines, self.niss);
        puzzle_of(game)?.solver(&options)
    }

    /// Answers with a [solver](Self::solver) that the caller keeps.
    pub fn with_solver(
        board: &Board,
        solver: &dyn Solver,
        mut watch: Watch<'_, Progress>,
    ) -> Result<Warned<PuzzleSolution>, Error> {
        let (start, moves) = (board.typed_start(), board.moves().join(" "));
        let found = solver.solve(start, &moves, watch.signals, &mut |now| watch.tell(now))?;
        let places = found.choices.iter().map(|choice| choice.place.clone());
        let mut solved = board.warned(PuzzleSolution {
            solutions: found.choices.iter().map(|choice| choice.moves.clone()).collect(),
            lengths: found.choices.iter().map(|choice| choice.length).collect(),
            places: places.filter(|place| !place.is_empty()).collect(),
            optimal: found.is_optimal(),
            facelets: found.state,
            solution: found.moves,
            length: found.length,
            at_least: found.at_least,
            nodes: found.nodes,
            seconds: found.elapsed.as_secs_f64(),
            stages: found.stages,
            after: found.after,
        });
        if found.is_cut_short {
            solved.warnings.push("the search was stopped, so solutions may be missing".to_owned());
        }
        Ok(solved)
    }
}

pub(super) fn puzzle_of(game: &AnyGame) -> Result<&dyn Puzzle, InputError> {
    let refusal = || format!("{} is no puzzle", game.about().name);
    game.puzzle().ok_or_else(|| InputError::of(ErrorKind::Unsupported, refusal()))
}

impl Question for SolvePuzzle {
    type Answer = PuzzleSolution;
    /// The bounds on the shortest solution.
    type Progress = Progress;

    fn answer(
        &self,
        board: &Board,
        watch: Watch<'_, Progress>,
    ) -> Result<Warned<Self::Answer>, Error> {
        Self::with_solver(board, &*self.solver(board.game())?, watch)
    }
}

/// Without their pictures.
fn serialize_stages<'a, S: Serializer>(stages: &'a [Stage], out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct StageText<'a> {
        name: &'a str,
        goal: &'a str,
        #[serde(skip_serializing_if = "str::is_empty")]
        case: &'a str,
        moves: &'a str,
        steps: Vec<StepText<'a>>,
    }

    #[derive(Serialize)]
    struct StepText<'a> {
        hold: &'a str,
        look: &'a str,
        why: &'a str,
        moves: &'a str,
    }

    let step = |Step { hold, look, why, moves, .. }: &'a Step| StepText { hold, look, why, moves };
    out.collect_seq(stages.iter().map(|Stage { name, goal, case, moves, steps, .. }| StageText {
        name,
        goal,
        case,
        moves,
        steps: steps.iter().map(step).collect(),
    }))
}
