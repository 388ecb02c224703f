//! Halma among Plywood's games.

use plywood_core::arranger::RanksAndSide;
use plywood_core::primer::Primer;
use plywood_core::random::Generator;
use plywood_core::{
    About, Capabilities, EngineOptions, Error, Game, InputError, Search, Setup, built_in,
};
use plywood_search::fitted::Fitted;
use rand::Rng;

use crate::evaluation::Judge;
use crate::rules::{self, Rules};
use crate::{Position, notation};

/// Halma for two players, or for four in two teams.
#[derive(Clone, Debug)]
pub struct Halma {
    fitted: Fitted<Judge>,
}

impl Halma {
    fn start_by_lot(&self, rng: &mut Generator) -> Position {
        let mut start = self.start();
        start.mover = rng.random_range(0..self.seats().len()) * start.stride();
        start
    }
}

impl Game for Halma {
    type Position = Position;

    const ABOUT: &'static About = &About {
        name: "halma",
        title: "Halma",
        variants: &["two", "four"],
        rules: rules::SWITCHES,
    };

    const README: &'static str = include_str!("../README.md");

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let (has_teams, weights) = match setup.variant_of(Self::ABOUT)? {
            "four" => (true, built_in!("weights/four.weights")),
            _ => (false, built_in!("weights/two.weights")),
        };
        Ok(Self { fitted: Fitted::new(Position::start(Rules::of(setup, has_teams)?), weights) })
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

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    fn capabilities(&self) -> Capabilities<Position> {
        let (game, seats) = (self.clone(), self.seats());
        let piece =
            |seat: usize| (seat, format!("piece of {}", seats[seat]), notation::PIECES[seat]);
        Capabilities {
            random_start: Some(Box::new(move |rng| game.start_by_lot(rng))),
            constants: self.fitted.constants(),
            #[cfg(feature = "train")]
            trainer: Some(Box::new(self.fitted.clone())),
            arranger: Some(Box::new(RanksAndSide(&"abcd"[..seats.len()]))),
            primer: Primer::new(include_str!("../GUIDE.md"))
                .with_pieces((0..seats.len()).map(piece))
                .with_choice("partners", &rules::PARTNERS[..seats.len() / 2]),
            study_nodes: 1600,
            episode: Box::new(plywood_core::learning::episode),
            ..Capabilities::default()
        }
    }
}
