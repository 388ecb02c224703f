//! Backgammon in the list of games.

use std::sync::Arc;

use plywood_core::cache::{Cache, Recipe};
use plywood_core::random::Generator;
use plywood_core::record::RecordFormat;
use plywood_core::text::quoted;
use plywood_core::training::Trainer;
use plywood_core::{
    About, Chances, EngineOptions, Error, Game, InputError, RuleSwitch, Score, Search, Seat, Setup,
};
use rand::Rng;

use crate::engine::Engine;
use crate::evaluation::Evaluator;
use crate::evaluation::bearoff::{Bearoff, BearoffRecipe};
use crate::evaluation::nets::Nets;
use crate::notation;
use crate::rules::board::Board;
use crate::rules::position::{Cube, Phase, Table};
use crate::training::SelfPlay;

/// The game of backgammon, played for money.
#[derive(Clone, Debug)]
pub struct Backgammon {
    has_cube: bool,
    has_standard_opening: bool,
    cache: Cache,
}

impl Backgammon {
    /// The same game, with its table kept in `cache`.
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    /// The start, once `seat` has won the first roll. Nobody doubles before that is played.
    pub(crate) fn opening(&self, seat: Seat) -> Table {
        let phase = if self.has_standard_opening { Phase::Opening } else { Phase::Rolling };
        Table {
            board: Board::start(),
            on_roll: seat,
            phase,
            cube: self.has_cube.then(Cube::default),
        }
    }
}

impl Game for Backgammon {
    type Position = Table;

    const ABOUT: &'static About = &About {
        name: "backgammon",
        title: "Backgammon",
        variants: &["standard"],
        rules: &[
            RuleSwitch {
                name: "cube",
                default: "false",
                help: "Play for money with the doubling cube",
            },
            RuleSwitch {
                name: "opening",
                default: "reroll",
                help: "reroll: the starter rolls anew; standard: it plays the two dice that chose it",
            },
        ],
    };

    const README: &'static str = include_str!("../README.md");

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let has_standard_opening = match setup.rule::<String>("opening")?.as_deref() {
            None | Some("reroll") => false,
            Some("standard") => true,
            Some(other) => {
                let cause = format!("rule opening is reroll or standard, not {}", quoted(other));
                return Err(InputError::new(cause));
            }
        };
        let has_cube = setup.rule("cube")?.unwrap_or(false);
        Ok(Self { has_cube, has_standard_opening, cache: Cache::from_environment() })
    }

    fn seats(&self) -> &[&'static str] {
        &["white", "black"]
    }

    fn start(&self) -> Table {
        match self.opening(Seat(0)) {
            start if self.has_standard_opening => start,
            start => Table::new(start.board, start.on_roll, start.cube),
        }
    }

    /// Ties are rolled again, so either way of choosing the starter is the toss of a coin.
    fn random_start(&self, rng: &mut Generator) -> Table {
        self.opening(Seat(rng.random_range(0..2)))
    }

    fn read_position(&self, text: &str, warnings: &mut Vec<String>) -> Result<Table, InputError> {
        notation::read_position(text, self.has_cube, warnings)
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Table>>, Error> {
        options.check_names(&["EvalFile", "filters", "rollout"])?;
        let nets = options.get("EvalFile").map(|path| Nets::open(path.as_ref())).transpose()?;
        let nets = nets.map_or_else(Nets::embedded, Arc::new);
        let evaluator = Evaluator::new(nets, Arc::new(Bearoff::load(&self.cache)?));
        Ok(Box::new(Engine::new(evaluator, options)?))
    }

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    fn chances(&self, _table: &Table, score: Score) -> Option<Chances> {
        let Score::Equity { probabilities, .. } = score else { return None };
        Some(Chances { win: probabilities.win, draw: 0.0, loss: probabilities.lose })
    }

    fn usual_lines(&self) -> usize {
        5
    }

    fn opening_plies(&self) -> usize {
        0
    }

    fn protocols(&self) -> &'static [&'static str] {
        &["gnubg"]
    }

    fn protocol_switches(&self, _start: &Table) -> &'static [&'static str] {
        if self.has_cube { &["cube"] } else { &[] }
    }

    fn record_format(&self) -> Option<&dyn RecordFormat> {
        Some(self)
    }

    fn tables(&self) -> Vec<Box<dyn Recipe>> {
        vec![Box::new(BearoffRecipe)]
    }

    fn trainer(&self) -> Option<&dyn Trainer> {
        Some(&SelfPlay)
    }
}
