//! Toroidal checkers among Plywood's games.

use plywood_core::arranger::RanksAndSide;
use plywood_core::cache::Cache;
use plywood_core::coach::Coach;
use plywood_core::primer::Primer;
use plywood_core::{
    About, Capabilities, EngineOptions, Error, Game, InputError, Search, Setup, built_in,
};
use plywood_search::fitted::Fitted;
use plywood_search::retrograde::Tables;

use crate::board::HEAVEN;
use crate::evaluation::Judge;
use crate::rules::{self, Rules};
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
        rules: rules::SWITCHES,
    };

    const README: &'static str = include_str!("../README.md");

    const OTHER_NAMES: &'static [&'static str] = &["heaven-and-hell"];

    fn new(setup: &Setup) -> Result<Self, InputError> {
        setup.check(Self::ABOUT)?;
        let start = Position { rules: Rules::of(setup)?, ..Position::START };
        Ok(Self {
            fitted: Fitted::new(start, built_in!("weights/standard.weights")),
            cache: Cache::default(),
        })
    }

    fn seats(&self) -> &[&'static str] {
        &["white", "black"]
    }

    fn start(&self) -> Position {
        *self.fitted.start()
    }

    fn read_position(&self, text: &str, _: &mut Vec<String>) -> Result<Position, InputError> {
        notation::read(text, self.start().rules)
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
        let (cache, are_solved) = (self.cache.clone(), self.start().rules.are_solved());
        let solution =
            move || are_solved.then(|| Box::new(Tables::new(Endings::new(), cache.clone())) as _);
        Capabilities {
            constants: self.fitted.constants(),
            #[cfg(feature = "train")]
            trainer: Some(Box::new(self.fitted.with_solution(solution.clone()))),
            solution: Box::new(solution),
            arranger: Some(Box::new(RanksAndSide("wb"))),
            primer: Primer::new(include_str!("../GUIDE.md"))
                .with_checkers(0)
                .with_choice("jump-merge", rules::LANDINGS)
                .with_choice("slide", rules::SLIDES)
                .with_choice("stuck", rules::STUCK),
            coach: Coach::counting(["piece in heaven", "pieces in heaven"], |at, seat| {
                (if seat.0 == at.side { at.own } else { at.other } & HEAVEN).count_ones()
            }),
            episode: Box::new(plywood_core::learning::episode),
            ..Capabilities::default()
        }
    }
}
