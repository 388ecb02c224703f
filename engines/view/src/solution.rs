//! The exact values of any game.

use plywood_core::Notation;
use plywood_core::solved::{Exact, Solution};

use crate::AnyState;

type Probe = dyn Fn(&AnyState) -> Option<Exact> + Send + Sync;

/// A [`Solution`] of any game.
pub struct AnySolution(Box<Probe>);

impl AnySolution {
    pub(crate) fn new<P: Notation>(solution: Box<dyn Solution<P>>) -> Self {
        Self(Box::new(move |state| solution.probe(state.downcast()?.position())))
    }

    /// See [`Solution::probe`].
    pub fn probe(&self, state: &AnyState) -> Option<Exact> {
        self.0(state)
    }
}
