//! Chess among Plywood's games.

use plywood_core::epd::Operation;
use plywood_core::random::Generator;
use plywood_core::{
    About, Capabilities, Chances, EngineOptions, Error, Game, InputError, Protocol, Score, Search,
    Setup,
};

use crate::engine::OnDamage;
use crate::notation::{fen, starts};
use crate::rules::Colour;
use crate::{Position, Variant, engine};

/// Chess and Chess960. By default each FEN's castling rights tell which of them it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chess {
    variant: Option<Variant>,
}

impl Chess {
    /// Chess960, whatever the castling rights look like.
    pub const CHESS960: Self = Self { variant: Some(Variant::Chess960) };

    /// The start, which in Chess960 is drawn from the 960.
    pub fn random_start(&self, rng: &mut Generator) -> Position {
        if self.variant == Some(Variant::Chess960) { starts::shuffled(rng) } else { self.start() }
    }

    /// What a score of the engine means for the side to move.
    pub fn chances(position: &Position, score: Score) -> Option<Chances> {
        crate::evaluation::chances::chances(position, score)
    }

    /// An [engine](Game::engine) that must always give a good move: it searches on without any
    /// damaged endgame table. `warnings` hear of what it leaves out from the start.
    pub fn tolerant_engine(
        options: &EngineOptions,
        warnings: &mut Vec<String>,
    ) -> Result<Box<dyn Search<Position>>, Error> {
        engine::new(options, OnDamage::GoOn, warnings)
    }
}

impl Game for Chess {
    type Position = Position;

    const ABOUT: &'static About =
        &About { name: "chess", title: "Chess", variants: &["standard", "960"], rules: &[] };

    const README: &'static str = include_str!("../README.md");

    const OTHER_NAMES: &'static [&'static str] = &["schach"];

    fn new(setup: &Setup) -> Result<Self, InputError> {
        setup.check(Self::ABOUT)?;
        let named = |name| if name == "960" { Variant::Chess960 } else { Variant::Standard };
        Ok(Self { variant: setup.variant.as_deref().map(named) })
    }

    fn seats(&self) -> &[&'static str] {
        &["white", "black"]
    }

    fn start(&self) -> Position {
        starts::usual(self.variant)
    }

    fn read_position(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Position, InputError> {
        Ok(self.read_epd(text, warnings)?.0)
    }

    fn read_epd(
        &self,
        line: &str,
        warnings: &mut Vec<String>,
    ) -> Result<(Position, Vec<Operation>), InputError> {
        fen::read(line, self.variant, warnings)
    }

    fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<Position>>, Error> {
        // Each report repeats the warnings.
        engine::new(options, OnDamage::Stop, &mut Vec::new())
    }

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    fn capabilities(&self) -> Capabilities<Position> {
        let game = *self;
        Capabilities {
            records: Some(Box::new(*self)),
            #[cfg(feature = "train")]
            trainer: Some(Box::new(crate::training::NetworkTrainer)),
            constants: engine::Constants::USUAL.list(),
            random_start: Some(Box::new(move |rng| game.random_start(rng))),
            can_win: Box::new(|position, seat| {
                position.board().has_mating_material(Colour::BOTH[seat.index()])
            }),
            chances: Box::new(Self::chances),
            #[cfg(feature = "os")]
            endgames: Some(Box::new(crate::syzygy::verdict::open)),
            protocol: Some(Protocol { switches: Box::new(switches), ..Protocol::new("uci") }),
            coach: crate::coach::new(),
            arranger: Some(Box::new(*self)),
            primer: crate::notation::primer(),
            episode: Box::new(plywood_core::learning::episode),
            ..Capabilities::default()
        }
    }
}

fn switches(start: &Position) -> &'static [&'static str] {
    if start.is_chess960() { &["UCI_Chess960"] } else { &[] }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use plywood_core::Notation;
    use plywood_core::random::generator;

    use super::*;

    #[test]
    fn chess960_has_960_starts() {
        let mut rng = generator(0, 0);
        let starts = (0..20_000).map(|_| Chess::CHESS960.random_start(&mut rng).write_position());
        assert_eq!(starts.collect::<HashSet<_>>().len(), 960);
    }
}
