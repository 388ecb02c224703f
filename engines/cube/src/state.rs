//! The cube as a position of a game.

use arrayvec::ArrayVec;
use plywood_core::random::mix;
use plywood_core::{Outcome, Position, Seat};

use crate::colour::{self, Scheme};
use crate::cube::Cube;
use crate::geometry::Shuffle;
use crate::moves::{Layers, Move};
use crate::size::Size;
use crate::stickers::Stickers;
use crate::turn::{Turn, TurnSet};

/// A cube as it is held.
///
/// All 18 face turns are always legal, even when it is solved. Perft alone leaves some out: a
/// second turn of one face, and opposite faces in the wrong order. With two layers it counts only three faces.
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub(crate) cube: Cube,
    pub(crate) scheme: Scheme,
    pub(crate) size: Size,
    /// The turns that perft counts next.
    counted: TurnSet,
}

impl State {
    pub(crate) const SOLVED: Self = Self::new(Cube::SOLVED, colour::USUAL);

    pub(crate) const fn new(cube: Cube, scheme: Scheme) -> Self {
        Self { cube, scheme, size: Size::Three, counted: TurnSet::ALL }
    }

    /// With two layers only the corners count, and no centres name them anew when the cube is rotated.
    pub(crate) fn of_size(self, size: Size) -> Self {
        match size {
            Size::Two => Self {
                cube: self.cube.corners_alone(),
                size,
                counted: self.counted.within(TurnSet::UP_RIGHT_FRONT),
                ..self
            },
            Size::Three => self,
        }
    }

    pub(crate) fn stickers(&self) -> Stickers {
        Stickers::from(&self.cube)
    }

    /// The state after `moves`, with no memory of them.
    pub(crate) fn after_all(&self, moves: &[Move]) -> Self {
        let Self { cube, scheme, .. } = moves.iter().fold(*self, |state, &mv| state.after(mv));
        Self::new(cube, scheme).of_size(self.size)
    }
}

impl Position for State {
    type Move = Move;
    type Moves = ArrayVec<Move, { Turn::COUNT }>;

    fn turn(&self) -> plywood_core::Turn {
        plywood_core::Turn::Player(Seat(0))
    }

    fn legal_moves(&self, out: &mut Self::Moves) {
        out.extend(TurnSet::ALL.map(Move::from));
    }

    fn play(&mut self, mv: Move) {
        if mv.layers == Layers::Outer {
            self.cube = self.cube.turned(mv.turn);
            self.counted = TurnSet::after(mv.turn);
        } else if self.size == Size::Two {
            (self.cube, self.counted) = (self.cube.played(&[mv]), TurnSet::ALL);
        } else {
            let shuffle = Shuffle::of(mv);
            let cube = self.stickers().shuffled(shuffle).cube();
            *self = Self::new(cube, shuffle.move_centres(self.scheme));
        }
        if self.size == Size::Two {
            *self = self.of_size(Size::Two);
        }
    }

    fn key(&self) -> u64 {
        self.cube.key()
    }

    fn outcome(&self, _earlier: &[u64]) -> Option<Outcome> {
        let is_solved =
            self.cube == Cube::SOLVED || self.size == Size::Two && self.cube.has_solved_corners();
        is_solved.then(|| Outcome::win(Seat(0), 1, "solved"))
    }

    fn perft_moves(&self) -> Self::Moves {
        self.counted.map(Move::from).collect()
    }

    fn perft_key(&self) -> u64 {
        self.counted.fold(self.key(), |key, turn| mix(key ^ turn.index() as u64))
    }

    fn count_leaves(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.counted.len() as u64,
            _ => self.counted.map(|turn| self.after(turn.into()).count_leaves(depth - 1)).sum(),
        }
    }
}
