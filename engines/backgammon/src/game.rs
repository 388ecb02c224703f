//! Backgammon in the list of games.

use std::sync::Arc;

use plywood_core::cache::Cache;
use plywood_core::primer::Primer;
use plywood_core::random::Generator;
use plywood_core::{
    About, Capabilities, Chances, EngineOptions, Error, Game, InputError, Protocol, Score, Search,
    Seat, Setup,
};
use rand::Rng;

use crate::engine::Engine;
use crate::evaluation::Evaluator;
use crate::evaluation::bearoff::{Bearoff, OneSided, TwoSided};
use crate::evaluation::match_equity::MatchEquities;
use crate::evaluation::nets::Nets;
use crate::notation;
use crate::rules::position::Position;
use crate::rules::switches::{Rules, SWITCHES};

/// The game of backgammon: a single game, or a match.
#[derive(Clone, Debug)]
pub struct Backgammon {
    pub(crate) rules: Rules,
    cache: Cache,
}

impl Backgammon {
    /// The start, with the starter drawn by lot. Ties are rolled again, so either way of choosing it
    /// is the toss of a coin.
    pub fn start_by_lot(&self, rng: &mut Generator) -> Position {
        self.rules.opening(Seat(rng.random_range(0..2)), None)
    }
}

impl Game for Backgammon {
    type Position = Position;

    const ABOUT: &'static About = &About {
        name: "backgammon",
        title: "Backgammon",
        variants: &["standard"],
        rules: SWITCHES,
    };

    const README: &'static str = include_str!("../README.md");

    const OTHER_NAMES: &'static [&'static str] = &["bg"];

    fn new(setup: &Setup) -> Result<Self, InputError> {
        setup.check(Self::ABOUT)?;
        Ok(Self { rules: Rules::new(setup)?, cache: Cache::default() })
    }

    fn seats(&self) -> &[&'static str] {
        &["white", "black"]
    }

    fn start(&self) -> Position {
        match self.rules.opening(Seat(0), None) {
            start if self.rules.has_standard_opening => start,
            start => start.with_turn(start.board, start.on_roll),
        }
    }

    fn read_position(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Position, InputError> {
        notation::read_position(text, &self.rules, warnings)
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        options.check_names(&["EvalFile", "filters", "met", "rollout", "truncate"])?;
        let nets = options.read_weights("EvalFile", Nets::from_bytes)?;
        let nets = nets.map_or_else(Nets::embedded, Arc::new);
        let table = options.get("met").map(MatchEquities::open).transpose()?;
        let mut evaluator = Evaluator::new(nets, Arc::new(Bearoff::load(&self.cache)?));
        evaluator.match_equities = table.map_or(evaluator.match_equities, Arc::new);
        Ok(Box::new(Engine::new(evaluator, options)?))
    }

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    fn opening_plies(&self) -> usize {
        0
    }

    fn with_tables_in(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    fn capabilities(&self) -> Capabilities<Position> {
        let game = self.clone();
        Capabilities {
            records: Some(Box::new(self.clone())),
            #[cfg(feature = "train")]
            trainer: Some(Box::new(crate::training::NetworkTrainer(self.cache.clone()))),
            tables: || vec![Box::new(OneSided), Box::new(TwoSided)],
            random_start: Some(Box::new(move |rng| game.start_by_lot(rng))),
            set_chance: Some(Box::new(Position::with_dice)),
            chances: Box::new(|_, score| chances(score)),
            protocol: Some(Protocol { switches: Box::new(switches), ..Protocol::new("gnubg") }),
            usual_lines: 5,
            missing_lines: notation::missing_lines,
            arranger: Some(Box::new(self.clone())),
            primer: Primer::new(include_str!("../GUIDE.md"))
                .with_pieces([
                    (0, "white checker", notation::CHECKERS[0]),
                    (1, "black checker", notation::CHECKERS[1]),
                ])
                .with_choice("opening", &["reroll", "standard"]),
            episode: Box::new(plywood_core::learning::episode),
            ..Capabilities::default()
        }
    }
}

/// What GNU Backgammon must be told beyond the IDs.
fn switches(table: &Position) -> &'static [&'static str] {
    match table.cube {
        Some(cube) if cube.has_beavers => &["cube", "beavers"],
        Some(_) => &["cube"],
        None => &[],
    }
}

/// Those of the match, in a match.
fn chances(score: Score) -> Option<Chances> {
    let Score::Equity { probabilities, match_win, .. } = score else { return None };
    let [win, loss] =
        match_win.map_or([probabilities.win, probabilities.lose], |it| [it, 1.0 - it]);
    Some(Chances { win, draw: 0.0, loss })
}
