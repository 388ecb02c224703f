//! The answer for one position, as JSON and as text.

use std::time::Duration;

use plywood_core::{Chances, InputError, Insights, Limits, Outcome, Report, Score, Turn};
use plywood_view::{AnyGame, AnyState};

use super::findings;
use crate::board;
use crate::commands::show::{PositionText, Step};
use crate::output::{self, BOLD, FAINT, capitalised};
use crate::warned::Warned;

#[derive(serde::Serialize)]
pub struct Analysis {
    #[serde(flatten)]
    pub position: PositionText,
    to_move: &'static str,
    result: Option<Outcome>,
    best: Option<String>,
    depth: u32,
    nodes: u64,
    seconds: f64,
    pub lines: Vec<Line>,
    /// Only where a search for a mate found none: the most moves in which there is proven to be none.
    #[serde(skip_serializing_if = "Option::is_none")]
    no_mate_in: Option<u32>,
    #[serde(flatten)]
    insights: Insights,
    /// The findings in words.
    #[serde(skip)]
    remarks: Vec<String>,
    #[serde(skip)]
    mate_sought: Option<u32>,
    /// The engine's, to be joined with those of the input.
    #[serde(skip)]
    warnings: Vec<String>,
}

#[derive(serde::Serialize)]
pub struct Line {
    #[serde(flatten)]
    pub step: Step,
    pub score: Score,
    /// The equity that it gives up against the best line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loss: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chances: Option<Chances>,
    pv: Vec<String>,
    /// The whole line as people are shown it.
    text: String,
}

impl Analysis {
    pub fn new(
        game: &AnyGame,
        state: &AnyState,
        limits: &Limits,
        report: Report<String>,
    ) -> Result<Self, InputError> {
        let mut lines = Vec::new();
        let best = report.lines.first().map(|line| line.score);
        for plywood_core::Line { score, pv, .. } in report.lines {
            let Some(first) = pv.first() else { continue };
            lines.push(Line {
                step: Step::new(state, state.read_move(first)?)?,
                score,
                loss: best.and_then(|best| findings::loss(best, score)),
                chances: game.chances(state, score),
                text: state.display_line(&pv)?,
                pv,
            });
        }
        let found_no_mate = limits.mate.is_some() && lines.is_empty() && state.count_moves() > 0;
        if found_no_mate && report.nodes == 0 && report.depth == 0 {
            let name = game.about().name;
            return Err(InputError::new(format!(
                "the engine of {name} proves no wins; leave out --mate"
            )));
        }
        let stressed = |plywood_core::Remark { before, gist, after }| {
            format!("{before}{BOLD}{gist}{BOLD:#}{after}")
        };
        let mut remarks: Vec<_> = report.insights.remarks().map(stressed).collect();
        remarks.extend(lines.first().and_then(|line| line.chances).map(|chances| {
            let [win, draw, loss] = [chances.win, chances.draw, chances.loss].map(|p| 100.0 * p);
            format!("Chances: win {win:.1}%, draw {draw:.1}%, loss {loss:.1}%")
        }));
        Ok(Self {
            position: PositionText::of(state),
            to_move: board::mover(game, state),
            result: state.outcome(),
            best: lines
                .first()
                .filter(|_| state.turn() != Turn::Chance)
                .map(|line| line.step.mv.text.clone()),
            depth: report.depth,
            nodes: report.nodes,
            seconds: report.elapsed.as_secs_f64(),
            lines,
            no_mate_in: found_no_mate.then(|| report.depth.div_ceil(2)),
            remarks,
            insights: report.insights,
            mate_sought: limits.mate,
            warnings: report.warnings,
        })
    }

    /// The answer, with the `warnings` of its input before the engine's own.
    pub fn warned(self, warnings: Vec<String>) -> Warned<Self> {
        Warned { warnings: [warnings, self.warnings.clone()].concat(), value: self }
    }

    /// What follows the board.
    pub fn full(&self) -> String {
        let effort = output::rate(self.nodes, "nodes", Duration::from_secs_f64(self.seconds));
        let effort = format!("{FAINT}Depth {}: {effort}{FAINT:#}", self.depth);
        let Some(best) = self.lines.first() else {
            return self
                .no_mate_in
                .map_or(String::new(), |_| format!("\n{}\n{effort}", self.without_lines()));
        };
        let (mover, best) = (capitalised(self.to_move), best.step.mv.display());
        let heading = match self.best {
            Some(_) => format!("Best move: {BOLD}{best}{BOLD:#}. Scores are from {mover}'s view."),
            None => "The best rolls. Scores are from the view of the side that rolls.".to_owned(),
        };
        format!("\n{heading}\n{}\n{effort}", self.table())
    }

    /// The position and its lines, with no board.
    pub fn brief(&self) -> String {
        if self.lines.is_empty() {
            return format!("{}\n  {}", self.position.full(), self.without_lines());
        }
        let mover = capitalised(self.to_move);
        format!(
            "{}  {FAINT}depth {}, from {mover}'s view{FAINT:#}\n{}",
            self.position.full(),
            self.depth,
            self.table()
        )
    }

    fn table(&self) -> String {
        let width =
            self.lines.iter().map(|line| line.score.to_string().chars().count()).max().unwrap_or(0);
        let row = |line: &Line| {
            format!(
                "  {BOLD}{:>width$}{BOLD:#}  {}{}",
                line.score,
                findings::columns(line),
                line.text
            )
        };
        let has_columns = self.lines.iter().any(|line| line.loss.is_some());
        let heading = has_columns
            .then(|| format!("  {FAINT}{:>width$}  {}{FAINT:#}", "Equity", findings::HEADING));
        let rows = heading.into_iter().chain(self.lines.iter().map(row));
        rows.chain(self.remarks.iter().cloned()).collect::<Vec<_>>().join("\n")
    }

    /// Why there is no line.
    pub fn without_lines(&self) -> String {
        let mover = capitalised(self.to_move);
        match (self.no_mate_in, &self.result) {
            (Some(moves), _) if Some(moves) >= self.mate_sought => {
                format!("{mover} has no mate in {moves} or fewer moves")
            }
            (Some(moves), _) => format!(
                "{mover} has no mate in {moves} or fewer moves; the search ended before it could go deeper"
            ),
            (None, result) => format!(
                "The game is over: {}",
                result.as_ref().map_or("no legal moves", Outcome::reason)
            ),
        }
    }
}

/// One line on a search that is still running.
pub fn progress(state: &AnyState, report: &Report<String>) -> String {
    let line = report
        .lines
        .first()
        .and_then(|line| Some(format!("{}  {}", line.score, state.display_line(&line.pv).ok()?)));
    format!("depth {}  {}", report.depth, line.unwrap_or_default())
}
