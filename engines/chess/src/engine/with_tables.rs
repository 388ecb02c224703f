//! The engine when it has endgame tables.

use std::sync::Arc;

use plywood_core::cache::Cache;
use plywood_core::{Error, History, Limits, Report, Request, Search};
use plywood_search::budget::Budget;

use super::endgame::Ranking;
use super::probing::Probing;
use super::{Engine, OnDamage};
use crate::syzygy::Tablebases;
use crate::{Move, Position};

pub struct WithTables {
    engine: Engine,
    tables: Arc<Tablebases>,
    on_damage: OnDamage,
}

impl WithTables {
    /// `warnings` hear of the parts of `path`, and the tables, that it leaves out.
    pub fn open(
        engine: Engine,
        path: &str,
        most_pieces: u32,
        on_damage: OnDamage,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let tables = Tablebases::open(path, &Cache::default())?.up_to(most_pieces);
        if let (Some(fault), OnDamage::Stop) = (tables.damaged.first(), on_damage) {
            return Err(fault.clone().into());
        }
        warnings.extend(
            tables.skipped.iter().cloned().chain(tables.damaged.iter().map(ToString::to_string)),
        );
        Ok(Self { engine, tables: Arc::new(tables), on_damage })
    }
}

impl Search<Position> for WithTables {
    fn search(
        &mut self,
        history: &History<Position>,
        request: &Request<'_, Move>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        if request.limits.mate.is_some() {
            return self.engine.search(history, request, progress);
        }
        let (tables, search) = (&self.tables, &mut self.engine.search);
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
        search.workers_mut().iter_mut().for_each(|worker| worker.probing = probing.clone());
        let completed = |mut report: Report<Move>| {
            (report.warnings, report.fault) = tables.troubles();
            report.elapsed = budget.elapsed();
            ranking.iter().for_each(|ranking| ranking.correct(&mut report, request.lines));
            report
        };
        let mut tell = |report: &Report<Move>| progress(&completed(report.clone()));
        let mut report = search.search(history, &rest, &mut tell);
        if ranking.is_none() {
            super::add_overlooked_mate(history, request, &mut report);
        }
        completed(report)
    }

    fn reset(&mut self, seed: u64) {
        self.engine.reset(seed);
    }
}
