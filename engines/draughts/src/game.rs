//! Draughts among Plywood's games.

use plywood_core::cache::Cache;
use plywood_core::coach::Coach;
use plywood_core::primer::Primer;
use plywood_core::{
    About, Capabilities, EngineOptions, Error, Game, InputError, Search, Setup, Turn, built_in,
};
use plywood_search::fitted::Fitted;
use plywood_search::retrograde::Tables;

use crate::evaluation::Judge;
use crate::solved::Endings;
use crate::variant::Variant;
use crate::{Position, fen};

/// One variant of draughts.
#[derive(Clone, Debug)]
pub struct Draughts {
    pub(crate) variant: Variant,
    fitted: Fitted<Judge>,
    cache: Cache,
}

impl Game for Draughts {
    type Position = Position;

    const ABOUT: &'static About =
        &About { name: "draughts", title: "Draughts", variants: &Variant::NAMES, rules: &[] };

    const README: &'static str = include_str!("../README.md");

    const OTHER_NAMES: &'static [&'static str] = &["dame", "dames", "checkers"];

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let (variant, weights) = match setup.variant_of(Self::ABOUT)? {
            "english" => (Variant::English, built_in!("weights/english.weights")),
            "international" => (Variant::International, built_in!("weights/international.weights")),
            "russian" => (Variant::Russian, built_in!("weights/russian.weights")),
            "brazilian" => (Variant::Brazilian, built_in!("weights/brazilian.weights")),
            "italian" => (Variant::Italian, built_in!("weights/italian.weights")),
            "pool" => (Variant::Pool, built_in!("weights/pool.weights")),
            _ => (Variant::German, built_in!("weights/german.weights")),
        };
        Ok(Self {
            variant,
            fitted: Fitted::new(Position::start(variant), weights),
            cache: Cache::default(),
        })
    }

    fn seats(&self) -> &[&'static str] {
        if self.variant.white_starts() { &["white", "black"] } else { &["black", "white"] }
    }

    fn start(&self) -> Position {
        *self.fitted.start()
    }

    fn read_position(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Position, InputError> {
        fen::read(text, self.variant, warnings)
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        self.fitted.engine(options)
    }

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    fn opening_plies(&self) -> usize {
        6
    }

    fn with_tables_in(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    fn capabilities(&self) -> Capabilities<Position> {
        let (variant, cache) = (self.variant, self.cache.clone());
        let solution =
            move || Some(Box::new(Tables::new(Endings::new(variant), cache.clone())) as _);
        Capabilities {
            records: Some(Box::new(self.clone())),
            constants: self.fitted.constants(),
            protocol: Some(crate::hub::protocol(variant)),
            #[cfg(feature = "train")]
            trainer: Some(Box::new(self.fitted.with_solution(solution.clone()))),
            solution: Box::new(solution),
            arranger: Some(Box::new(self.clone())),
            primer: Primer::new(include_str!("../GUIDE.md"))
                .with_checkers(usize::from(!variant.white_starts())),
            // Whoever is a man down for nothing usually loses.
            coach: Coach {
                spread: 100.0,
                ..Coach::counting(["man", "men"], |at: &Position, seat| {
                    let is_mover = plywood_core::Position::turn(at) == Turn::Player(seat);
                    (if is_mover { at.own } else { at.other }).count_ones()
                })
            },
            episode: Box::new(plywood_core::learning::episode),
            ..Capabilities::default()
        }
    }
}
