//! The routes that search.

use std::time::{Duration, Instant};

use plywood_core::puzzle::{Puzzle, SolveOptions};
use plywood_core::random::generator;
use plywood_core::solved::Exact;
use plywood_core::text::quoted;
use plywood_core::{InputError, Line, Report, Request, Turn};
use plywood_view::drawing::Drawing;
use plywood_view::review::Reviewer;
use plywood_view::{AnyState, MoveText};
use serde_json::{Value, json};

use super::jobs::Job;
use super::query::Query;
use super::refusal::{Answer, Refusal};
use crate::commands::analyze::Analysis;
use crate::commands::solve;

pub type Search = fn(&Query, &Job) -> Answer;

/// The least time between two lines of a stream.
const PAUSE: Duration = Duration::from_millis(80);
/// The most that the first searches of a review may take together.
const MOST_REVIEW_TIME: Duration = Duration::from_secs(120);

pub fn analyze(query: &Query, job: &Job) -> Answer {
    let game = query.game()?;
    let (state, mut request) =
        (query.state(&game)?, Request::new(query.limits(2.0)?, &job.signals));
    request.lines = query.lines()?;
    let picture = state.picture();
    let describe = |report: Report<String>| -> Result<Value, InputError> {
        let arrow = |(rank, line): (usize, &Line<String>)| {
            let strokes = state.strokes(line.pv.first()?).ok()?;
            Some(
                Drawing::new(&picture, query.flip)
                    .arrows(&strokes, if rank == 0 { 1.0 } else { 0.15 }),
            )
        };
        let arrows: String =
            report.lines.iter().take(request.lines).enumerate().rev().filter_map(arrow).collect();
        let scores: Vec<_> = report.lines.iter().map(|line| line.score.to_string()).collect();
        let share = report.lines.first().map(|line| game.expectation(&state, line.score));
        let mut analysis = json!(Analysis::new(&game, &state, &request.limits, report)?);
        analysis["page"] = json!({ "arrows": arrows, "scores": scores, "expectation": share });
        Ok(analysis)
    };
    if let Some(verdict) = game.solution().and_then(|solution| solution.probe(&state).ok()) {
        let line =
            |(mv, value): &(MoveText, Exact)| Line::new(value.score(), vec![mv.text.clone()]);
        let mut lines: Vec<_> = verdict.moves.iter().map(line).collect();
        lines
            .iter_mut()
            .take(1)
            .filter(|_| !verdict.line.is_empty())
            .for_each(|best| best.pv.clone_from(&verdict.line));
        let mut analysis = describe(Report::new(lines, 0, 0, Duration::ZERO))?;
        let values = verdict.moves.iter().map(|&(_, value)| solve::game::in_words(value));
        (analysis["page"]["scores"], analysis["page"]["is_exact"]) =
            (values.collect(), true.into());
        return Ok(analysis);
    }
    let mut told: Option<Instant> = None;
    let mut tell = |report: &Report<String>| {
        if told.is_none_or(|told| told.elapsed() > PAUSE) && !report.lines.is_empty() {
            describe(report.clone()).into_iter().for_each(|news| job.tell(news));
            told = Some(Instant::now());
        }
    };
    Ok(describe(game.engine(&job.options)?.search(&state, &request, Some(&mut tell))?)?)
}

pub fn choose_move(query: &Query, job: &Job) -> Answer {
    let (game, mut options) = (query.game()?, job.options.clone());
    let state = query.state(&game)?;
    if state.outcome().is_some() || state.turn() == Turn::Chance {
        return Err(Refusal::bad_input("no player is to move"));
    }
    options.seed = query.seed.wrapping_add(query.moves.len() as u64);
    options.named.extend(query.level.map(|level| ("level".to_owned(), level.to_string())));
    let limits = query.limits(if state.count_moves() == 1 { 0.0 } else { 1.0 })?;
    let report =
        game.engine(&options)?.search(&state, &Request::new(limits, &job.signals), None)?;
    let mv = state.read_move(report.best().ok_or_else(Refusal::unfinished)?)?;
    let arrows = Drawing::new(&state.picture(), query.flip).arrows(&state.strokes(&mv.text)?, 1.0);
    Ok(json!({ "move": mv.text, "text": mv.display(), "page": { "arrows": arrows } }))
}

pub fn review(query: &Query, job: &Job) -> Answer {
    let game = query.game()?;
    let (record, mut limits) = (query.record(&game)?, query.limits(0.1)?);
    let plies = record.moves.len();
    game.replay(&record, plies)?;
    limits.time = limits.time.min(Some(MOST_REVIEW_TIME / plies.max(1) as u32));
    let engine = &mut game.engine(&job.options)?;
    let mut reviewer = Reviewer { game: &game, engine, limits: &limits, signals: &job.signals };
    let review = reviewer.review(&record, &mut |ply| job.tell(json!({ "done": ply })))?;
    let review = review.ok_or_else(Refusal::unfinished)?;
    let verdicts: Vec<_> = review.moves.iter().map(|judged| judged.verdict()).collect();
    let mut answer = json!(review);
    answer["page"] = json!({ "graph": review.graph(&game), "verdicts": verdicts });
    Ok(answer)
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

/// The optimal method is left to the command line: it builds a table of a GiB.
fn solve_puzzle(puzzle: &dyn Puzzle, state: &AnyState, query: &Query, job: &Job) -> Answer {
    let mut options = SolveOptions::default();
    options.method.clone_from(&query.method);
    if let Some(method) =
        options.method.as_deref().filter(|&name| !["fast", "beginner"].contains(&name))
    {
        return Err(Refusal::bad_input(format!(
            "method is fast or beginner, not {}",
            quoted(method)
        )));
    }
    let position = state.position();
    let solution = puzzle.solver(&options)?.solve(&position, "", &job.signals, &mut |_| {})?;
    let mut parts = Vec::new();
    for stage in &solution.stages {
        let part = |text: String, moves: &str| (stage.name, text, moves.to_owned());
        parts.extend(stage.steps.is_empty().then(|| part(String::new(), &stage.moves)));
        let steps = stage.steps.iter();
        parts.extend(steps.map(|step| part(format!("{} {}", step.hold, step.look), &step.moves)));
    }
    parts.extend(
        solution.stages.is_empty().then(|| ("solution", String::new(), solution.moves.clone())),
    );
    let all: Vec<_> = parts.iter().map(|(.., moves)| moves.as_str()).collect();
    let part = |(name, text, moves): &(&str, String, String)| {
        Ok::<_, InputError>(
            json!({ "name": name, "text": text, "length": state.split_moves(moves)?.len() }),
        )
    };
    let mut answer = solve::print::as_json(&solution);
    answer["page"] = json!({
        "solid": puzzle.solid(&position, &all.join(" "))?,
        "parts": parts.iter().map(part).collect::<Result<Value, _>>()?,
    });
    Ok(answer)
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
