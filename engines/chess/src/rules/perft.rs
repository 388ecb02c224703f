//! Perft on bare boards, which need no keys.

use std::num::Wrapping;

use arrayvec::ArrayVec;
use plywood_core::simd::Isa;
#[cfg(target_arch = "x86_64")]
use plywood_core::simd::Level;

use super::generate::Sink;
use super::replies::Replies;
use super::{Bitboard, Board, Colour, MAX_MOVES, Move, MoveKind, Role, Square, Stage, attacks};

type Moves = ArrayVec<(Role, Move), MAX_MOVES>;

impl Sink for Moves {
    #[inline(always)]
    fn push(&mut self, role: Role, mv: Move) {
        ArrayVec::push(self, (role, mv));
    }
}

/// The moves of the last ply but one, parted into those that [`Replies`] takes and the rest.
struct Parted {
    /// The two squares of each. There is room to fill the last vector.
    plain: ArrayVec<u64, { MAX_MOVES + 8 }>,
    others: Moves,
    /// Where a pawn that makes a double step stands beside an enemy one.
    exposed: Bitboard,
}

impl Sink for Parted {
    #[inline(always)]
    fn push(&mut self, role: Role, mv: Move) {
        self.others.push((role, mv));
    }

    #[inline(always)]
    fn piece_moves(&mut self, _: Role, from: Square, targets: Bitboard) {
        self.plain.extend(targets.into_iter().map(|to| (from.bit() | to.bit()).0));
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        let exposed = if step.abs() == 16 { targets & self.exposed } else { Bitboard::EMPTY };
        for to in exposed {
            self.push(Role::Pawn, Move::new(to.offset(-step), to, MoveKind::Plain));
        }
        let squares = |to: Square| (to.bit() | to.bit().shift(-step)).0;
        self.plain.extend((targets ^ exposed).into_iter().map(squares));
    }
}

/// The leaves at a `depth` of at least 2.
#[inline(always)]
pub fn count_leaves<I: Isa>(isa: I, board: &Board, depth: u32) -> u64 {
    match board.mover {
        Colour::White => count_for::<I, true>(isa, board, depth),
        Colour::Black => count_for::<I, false>(isa, board, depth),
    }
}

fn count_for<I: Isa, const WHITE: bool>(isa: I, board: &Board, depth: u32) -> u64 {
    isa.run(
        #[inline(always)]
        || {
            let us = if WHITE { Colour::White } else { Colour::Black };
            let lanes = lanes(isa);
            let replies =
                if depth == 2 && lanes > 1 { Replies::to_moves_of(board, us) } else { None };
            let exposed = attacks::pawns(!us, board.pieces(!us, Role::Pawn)).shift(us.forward());
            let mut moves = Parted { plain: ArrayVec::new(), others: Moves::new(), exposed };
            let (safety, mut leaves) = (board.king_safety(us), 0);
            if let Some(replies) = replies {
                board.generate(us, safety, Stage::All, &mut moves);
                moves.plain.extend(std::iter::repeat_n(0, lanes - 1));
                let mut sums = [Wrapping(0); 8];
                // One vector at a time: the compiler would interleave several, and run out of registers.
                for vector in moves.plain.chunks_exact(lanes) {
                    for lane in 0..lanes {
                        sums[lane] += replies.count(us, vector[lane]);
                    }
                }
                leaves = sums.iter().sum::<Wrapping<u64>>().0;
            } else {
                board.generate(us, safety, Stage::All, &mut moves.others);
            }
            for &(role, mv) in &moves.others {
                let mut next = board.copy_by_fields();
                let captures = board.side(!us).contains(mv.to());
                let victim =
                    if captures { board.piece_at(mv.to()).map(|piece| piece.role()) } else { None };
                next.play(us, mv, role, victim);
                leaves += match depth {
                    2 => next.count_moves(!us, next.king_safety(!us)).into(),
                    _ => count_leaves(isa, &next, depth - 1),
                };
            }
            leaves
        },
    )
}

/// The boards in a vector. With fewer than four, looking attacks up is quicker than sliding.
#[inline(always)]
fn lanes(isa: impl Isa) -> usize {
    match isa.level() {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(_) => 8,
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(_) => 4,
        _ => 1,
    }
}
