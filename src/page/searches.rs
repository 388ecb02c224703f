//! The routes that ask a game's engine.

use std::time::Duration;

use plywood_core::solved::Exact;
use plywood_core::{Error, Line, Report};
use plywood_view::drawing::Drawing;
use plywood_view::review::Judged;
use plywood_view::{MoveText, Verdict};
use serde::Serialize;
use web_time::Instant;

use super::query::Query;
use super::reply::{WithPage, json};
use crate::board::Board;
use crate::question::Watch;
use crate::questions::{Analysis, Analyze, BotMove, Review, ScoredLine, SearchSettings};
use crate::warned::Warned;
use crate::words;

/// The least time between two lines of a stream.
const PAUSE: Duration = Duration::from_millis(80);
/// The most that the first searches of a review may take together.
const MOST_REVIEW_TIME: Duration = Duration::from_secs(120);

/// What the host lets one search use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// Its threads.
    pub threads: usize,
    /// MiB for its hash table.
    pub hash: usize,
}

/// The least, which each of many searches at once can have.
impl Default for Allowance {
    fn default() -> Self {
        Self { threads: 1, hash: 4 }
    }
}

impl Allowance {
    fn for_search(self, limits: SearchSettings) -> SearchSettings {
        SearchSettings { threads: Some(self.threads), hash: Some(self.hash), ..limits }
    }
}

#[derive(Serialize)]
struct AnalysisView {
    arrows: String,
    scores: Vec<String>,
    expectation: Option<f64>,
    is_exact: bool,
}

pub fn analyze(
    query: &Query,
    allowance: Allowance,
    mut watch: Watch<'_, String>,
) -> Result<String, Error> {
    let board = query.board()?;
    let (search, lines) = (allowance.for_search(query.limits(2.0)?), query.lines()?);
    let view = |analysis: &Analysis| AnalysisView::new(&board, analysis, lines, query.asked.flip);
    let solution = board.game().solution();
    if let Some(verdict) = solution.and_then(|solution| solution.probe(board.state()).ok()) {
        let answer = Analysis::of_report(&board, exact_report(&verdict), false)?;
        let scores = verdict.moves.iter().map(|&(_, value)| words::exact(value)).collect();
        let page = AnalysisView { scores, is_exact: true, ..view(&answer) };
        return json(&WithPage { answer, page });
    }
    let describe = |answer: Warned<Analysis>| json(&WithPage { page: view(&answer), answer });
    let (signals, mut told) = (watch.signals, None::<Instant>);
    let mut tell = |analysis: Warned<Analysis>| {
        if told.is_none_or(|told| told.elapsed() > PAUSE) && !analysis.lines.is_empty() {
            describe(analysis).into_iter().for_each(|news| watch.tell(news));
            told = Some(Instant::now());
        }
    };
    let question = Analyze { search, ..Analyze::new().lines(lines) };
    describe(board.ask_with(&question, Watch::new(signals).telling(&mut tell))?)
}

impl AnalysisView {
    fn new(board: &Board, analysis: &Analysis, arrows: usize, is_flipped: bool) -> Self {
        let (state, lines) = (board.state(), &analysis.lines);
        let picture = state.picture();
        let arrow = |(rank, line): (usize, &ScoredLine)| {
            let strokes = state.strokes(&line.step.mv.text).ok()?;
            let weight = if rank == 0 { 1.0 } else { 0.15 };
            Some(Drawing::new(&picture, is_flipped).arrows(&strokes, weight))
        };
        Self {
            arrows: lines.iter().take(arrows).enumerate().rev().filter_map(arrow).collect(),
            scores: lines.iter().map(|line| line.score.to_string()).collect(),
            expectation: lines.first().map(|line| board.game().expectation(state, line.score)),
            is_exact: false,
        }
    }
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

#[derive(Serialize)]
struct MoveView {
    arrows: String,
}

pub fn choose_move(
    query: &Query,
    allowance: Allowance,
    watch: Watch<'_, String>,
) -> Result<String, Error> {
    let (board, asked) = (query.board()?, &query.asked);
    let question = BotMove { search: allowance.for_search(query.limits(1.0)?), level: asked.level };
    let question = question.seed(asked.seed.wrapping_add(query.subject.moves.len() as u64));
    let answer = board.ask_with(&question, Watch::new(watch.signals))?;
    let strokes = board.state().strokes(&answer.mv)?;
    let arrows = Drawing::new(&board.state().picture(), asked.flip).arrows(&strokes, 1.0);
    json(&WithPage { answer, page: MoveView { arrows } })
}

#[derive(Serialize)]
struct ReviewProgress {
    done: usize,
}

#[derive(Serialize)]
struct ReviewView {
    graph: String,
    verdicts: Vec<Option<String>>,
}

pub fn review(
    query: &Query,
    allowance: Allowance,
    mut watch: Watch<'_, String>,
) -> Result<String, Error> {
    let (board, mut search) = (query.whole_game()?, allowance.for_search(query.limits(0.1)?));
    let most = MOST_REVIEW_TIME / board.record().moves.len().max(1) as u32;
    let is_cut = query.asked.time.is_some() && search.time > Some(most);
    search.time = search.time.min(Some(most));
    let signals = watch.signals;
    let mut tell = |done| {
        json(&board.warned(ReviewProgress { done })).into_iter().for_each(|news| watch.tell(news));
    };
    let mut answer = board.ask_with(&Review { search }, Watch::new(signals).telling(&mut tell))?;
    answer
        .warnings
        .extend(is_cut.then(|| format!("a move of so long a game gets only {most:.0?}")));
    let verdicts = answer.moves.iter().map(Judged::verdict).collect();
    json(&WithPage { page: ReviewView { graph: answer.graph(board.game()), verdicts }, answer })
}
