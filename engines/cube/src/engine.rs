//! The two-phase and exact searches, behind the interface that all engines share.

use std::sync::Arc;

use plywood_core::{EngineOptions, Error, History, Line, Report, Request, Score, Search, Signals};
use web_time::Instant;

use crate::cube::Cube;
use crate::moves::Move;
use crate::search::listing::{Listing, QUICK_LENGTHS};
use crate::search::{self, Aim, Findings, Plan};
use crate::state::State;
use crate::tables::Tables;
use crate::turn::Turn;
use crate::ways::Wish;

/// The share of a clock that one move may take.
const CLOCK_SHARE: u32 = 40;

/// A line is a whole solution, scored as a win in so many moves; a solved cube has none.
/// The depth counts the moves outside the second phase.
pub struct Engine {
    tables: Arc<Tables>,
    threads: usize,
}

impl Engine {
    pub fn new(tables: Arc<Tables>, options: &EngineOptions) -> Result<Self, Error> {
        tables.basic(&Signals::new())?;
        Ok(Self { tables, threads: options.threads })
    }

    /// The plan for each of so many `searches` that share a request's limits.
    fn plan(&self, request: &Request<'_, Move>, searches: u32) -> Plan {
        let limits = &request.limits;
        let on_clock = limits.clock.map(|clock| clock.remaining / CLOCK_SHARE);
        Plan {
            aim: Aim::Shorter,
            max_length: limits.mate.unwrap_or(Plan::QUICK.max_length),
            threads: self.threads,
            time: limits.time.into_iter().chain(on_clock).min().map(|time| time / searches),
            nodes: limits.nodes.map(|nodes| nodes / u64::from(searches)),
            depth: limits.depth,
            ..Plan::QUICK
        }
    }

    /// After a poor first move the shortest way on is often to take it back. Such lines give way to
    /// other true solutions, as far as there are short ones.
    fn replace_padded(
        &self,
        finished: &mut Vec<Findings>,
        cube: &Cube,
        plan: Plan,
        request: &Request<'_, Move>,
    ) {
        let nodes: u64 = finished.iter().map(|found| found.nodes).sum();
        let depth = finished.iter().map(|found| found.depth).min().unwrap_or(0);
        let mut listing = Listing::new(&self.tables, cube, 0, plan, request.signals);
        finished.drain(..).for_each(|found| listing.offer(found.turns));
        let wish = Wish { lines: Some(request.lines), ..Wish::BEST };
        listing
            .list_up_to(QUICK_LENGTHS[0], &wish)
            .expect("the tables were loaded with the engine");
        finished.extend(listing.in_order().into_iter().map(|turns| Findings {
            turns,
            depth,
            ..Findings::default()
        }));
        finished.iter_mut().take(1).for_each(|first| first.nodes = nodes + listing.budget.nodes());
    }
}

impl Search<State> for Engine {
    fn search(
        &mut self,
        history: &History<State>,
        request: &Request<'_, Move>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        let (started, root) = (Instant::now(), history.position());
        // The one best line needs one search. Anything else needs one after each first move.
        let openings: Vec<Vec<Turn>> = if root.cube == Cube::SOLVED {
            Vec::new()
        } else if request.lines <= 1 && request.only.is_empty() {
            vec![Vec::new()]
        } else {
            request.root_moves(root).into_iter().map(|mv| vec![mv.turn]).collect()
        };
        let plan = self.plan(request, openings.len().max(1) as u32);
        let report = |finished: &[Findings]| report(finished, request, started);
        let mut finished = Vec::new();
        for opening in &openings {
            let mut told = None;
            let mut tell = |found: &Findings| {
                let news = Some((found.depth, found.turns.len()));
                if opening.is_empty() && std::mem::replace(&mut told, news) != news {
                    progress(&report(std::slice::from_ref(found)));
                }
            };
            let cube = root.cube.after(opening);
            let found = search::solve(&self.tables, &cube, None, plan, request.signals, &mut tell);
            let mut found = found.expect("the tables were loaded with the engine");
            found.turns.splice(0..0, opening.iter().copied());
            finished.push(found);
        }
        if request.only.is_empty() && openings.len() > 1 {
            self.replace_padded(&mut finished, &root.cube, plan, request);
        }
        let last = report(&finished);
        progress(&last);
        last
    }

    fn reset(&mut self, _seed: u64) {}
}

fn report(finished: &[Findings], request: &Request<'_, Move>, started: Instant) -> Report<Move> {
    let is_wanted =
        |turns: &&Vec<Turn>| request.limits.mate.is_none_or(|most| turns.len() as u32 <= most);
    let mut solutions: Vec<_> =
        finished.iter().map(|found| &found.turns).filter(is_wanted).collect();
    solutions.sort_by_key(|turns| turns.len());
    let line = |turns: &Vec<Turn>| {
        Line::new(Score::Mate(turns.len() as i32), turns.iter().map(|&turn| turn.into()).collect())
    };
    let lines = solutions.into_iter().take(request.lines.max(1)).map(line).collect();
    let depth = finished.iter().map(|found| found.depth).min().unwrap_or(0);
    Report::new(lines, depth, finished.iter().map(|found| found.nodes).sum(), started.elapsed())
}
