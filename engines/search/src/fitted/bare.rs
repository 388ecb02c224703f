//! A net for a game that has nothing else: no count to start from, and no order among its moves.

use std::marker::PhantomData;

use plywood_core::Position;

use super::{Features, Terms};
use crate::alphabeta::Evaluator;

/// All that a game of two sides needs for a [`Fitted<Bare<Self>>`](super::Fitted).
pub trait Described: Position {
    /// The game's name, as its files of weights carry it.
    const NAME: &'static str;

    /// Describes the position as the mover sees it, always by the same calls in the same order.
    fn describe(&self, terms: &mut impl Terms);
}

/// The [`Features`] of a [`Described`] game.
#[derive(Clone, Copy, Debug)]
pub struct Bare<P>(PhantomData<P>);

impl<P> Default for Bare<P> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<P: Described> Evaluator<P> for Bare<P> {
    fn evaluate(&mut self, _position: &P) -> i32 {
        0
    }

    fn gain(&self, _position: &P, _mv: P::Move) -> i32 {
        0
    }

    fn move_index(&self, _mv: P::Move) -> u16 {
        0
    }

    fn sharp_moves(&self, _position: &P, _out: &mut P::Moves) {}
}

impl<P: Described> Features for Bare<P> {
    type Position = P;

    const NAME: &'static str = P::NAME;
    const SCALE: f32 = 100.0;
    const BANKS: usize = 1;

    #[inline(always)]
    fn describe(position: &P, terms: &mut impl Terms) {
        position.describe(terms);
    }
}
