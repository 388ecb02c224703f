//! A move beside the best one.

use std::collections::BTreeSet;

use plywood_core::{InputError, Limits, Line, Request, Score, Task};

use super::Reviewer;
use super::grade::{Blame, points_lost};
use crate::AnyState;

pub(super) struct Comparison {
    pub best: Line<String>,
    /// The move that was played, and what would follow.
    pub own: Line<String>,
    pub blame: Blame,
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
        let loses_points = points_lost(best.score, own.score) > Some(0.0);
        if self.scale.loss(best.score, own.score) < 0.0 && !loses_points {
            best = own.clone();
        }
        let choices = lines.iter().filter(|_| is_about_cube).map(|line| line.score).collect();
        Ok(Some(Comparison { blame: self.scale.blame(best.score, own.score), best, own, choices }))
    }
}
