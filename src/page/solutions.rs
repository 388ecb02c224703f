//! The routes that solve a position, or scramble a puzzle.

use plywood_core::puzzle::{self, Puzzle};
use plywood_core::text::quoted;
use plywood_core::{Error, ErrorKind, InputError, Signals};
use serde::Serialize;
use web_time::Instant;

use super::query::Query;
use super::reply::{WithPage, json};
use crate::board::Board;
use crate::question::Watch;
use crate::questions::{ExactValue, PuzzleSolution, Scramble, SolvePuzzle};

/// The optimal method is left to the command line: it builds a table of a GiB.
const METHODS: [&str; 2] = ["fast", "beginner"];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SolutionView {
    twists: Vec<Twist>,
    /// Together their runs have all the twists.
    stages: Vec<Stage>,
}

/// See [`puzzle::Tile`].
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tile {
    block: [i8; 3],
    normal: [i8; 3],
    colour: String,
}

/// See [`puzzle::Twist`].
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Twist {
    text: String,
    words: String,
    axis: [i8; 3],
    degrees: i16,
    layers: [i8; 2],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Stage {
    name: &'static str,
    goal: &'static str,
    steps: Vec<Step>,
}

/// See [`puzzle::Step`].
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Step {
    hold: String,
    look: String,
    why: String,
    /// What each run of its twists is, and how many it has.
    runs: Vec<(String, usize)>,
}

impl From<&puzzle::Tile> for Tile {
    fn from(&puzzle::Tile { block, normal, colour }: &puzzle::Tile) -> Self {
        Self { block, normal, colour: colour.to_string() }
    }
}

impl From<puzzle::Twist> for Twist {
    fn from(puzzle::Twist { text, words, axis, degrees, layers }: puzzle::Twist) -> Self {
        Self { text, words, axis, degrees, layers }
    }
}

/// It builds no table of a game, and waits for no long proof.
pub fn solve(query: &Query, signals: &Signals) -> Result<String, Error> {
    let (board, started) = (query.board()?, Instant::now());
    if let Some(puzzle) = board.game().puzzle() {
        return solve_puzzle(puzzle, &board, query.asked.method.clone(), signals);
    }
    let solution = board.game().solution().ok_or(unsupported("this game has no solver"))?;
    let verdict = solution.probe(board.state()).map_err(unsupported)?;
    json(&ExactValue::new(&board, verdict, started.elapsed()))
}

fn solve_puzzle(
    puzzle: &dyn Puzzle,
    board: &Board,
    method: Option<String>,
    signals: &Signals,
) -> Result<String, Error> {
    if let Some(method) = method.as_deref().filter(|name| !METHODS.contains(name)) {
        let cause = format!("method is {}, not {}", METHODS.join(" or "), quoted(method));
        return Err(unsupported(cause).into());
    }
    let question = SolvePuzzle { method, ..SolvePuzzle::new().threads(1) };
    let answer = board.ask_with(&question, Watch::new(signals))?;
    json(&WithPage { page: SolutionView::new(puzzle, board, &answer)?, answer })
}

impl SolutionView {
    fn new(
        puzzle: &dyn Puzzle,
        board: &Board,
        solved: &PuzzleSolution,
    ) -> Result<Self, InputError> {
        let mut twists = Vec::new();
        let mut run = |name: &str, moves: &str| {
            let solid = puzzle.solid(&board.state().position(), moves)?;
            let length = solid.twists.len();
            twists.extend(solid.twists.into_iter().map(Twist::from));
            Ok::<_, InputError>((name.to_owned(), length))
        };
        let mut stages = Vec::new();
        for &puzzle::Stage { name, goal, ref steps, .. } in &solved.stages {
            let mut taught = Vec::new();
            for puzzle::Step { hold, look, why, runs, .. } in steps.iter().cloned() {
                let runs =
                    runs.iter().map(|(name, moves)| run(name, moves)).collect::<Result<_, _>>()?;
                taught.push(Step { hold, look, why, runs });
            }
            stages.push(Stage { name, goal, steps: taught });
        }
        if stages.is_empty() {
            let step = Step { runs: vec![run("", &solved.solution)?], ..Step::default() };
            stages.push(Stage { name: "solution", goal: "", steps: vec![step] });
        }
        Ok(Self { twists, stages })
    }
}

pub fn scramble(query: &Query, signals: &Signals) -> Result<String, Error> {
    let question = Scramble::new().seed(query.asked.seed);
    json(&query.subject.usual_start()?.ask_with(&question, Watch::new(signals))?)
}

fn unsupported(cause: impl std::fmt::Display) -> InputError {
    InputError::of(ErrorKind::Unsupported, cause)
}
