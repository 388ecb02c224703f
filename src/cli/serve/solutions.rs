//! The routes that solve a position, or scramble a puzzle.

use std::time::Instant;

use plywood_core::InputError;
use plywood_core::puzzle::{Puzzle, Solution, SolveOptions};
use plywood_core::random::generator;
use plywood_core::text::quoted;
use plywood_view::AnyState;
use serde_json::{Value, json};

use super::jobs::Job;
use super::query::Query;
use super::refusal::{Answer, Refusal};
use crate::commands::solve;

/// The optimal method is left to the command line: it builds a table of a GiB.
const METHODS: [&str; 2] = ["fast", "beginner"];

/// A stretch of a solution that the page shows under one heading.
struct Part<'a> {
    name: &'a str,
    text: String,
    moves: &'a str,
}

pub fn solve(query: &Query, job: &Job) -> Answer {
    let game = query.game()?;
    let (state, started) = (query.state(&game)?, Instant::now());
    if let Some(puzzle) = game.puzzle() {
        return solve_puzzle(puzzle, &state, query, job);
    }
    let solution = game.solution().ok_or(Refusal::bad_input("this game has no solver"))?;
    let verdict = solution.probe(&state).map_err(Refusal::bad_input)?;
    Ok(solve::game::as_json(&game, &state, &verdict, started.elapsed().as_secs_f64()))
}

fn solve_puzzle(puzzle: &dyn Puzzle, state: &AnyState, query: &Query, job: &Job) -> Answer {
    if let Some(method) = query.method.as_deref().filter(|name| !METHODS.contains(name)) {
        let cause = format!("method is {}, not {}", METHODS.join(" or "), quoted(method));
        return Err(Refusal::bad_input(cause));
    }
    let mut options = SolveOptions::default();
    options.method.clone_from(&query.method);
    let position = state.position();
    let solution = puzzle.solver(&options)?.solve(&position, "", &job.signals, &mut |_| {})?;
    let parts = parts(&solution);
    let moves: Vec<_> = parts.iter().map(|part| part.moves).collect();
    let describe = |Part { name, text, moves }: &Part<'_>| -> Result<Value, InputError> {
        Ok(json!({ "name": name, "text": text, "length": state.split_moves(moves)?.len() }))
    };
    let mut answer = solve::print::as_json(&solution);
    answer["page"] = json!({
        "solid": puzzle.solid(&position, &moves.join(" "))?,
        "parts": parts.iter().map(describe).collect::<Result<Value, _>>()?,
    });
    Ok(answer)
}

/// Each step, each stage that has no steps, or else the whole.
fn parts(solution: &Solution) -> Vec<Part<'_>> {
    if solution.stages.is_empty() {
        return vec![Part { name: "solution", text: String::new(), moves: &solution.moves }];
    }
    let mut parts = Vec::new();
    for stage in &solution.stages {
        if stage.steps.is_empty() {
            parts.push(Part { name: stage.name, text: String::new(), moves: &stage.moves });
        }
        for step in &stage.steps {
            let text = format!("{} {}", step.hold, step.look);
            parts.push(Part { name: stage.name, text, moves: &step.moves });
        }
    }
    parts
}

pub fn scramble(query: &Query, job: &Job) -> Answer {
    let game = query.game()?;
    let mut rng = generator(query.seed, 0);
    let Some(puzzle) = game.puzzle() else {
        return Ok(json!({ "position": game.random_start(&mut rng).position() }));
    };
    let position = puzzle.random_state(&mut rng);
    Ok(json!({ "scramble": puzzle.scramble_to(&position, &job.signals)?, "position": position }))
}
