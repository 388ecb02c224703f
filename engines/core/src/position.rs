//! The rules of a game, as a search sees them.

use std::fmt::Debug;
use std::ops::DerefMut;

use crate::simd::{Isa, Level};
use crate::{Counts, Outcome, Seat, Turn};

/// A state of play. Dice rolls and passes are moves too, and moves are made on a copy.
pub trait Position: Clone + Send + Sync + 'static {
    /// One move.
    type Move: Copy + Eq + Debug + Send + Sync + 'static;
    /// A list that holds the moves of any position; an `ArrayVec` keeps it off the heap.
    type Moves: Default + DerefMut<Target = [Self::Move]>;

    /// Perft's subtrees up to this deep are too small to be worth a task, or a look at the stop signal.
    const SERIAL_DEPTH: u32 = 3;

    /// Who decides the next move.
    fn turn(&self) -> Turn;

    /// Fills the empty list `out`, always in the same order.
    ///
    /// A game that has been won has no moves. One drawn by a count or by repetition still has, and
    /// so may a solved puzzle.
    fn legal_moves(&self, out: &mut Self::Moves);

    /// Makes a legal move.
    fn play(&mut self, mv: Self::Move);

    /// A hash of all that makes two positions the same for repetition.
    fn key(&self) -> u64;

    /// How the game has ended, if it has. `earlier` holds the keys before this one, oldest first.
    fn outcome(&self, earlier: &[u64]) -> Option<Outcome>;

    /// How near the draws by a count of plies are. Exact values and forced wins heed them.
    #[inline(always)]
    fn counts(&self) -> Counts {
        Counts::NONE
    }

    /// The side that a seat plays for, counted from 0 without gaps. Partners share a side.
    #[inline(always)]
    fn side(&self, seat: Seat) -> usize {
        seat.index()
    }

    /// The number of legal moves. Perft's last ply calls this, so it pays to count without a list.
    fn count_moves(&self) -> usize {
        self.moves().len()
    }

    /// How likely a chance move is, relative to the others of this position.
    fn chance_weight(&self, _mv: Self::Move) -> u32 {
        1
    }

    /// The moves that perft follows. A puzzle may leave out those that only repeat a shorter or
    /// reordered sequence; it then overrides [`count_leaves`](Self::count_leaves) to match.
    #[inline]
    fn perft_moves(&self) -> Self::Moves {
        self.moves()
    }

    /// A hash of all that perft's counts depend on.
    fn perft_key(&self) -> u64 {
        self.key()
    }

    /// The number of move sequences in which players move `depth` times, on one thread.
    fn count_leaves(&self, depth: u32) -> u64 {
        crate::dispatch!(Level::current(), isa => count_leaves(isa, self, depth))
    }

    /// Whether this position has occurred twice among the last `reach` keys of `earlier`.
    fn is_third_occurrence(&self, earlier: &[u64], reach: usize) -> bool {
        let key = self.key();
        earlier.iter().rev().take(reach).filter(|&&other| other == key).nth(1).is_some()
    }

    /// The legal moves, in a new list.
    #[inline]
    fn moves(&self) -> Self::Moves {
        let mut moves = Self::Moves::default();
        self.legal_moves(&mut moves);
        moves
    }

    /// The position after a legal move.
    #[inline(always)]
    #[must_use]
    fn after(&self, mv: Self::Move) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }
}

/// Whatever a game marks `#[inline(always)]` is compiled for `isa` here.
fn count_leaves<P: Position>(isa: impl Isa, position: &P, depth: u32) -> u64 {
    isa.run(
        #[inline(always)]
        || {
            let depth = match (depth, position.turn()) {
                (0, _) => return 1,
                (1, Turn::Player(_)) => return position.count_moves() as u64,
                (_, turn) => depth - u32::from(turn != Turn::Chance),
            };
            let (mut moves, mut leaves) = (P::Moves::default(), 0);
            position.legal_moves(&mut moves);
            for &mv in moves.iter() {
                let next = position.after(mv);
                leaves += match (depth, next.turn()) {
                    (1, Turn::Player(_)) => next.count_moves() as u64,
                    _ => count_leaves(isa, &next, depth),
                };
            }
            leaves
        },
    )
}
