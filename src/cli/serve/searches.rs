//! The routes that ask a game's engine.

use std::time::{Duration, Instant};

use plywood_core::solved::Exact;
use plywood_core::{InputError, Line, Report, Request, Turn};
use plywood_view::drawing::Drawing;
use plywood_view::review::Reviewer;
use plywood_view::{MoveText, Verdict};
use serde_json::{Value, json};

use super::jobs::Job;
use super::query::Query;
use super::refusal::{Answer, Refusal};
use crate::commands::analyze::Analysis;
use crate::commands::solve;

/// The least time between two lines of a stream.
const PAUSE: Duration = Duration::from_millis(80);
/// The most that the first searches of a review may take together.
const MOST_REVIEW_TIME: Duration = Duration::from_secs(120);

pub fn analyze(query: &Query, job: &Job) -> Answer {
    let game = query.game()?;
    let state = query.state(&game)?;
    let mut request = Request::new(query.limits(2.0)?, &job.signals);
    request.lines = query.lines()?;
    let picture = state.picture();
    let describe = |report: Report<String>| -> Result<Value, InputError> {
        let arrow = |(rank, line): (usize, &Line<String>)| {
            let strokes = state.strokes(line.pv.first()?).ok()?;
            let weight = if rank == 0 { 1.0 } else { 0.15 };
            Some(Drawing::new(&picture, query.flip).arrows(&strokes, weight))
        };
        let arrows: String =
            report.lines.iter().take(request.lines).enumerate().rev().filter_map(arrow).collect();
        let scores: Vec<_> = report.lines.iter().map(|line| line.score.to_string()).collect();
        let share = report.lines.first().map(|line| game.expectation(&state, line.score));
        let mut analysis =
            json!(Analysis::new(&game, &state, &request.limits, report)?.warned(Vec::new()));
        analysis["page"] = json!({ "arrows": arrows, "scores": scores, "expectation": share });
        Ok(analysis)
    };
    if let Some(verdict) = game.solution().and_then(|solution| solution.probe(&state).ok()) {
        let mut analysis = describe(exact_report(&verdict))?;
        let values = verdict.moves.iter().map(|&(_, value)| solve::game::in_words(value));
        analysis["page"]["scores"] = values.collect();
        analysis["page"]["is_exact"] = true.into();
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

/// A line for every move, and for the best one the play to the end.
fn exact_report(verdict: &Verdict) -> Report<String> {
    let line = |(mv, value): &(MoveText, Exact)| Line::new(value.score(), vec![mv.text.clone()]);
    let mut lines: Vec<_> = verdict.moves.iter().map(line).collect();
    if let Some(best) = lines.first_mut().filter(|_| !verdict.line.is_empty()) {
        best.pv.clone_from(&verdict.line);
    }
    Report::new(lines, 0, 0, Duration::ZERO)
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
    let most = MOST_REVIEW_TIME / plies.max(1) as u32;
    let is_cut = query.time.is_some() && limits.time > Some(most);
    limits.time = limits.time.min(Some(most));
    let engine = &mut game.engine(&job.options)?;
    let mut reviewer = Reviewer { game: &game, engine, limits: &limits, signals: &job.signals };
    let review = reviewer.review(&record, &mut |ply| job.tell(json!({ "done": ply })))?;
    let review = review.ok_or_else(Refusal::unfinished)?;
    let verdicts: Vec<_> = review.moves.iter().map(|judged| judged.verdict()).collect();
    let mut answer = json!(review);
    if is_cut {
        answer["warnings"] = json!([format!("a move of so long a game gets only {most:.0?}")]);
    }
    answer["page"] = json!({ "graph": review.graph(&game), "verdicts": verdicts });
    Ok(answer)
}
