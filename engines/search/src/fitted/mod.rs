//! Evaluations that are a plain count, plus tables of weights, plus a small net, all fitted to self-play.
//!
//! A game describes a position as [`Terms`]. The engine and the trainer both read that description.

mod bare;
mod evaluator;
mod net;
mod terms;
#[cfg(feature = "train")]
mod training;
mod weights;

use plywood_core::text::quoted;
use plywood_core::{BuiltIn, Constant, EngineOptions, Error, InputError, Position, Search};

use crate::alphabeta::Evaluator;
pub use bare::{Bare, Described};
use evaluator::Weighted;
use terms::Shape;
pub use terms::Terms;
use weights::Weights;

/// What a fitted evaluation looks at. As an [`Evaluator`], it gives the plain count.
pub trait Features: Evaluator<Self::Position> + Default + Sync + 'static {
    /// The game's positions.
    type Position: Position;

    /// The game's name, as its files of weights carry it.
    const NAME: &'static str;

    /// The lead, in hundredths of a man, that scores 73%.
    const SCALE: f32;

    /// The phases of the game that have weights of their own.
    const BANKS: usize;

    /// Whether the sides differ, so that a description is of the board and not of the mover's view.
    const IS_UNEVEN: bool = false;

    /// The share of random moves in training games, so that the weights see lopsided positions too.
    const EXPLORATION: f64 = 0.08;

    /// The phase of a position.
    #[inline(always)]
    fn bank(_position: &Self::Position) -> usize {
        0
    }

    /// Added where the weights have no net, for a plan that the tables alone cannot express.
    #[inline(always)]
    fn urge(_position: &Self::Position) -> i32 {
        0
    }

    /// A mirror image of a position, picked by the bits of `random`. The trainer learns from all.
    fn image(position: &Self::Position, _random: u32) -> Self::Position {
        position.clone()
    }

    /// Describes a position as the mover sees it, always by the same tables in the same order.
    fn describe(position: &Self::Position, terms: &mut impl Terms);
}

/// The engine and the trainer of one variant of a game.
#[derive(Clone, Copy, Debug)]
pub struct Fitted<F: Features> {
    start: F::Position,
    built_in: BuiltIn,
}

impl<F: Features> Fitted<F> {
    /// For the variant that begins at `start`, with the file of weights that its training made.
    /// If that is empty, the engine plays by the plain count until it is given weights.
    pub fn new(start: F::Position, built_in: impl Into<BuiltIn>) -> Self {
        Self { start, built_in: built_in.into() }
    }

    /// The first position.
    pub fn start(&self) -> &F::Position {
        &self.start
    }

    /// The numbers that steer its search.
    pub fn constants(&self) -> Vec<Constant> {
        F::STYLE.list()
    }

    /// An engine that takes its constants, and the options `evaluation` (`fitted` or `material`) and `weights`.
    pub fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<F::Position>>, Error> {
        options.check_names_beside(&["evaluation", "weights"], &self.constants())?;
        let evaluation = options.get("evaluation").unwrap_or("fitted");
        let given = options.read_weights("weights", |file| self.decode(file))?;
        let weights = match (evaluation.to_ascii_lowercase().as_str(), given) {
            ("fitted", Some(given)) => Ok(given),
            ("fitted", None) => match &*self.built_in.bytes() {
                [] => Ok(Weights::default()),
                file => self.decode(file),
            },
            ("material", None) => Ok(Weights::default()),
            ("material", Some(_)) => Err(InputError::new("a count of material takes no weights")),
            _ => Err(InputError::new(format!(
                "evaluation is fitted or material, not {}",
                quoted(evaluation)
            ))),
        };
        Weighted::<F>::new(&weights?, self.shape()).engine(options)
    }

    fn decode(&self, file: &[u8]) -> Result<Weights, InputError> {
        Weights::decode(file, F::NAME, self.shape())
    }

    fn shape(&self) -> Shape {
        Shape::of::<F>(&self.start)
    }
}
