//! The engine: chess's own node function, under the shared driver.

mod depth;
mod endgame;
mod exchange;
mod history;
mod mate;
mod move_loop;
mod node;
mod picker;
mod probing;
mod pruning;
mod quiescence;
mod worker;

use std::path::Path;
use std::sync::Arc;

use plywood_core::cache::Cache;
use plywood_core::training::Trainer;
use plywood_core::{EngineOptions, Error, History, Limits, Report, Request, Score, Search};
use plywood_search::budget::Budget;
use plywood_search::deepening::Deepening;

use crate::evaluation::{self, Network, chances};
use crate::syzygy::Tablebases;
use crate::training::NetworkTrainer;
use crate::{Move, Position};
use endgame::Ranking;
pub(crate) use probing::OnDamage;
use probing::Probing;
use worker::Worker;

/// The named option that gives a network's file, in place of the built-in one.
const NETWORK_OPTION: &str = "EvalFile";
/// The named option that gives the folders of endgame tables.
const TABLES_OPTION: &str = "SyzygyPath";

/// It reports the search's own values, as training wants them.
pub(crate) struct Engine {
    search: Deepening<Worker>,
    threads: usize,
    tables: Option<Arc<Tablebases>>,
    on_damage: OnDamage,
}

impl Engine {
    /// An engine without endgame tables.
    pub fn with_network(network: &Arc<Network>, options: &EngineOptions) -> Result<Self, Error> {
        let search = Deepening::new(options, || Worker::new(Arc::clone(network)))?;
        Ok(Self { search, threads: options.threads, tables: None, on_damage: OnDamage::Stop })
    }

    /// The search alone, without the tables or the prover, which would slow short searches most.
    pub fn bare(&mut self) -> &mut impl Search<Position> {
        &mut self.search
    }

    fn search_with_tables(
        &mut self,
        tables: &Arc<Tablebases>,
        history: &History<Position>,
        request: &Request<'_, Move>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        let budget = Budget::new(&request.limits, request.signals);
        tables.begin();
        let ranking = Ranking::new(tables, history, request, &budget);
        let mut rest = request.clone();
        rest.limits = budget.rest_of(&request.limits);
        if let Some(ranking) = &ranking {
            rest.only = ranking.candidates(request.lines);
        }
        if self.on_damage == OnDamage::Stop && tables.troubles().1.is_some() {
            rest.limits = Limits::depth(1);
        }
        let Limits { time, clock, .. } = request.limits;
        let waits = time.is_none() && clock.is_none() && !request.limits.is_unbounded();
        // Where the way is known, the tables would only hide mates.
        let probing = (!ranking.as_ref().is_some_and(Ranking::has_distances)).then(|| Probing {
            tables: Arc::clone(tables),
            waits,
            on_damage: self.on_damage,
        });
        self.search.workers_mut().iter_mut().for_each(|worker| worker.probing = probing.clone());
        let completed = |mut report: Report<Move>| {
            (report.warnings, report.fault) = tables.troubles();
            report.elapsed = budget.elapsed();
            ranking.iter().for_each(|ranking| ranking.correct(&mut report, request.lines));
            report
        };
        let mut tell = |report: &Report<Move>| progress(&completed(report.clone()));
        let mut report = self.search.search(history, &rest, &mut tell);
        if ranking.is_none() {
            add_overlooked_mate(history, request, &mut report);
        }
        completed(report)
    }
}

impl Search<Position> for Engine {
    fn search(
        &mut self,
        history: &History<Position>,
        request: &Request<'_, Move>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        if let Some(moves) = request.limits.mate {
            return mate::search(history, request, moves, self.threads, progress);
        }
        if let Some(tables) = self.tables.clone() {
            return self.search_with_tables(&tables, history, request, progress);
        }
        let mut report = self.search.search(history, request, progress);
        add_overlooked_mate(history, request, &mut report);
        report
    }

    fn reset(&mut self, seed: u64) {
        self.search.reset(seed);
    }
}

/// The engine as users meet it, with [scaled](chances::scaled) scores.
struct Scaled(Engine);

impl Search<Position> for Scaled {
    fn search(
        &mut self,
        history: &History<Position>,
        request: &Request<'_, Move>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        let scaled = |mut report: Report<Move>| {
            for line in &mut report.lines {
                line.score = chances::scaled(history.position(), line.score);
            }
            report
        };
        scaled(self.0.search(history, request, &mut |report| progress(&scaled(report.clone()))))
    }

    fn reset(&mut self, seed: u64) {
        self.0.reset(seed);
    }
}

/// Pruning can hide a short mate that rests on a zugzwang or a quiet sacrifice. The prover finds
/// those in a small part of the time that the search took.
fn add_overlooked_mate(
    history: &History<Position>,
    request: &Request<'_, Move>,
    report: &mut Report<Move>,
) {
    let affordable = if report.nodes >= 200_000 { 3 } else { 2 };
    let moves = match report.lines.first().map(|line| line.score) {
        Some(Score::Mate(found @ 1..)) => affordable.min(found as u32 - 1),
        _ => affordable,
    };
    let mut check = Request::new(Limits::nodes((report.nodes / 20).max(10_000)), request.signals);
    check.only.clone_from(&request.only);
    if let Some(proven) = mate::search(history, &check, moves, 1, &mut |_| {}).lines.pop() {
        report.lines.retain(|line| line.pv[0] != proven.pv[0]);
        report.lines.insert(0, proven);
        report.lines.truncate(request.lines.max(1));
    }
}

/// The engine. `warnings` hear of the parts of `SyzygyPath`, and the tables, that it leaves out.
pub fn new(
    options: &EngineOptions,
    on_damage: OnDamage,
    warnings: &mut Vec<String>,
) -> Result<Box<dyn Search<Position>>, Error> {
    options.check_names(&[NETWORK_OPTION, TABLES_OPTION])?;
    let network = match options.get(NETWORK_OPTION) {
        Some(path) => Arc::new(evaluation::load(Path::new(path))?),
        None => evaluation::built_in(),
    };
    let open = |path| Tablebases::open(path, &Cache::from_environment());
    let tables = options.get(TABLES_OPTION).map(open).transpose()?;
    if let Some(Tablebases { skipped, damaged, .. }) = &tables {
        if let (Some(fault), OnDamage::Stop) = (damaged.first(), on_damage) {
            return Err(fault.clone().into());
        }
        warnings.extend(skipped.iter().cloned().chain(damaged.iter().map(ToString::to_string)));
    }
    let (engine, tables) = (Engine::with_network(&network, options)?, tables.map(Arc::new));
    Ok(Box::new(Scaled(Engine { tables, on_damage, ..engine })))
}

pub fn trainer() -> Option<&'static dyn Trainer> {
    Some(&NetworkTrainer)
}
