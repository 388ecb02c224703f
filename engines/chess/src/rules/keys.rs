//! The parts of a position's hash (Zobrist keys).

use plywood_core::random::mix;

use super::{Bitboard, Colour, Piece, Square};

static PIECES: [[u64; 64]; Piece::COUNT] = {
    let mut keys = [[0; 64]; Piece::COUNT];
    let mut index = 0;
    while index < 64 * Piece::COUNT {
        keys[index / 64][index % 64] = mix(mix(index as u64));
        index += 1;
    }
    keys
};

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece.index()][square.index()]
}

/// The key of all but the pieces: the castling rooks, the en-passant square and the mover.
#[inline(always)]
pub fn rights(castling: Bitboard, en_passant: Option<Square>, mover: Colour) -> u64 {
    // Castling rooks stand on the back ranks, which leaves the bits between for the rest.
    let en_passant = en_passant.map_or(0, |square| square.bit().0);
    mix(castling.0 | en_passant | (mover as u64) << 8)
}
