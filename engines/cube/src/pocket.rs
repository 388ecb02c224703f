//! The cube with two layers, which the search of steps solves in the fewest moves.

use plywood_core::{History, Line, Report, Request, Score, Search};
use plywood_search::ida::Budget;
use web_time::Instant;

use crate::cube::{Cube, Kind};
use crate::moves::{Metric, Move};
use crate::search::listing::is_direct;
use crate::state::State;
use crate::steps::goal::Goal;
use crate::steps::mask::Mask;
use crate::steps::move_set::MoveSet;
use crate::steps::workshop::{Task, Workshop};
use crate::ways::Wish;

/// The other three faces do the same as these, but for how the cube is held.
pub fn moves(metric: Metric) -> MoveSet {
    MoveSet::named("U R F", metric)
}

pub fn task(cube: Cube, mask: Mask, moves: MoveSet) -> Task {
    Task::new(cube, Goal::new(mask, &[]).in_any_hold(), moves)
}

/// Its lines are shortest solutions. They take a few milliseconds, so it heeds no limit but that of a mate.
pub struct Engine(pub Workshop);

impl Engine {
    /// A shortest solution that begins with the `opening`.
    fn solve(&self, root: &State, opening: Option<Move>, budget: &Budget<'_>) -> Option<Vec<Move>> {
        let task = task(
            root.cube.played(opening.as_slice()),
            Mask::named("all").only(&[Kind::Corner]),
            moves(Metric::Face),
        );
        let [rest, _] = self.0.search(&[task], &Wish::BEST, budget).ok()?.ways.pop()?.sides;
        Some(opening.into_iter().chain(rest).collect())
    }
}

impl Search<State> for Engine {
    fn search(
        &mut self,
        history: &History<State>,
        request: &Request<'_, Move>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        let (started, root, budget) = (Instant::now(), history.position(), Budget::default());
        let openings = match (&request.only[..], request.lines) {
            _ if root.cube.has_solved_corners() => Vec::new(),
            ([], 0 | 1) => vec![None],
            ([], _) => moves(Metric::Face).moves().iter().copied().map(Some).collect(),
            (only, _) => only.iter().copied().map(Some).collect(),
        };
        let mut solutions = Vec::from_iter(
            openings.into_iter().filter_map(|opening| self.solve(root, opening, &budget)),
        );
        solutions.retain(|moves| request.limits.mate.is_none_or(|most| moves.len() as u32 <= most));
        solutions.retain(|moves| {
            !request.only.is_empty() || is_direct(&Vec::from_iter(moves.iter().map(|mv| mv.turn)))
        });
        solutions.sort_by_key(Vec::len);
        solutions.truncate(request.lines.max(1));
        let depth = solutions.first().map_or(0, Vec::len) as u32;
        let lines =
            solutions.into_iter().map(|moves| Line::new(Score::Mate(moves.len() as i32), moves));
        let report = Report::new(lines.collect(), depth, budget.nodes(), started.elapsed());
        progress(&report);
        report
    }

    fn reset(&mut self, _seed: u64) {
        self.0 = Workshop::new(None);
    }
}
