//! Wolf and sheep in the list of games.

use plywood_core::cache::Cache;
use plywood_core::solved::Solution;
use plywood_core::{About, EngineOptions, Error, Game, InputError, Search, Setup};
use plywood_search::alphabeta::{self, Pruning};
use plywood_search::retrograde::Tables;

use crate::evaluation::Herding;
use crate::solved::Pasture;
use crate::{Position, notation};

/// The game of wolf and sheep.
#[derive(Clone, Debug)]
pub struct Wolf {
    cache: Cache,
}

impl Wolf {
    /// The game, with its table kept in `cache`.
    pub fn with_cache(cache: Cache) -> Self {
        Self { cache }
    }
}

impl Game for Wolf {
    type Position = Position;

    const ABOUT: &'static About =
        &About { name: "wolf", title: "Wolf and sheep", variants: &["standard"], rules: &[] };

    const README: &'static str = include_str!("../README.md");

    fn new(_setup: &Setup) -> Result<Self, InputError> {
        Ok(Self::with_cache(Cache::from_environment()))
    }

    fn seats(&self) -> &[&'static str] {
        &["wolf", "sheep"]
    }

    fn start(&self) -> Position {
        Position::START
    }

    fn read_position(
        &self,
        text: &str,
        _warnings: &mut Vec<String>,
    ) -> Result<Position, InputError> {
        notation::read_position(text)
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        options.check_names(&[])?;
        Ok(Box::new(alphabeta::engine(Herding, Pruning::Sound, options)?))
    }

    fn bench_suite(&self) -> &'static str {
        "1s1s1s1s/8/8/8/8/8/8/4w3 w ;acd 22\n8/s1s1s3/5s2/8/3w4/8/8/8 w ;acd 22\n"
    }

    fn opening_plies(&self) -> usize {
        4
    }

    fn solution(&self) -> Option<Box<dyn Solution<Position>>> {
        Some(Box::new(Tables::on_the_spot(Pasture, self.cache.clone())))
    }
}
