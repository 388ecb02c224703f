//! The routes that solve a position, or scramble a puzzle.

use plywood_core::puzzle::{Puzzle, Solid};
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
struct SolutionView<'a> {
    solid: Solid,
    parts: Vec<Part<'a>>,
}

/// A stretch of a solution that the page shows under one heading.
#[derive(Serialize)]
struct Part<'a> {
    name: &'a str,
    text: String,
    length: usize,
    #[serde(skip)]
    moves: &'a str,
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
    let parts = parts(board, &answer)?;
    let moves: Vec<_> = parts.iter().map(|part| part.moves).collect();
    let solid = puzzle.solid(&board.state().position(), &moves.join(" "))?;
    json(&WithPage { answer: &answer, page: SolutionView { solid, parts } })
}

/// Each step, each stage that has no steps, or else the whole.
fn parts<'a>(board: &Board, solved: &'a PuzzleSolution) -> Result<Vec<Part<'a>>, InputError> {
    let mut parts = Vec::new();
    let mut add = |name, text, moves: &'a str| {
        parts.push(Part { name, text, length: board.state().split_moves(moves)?.len(), moves });
        Ok::<_, InputError>(())
    };
    if solved.stages.is_empty() {
        add("solution", String::new(), &solved.solution)?;
    }
    for stage in &solved.stages {
        if stage.steps.is_empty() {
            add(stage.name, String::new(), &stage.moves)?;
        }
        for step in &stage.steps {
            add(stage.name, format!("{} {}", step.hold, step.look), &step.moves)?;
        }
    }
    Ok(parts)
}

pub fn scramble(query: &Query, signals: &Signals) -> Result<String, Error> {
    let question = Scramble::new().seed(query.asked.seed);
    json(&query.subject.usual_start()?.ask_with(&question, Watch::new(signals))?)
}

fn unsupported(cause: impl std::fmt::Display) -> InputError {
    InputError::of(ErrorKind::Unsupported, cause)
}
