//! The best lines of a position, as they come.

use std::time::Duration;

use plywood_core::solved::Exact;
use plywood_core::{Error, ErrorKind, InputError, Line, Remark, Report, Score};
use plywood_view::{MoveText, Verdict};
use serde::Serialize;
use web_time::Instant;

use super::Allowance;
use crate::board::Board;
use crate::by_name::to_json;
use crate::page::ply::{Motion, Ply, next_seat, seat_of};
use crate::page::query::Query;
use crate::page::reply::WithPage;
use crate::question::Watch;
use crate::questions::{Analysis, Analyze, ScoredLine};
use crate::warned::Warned;
use plywood_view::Outlook;

/// The least time between two lines of a stream.
const PAUSE: Duration = Duration::from_millis(80);
const MOST_PLIES_SHOWN: usize = 16;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AnalysisView {
    /// The seat whose view all figures take.
    seat: usize,
    score: Option<String>,
    /// The share of the win to expect.
    share: Option<f64>,
    /// Those of a win, a draw and a loss.
    chances: Option<[f64; 3]>,
    lines: Vec<LineView>,
    depth: u32,
    /// Whether the values come from tables.
    is_exact: bool,
    remarks: Vec<String>,
    /// For each row of the board, whose each point will be: from 1 for the first seat's to -1.
    owners: Option<Vec<Vec<f64>>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LineView {
    score: String,
    /// How much less of the win the mover can expect than in the best line.
    loss: f64,
    plies: Vec<Ply>,
    /// Those of the first move.
    motions: Vec<Motion>,
}

/// With `threat`, it analyses what the next player could do if the mover did nothing.
pub fn analyze(
    query: &Query,
    allowance: Allowance,
    mut watch: Watch<'_, String>,
) -> Result<String, Error> {
    let board = query.board()?;
    let board = if query.asked.threat { after_pass(&board)? } else { board };
    let (search, lines) = (allowance.for_search(query.limits(2.0)?), query.lines()?);
    let describe = |answer: Warned<Analysis>, is_exact| {
        to_json(&WithPage { page: AnalysisView::new(&board, &answer, is_exact)?, answer })
    };
    let solution = board.game().solution();
    if let Some(verdict) = solution.and_then(|solution| solution.probe(board.state()).ok()) {
        return describe(Analysis::of_report(&board, exact_report(&verdict), false)?, true);
    }
    let (signals, mut told) = (watch.signals, None::<Instant>);
    let mut tell = |analysis: Warned<Analysis>| {
        if told.is_none_or(|told| told.elapsed() > PAUSE) && !analysis.lines.is_empty() {
            describe(analysis, false).into_iter().for_each(|news| watch.tell(news));
            told = Some(Instant::now());
        }
    };
    let question = Analyze { search, ..Analyze::new().lines(lines) };
    describe(board.ask_with(&question, Watch::new(signals).telling(&mut tell))?, false)
}

fn after_pass(board: &Board) -> Result<Board, InputError> {
    let passed =
        board.game().arranger().and_then(|arranger| arranger.after_pass(&board.state().position()));
    let cause = "the mover cannot pass here, so there is no threat to show";
    passed
        .and_then(|position| board.at(&position).ok())
        .ok_or(InputError::of(ErrorKind::Unsupported, cause))
}

impl AnalysisView {
    fn new(board: &Board, analysis: &Analysis, is_exact: bool) -> Result<Self, InputError> {
        let (game, state) = (board.game(), board.state());
        let outlook = Outlook::new(game, next_seat(state).unwrap_or(0));
        // Where the dice have yet to fall, the best line is only that of the best roll.
        let before_roll = analysis.insights.value_before_chance();
        let has_value = seat_of(state).is_some() || before_roll.is_some();
        let lines = if has_value { &analysis.lines[..] } else { &[] };
        let score = before_roll.or(lines.first().map(|line| line.score));
        let label = |score| match score {
            Score::Cp(0) if is_exact => "draw".to_owned(),
            _ => outlook.score(score),
        };
        let line = |line: &ScoredLine| {
            Ok(LineView {
                score: label(line.score),
                loss: game.expectation(state, lines[0].score) - game.expectation(state, line.score),
                plies: Ply::line(state, line.pv.iter().take(MOST_PLIES_SHOWN))?,
                motions: Motion::of_move(state, &line.step.mv.text)?,
            })
        };
        let remarks = analysis
            .insights
            .remarks()
            .filter(|remark| before_roll.is_none() && !remark.gist.is_empty());
        Ok(Self {
            seat: outlook.seat,
            score: score.map(label),
            share: score.map(|score| outlook.share(game.expectation(state, score))),
            chances: score
                .and_then(|score| game.chances(state, score))
                .map(|it| outlook.chances(it)),
            lines: lines.iter().map(line).collect::<Result<_, InputError>>()?,
            depth: analysis.depth,
            is_exact,
            remarks: remarks
                .map(|Remark { before, gist, after }| before + &gist + &after)
                .collect(),
            owners: analysis.insights.owners().map(<[_]>::to_vec),
        })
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
