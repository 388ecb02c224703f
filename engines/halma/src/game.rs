//! Halma among Plywood's games.

use plywood_core::random::Generator;
use plywood_core::training::Trainer;
use plywood_core::{About, EngineOptions, Error, Game, InputError, Search, Setup};
use plywood_search::fitted::Fitted;
use rand::Rng;

use crate::evaluation::Judge;
use crate::{Position, notation};

/// Halma for two players, or for four in two teams.
#[derive(Clone, Debug)]
pub struct Halma {
    fitted: Fitted<Judge>,
}

impl Game for Halma {
    type Position = Position;

    const ABOUT: &'static About =
        &About { name: "halma", title: "Halma", variants: &["two", "four"], rules: &[] };

    const README: &'static str = include_str!("../README.md");

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let fitted = match setup.variant.as_deref() {
            Some("four") => {
                Fitted::new(Position::start(true), include_bytes!("../weights/four.weights"))
            }
            _ => Fitted::new(Position::start(false), include_bytes!("../weights/two.weights")),
        };
        Ok(Self { fitted })
    }

    fn seats(&self) -> &[&'static str] {
        &["a", "b", "c", "d"][..4 / self.fitted.start().stride()]
    }

    fn start(&self) -> Position {
        self.fitted.start().clone()
    }

    fn read_position(&self, text: &str, _: &mut Vec<String>) -> Result<Position, InputError> {
        notation::read(text, self.fitted.start())
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        self.fitted.engine(options)
    }

    fn trainer(&self) -> Option<&dyn Trainer> {
        Some(&self.fitted)
    }

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    /// The starter is drawn by lot.
    fn random_start(&self, rng: &mut Generator) -> Position {
        let mut start = self.start();
        start.mover = rng.random_range(0..self.seats().len()) * start.stride();
        start
    }
}
