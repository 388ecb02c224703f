//! Chess among Plywood's games.

use plywood_core::epd::Operation;
use plywood_core::training::Trainer;
use plywood_core::{About, EngineOptions, Error, Game, InputError, Search, Setup};

use crate::notation::fen;
use crate::{Position, engine};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Standard,
    Chess960,
}

/// Chess and Chess960. By default each FEN's castling rights tell which of them it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chess {
    variant: Option<Variant>,
}

impl Chess {
    /// Chess960, whatever the castling rights look like.
    pub const CHESS960: Self = Self { variant: Some(Variant::Chess960) };
}

impl Game for Chess {
    type Position = Position;

    const ABOUT: &'static About =
        &About { name: "chess", title: "Chess", variants: &["standard", "960"], rules: &[] };

    fn new(setup: &Setup) -> Result<Self, InputError> {
        let named = |name| if name == "960" { Variant::Chess960 } else { Variant::Standard };
        Ok(Self { variant: setup.variant.as_deref().map(named) })
    }

    fn seats(&self) -> &[&'static str] {
        &["white", "black"]
    }

    fn start(&self) -> Position {
        self.read_position(fen::START, &mut Vec::new()).expect("the start position is valid")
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
        engine::new(options)
    }

    fn bench_suite(&self) -> &'static str {
        include_str!("../bench.epd")
    }

    fn trainer(&self) -> Option<&dyn Trainer> {
        engine::trainer()
    }
}
