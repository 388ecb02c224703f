//! The engine: it ranks plays, decides about the cube, and values a position before the roll.

mod analysis;
mod doubling;
pub mod model;
pub mod rollout;
mod verdict;

use std::num::NonZero;

use plywood_core::{EngineOptions, Error, History, InputError, Report, Request, Search};
use plywood_search::budget::Budget;
use plywood_search::expectiminimax::Expectiminimax;

use crate::evaluation::Evaluator;
use crate::rules::position::{Move, Phase, Position};
use analysis::Analysis;

/// The depth at which the candidates of a rollout are chosen, unless another is asked for.
const DEPTH_BEFORE_ROLLOUT: u32 = 2;

pub struct Engine {
    search: Expectiminimax<Evaluator>,
    rollout_games: Option<u64>,
    /// The turns after which the games of a rollout are evaluated.
    horizon: Option<u32>,
    seed: u64,
}

impl Engine {
    pub fn new(evaluator: Evaluator, options: &EngineOptions) -> Result<Self, Error> {
        let filters = options.parse("filters")?.unwrap_or(true);
        let rollout_games =
            options.parse::<NonZero<u32>>("rollout")?.map(|games| games.get().into());
        let horizon = options.parse::<NonZero<u32>>("truncate")?.map(NonZero::get);
        if horizon.is_some() && rollout_games.is_none() {
            return Err(InputError::new("truncate shortens a rollout, so give rollout too").into());
        }
        Ok(Self {
            search: Expectiminimax::new(evaluator, filters, options)?,
            rollout_games,
            horizon,
            seed: options.seed,
        })
    }
}

impl Search<Position> for Engine {
    fn search(
        &mut self,
        history: &History<Position>,
        request: &Request<'_, Move>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        let (table, budget) = (history.position(), Budget::new(&request.limits, request.signals));
        if table.is_over() || request.limits.mate.is_some() {
            return Report::new(Vec::new(), 0, 0, budget.elapsed());
        }
        let depth = request.limits.depth.or(self.rollout_games.map(|_| DEPTH_BEFORE_ROLLOUT));
        let analysis = Analysis { engine: self, table, request, budget, depth };
        match table.phase {
            Phase::Playing(dice) => analysis.of_plays(dice, progress),
            Phase::MayDouble | Phase::Doubled => analysis.of_cube(progress),
            _ => analysis.of_rolls(progress),
        }
    }

    fn reset(&mut self, seed: u64) {
        self.search.reset();
        self.seed = seed;
    }
}
