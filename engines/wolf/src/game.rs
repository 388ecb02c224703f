//! Wolf and sheep in the list of games.

use plywood_core::arranger::RanksAndSide;
use plywood_core::cache::Cache;
use plywood_core::primer::Primer;
use plywood_core::{About, Capabilities, EngineOptions, Error, Game, InputError, Search, Setup};
use plywood_search::alphabeta::{self, Pruning};
use plywood_search::retrograde::Tables;

use crate::evaluation::Herding;
use crate::solved::WholeGame;
use crate::{Position, notation};

/// The game of wolf and sheep.
#[derive(Clone, Debug)]
pub struct Wolf {
    cache: Cache,
}

impl Game for Wolf {
    type Position = Position;

    const ABOUT: &'static About =
        &About { name: "wolf", title: "Wolf and sheep", variants: &["standard"], rules: &[] };

    const README: &'static str = include_str!("../README.md");

    const OTHER_NAMES: &'static [&'static str] = &["fox-and-hounds", "wolf-und-schafe"];

    fn new(setup: &Setup) -> Result<Self, InputError> {
        setup.check(Self::ABOUT)?;
        Ok(Self { cache: Cache::default() })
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

    fn with_tables_in(self, cache: Cache) -> Self {
        Self { cache }
    }

    fn capabilities(&self) -> Capabilities<Position> {
        let cache = self.cache.clone();
        Capabilities {
            solution: Box::new(move || {
                Some(Box::new(Tables::on_the_spot(WholeGame, cache.clone())))
            }),
            arranger: Some(Box::new(RanksAndSide("ws"))),
            primer: Primer::new(include_str!("../GUIDE.md"))
                .with_pieces([(0, "wolf", notation::PIECES[0]), (1, "sheep", notation::PIECES[1])]),
            // The sheep must see some twenty plies ahead to hold their line.
            study_nodes: 40_000,
            episode: Box::new(plywood_core::learning::episode),
            ..Capabilities::default()
        }
    }
}
