//! The legal moves of a position, each written only when it is read.

use plywood_core::Notation;

use crate::AnyState;

/// Legal moves in the game's own order.
pub trait MoveList: Send + Sync {
    /// How many there are.
    fn count(&self) -> usize;

    /// One of them, in the spelling that programs exchange. `state` is the one that listed them.
    fn text(&self, state: &AnyState, index: usize) -> Option<String>;
}

pub(crate) struct Listed<P: Notation>(pub Vec<P::Move>);

impl<P: Notation> MoveList for Listed<P> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn text(&self, state: &AnyState, index: usize) -> Option<String> {
        Some(state.position_as::<P>()?.write_move(*self.0.get(index)?))
    }
}
