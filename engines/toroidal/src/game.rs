//! Toroidal checkers among Plywood's games.

use plywood_core::arranger::RanksAndSide;
use plywood_core::cache::Cache;
use plywood_core::primer::Primer;
use plywood_core::{About, Capabilities, EngineOptions, Error, Game, InputError, Search, Setup};
use plywood_search::fitted::Fitted;
use plywood_search::retrograde::Tables;

use crate::evaluation::Judge;
use crate::solved::Endings;
use crate::{Position, notation};

/// Heaven and Hell toroidal checkers.
#[derive(Clone, Debug)]
pub struct Toroidal {
    fitted: Fitted<Judge>,
    cache: Cache,
}

impl Game for Toroidal {
    type Position = Position;

    const ABOUT: &'static About = &About {
        name: "toroidal",
        title: "Toroidal checkers",
        variants: &["standard"],
        rules: &[],
    };

    const README: &'static str = include_str!("../README.md");

    fn new(setup: &Setup) -> Result<Self, InputError> {
        setup.check(Self::ABOUT)?;
        Ok(Self {
            fitted: Fitted::new(Position::START, include_bytes!("../weights/standard.weights")),
            cache: Cache::default(),
        })
    }

    fn seats(&self) -> &[&'static str] {
        &["white", "black"]
    }

    fn start(&self) -> Position {
        Position::START
    }

    fn read_position(&self, text: &str, _: &mut Vec<String>) -> Result<Position, InputError> {
        notation::read(text)
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        self.fitted.engine(options)
    }

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    fn opening_plies(&self) -> usize {
        4
    }

    fn with_tables_in(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    fn capabilities(&self) -> Capabilities<Position> {
        let cache = self.cache.clone();
        let solution = move || Some(Box::new(Tables::new(Endings::new(), cache.clone())) as _);
        Capabilities {
            constants: self.fitted.constants(),
            #[cfg(feature = "train")]
            trainer: Some(Box::new(self.fitted.with_solution(solution.clone()))),
            solution: Box::new(solution),
            arranger: Some(Box::new(RanksAndSide("wb"))),
            primer: Primer::new(include_str!("../GUIDE.md")).with_checkers(0),
            ..Capabilities::default()
        }
    }
}
