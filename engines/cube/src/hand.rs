//! The cube in the hand. Slices, wide turns and rotations move its centres like any other piece.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::cube::{Cube, Kind, Piece};
use crate::geometry::{Shuffle, centre};
use crate::moves::{Layers, Move};
use crate::stickers::Stickers;
use crate::turn::{Face, Turn};

impl Cube {
    /// The solved cube after one move.
    pub fn of_move(mv: Move) -> &'static Self {
        static MOVES: LazyLock<[[Cube; Turn::COUNT]; 4]> = LazyLock::new(|| {
            let cube = |mv| Cube::in_hand(&Stickers::solved().moved(Shuffle::of(mv)));
            Layers::ALL
                .map(|layers| from_fn(|turn| cube(Move { layers, turn: Turn::from_index(turn) })))
        });
        &MOVES[mv.layers as usize][mv.turn.index()]
    }

    /// The pieces and the centres of stickers that moves have made from a real cube.
    pub fn in_hand(stickers: &Stickers) -> Self {
        let mut cube = stickers.cube();
        for (piece, face) in cube.of_kind_mut(Kind::Centre).iter_mut().zip(Face::ALL) {
            *piece = Piece::new(Kind::Centre.home(stickers.0[centre(face)].index()), 0);
        }
        cube
    }

    pub fn played(&self, moves: &[Move]) -> Self {
        moves.iter().fold(*self, |cube, &mv| cube.then(Self::of_move(mv)))
    }
}

/// One of the 24 ways to hold the cube.
#[derive(Debug)]
pub struct Hold {
    /// The fewest rotations that lead to it from the usual one.
    pub rotations: Vec<Move>,
    pub cube: Cube,
}

impl Hold {
    /// The usual one first, and then by their rotations, of which those about the upright come last.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Hold>> = LazyLock::new(|| {
            let turns =
                |face| (1..=3).map(move |quarters| Move::new(Layers::Whole, face, quarters));
            let single = Vec::from_iter([Face::F, Face::R, Face::U].into_iter().flat_map(turns));
            let double =
                single.iter().flat_map(|&first| turns(Face::U).map(move |then| vec![first, then]));
            let mut all = vec![Hold { rotations: Vec::new(), cube: Cube::SOLVED }];
            for rotations in single.iter().map(|&mv| vec![mv]).chain(double) {
                let cube = Cube::SOLVED.played(&rotations);
                if all.iter().all(|known| known.cube != cube) {
                    all.push(Hold { rotations, cube });
                }
            }
            all
        });
        &ALL
    }

    pub fn usual() -> &'static Self {
        &Self::all()[0]
    }

    /// The face of the usual hold that this one shows as `face`.
    pub fn was(&self, face: Face) -> Face {
        Face::ALL[self.cube.of_kind(Kind::Centre)[face.index()].home() - Kind::Centre.home(0)]
    }

    /// A cube once it is held this way, with its pieces named anew.
    pub fn view(&self, cube: &Cube) -> Cube {
        self.cube.inverse().then(cube).then(&self.cube)
    }

    /// A move of this hold, as the usual one names it.
    pub fn to_usual(&self, mv: Move) -> Move {
        mv.on(self.was(mv.turn.face()))
    }

    /// A move of the usual hold, as this one names it.
    pub fn to_own(&self, mv: Move) -> Move {
        let face = Face::ALL.into_iter().find(|&face| self.was(face) == mv.turn.face());
        mv.on(face.expect("a hold shows every face"))
    }
}
