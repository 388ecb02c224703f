//! Perfect play, wherever a game's tables reach.

use std::cmp::Reverse;

use plywood_core::cache::Fault;
use plywood_core::solved::{Exact, Solution, Unsolved};
use plywood_core::{History, Line, Position, Report, Request, Search};

use crate::budget::Budget;
use crate::proof::{self, Forecast, Prover, Valued};

/// The `wanted` best of `moves` with their proven values, as far as the prover gets, and the rest.
pub fn rank<P: Position>(
    prover: &mut Prover<'_, P>,
    moves: &[P::Move],
    wanted: usize,
) -> Result<Vec<Valued<P::Move>>, Unsolved> {
    let forecasts = moves.iter().map(|&mv| Ok((mv, prover.forecast(mv)?)));
    proof::rank(forecasts.collect::<Result<Vec<_>, _>>()?, wanted, |mv, _| prover.value(mv))
}

/// What each of `moves` leads to by tables without distances, as a value with no plies.
pub fn results<P: Position>(
    history: &History<P>,
    moves: &[P::Move],
    tables: impl Fn(&P) -> Result<Exact, Unsolved>,
) -> Result<Vec<(P::Move, Exact)>, Unsolved> {
    let result = |&mv: &P::Move| {
        let mut next = history.clone();
        next.play(mv);
        let ended = next.outcome().map(|outcome| Exact::of_outcome(next.position(), &outcome));
        Ok(match ended.map_or_else(|| tables(next.position()), Ok)? {
            Exact::Win(_) => (mv, Exact::Loss(0)),
            Exact::Draw => (mv, Exact::Draw),
            Exact::Loss(_) => (mv, Exact::Win(0)),
        })
    };
    moves.iter().map(result).collect()
}

/// Lets the disk start on the values of all moves of `position`.
pub fn foresee_moves<P: Position>(solution: &dyn Solution<P>, position: &P) {
    solution.foresee(&mut position.moves().iter().map(|&mv| position.after(mv)));
}

/// An engine that answers from a [`Solution`] where it can, and else searches.
pub struct Perfect<P: Position> {
    solution: Box<dyn Solution<P>>,
    search: Box<dyn Search<P>>,
}

/// What the tables leave of a request.
enum Answer<M> {
    Proven(Vec<Line<M>>),
    /// The best moves by the tables, whose scores a search must give.
    Likely(Vec<M>),
}

impl<P: Position> Perfect<P> {
    /// `search`, with the help of `solution`.
    pub fn new(solution: Box<dyn Solution<P>>, search: Box<dyn Search<P>>) -> Self {
        Self { solution, search }
    }

    fn answer(
        &self,
        history: &History<P>,
        moves: &[P::Move],
        lines: usize,
        budget: &Budget<'_>,
    ) -> Result<Answer<P::Move>, Unsolved> {
        let tables = |position: &P| self.solution.probe(position).map(Forecast::from);
        let must_stop = || budget.is_half_spent();
        let mut prover = Prover::new(history, &tables, proof::QUICK, &must_stop);
        foresee_moves(&*self.solution, history.position());
        let mut ranked = rank(&mut prover, moves, lines)?;
        ranked.sort_by_cached_key(|valued| {
            let is_draw = valued.value == Exact::Draw;
            (valued.preference(), Reverse(is_draw.then(|| self.traps(history, valued.mv))))
        });
        ranked.truncate(lines);
        if ranked.iter().any(|valued| !valued.is_proven) {
            return Ok(Answer::Likely(ranked.iter().map(|valued| valued.mv).collect()));
        }
        let line = |Valued { mv, value, .. }| Line::new(value.score(), prover.best_play(mv, value));
        Ok(Answer::Proven(ranked.into_iter().map(line).collect()))
    }

    /// The moves that keep the best result, if the tables without distances are there.
    fn sound_moves(&self, history: &History<P>, moves: &[P::Move]) -> Option<Vec<P::Move>> {
        let tables = self.solution.without_distances()?;
        let valued = results(history, moves, |position| tables.probe(position)).ok()?;
        let best = valued.iter().map(|&(_, value)| value).max()?;
        Some(valued.into_iter().filter(|&(_, value)| value == best).map(|(mv, _)| mv).collect())
    }

    /// How many of the replies to a move lose by the tables.
    fn traps(&self, history: &History<P>, mv: P::Move) -> usize {
        let mut next = history.clone();
        next.play(mv);
        if next.outcome().is_some() {
            return 0;
        }
        let position = next.position();
        let loses = |&&reply: &&P::Move| {
            matches!(self.solution.probe(&position.after(reply)), Ok(Exact::Win(_)))
        };
        position.moves().iter().filter(loses).count()
    }
}

/// What a user should hear of a table that is there but cannot be used.
fn damage(cause: &Unsolved) -> Option<String> {
    let Unsolved::Unbuilt { table, fault: Fault::Damaged(_) | Fault::Stale } = cause else {
        return None;
    };
    Some(format!("{cause}; searching instead. `plywood tables build {table}` mends it"))
}

impl<P: Position> Search<P> for Perfect<P> {
    fn search(
        &mut self,
        history: &History<P>,
        request: &Request<'_, P::Move>,
        progress: &mut dyn FnMut(&Report<P::Move>),
    ) -> Report<P::Move> {
        let moves = request.root_moves(history.position());
        if request.limits.mate.is_some() || moves.is_empty() {
            return self.search.search(history, request, progress);
        }
        let (budget, mut rest) = (Budget::new(&request.limits, request.signals), request.clone());
        let warning = match self.answer(history, &moves, request.lines.max(1), &budget) {
            Ok(Answer::Proven(lines)) => {
                let depth = lines[0].pv.len() as u32;
                let report = Report::new(lines, depth, moves.len() as u64, budget.elapsed());
                progress(&report);
                return report;
            }
            Ok(Answer::Likely(moves)) => {
                rest.only = moves;
                Some(proof::UNPROVEN.to_owned())
            }
            Err(cause) => {
                rest.only = self.sound_moves(history, &moves).unwrap_or(rest.only);
                damage(&cause)
            }
        };
        rest.limits = budget.rest_of(&request.limits);
        let mut report = self.search.search(history, &rest, progress);
        report.warnings.extend(warning);
        report
    }

    fn reset(&mut self, seed: u64) {
        self.search.reset(seed);
    }
}
