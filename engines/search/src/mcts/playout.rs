//! How a leaf of the tree is judged.

use plywood_core::random::{Generator, random_move};
use plywood_core::{Outcome, Position};

/// A playout that is this long counts as a draw.
const LONGEST_PLAYOUT: usize = 2000;

/// Picks the moves by which a game is played to its end.
pub trait Playout<P: Position>: Send + Sync {
    /// A legal move, for a player or for chance. `previous` is the move that led here.
    fn choose(&self, position: &P, previous: P::Move, rng: &mut Generator) -> Option<P::Move>;
}

/// Plays any legal move.
#[derive(Clone, Copy, Debug)]
pub struct RandomPlayout;

impl<P: Position> Playout<P> for RandomPlayout {
    fn choose(&self, position: &P, _previous: P::Move, rng: &mut Generator) -> Option<P::Move> {
        random_move(position, rng)
    }
}

/// Plays on from a position where the game is not over. The keys on the way join `earlier`.
pub(super) fn finish<P: Position>(
    playout: &impl Playout<P>,
    mut position: P,
    mut previous: P::Move,
    earlier: &mut Vec<u64>,
    rng: &mut Generator,
) -> Option<Outcome> {
    for _ in 0..LONGEST_PLAYOUT {
        previous = playout.choose(&position, previous, rng)?;
        earlier.push(position.key());
        position.play(previous);
        if let Some(outcome) = position.outcome(earlier) {
            return Some(outcome);
        }
    }
    None
}
