//! A labelled position in 28 bytes, as the files of a training run hold it.

use plywood_nn::training::Example;

use crate::evaluation::{CENTIPAWNS_PER_OUTPUT, Pawns, SHAPE, View, output_bucket};
use crate::rules::{Bitboard, Colour, Piece, Position, Role, Square};

/// Labels beyond this many centipawns say no more than this one does.
pub const MAX_LABEL: i32 = 2000;

/// A sample has room for so many.
pub const MOST_PIECES: u32 = 32;

/// The board is turned so that the mover is White. Numbers are little-endian.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Sample {
    occupied: [u8; 8],
    /// Four bits for each piece, in the order of the squares.
    pieces: [u8; 16],
    /// The mover's, then the other.
    kings: [u8; 2],
    centipawns: [u8; 2],
}

impl Sample {
    /// A position of at most [`MOST_PIECES`], with its value for the mover.
    pub fn new(position: &Position, centipawns: i32) -> Self {
        let us = position.mover();
        let occupied = position.board().occupied().0;
        let occupied = if us == Colour::White { occupied } else { occupied.swap_bytes() };
        let mut pieces = [0; 16];
        let standing = Bitboard(occupied)
            .into_iter()
            .filter_map(|square| position.piece_at(square.relative_to(us)));
        for (index, piece) in standing.enumerate() {
            pieces[index / 2] |= ((piece.index() ^ us.index()) as u8) << (4 * (index % 2));
        }
        Self {
            occupied: occupied.to_le_bytes(),
            pieces,
            kings: [us, !us]
                .map(|colour| position.board().king(colour).relative_to(us).index() as u8),
            centipawns: (centipawns.clamp(-MAX_LABEL, MAX_LABEL) as i16).to_le_bytes(),
        }
    }

    /// Whether [`new`](Self::new) could have made it: one king a side, where it is said to stand,
    /// no pawn on a back rank, and nothing beyond the last piece.
    pub fn is_sound(&self) -> bool {
        let (mut codes, mut kings) = (u128::from_le_bytes(self.pieces), [Bitboard::EMPTY; 2]);
        let occupied = Bitboard(u64::from_le_bytes(self.occupied));
        for square in occupied {
            let code = codes as usize % 16;
            match Role::ALL.get(code / 2) {
                Some(Role::King) => kings[code % 2] |= square.bit(),
                Some(Role::Pawn) if Bitboard::BACK_RANKS.contains(square) => return false,
                Some(_) => {}
                None => return false,
            }
            codes >>= 4;
        }
        (codes == 0 && occupied.len() <= MOST_PIECES)
            && kings.map(|king| Some(king.0)) == self.kings.map(|at| 1_u64.checked_shl(at.into()))
            && i32::from(i16::from_le_bytes(self.centipawns)).abs() <= MAX_LABEL
    }

    #[inline(always)]
    pub fn example(&self) -> Example {
        let occupied = Bitboard(u64::from_le_bytes(self.occupied));
        let views =
            Colour::BOTH.map(|colour| View::new(colour, Square::new(self.kings[colour.index()])));
        let mut example = Example {
            output_bucket: output_bucket(occupied.len()),
            target: f32::from(i16::from_le_bytes(self.centipawns)) / CENTIPAWNS_PER_OUTPUT as f32,
            ..Example::default()
        };
        let (mut codes, mut pawns) = (u128::from_le_bytes(self.pieces), Pawns::NONE);
        let [mover, other] = &mut example.views;
        (mover.bucket, other.bucket) = (views[0].bucket(), views[1].bucket());
        for square in occupied.into_iter().take(MOST_PIECES as usize) {
            let code = codes as usize % 16 % Piece::COUNT;
            let piece = Piece::new(Colour::BOTH[code % 2], Role::ALL[code / 2]);
            codes >>= 4;
            pawns.all.0 |= u64::from(piece.role() == Role::Pawn) << square.index();
            pawns.black.0 |= u64::from(piece == Piece::BlackPawn) << square.index();
            mover.active.push(views[0].piece(piece, square) as u16);
            other.active.push(views[1].piece(piece, square) as u16);
        }
        // No game has more pairs than fit.
        pawns.pairs_beyond(
            Pawns::NONE,
            #[inline(always)]
            |pair| {
                let _ = mover.active.try_push((SHAPE.inputs + views[0].pair(pair)) as u16);
                let _ = other.active.try_push((SHAPE.inputs + views[1].pair(pair)) as u16);
            },
        );
        example
    }
}

#[cfg(test)]
mod tests {
    use plywood_core::Game;
    use plywood_core::simd::Scalar;
    use plywood_nn::training::Learner;

    use super::*;
    use crate::Chess;
    use crate::evaluation::{Accumulators, built_in};

    #[test]
    fn training_finds_the_value_that_the_engine_finds() {
        let (mut learner, mut stack) =
            (Learner::from_network(&built_in()), Accumulators::new(built_in()));
        for mover in ["w", "b"] {
            let fen =
                format!("r3k2r/p1pp1pb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/1K1R3R {mover} - -");
            let position = Chess::default().read_position(&fen, &mut Vec::new()).unwrap();
            stack.begin(Scalar, &position);
            let value = stack.evaluate(Scalar, &position);
            let mut loss = |label| learner.loss(&[Sample::new(&position, label)], Sample::example);
            assert!(loss(value) < loss(value - 2) && loss(value) < loss(value + 2), "{value}");
        }
    }
}
