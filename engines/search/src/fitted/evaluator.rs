//! The evaluation that the search calls.

use std::sync::Arc;

use plywood_core::{EngineOptions, Error, Position, Search, Turn};

use super::Features;
use super::net::{Accumulator, Net};
use super::terms::{Cursor, Inputs, Shape};
use super::weights::{PER_HUNDREDTH, Weights};
use crate::alphabeta::{self, Evaluator, Pruning, Style, side};

/// The plain count, corrected by the tables and the net if there are any.
#[derive(Clone)]
pub(super) struct Weighted<F> {
    plain: F,
    tables: Arc<[i16]>,
    net: Option<Arc<Net>>,
    /// One for each seat, as each has its own view of the board.
    accumulators: [Accumulator; 4],
}

impl<F: Features> Weighted<F> {
    pub fn new(Weights { tables, net }: &Weights, shape: Shape) -> Self {
        Self {
            plain: F::default(),
            tables: tables[..].into(),
            net: (!net.is_empty()).then(|| Arc::new(Net::new(net, shape))),
            accumulators: [Accumulator::EMPTY; 4],
        }
    }

    pub fn engine(self, options: &EngineOptions) -> Result<Box<dyn Search<F::Position>>, Error> {
        Ok(Box::new(alphabeta::engine(self, Pruning::Selective, options)?))
    }
}

/// Which of the net's outputs values a position.
#[inline(always)]
pub(super) fn head<F: Features>(position: &F::Position) -> usize {
    if F::IS_UNEVEN { 2 * F::bank(position) + side(position) } else { F::bank(position) }
}

impl<P: Position, F: Features<Position = P> + Evaluator<P>> Evaluator<P> for Weighted<F> {
    const STYLE: Style = <F as Evaluator<P>>::STYLE;

    #[inline(always)]
    fn evaluate(&mut self, position: &P) -> i32 {
        let (plain, mut sum) = (self.plain.evaluate(position), 0);
        if self.tables.is_empty() {
            return plain;
        }
        let bank = &self.tables[F::bank(position) * (self.tables.len() / F::BANKS)..];
        let add = |index: usize, amount| sum += i32::from(bank[index]) * amount;
        if let (Some(net), Turn::Player(seat)) = (&self.net, position.turn()) {
            let mut inputs = Inputs::default();
            F::describe(position, &mut Cursor::new(add, Some(&mut inputs)));
            sum += net.value(&mut self.accumulators[seat.index()], &inputs, head::<F>(position));
        } else {
            F::describe(position, &mut Cursor::new(add, None));
            sum += F::urge(position) * PER_HUNDREDTH;
        }
        plain + sum / PER_HUNDREDTH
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
    fn passed(&self, position: &P) -> Option<P> {
        self.plain.passed(position)
    }

    #[inline(always)]
    fn sharp_moves(&self, position: &P, out: &mut P::Moves) {
        self.plain.sharp_moves(position, out);
    }
}
