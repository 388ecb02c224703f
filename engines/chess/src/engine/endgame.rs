//! A root that the endgame tables cover.
//!
//! Here a game counts as decided once a capture or a pawn's move leads to a decided position, so
//! the plies of an [`Exact`] are those to that move.

use std::cell::RefCell;
use std::collections::hash_map::{Entry, HashMap};

use plywood_core::solved::{Exact, Unsolved};
use plywood_core::{History, Line, Position as _, Report, Request, Score};
use plywood_search::budget::Budget;
use plywood_search::proof::{self, Forecast, Prover, Valued};

use crate::evaluation::TABLE_WIN;
use crate::syzygy::{Probe, Tablebases, Wdl};
use crate::{Move, Position};

/// The positions that a proof may open. Each takes some hundred lookups.
const EFFORT: u64 = 20_000;
/// Stands for a distance that is not known. It is beyond any that is.
const SOME_TIME: u16 = 200;

/// The moves that may be played, with their values under the rules in force, best first.
pub struct Ranking {
    moves: Vec<Valued<Move>>,
    /// The value of the position itself, if the tables of results give that at once.
    own: Option<Wdl>,
    /// Why the best move's value is not proven, if it is not.
    doubt: Option<String>,
}

impl Ranking {
    /// None if a table of results is lacking. It takes half of the budget's time at most.
    pub fn new(
        tables: &Tablebases,
        history: &History<Position>,
        request: &Request<'_, Move>,
        budget: &Budget<'_>,
    ) -> Option<Self> {
        let root = Some(history.position()).filter(|root| tables.may_cover(root))?;
        let (waits, must_stop) = (|| !budget.is_half_spent(), || budget.is_half_spent());
        let probe = Probe { tables, waits: &waits };
        let seen = RefCell::default();
        let forecast = |position: &Position| {
            forecast(probe, position, &mut seen.borrow_mut()).ok_or(Unsolved::Unfinished)
        };
        let mut prover = Prover::new(history, &forecast, EFFORT, &must_stop);
        let at_first_sight = |mv| {
            let by_result =
                || Some(decided(probe.result(&root.after(mv)).ok()?, SOME_TIME).before());
            Some((mv, prover.forecast(mv).ok().or_else(by_result)?))
        };
        let forecasts = request.root_moves(root).into_iter().map(at_first_sight);
        let forecasts: Vec<_> = forecasts.collect::<Option<_>>()?;
        let prove = |mv, value| Ok(if prover.comes_at_all(mv)? { value } else { Exact::Draw });
        let moves = proof::rank(forecasts, request.lines.max(1), prove).ok()?;
        let doubt = (!moves.first()?.is_proven).then(|| match probe.missing_distances(root) {
            Some(name) => format!(
                "{name} is missing, so the move keeps the result but may not reach it within fifty moves"
            ),
            None => proof::UNPROVEN.to_owned(),
        });
        let is_fresh = root.quiet_plies() == 0 && request.only.is_empty();
        Some(Self { moves, own: is_fresh.then(|| probe.result(root).ok()).flatten(), doubt })
    }

    /// Whether the way to the result is known. If not, the search must find it.
    pub fn has_distances(&self) -> bool {
        self.moves[0].value.plies().is_none_or(|plies| plies < SOME_TIME)
    }

    /// The moves that keep the result, and as many more as there are lines to fill.
    pub fn candidates(&self, lines: usize) -> Vec<Move> {
        let best = self.moves[0];
        let keeps = |valued: &&Valued<Move>| match best.is_proven {
            true => sign(valued.value) == sign(best.value),
            false => valued.value == best.value,
        };
        let keeping = self.moves.iter().take_while(keeps).count();
        self.moves.iter().take(keeping.max(lines)).map(|valued| valued.mv).collect()
    }

    /// Puts the proven values in place of the search's, unless that has found a mate. The search
    /// chooses among draws; a win that it cannot see to the end goes the shortest way to progress.
    pub fn correct(&self, report: &mut Report<Move>, lines: usize) {
        let lines = lines.max(1);
        for Valued { mv, value, is_proven } in self.moves.iter().take(lines) {
            if *is_proven && report.lines.iter().all(|line| line.pv[0] != *mv) {
                report.lines.push(Line::new(score(*value), vec![*mv]));
            }
        }
        let valued = |line: &Line<Move>| self.moves.iter().find(|valued| valued.mv == line.pv[0]);
        for line in &mut report.lines {
            let Some(&Valued { value, is_proven: true, .. }) = valued(line) else { continue };
            if !matches!(line.score, Score::Mate(moves) if moves.signum() == sign(value)) {
                line.score = score(value);
            }
        }
        report.lines.sort_by_cached_key(|line| {
            let mate = if let Score::Mate(moves) = line.score { moves } else { 0 };
            (mate - mate.signum() * 100_000, valued(line).map(Valued::preference))
        });
        report.lines.truncate(lines);
        if let (Some(doubt), Some(best)) = (&self.doubt, report.lines.first_mut())
            && !matches!(best.score, Score::Mate(_))
        {
            report.warnings.push(doubt.clone());
            best.score = self.own.map_or(best.score, |own| score(decided(own, SOME_TIME)));
        }
    }
}

/// `seen` keeps the distances by their keys, since lines often meet and each takes many lookups.
fn forecast(
    probe: Probe<'_>,
    position: &Position,
    seen: &mut HashMap<u64, Forecast>,
) -> Option<Forecast> {
    if position.quiet_plies() == 0 {
        return Some(decided(probe.result(position).ok()?, 0).into());
    }
    let forecast = match seen.entry(position.hash()) {
        Entry::Occupied(known) => *known.get(),
        Entry::Vacant(place) => *place.insert(match probe.result(position).ok()? {
            Wdl::Draw => Exact::Draw.into(),
            result => {
                let distance = probe.distance(position, result).ok()?;
                Forecast {
                    value: decided(result, distance.plies),
                    slack: distance.is_rounded.into(),
                }
            }
        }),
    };
    let is_late = forecast.value.plies() > Some(position.counts().nearest());
    Some(if is_late { Exact::Draw.into() } else { forecast })
}

fn decided(result: Wdl, plies: u16) -> Exact {
    match result {
        Wdl::Loss => Exact::Loss(plies),
        Wdl::Draw => Exact::Draw,
        Wdl::Win => Exact::Win(plies),
    }
}

fn sign(value: Exact) -> i32 {
    value.cmp(&Exact::Draw) as i32
}

fn score(value: Exact) -> Score {
    Score::Cp(sign(value) * (TABLE_WIN - i32::from(value.plies().unwrap_or(0))))
}
