//! The network's inputs: a piece on a square, as one side sees it from where its king stands, and
//! [pairs of pawns](pawn_pairs).

use plywood_nn::Shape;

use super::pawn_pairs::{self, Pawn};
use crate::rules::{Colour, Piece, Square};

pub(crate) const SHAPE: Shape = Shape {
    inputs: Piece::COUNT * 64,
    input_buckets: 8,
    shared_inputs: pawn_pairs::COUNT,
    output_buckets: 8,
};

/// One side's view: the board is turned so that it plays upward, with its king on files a to d.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    colour: Colour,
    /// XORed into each square.
    flip: u8,
    bucket: u8,
}

impl View {
    /// The number of different views.
    pub const COUNT: usize = 2 * 2 * SHAPE.input_buckets;

    #[inline(always)]
    pub fn new(colour: Colour, king: Square) -> Self {
        let flip = (56 * colour as u8) | (7 * u8::from(king.file() >= 4));
        let king = Square::new(king.index() as u8 ^ flip);
        #[rustfmt::skip]
        const BUCKETS: [[u8; 4]; 5] = [
            [0, 0, 1, 2],
            [3, 3, 4, 4],
            [5, 5, 6, 6],
            [5, 5, 6, 6],
            [7, 7, 7, 7],
        ];
        let bucket = BUCKETS[usize::from(king.rank()).min(4)][usize::from(king.file()) % 4];
        Self { colour, flip, bucket }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.bucket) * 4 + usize::from(self.flip & 1) * 2 + self.colour.index()
    }

    #[inline(always)]
    pub fn bucket(self) -> usize {
        self.bucket.into()
    }

    /// The input of a piece, within the bucket.
    #[inline(always)]
    pub fn piece(self, piece: Piece, square: Square) -> usize {
        (piece.index() * 64 + square.index()) ^ usize::from(self.turn())
    }

    /// The input of a pair of pawns, among the shared ones.
    #[inline(always)]
    pub fn pair(self, pawns: [Pawn; 2]) -> usize {
        pawn_pairs::input(pawns, self.turn())
    }

    /// Turns a square and the colour in the bit above it.
    #[inline(always)]
    fn turn(self) -> u8 {
        64 * self.colour as u8 + self.flip
    }
}

/// Endgames get output weights of their own.
#[inline(always)]
pub(crate) fn output_bucket(pieces: u32) -> usize {
    (pieces.saturating_sub(1) as usize / 4).min(SHAPE.output_buckets - 1)
}
