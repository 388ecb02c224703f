//! The players that live in this process.

use std::panic::{AssertUnwindSafe, catch_unwind};

use plywood_core::random::{Generator, generator};
use plywood_core::{EngineOptions, Limits, Request};
use plywood_view::{AnyEngine, AnyGame, AnyState};

use super::{Choice, Player, Situation, Thoughts};
use crate::halt::Halt;
use crate::outside::Fault;
use crate::plan::{Allowance, Bot, Function, Kind};

/// The game's engine, or the generic tree search.
pub struct Searcher {
    pub engine: AnyEngine,
    pub allowance: Allowance,
}

pub fn engine_options(bot: &Bot) -> EngineOptions {
    let mut options = EngineOptions::default();
    options.threads = bot.threads();
    options.hash_mib = bot.hash_mib.unwrap_or(options.hash_mib);
    options.named.clone_from(&bot.options);
    if bot.kind == Kind::Engine && bot.option("tables").is_none() {
        options.named.push(("tables".to_owned(), "false".to_owned()));
    }
    options
}

impl Player for Searcher {
    fn begin(&mut self, seed: u64, _: &AnyGame, _: &AnyState, _: &Halt<'_>) -> Result<(), Fault> {
        self.engine.reset(seed);
        Ok(())
    }

    fn choose(&mut self, situation: &Situation<'_>) -> Result<Choice, Fault> {
        let mut limits = Limits::default();
        Allowance { depth: limits.depth, nodes: limits.nodes, time: limits.time, .. } =
            self.allowance;
        limits.clock = situation.clocks[situation.seat.index()];
        let request = Request::new(limits, situation.halt.signals);
        // An engine under development may panic. That costs it the game, like any other crash.
        let search = AssertUnwindSafe(|| self.engine.search(situation.state, &request, None));
        let mut report = catch_unwind(search)
            .map_err(|_| Fault::Crashed("a panic".to_owned()))?
            .map_err(Fault::BadFile)?;
        let mv = report.best().cloned().unwrap_or_default();
        let (score, pv) = report.lines.drain(..).next().map(|line| (line.score, line.pv)).unzip();
        let thoughts = Thoughts {
            score,
            depth: Some(report.depth),
            selective_depth: Some(report.selective_depth),
            nodes: Some(report.nodes),
            speed: Some((report.nodes as f64 / report.elapsed.as_secs_f64().max(1e-6)) as u64),
            pv: pv.unwrap_or_default(),
            ..Thoughts::default()
        };
        Ok(Choice { mv, search: Some(thoughts.into()), ..Choice::default() })
    }
}

/// Plays any legal move.
pub struct RandomMover(Generator);

impl Default for RandomMover {
    fn default() -> Self {
        Self(generator(0, 0))
    }
}

impl Player for RandomMover {
    fn begin(&mut self, seed: u64, _: &AnyGame, _: &AnyState, _: &Halt<'_>) -> Result<(), Fault> {
        self.0 = generator(seed, 0);
        Ok(())
    }

    fn choose(&mut self, situation: &Situation<'_>) -> Result<Choice, Fault> {
        let mv = situation.state.random_move(&mut self.0).unwrap_or_default();
        Ok(Choice { mv, ..Choice::default() })
    }
}

impl Player for Function {
    fn begin(&mut self, _: u64, _: &AnyGame, _: &AnyState, _: &Halt<'_>) -> Result<(), Fault> {
        Ok(())
    }

    fn choose(&mut self, situation: &Situation<'_>) -> Result<Choice, Fault> {
        match (self.0)(situation.state) {
            _ if situation.halt.is_called() => Err(Fault::Interrupted),
            Ok(mv) => Ok(Choice { mv, ..Choice::default() }),
            Err(cause) => Err(Fault::Crashed(cause)),
        }
    }
}
