//! Halatafl among Plywood's games.

use plywood_core::arranger::RanksAndSide;
use plywood_core::cache::Cache;
use plywood_core::primer::Primer;
use plywood_core::{
    About, Capabilities, EngineOptions, Error, Game, InputError, RuleSwitch, Search, Setup,
};
use plywood_search::fitted::Fitted;

use crate::evaluation::Judge;
use crate::notation;
use crate::position::{Position, Rules, Variant};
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
        rules: &[
            RuleSwitch {
                name: "geese-retreat",
                default: "true",
                help: "Geese may step toward rank 7; chickens may not unless this is given",
            },
            RuleSwitch {
                name: "chain-jumps",
                default: "true",
                help: "A fox may jump on in the same move",
            },
        ],
    };

    const README: &'static str = include_str!("../README.md");

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let (variant, start, weights): (_, _, &[u8]) = match setup.variant_of(Self::ABOUT)? {
            "diagonal" => (
                Variant::Diagonal,
                "ggg/ggg/ggggggg/ggggggg/3f3/3/3 g",
                include_bytes!("../weights/diagonal.weights"),
            ),
            "chickens" => (
                Variant::Chickens,
                "ggg/ggg/ggggggg/ggggggg/2f1f2/3/3 g",
                include_bytes!("../weights/chickens.weights"),
            ),
            _ => (
                Variant::Classic,
                "ggg/ggg/ggggggg/3f3/7/3/3 g",
                include_bytes!("../weights/classic.weights"),
            ),
        };
        let geese_retreat = setup.rule("geese-retreat")?.unwrap_or(variant != Variant::Chickens);
        let chain_jumps = setup.rule("chain-jumps")?.unwrap_or(true);
        let rules = Rules { variant, geese_retreat, chain_jumps };
        Ok(Self {
            rules,
            fitted: Fitted::new(notation::read(start, rules)?, weights),
            cache: Cache::default(),
        })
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
        let (bird, retreats): (_, &[_]) = match rules.variant {
            Variant::Chickens => ("chicken", &["false", "true"]),
            _ => ("goose", &["true", "false"]),
        };
        let solution = move || solved::tables(rules, cache.clone());
        Capabilities {
            constants: self.fitted.constants(),
            #[cfg(feature = "train")]
            trainer: Some(Box::new(self.fitted.with_solution(solution.clone()))),
            solution: Box::new(solution),
            arranger: Some(Box::new(RanksAndSide("gf"))),
            primer: Primer::new(include_str!("../GUIDE.md"))
                .with_pieces([(0, bird, notation::GOOSE), (1, "fox", notation::FOX)])
                .with_choice("geese-retreat", retreats),
            ..Capabilities::default()
        }
    }
}
