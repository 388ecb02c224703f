//! Counting leaves. A node has so few moves that a branch costs as much as the rest of its work, so
//! the code is compiled once for each of the commonest variants, and the last ply is counted in vectors.

use plywood_core::bits::members;
use plywood_core::simd::{Isa, Level};
use plywood_core::{Position as _, dispatch};

use super::{Moves, Position};
use crate::board::step;
use crate::variant::Variant;

const BATCH: usize = 64;

/// Stands for the variants that share their code.
const OTHERS: usize = Variant::ALL.len();

pub(crate) fn count_leaves(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        _ => dispatch!(Level::current(), isa => match position.variant {
            Variant::German => Counter::<{ Variant::German as usize }>::run(isa, position, depth),
            Variant::English => Counter::<{ Variant::English as usize }>::run(isa, position, depth),
            Variant::International => {
                Counter::<{ Variant::International as usize }>::run(isa, position, depth)
            }
            _ => Counter::<OTHERS>::run(isa, position, depth),
        }),
    }
}

/// Gathers the positions before the last ply. The same side is to move in all of them.
struct Counter<const VARIANT: usize> {
    own: [u64; BATCH],
    other: [u64; BATCH],
    kings: [u64; BATCH],
    gathered: usize,
    /// A position with that side to move.
    model: Position,
    leaves: u64,
}

impl<const VARIANT: usize> Counter<VARIANT> {
    fn run(isa: impl Isa, position: &Position, depth: u32) -> u64 {
        let model = if depth % 2 == 1 { *position } else { position.passed() };
        let [own, other, kings] = [[0; BATCH]; 3];
        let mut counter = Self { own, other, kings, gathered: 0, model, leaves: 0 };
        counter.descend(isa, position, depth);
        counter.count_batch(isa);
        counter.leaves
    }

    #[inline(always)]
    fn variant(&self) -> Variant {
        if VARIANT == OTHERS { self.model.variant } else { Variant::ALL[VARIANT % OTHERS] }
    }

    fn descend(&mut self, isa: impl Isa, position: &Position, depth: u32) {
        isa.run(
            #[inline(always)]
            || {
                let position = Position { variant: self.variant(), ..*position };
                if depth == 2 {
                    each_child(
                        &position,
                        #[inline(always)]
                        |child| self.gather(isa, child),
                    );
                } else {
                    each_child(&position, |child| self.descend(isa, child, depth - 1));
                }
            },
        );
    }

    #[inline(always)]
    fn gather(&mut self, isa: impl Isa, position: &Position) {
        let at = self.gathered % BATCH;
        (self.own[at], self.other[at], self.kings[at]) =
            (position.own, position.other, position.kings);
        self.gathered = at + 1;
        if self.gathered == BATCH {
            self.count_batch(isa);
        }
    }

    #[inline(always)]
    fn position(&self, at: usize) -> Position {
        let (own, other, kings) = (self.own[at], self.other[at], self.kings[at]);
        Position { own, other, kings, variant: self.variant(), ..self.model }
    }

    #[inline(never)]
    fn count_batch(&mut self, isa: impl Isa) {
        isa.run(
            #[inline(always)]
            || {
                let (mut leaves, mut hard) = (0, 0);
                for at in 0..self.gathered.min(BATCH) {
                    let (moves, is_exact) = count_simply(&self.position(at));
                    leaves += if is_exact { moves } else { 0 };
                    hard |= u64::from(!is_exact) << at;
                }
                for at in members(hard) {
                    leaves += self.position(at).count_moves() as u64;
                }
                (self.leaves, self.gathered) = (self.leaves + leaves, 0);
            },
        );
    }
}

/// A count of the moves without a branch. It is exact if the mover has no king, and no jump goes on.
#[inline(always)]
fn count_simply(position: &Position) -> (u64, bool) {
    let ([left, right, ..], own) = (position.ways(), position.own);
    let steps = |way| u64::from((step(own, way) & position.empty()).count_ones());
    let landings = position.landings_of_men(own);
    let moves = if landings == 0 {
        steps(left) + steps(right)
    } else {
        position.count_first_jumps().into()
    };
    (moves, position.sequels(landings) | own & position.kings == 0)
}

#[inline(always)]
fn each_child(position: &Position, mut visit: impl FnMut(&Position)) {
    if position.must_capture() {
        let mut captures = Moves::new();
        position.list_captures(&mut captures);
        for &mv in &captures {
            visit(&position.moved(mv));
        }
    } else {
        position.each_step(
            #[inline(always)]
            |mv| visit(&position.moved(mv)),
        );
    }
}
