//! Halatafl among Plywood's games.

use plywood_core::arranger::RanksAndSide;
use plywood_core::cache::Cache;
use plywood_core::coach::Coach;
use plywood_core::primer::Primer;
use plywood_core::{
    About, Capabilities, EngineOptions, Error, Game, InputError, Search, Setup, built_in,
};
use plywood_search::fitted::Fitted;

use crate::evaluation::Judge;
use crate::notation;
use crate::position::Position;
use crate::rules::{self, Rules, Variant};
use crate::solved;

/// Fox and geese, or one of its variants.
#[derive(Clone, Debug)]
pub struct Halatafl {
    pub(crate) rules: Rules,
    fitted: Fitted<Judge>,
    cache: Cache,
}

impl Game for Halatafl {
    type Position = Position;

    const ABOUT: &'static About = &About {
        name: "halatafl",
        title: "Halatafl",
        variants: &["classic", "diagonal", "chickens"],
        rules: rules::SWITCHES,
    };

    const README: &'static str = include_str!("../README.md");

    const OTHER_NAMES: &'static [&'static str] = &["fox-and-geese", "fuchs-und-gänse"];

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let (variant, weights) = match setup.variant_of(Self::ABOUT)? {
            "diagonal" => (Variant::Diagonal, built_in!("weights/diagonal.weights")),
            "chickens" => (Variant::Chickens, built_in!("weights/chickens.weights")),
            _ => (Variant::Classic, built_in!("weights/classic.weights")),
        };
        let rules = Rules::of(setup, variant)?;
        let [geese, foxes] = variant.start(rules.geese);
        let start = Position { geese, foxes, fox_to_move: false, quiet_plies: 0, rules };
        Ok(Self { rules, fitted: Fitted::new(start, weights), cache: Cache::default() })
    }

    fn seats(&self) -> &[&'static str] {
        match self.rules.variant {
            Variant::Chickens => &["chickens", "foxes"],
            _ => &["geese", "fox"],
        }
    }

    fn start(&self) -> Position {
        *self.fitted.start()
    }

    fn read_position(&self, text: &str, _: &mut Vec<String>) -> Result<Position, InputError> {
        notation::read(text, self.rules)
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        self.fitted.engine(options)
    }

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    fn with_tables_in(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    fn capabilities(&self) -> Capabilities<Position> {
        let (rules, cache) = (self.rules, self.cache.clone());
        let (yes, no): (&[_], &[_]) = (&["true", "false"], &["false", "true"]);
        let (birds, retreats, duty) = match rules.variant {
            Variant::Chickens => (["chicken", "chickens"], no, yes),
            _ => (["goose", "geese"], yes, no),
        };
        let solution = move || solved::tables(rules, cache.clone());
        Capabilities {
            constants: self.fitted.constants(),
            #[cfg(feature = "train")]
            trainer: Some(Box::new(self.fitted.with_solution(solution.clone()))),
            solution: Box::new(solution),
            arranger: Some(Box::new(RanksAndSide("gf"))),
            primer: Primer::new(include_str!("../GUIDE.md"))
                .with_pieces([(0, birds[0], notation::GOOSE), (1, "fox", notation::FOX)])
                .with_choice("geese-retreat", retreats)
                .with_choice("must-jump", duty)
                .with_choice("must-go-on", duty),
            coach: Coach::counting(birds, |at, seat| {
                [at.geese, at.foxes][seat.index()].count_ones()
            }),
            episode: Box::new(plywood_core::learning::episode),
            ..Capabilities::default()
        }
    }
}
