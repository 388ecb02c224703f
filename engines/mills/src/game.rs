//! Mills among Plywood's games.

use plywood_core::cache::Cache;
use plywood_core::solved::Solution;
use plywood_core::{About, EngineOptions, Error, Game, InputError, RuleSwitch, Search, Setup};

use crate::notation;
use crate::position::{Position, Rules, Variant};
use crate::solved::Solved;

/// Nine men's morris, or one of its variants.
#[derive(Clone, Copy, Debug)]
pub struct Mills {
    pub(crate) rules: Rules,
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

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let mut rules = Rules::of(match setup.variant.as_deref() {
            Some("lasker") => Variant::Lasker,
            Some("twelve") => Variant::Twelve,
            Some("six") => Variant::Six,
            _ => Variant::Nine,
        });
        rules.flying = setup.rule("flying")?.unwrap_or(rules.flying);
        rules.quiet_limit = setup.rule("quiet-plies")?.unwrap_or(rules.quiet_limit);
        Ok(Self { rules })
    }

    fn seats(&self) -> &[&'static str] {
        &["white", "black"]
    }

    fn start(&self) -> Position {
        let rules = self.rules;
        Position { men: [0; 2], in_hand: [rules.men; 2], side: 0, quiet_plies: 0, rules }
    }

    fn read_position(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Position, InputError> {
        notation::read(text, self.rules, warnings)
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        use plywood_search::mcts::{Mcts, RandomPlayout};
        Ok(Box::new(Mcts::new(RandomPlayout, 2, options)?))
    }

    fn solution(&self) -> Option<Box<dyn Solution<Position>>> {
        Some(Box::new(Solved::new(self.rules, Cache::from_environment())?))
    }

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    fn opening_plies(&self) -> usize {
        4
    }
}
