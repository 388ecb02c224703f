//! The exact values of any game.

use std::cmp::Reverse;

use plywood_core::cache::Recipe;
use plywood_core::solved::{Exact, Solution, Unsolved};
use plywood_core::{History, Notation, Signals};
use plywood_search::perfect::{foresee_moves, rank, results};
use plywood_search::proof::{self, Forecast, Prover, Valued};

use crate::{AnyState, MoveText};

/// A [`Solution`] of any game.
pub struct AnySolution(Box<dyn ErasedSolution>);

/// All that perfect play says of a position, under the rules in force.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// Its value for the side to move.
    pub value: Exact,
    /// False for a win or a loss by tables without distances. It may then be a draw, and its plies
    /// mean nothing.
    pub is_proven: bool,
    /// The legal moves with their values, best first; none if the game is over.
    pub moves: Vec<(MoveText, Exact)>,
    /// The best play to the end, if the game is decided.
    pub line: Vec<String>,
    /// Moves that are no better than the best, and whose values are not proven. Each has the value
    /// that the tables give it, which may come later or be a draw.
    pub unproven: Vec<(MoveText, Exact)>,
}

impl AnySolution {
    pub(crate) fn new<P: Notation>(solution: Box<dyn Solution<P>>) -> Self {
        Self(Box::new(solution))
    }

    /// See [`Solution::tables`].
    pub fn tables(&self) -> Vec<Box<dyn Recipe>> {
        self.0.tables()
    }

    /// The verdict on a position, by [`Solution::prove`] and a long search if it takes one.
    pub fn prove(&self, state: &AnyState, signals: &Signals) -> Result<Verdict, Unsolved> {
        self.0.judge(state, Some(signals))
    }

    /// The verdict on a position, by [`Solution::probe`] and a short search at most.
    pub fn probe(&self, state: &AnyState) -> Result<Verdict, Unsolved> {
        self.0.judge(state, None)
    }

    /// The verdict of the tables [without distances](Solution::without_distances), if they have one.
    pub fn results(&self, state: &AnyState, signals: &Signals) -> Option<Verdict> {
        self.0.results(state, signals)
    }
}

trait ErasedSolution: Send + Sync {
    fn tables(&self) -> Vec<Box<dyn Recipe>>;
    fn judge(&self, state: &AnyState, proving: Option<&Signals>) -> Result<Verdict, Unsolved>;
    fn results(&self, state: &AnyState, signals: &Signals) -> Option<Verdict>;
}

impl<P: Notation> ErasedSolution for Box<dyn Solution<P>> {
    fn tables(&self) -> Vec<Box<dyn Recipe>> {
        Solution::tables(&**self)
    }

    fn judge(&self, state: &AnyState, proving: Option<&Signals>) -> Result<Verdict, Unsolved> {
        let history = state.downcast().ok_or(Unsolved::Beyond("positions of another game"))?;
        let tables = |position: &P| match proving {
            Some(signals) => self.prove(position, signals).map(Forecast::from),
            None => self.probe(position).map(Forecast::from),
        };
        let must_stop = || proving.is_some_and(Signals::is_stopped);
        let effort = if proving.is_some() { proof::THOROUGH } else { proof::QUICK };
        foresee_moves(&**self, History::position(history));
        judge(history, &mut Prover::new(history, &tables, effort, &must_stop))
    }

    fn results(&self, state: &AnyState, signals: &Signals) -> Option<Verdict> {
        let (history, tables): (&History<P>, _) = (state.downcast()?, self.without_distances()?);
        let position = history.position();
        let mut ranked =
            results(history, &position.moves(), |next| tables.prove(next, signals)).ok()?;
        ranked.sort_by_cached_key(|&(mv, value)| (Reverse(value), position.write_move(mv)));
        let value = ranked.first()?.1;
        let named = ranked.into_iter().map(|(mv, value)| (MoveText::of(position, mv), value));
        let (moves, unproven) = named.partition(|&(_, value)| value == Exact::Draw);
        Some(Verdict { value, is_proven: value == Exact::Draw, moves, line: Vec::new(), unproven })
    }
}

fn judge<P: Notation>(
    history: &History<P>,
    prover: &mut Prover<'_, P>,
) -> Result<Verdict, Unsolved> {
    let position = history.position();
    let mut verdict = Verdict {
        value: Exact::Draw,
        is_proven: true,
        moves: Vec::new(),
        line: Vec::new(),
        unproven: Vec::new(),
    };
    if let Some(outcome) = history.outcome() {
        return Ok(Verdict { value: Exact::of_outcome(position, &outcome), ..verdict });
    }
    let mut ranked = rank(prover, &position.moves(), usize::MAX)?;
    ranked.sort_by_cached_key(|valued| (valued.preference(), position.write_move(valued.mv)));
    let is_best = |best: &&Valued<_>| {
        best.is_proven && ranked.iter().all(|other| other.at_best() <= best.value)
    };
    let best = ranked.first().filter(is_best).ok_or(Unsolved::Unfinished)?;
    verdict.value = best.value;
    if best.value != Exact::Draw {
        verdict.line = position.write_line(&prover.best_play(best.mv, best.value));
    }
    for Valued { mv, value, is_proven } in ranked {
        let list = if is_proven { &mut verdict.moves } else { &mut verdict.unproven };
        list.push((MoveText::of(position, mv), value));
    }
    Ok(verdict)
}
