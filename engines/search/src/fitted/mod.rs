//! Evaluations that are a plain count plus a weighted sum, with the weights fitted to self-play.
//!
//! A game describes a position as [`Terms`]. The engine and the tuner both read that description.

#[cfg(feature = "train")]
mod fit;
#[cfg(feature = "train")]
mod games;
mod terms;
#[cfg(feature = "train")]
mod tuner;
mod weights;

use std::sync::Arc;

use plywood_core::text::quoted;
use plywood_core::{Constant, EngineOptions, Error, InputError, Position, Search};

use crate::alphabeta::{self, Constants, Evaluator, Pruning, Style};
pub use terms::Terms;
use terms::{Cursor, bank_size};
use weights::PER_HUNDREDTH;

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

    /// The share of random moves in training games, so that the weights see lopsided positions too.
    const EXPLORATION: f64 = 0.04;

    /// In training games, the second side's nodes are divided by this.
    const HANDICAP: u64 = 1;

    /// The phase of a position.
    #[inline(always)]
    fn bank(_position: &Self::Position) -> usize {
        0
    }

    /// Added to the fitted value in play, for a plan that pays too late for training to learn it.
    #[inline(always)]
    fn urge(_position: &Self::Position) -> i32 {
        0
    }

    /// Describes a position as the mover sees it, always by the same tables in the same order.
    fn describe(position: &Self::Position, terms: &mut impl Terms);
}

/// The engine and the trainer of one variant of a game.
#[derive(Clone, Copy, Debug)]
pub struct Fitted<F: Features> {
    start: F::Position,
    built_in: &'static [u8],
}

impl<F: Features> Fitted<F> {
    /// For the variant that begins at `start`, with the file of weights that its training made.
    pub fn new(start: F::Position, built_in: &'static [u8]) -> Self {
        Self { start, built_in }
    }

    /// The first position.
    pub fn start(&self) -> &F::Position {
        &self.start
    }

    /// The numbers that steer its search.
    pub fn constants(&self) -> Vec<Constant> {
        Constants::of(F::STYLE).list()
    }

    /// An engine that takes its constants, and the options `evaluation` (`fitted` or `material`) and `weights`.
    pub fn engine(&self, options: &EngineOptions) -> Result<Box<dyn Search<F::Position>>, Error> {
        options.check_names_beside(&["evaluation", "weights"], &self.constants())?;
        let evaluation = options.get("evaluation").unwrap_or("fitted");
        let decode = |bytes: &[u8]| weights::decode(bytes, F::NAME, self.size());
        let given = options.read_weights("weights", decode)?;
        let weights = match (evaluation.to_ascii_lowercase().as_str(), given) {
            ("fitted", Some(given)) => Ok(given),
            ("fitted", None) => decode(self.built_in),
            ("material", None) => Ok(Vec::new()),
            ("material", Some(_)) => Err(InputError::new("a count of material takes no weights")),
            _ => Err(InputError::new(format!(
                "evaluation is fitted or material, not {}",
                quoted(evaluation)
            ))),
        };
        Weighted::<F> { has_urge: true, ..Weighted::new(&weights?) }.engine(options)
    }

    /// The number of weights.
    fn size(&self) -> usize {
        F::BANKS * bank_size::<F>(&self.start)
    }
}

/// The plain count, corrected by the weights if there are any.
#[derive(Clone)]
struct Weighted<F> {
    plain: F,
    weights: Arc<[i16]>,
    bank_size: usize,
    has_urge: bool,
}

impl<F: Features> Weighted<F> {
    fn new(weights: &[i16]) -> Self {
        let bank_size = weights.len() / F::BANKS;
        Self { plain: F::default(), weights: weights.into(), bank_size, has_urge: false }
    }

    fn engine(self, options: &EngineOptions) -> Result<Box<dyn Search<F::Position>>, Error> {
        Ok(Box::new(alphabeta::engine(self, Pruning::Selective, options)?))
    }
}

impl<P: Position, F: Features<Position = P> + Evaluator<P>> Evaluator<P> for Weighted<F> {
    const STYLE: Style = <F as Evaluator<P>>::STYLE;

    #[inline(always)]
    fn evaluate(&mut self, position: &P) -> i32 {
        let mut sum = 0;
        if self.bank_size > 0 {
            let bank = &self.weights[F::bank(position) * self.bank_size..];
            let add = |index: usize, amount| sum += i32::from(bank[index]) * amount;
            F::describe(position, &mut Cursor::new(add));
            sum += if self.has_urge { F::urge(position) * PER_HUNDREDTH } else { 0 };
        }
        self.plain.evaluate(position) + sum / PER_HUNDREDTH
    }

    #[inline(always)]
    fn gain(&self, position: &P, mv: P::Move) -> i32 {
        self.plain.gain(position, mv)
    }

    #[inline(always)]
    fn move_index(&self, mv: P::Move) -> u16 {
        self.plain.move_index(mv)
    }

    #[inline(always)]
    fn promise(&self, position: &P, mv: P::Move) -> i32 {
        self.plain.promise(position, mv)
    }

    #[inline(always)]
    fn is_forced(&self, position: &P) -> bool {
        self.plain.is_forced(position)
    }

    #[inline(always)]
    fn sharp_moves(&self, position: &P, out: &mut P::Moves) {
        self.plain.sharp_moves(position, out);
    }
}
