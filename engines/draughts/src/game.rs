//! Draughts among Plywood's games.

use plywood_core::cache::Cache;
use plywood_core::record::RecordFormat;
use plywood_core::solved::Solution;
use plywood_core::training::Trainer;
use plywood_core::{About, EngineOptions, Error, Game, InputError, Search, Setup};
use plywood_search::fitted::Fitted;
use plywood_search::retrograde::Tables;

use crate::board::Variant;
use crate::evaluation::Judge;
use crate::solved::Endings;
use crate::{Position, fen};

/// One variant of draughts.
#[derive(Clone, Copy, Debug)]
pub struct Draughts {
    pub(crate) variant: Variant,
    fitted: Fitted<Judge>,
}

impl Game for Draughts {
    type Position = Position;

    const ABOUT: &'static About =
        &About { name: "draughts", title: "Draughts", variants: &Variant::NAMES, rules: &[] };

    const README: &'static str = include_str!("../README.md");

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let (variant, weights): (_, &[u8]) = match setup.variant.as_deref() {
            Some("english") => (Variant::English, include_bytes!("../weights/english.weights")),
            Some("international") => {
                (Variant::International, include_bytes!("../weights/international.weights"))
            }
            _ => (Variant::German, include_bytes!("../weights/german.weights")),
        };
        Ok(Self { variant, fitted: Fitted::new(Position::start(variant), weights) })
    }

    fn seats(&self) -> &[&'static str] {
        if self.variant.white_starts() { &["white", "black"] } else { &["black", "white"] }
    }

    fn start(&self) -> Position {
        *self.fitted.start()
    }

    fn read_position(&self, text: &str, _: &mut Vec<String>) -> Result<Position, InputError> {
        fen::read(text, self.variant)
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        self.fitted.engine(options)
    }

    fn record_format(&self) -> Option<&dyn RecordFormat> {
        Some(self)
    }

    fn trainer(&self) -> Option<&dyn Trainer> {
        Some(&self.fitted)
    }

    fn solution(&self) -> Option<Box<dyn Solution<Position>>> {
        Some(Box::new(Tables::new(Endings::new(self.variant), Cache::from_environment())))
    }

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    fn opening_plies(&self) -> usize {
        6
    }
}
