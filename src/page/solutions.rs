//! The routes that solve a position, or scramble a puzzle.

use std::time::Duration;

use plywood_core::puzzle::{self, Puzzle};
use plywood_core::text::quoted;
use plywood_core::{Error, ErrorKind, InputError, Signals};
use serde::Serialize;
use web_time::Instant;

use super::query::{Details, Query};
use super::reply::WithPage;
use crate::board::Board;
use crate::by_name::to_json;
use crate::question::Watch;
use crate::questions::{ExactValue, PuzzleSolution, Scramble, SolvePuzzle};

/// That method is left to the command line: it builds a table of a GiB.
const LEFT_OUT: &str = "optimal";

/// What the search for a step may take here.
const STEP_MIB: usize = 256;
const STEP_TIME: Duration = Duration::from_secs(20);

/// See [`puzzle::Menu`].
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Menu {
    methods: Vec<(&'static str, &'static str)>,
    steps: Vec<&'static str>,
    cases: Vec<String>,
}

impl Menu {
    pub fn of(puzzle: &dyn Puzzle) -> Self {
        let puzzle::Menu { mut methods, steps, cases, .. } = puzzle.menu();
        methods.retain(|&(name, _)| name != LEFT_OUT);
        Self { methods, steps, cases }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SolutionView {
    twists: Vec<Twist>,
    /// Together their runs have all the twists.
    stages: Vec<Stage>,
    /// The moves of each solution, and where its goal lies.
    choices: Vec<(String, String)>,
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
        return solve_puzzle(puzzle, &board, query, signals);
    }
    let solution = board.game().solution().ok_or(unsupported("this game has no solver"))?;
    let verdict = solution.probe(board.state()).map_err(unsupported)?;
    to_json(&ExactValue::new(&board, verdict, started.elapsed()))
}

fn solve_puzzle(
    puzzle: &dyn Puzzle,
    board: &Board,
    query: &Query,
    signals: &Signals,
) -> Result<String, Error> {
    let (Details { method, step, colour, index, .. }, mut question) =
        (&query.asked, SolvePuzzle::new());
    let methods = Vec::from_iter(Menu::of(puzzle).methods.into_iter().map(|(name, _)| name));
    if let Some(method) = method.as_deref().filter(|name| !methods.contains(name)) {
        return Err(unsupported(format!(
            "method is {}, not {}",
            methods.join(" or "),
            quoted(method)
        ))
        .into());
    }
    if let Some(step) = step {
        question = question.step(step).lines(query.lines()?).memory(STEP_MIB).time(STEP_TIME);
    }
    let question =
        SolvePuzzle { method: method.clone(), colour: colour.clone(), ..question.threads(1) };
    let answer = board.ask_with(&question, Watch::new(signals))?;
    to_json(&WithPage { page: SolutionView::new(puzzle, board, &answer, *index)?, answer })
}

impl SolutionView {
    /// The view of one of the solutions, by its index.
    fn new(
        puzzle: &dyn Puzzle,
        board: &Board,
        solved: &PuzzleSolution,
        index: usize,
    ) -> Result<Self, InputError> {
        let mut twists = Vec::new();
        let mut run = |name: &str, moves: &str| {
            let solid = puzzle.solid(&board.state().position(), moves)?;
            let length = solid.twists.len();
            twists.extend(solid.twists.into_iter().map(Twist::from));
            Ok::<_, InputError>((name.to_owned(), length))
        };
        let mut stages = Vec::new();
        for &puzzle::Stage { name, goal, ref case, ref moves, ref steps, .. } in &solved.stages {
            let mut taught = Vec::new();
            for puzzle::Step { hold, look, why, runs, .. } in steps.iter().cloned() {
                let runs =
                    runs.iter().map(|(name, moves)| run(name, moves)).collect::<Result<_, _>>()?;
                taught.push(Step { hold, look, why, runs });
            }
            if steps.is_empty() && !moves.is_empty() {
                taught.push(Step { runs: vec![run(case, moves)?], ..Step::default() });
            }
            stages.push(Stage { name, goal, steps: taught });
        }
        if stages.is_empty() {
            let moves = solved.solutions.get(index).unwrap_or(&solved.solution);
            let step = Step { runs: vec![run("", moves)?], ..Step::default() };
            stages.push(Stage { name: "solution", goal: "", steps: vec![step] });
        }
        let places = solved.places.iter().cloned().chain(std::iter::repeat(String::new()));
        Ok(Self { twists, stages, choices: solved.solutions.iter().cloned().zip(places).collect() })
    }
}

pub fn scramble(query: &Query, signals: &Signals) -> Result<String, Error> {
    let question =
        Scramble { case: query.asked.case.clone(), ..Scramble::new().seed(query.asked.seed) };
    to_json(&query.subject.usual_start()?.ask_with(&question, Watch::new(signals))?)
}

fn unsupported(cause: impl std::fmt::Display) -> InputError {
    InputError::of(ErrorKind::Unsupported, cause)
}
