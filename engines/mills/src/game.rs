//! Mills among Plywood's games.

use plywood_core::cache::Cache;
use plywood_core::primer::Primer;
use plywood_core::{
    About, Capabilities, EngineOptions, Error, Game, InputError, RuleSwitch, Search, Setup,
    built_in,
};
use plywood_search::fitted::Fitted;

use crate::arranger::MenAndHands;
use crate::evaluation::Judge;
use crate::notation;
use crate::position::{Position, Rules, Variant};
use crate::solved::Solved;

/// Nine men's morris, or one of its variants.
#[derive(Clone, Debug)]
pub struct Mills {
    pub(crate) rules: Rules,
    fitted: Fitted<Judge>,
    cache: Cache,
}

impl Game for Mills {
    type Position = Position;

    const ABOUT: &'static About = &About {
        name: "mills",
        title: "Nine men's morris",
        variants: &["nine", "lasker", "twelve", "six"],
        rules: &[
            RuleSwitch {
                name: "flying",
                default: "true",
                help: "A side with three men moves to any empty point",
            },
            RuleSwitch {
                name: "quiet-plies",
                default: "100",
                help: "Plies with no placement and no removal that draw; 0 for no limit",
            },
        ],
    };

    const README: &'static str = include_str!("../README.md");

    const OTHER_NAMES: &'static [&'static str] =
        &["mill", "morris", "nine-mens-morris", "merels", "muehle", "mühle"];

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let (variant, weights) = match setup.variant_of(Self::ABOUT)? {
            "lasker" => (Variant::Lasker, built_in!("weights/lasker.weights")),
            "twelve" => (Variant::Twelve, built_in!("weights/twelve.weights")),
            "six" => (Variant::Six, built_in!("weights/six.weights")),
            _ => (Variant::Nine, built_in!("weights/nine.weights")),
        };
        let mut rules = Rules::of(variant);
        rules.flying = setup.rule("flying")?.unwrap_or(rules.flying);
        rules.quiet_limit = setup.rule("quiet-plies")?.unwrap_or(rules.quiet_limit);
        let start =
            Position { men: [0; 2], in_hand: [rules.men; 2], side: 0, quiet_plies: 0, rules };
        Ok(Self { rules, fitted: Fitted::new(start, weights), cache: Cache::default() })
    }

    fn seats(&self) -> &[&'static str] {
        &["white", "black"]
    }

    fn start(&self) -> Position {
        *self.fitted.start()
    }

    fn read_position(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Position, InputError> {
        notation::read(text, self.rules, warnings)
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
        let (rules, cache) = (self.rules, self.cache.clone());
        let solution = move || Some(Box::new(Solved::new(rules, cache.clone())?) as _);
        Capabilities {
            constants: self.fitted.constants(),
            #[cfg(feature = "train")]
            trainer: Some(Box::new(self.fitted.with_solution(solution.clone()))),
            solution: Box::new(solution),
            arranger: Some(Box::new(MenAndHands { most: rules.men })),
            primer: Primer::new(include_str!("../GUIDE.md")).with_pieces([
                (0, "white man", notation::MEN[0]),
                (1, "black man", notation::MEN[1]),
            ]),
            coach: crate::coach::new(),
            study_nodes: 16_000,
            episode: Box::new(plywood_core::learning::episode),
            ..Capabilities::default()
        }
    }
}
