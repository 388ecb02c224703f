//! The cube as 54 stickers, and the way between that and its pieces.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::cube::{Cube, Piece};
use crate::geometry::{CORNERS, EDGES, STICKERS, Shuffle, centre, face_of, stickers_of};
use crate::moves::Move;
use crate::turn::Face;

static CORNER_STICKERS: LazyLock<[[usize; 3]; 8]> = LazyLock::new(|| CORNERS.map(stickers_of));
static EDGE_STICKERS: LazyLock<[[usize; 2]; 12]> = LazyLock::new(|| EDGES.map(stickers_of));

/// For each sticker, the face whose centre it matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stickers(pub [Face; STICKERS]);

impl Stickers {
    pub fn solved() -> Self {
        Self(from_fn(face_of))
    }

    /// The stickers after a shuffle, under their old names.
    pub fn moved(&self, shuffle: &Shuffle) -> Self {
        Self(shuffle.apply(&self.0))
    }

    /// The stickers after a shuffle, named anew if it has moved the centres.
    pub fn shuffled(&self, shuffle: &Shuffle) -> Self {
        let Self(moved) = self.moved(shuffle);
        let mut names = Face::ALL;
        for face in Face::ALL {
            names[moved[centre(face)].index()] = face;
        }
        Self(moved.map(|face| names[face.index()]))
    }

    pub fn after(&self, moves: &[Move]) -> Self {
        moves.iter().fold(*self, |stickers, &mv| stickers.shuffled(Shuffle::of(mv)))
    }

    /// The same, under their old names.
    pub fn in_hand_after(&self, moves: &[Move]) -> Self {
        moves.iter().fold(*self, |stickers, &mv| stickers.moved(Shuffle::of(mv)))
    }

    /// What shows on each of `faces`, at the place where they meet.
    pub fn at<const N: usize>(&self, faces: [Face; N]) -> [Face; N] {
        stickers_of(faces).map(|sticker| self.0[sticker])
    }

    /// The pieces, or the faces of the first place whose stickers no piece has.
    pub fn pieces(&self) -> Result<Cube, &'static [Face]> {
        let mut cube = Cube::SOLVED;
        self.identify(&CORNERS, &*CORNER_STICKERS, cube.corners_mut())?;
        self.identify(&EDGES, &*EDGE_STICKERS, cube.edges_mut())?;
        Ok(cube)
    }

    /// The pieces of stickers that moves and symmetries have made from a real cube.
    pub fn cube(&self) -> Cube {
        self.pieces().expect("moves and symmetries keep pieces whole")
    }

    fn identify<const N: usize>(
        &self,
        homes: &'static [[Face; N]],
        places: &[[usize; N]],
        pieces: &mut [Piece],
    ) -> Result<(), &'static [Face]> {
        for ((place, piece), faces) in places.iter().zip(pieces).zip(homes) {
            let turned = |orientation: usize| {
                let shown: [Face; N] = from_fn(|side| self.0[place[(side + orientation) % N]]);
                Some(Piece::new(homes.iter().position(|&home| home == shown)?, orientation))
            };
            *piece = (0..N).find_map(turned).ok_or(&faces[..])?;
        }
        Ok(())
    }

    fn paint<const N: usize>(&mut self, homes: &[[Face; N]], at: &[[usize; N]], pieces: &[Piece]) {
        for (place, piece) in at.iter().zip(pieces) {
            for (side, &face) in homes[piece.home()].iter().enumerate() {
                self.0[place[(side + piece.orientation()) % N]] = face;
            }
        }
    }
}

impl From<&Cube> for Stickers {
    fn from(cube: &Cube) -> Self {
        let mut stickers = Self::solved();
        stickers.paint(&CORNERS, &*CORNER_STICKERS, cube.corners());
        stickers.paint(&EDGES, &*EDGE_STICKERS, cube.edges());
        stickers
    }
}
