//! A move beside the best one.

use std::collections::BTreeSet;

use plywood_core::{InputError, Limits, Line, Request, Score, Task};

use super::Reviewer;
use crate::AnyState;

/// The least loss of each [`Grade`](super::Grade), as a share of the win.
const THRESHOLDS: [f64; 3] = [0.10, 0.20, 0.35];
/// The same where dice decide so much that a single move changes little, in points of equity.
const EQUITY_THRESHOLDS: [f64; 3] = [0.03, 0.08, 0.16];
/// To allow a forced loss or to miss a forced win is an error even if the chances were already slim,
/// and counts a grade worse than another move that loses as much.
const MATE_THRESHOLDS: [f64; 3] = [0.02, THRESHOLDS[0], THRESHOLDS[1]];

pub(super) struct Comparison {
    pub best: Line<String>,
    pub score: Score,
    pub expectation: f64,
    pub loss: f64,
    pub thresholds: [f64; 3],
    /// The scores of all choices about a doubling cube, best first.
    pub choices: Vec<Score>,
}

impl Reviewer<'_> {
    /// Both moves are searched from the same position, so that they share a horizon.
    pub(super) fn compare(
        &mut self,
        state: &AnyState,
        played: &str,
        limits: Limits,
        warnings: &mut BTreeSet<String>,
    ) -> Result<Option<Comparison>, InputError> {
        let task = state.occasion().map(|occasion| occasion.task);
        let is_about_cube = matches!(task, Some(Task::Double | Task::Answer));
        let mut request = Request::new(limits, self.signals);
        request.lines = if is_about_cube { state.count_moves() } else { 1 };
        let mut search = |request: &Request<'_, String>| {
            let mut report = self.engine.search(state, request, None)?;
            warnings.extend(report.warnings);
            report.lines.retain(|line| !line.pv.is_empty());
            Ok::<_, InputError>((report.lines, report.depth))
        };
        let (lines, depth) = search(&request)?;
        let Some(mut best) = lines.first().cloned() else { return Ok(None) };
        request.only.push(played.to_owned());
        if matches!(best.score, Score::Equity { .. }) {
            // Alone it would get further, and equities swing from one ply to the next.
            request.limits = Limits::depth(depth);
        }
        let own = match lines.iter().find(|line| line.pv[0] == played) {
            Some(known) => Some(known.clone()),
            None => search(&request)?.0.into_iter().next(),
        };
        let Some(own) = own else { return Ok(None) };
        let [expectation, at_best] =
            [own.score, best.score].map(|score| self.game.expectation(state, score));
        let (loss, thresholds) = match (best.score, own.score) {
            (Score::Equity { equity: best, .. }, Score::Equity { equity: own, .. }) => {
                ((best - own) / 2.0, EQUITY_THRESHOLDS.map(|points| points / 2.0))
            }
            (Score::Mate(_), _) | (_, Score::Mate(_)) => (at_best - expectation, MATE_THRESHOLDS),
            _ => (at_best - expectation, THRESHOLDS),
        };
        let score = own.score;
        if loss < 0.0 {
            best = own;
        }
        let choices = lines.iter().filter(|_| is_about_cube).map(|line| line.score).collect();
        Ok(Some(Comparison { best, score, expectation, loss: loss.max(0.0), thresholds, choices }))
    }
}
