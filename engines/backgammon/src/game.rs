//! Backgammon in the list of games.

use std::sync::Arc;

use plywood_core::cache::Cache;
use plywood_core::primer::Primer;
use plywood_core::random::Generator;
use plywood_core::text::quoted;
use plywood_core::{
    About, Capabilities, Chances, EngineOptions, Error, Game, InputError, Protocol, RuleSwitch,
    Score, Search, Seat, Setup,
};
use rand::Rng;

use crate::engine::Engine;
use crate::evaluation::Evaluator;
use crate::evaluation::bearoff::{Bearoff, BearoffRecipe};
use crate::evaluation::nets::Nets;
use crate::notation;
use crate::rules::board::Board;
use crate::rules::position::{Cube, Phase, Position};

/// The game of backgammon, played for money.
#[derive(Clone, Debug)]
pub struct Backgammon {
    /// The cube at the start, if there is one.
    cube: Option<Cube>,
    has_standard_opening: bool,
    cache: Cache,
}

impl Backgammon {
    /// The start, with the starter drawn by lot. Ties are rolled again, so either way of choosing it
    /// is the toss of a coin.
    pub fn start_by_lot(&self, rng: &mut Generator) -> Position {
        self.opening(Seat(rng.random_range(0..2)))
    }

    /// The start, once `seat` has won the first roll. Nobody doubles before that is played.
    pub(crate) fn opening(&self, seat: Seat) -> Position {
        let phase = if self.has_standard_opening { Phase::Opening } else { Phase::Rolling };
        Position { board: Board::start(), on_roll: seat, phase, cube: self.cube }
    }
}

impl Game for Backgammon {
    type Position = Position;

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
                name: "jacoby",
                default: "false",
                help: "Play with the cube, and count gammons only once it has been turned",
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
        setup.check(Self::ABOUT)?;
        let has_standard_opening = match setup.rule::<String>("opening")?.as_deref() {
            None | Some("reroll") => false,
            Some("standard") => true,
            Some(other) => {
                let cause = format!("rule opening is reroll or standard, not {}", quoted(other));
                return Err(InputError::new(cause));
            }
        };
        let is_jacoby = setup.rule("jacoby")?.unwrap_or(false);
        let has_cube = setup.rule("cube")?.unwrap_or(is_jacoby);
        if is_jacoby && !has_cube {
            return Err(InputError::new("the Jacoby rule needs the cube; leave out cube=false"));
        }
        let cube = has_cube.then_some(Cube { is_jacoby, ..Cube::default() });
        Ok(Self { cube, has_standard_opening, cache: Cache::default() })
    }

    fn seats(&self) -> &[&'static str] {
        &["white", "black"]
    }

    fn start(&self) -> Position {
        match self.opening(Seat(0)) {
            start if self.has_standard_opening => start,
            start => Position::new(start.board, start.on_roll, start.cube),
        }
    }

    fn read_position(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Position, InputError> {
        notation::read_position(text, self.cube, warnings)
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        options.check_names(&["EvalFile", "filters", "rollout"])?;
        let nets = options.read_weights("EvalFile", Nets::from_bytes)?;
        let nets = nets.map_or_else(Nets::embedded, Arc::new);
        let evaluator = Evaluator::new(nets, Arc::new(Bearoff::load(&self.cache)?));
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
        let (game, switches): (_, &[_]) =
            (self.clone(), if self.cube.is_some() { &["cube"] } else { &[] });
        Capabilities {
            records: Some(Box::new(self.clone())),
            #[cfg(feature = "train")]
            trainer: Some(Box::new(crate::training::NetworkTrainer(self.cache.clone()))),
            tables: || vec![Box::new(BearoffRecipe)],
            random_start: Some(Box::new(move |rng| game.start_by_lot(rng))),
            set_chance: Some(Box::new(Position::with_dice)),
            chances: Box::new(|_, score| chances(score)),
            protocol: Some(Protocol {
                switches: Box::new(move |_| switches),
                ..Protocol::new("gnubg")
            }),
            usual_lines: 5,
            missing_lines: notation::missing_lines,
            arranger: Some(Box::new(self.clone())),
            primer: Primer::new(include_str!("../GUIDE.md"))
                .with_pieces([
                    (0, "white checker", notation::CHECKERS[0]),
                    (1, "black checker", notation::CHECKERS[1]),
                ])
                .with_choice("opening", &["reroll", "standard"]),
            ..Capabilities::default()
        }
    }
}

fn chances(score: Score) -> Option<Chances> {
    let Score::Equity { probabilities, .. } = score else { return None };
    Some(Chances { win: probabilities.win, draw: 0.0, loss: probabilities.lose })
}
