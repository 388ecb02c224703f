//! Counting leaves, compiled once for each variant. A node has so few moves that a list of them, or
//! a question about the rules, would cost as much as the rest.

use plywood_core::simd::{Isa, Level};
use plywood_core::{Position as _, dispatch};

use crate::board::Variant;
use crate::position::{Moves, Position};

pub(crate) fn count_leaves(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        _ => dispatch!(Level::current(), isa => match position.variant {
            Variant::German => count::<{ Variant::German as usize }>(isa, position, depth),
            Variant::English => count::<{ Variant::English as usize }>(isa, position, depth),
            Variant::International => {
                count::<{ Variant::International as usize }>(isa, position, depth)
            }
        }),
    }
}

fn count<const VARIANT: usize>(isa: impl Isa, position: &Position, depth: u32) -> u64 {
    isa.run(
        #[inline(always)]
        || {
            let position = Position { variant: Variant::ALL[VARIANT], ..*position };
            if depth == 2 {
                sum_over_moves(
                    &position,
                    #[inline(always)]
                    |next| next.count_moves() as u64,
                )
            } else {
                sum_over_moves(&position, |next| count::<VARIANT>(isa, next, depth - 1))
            }
        },
    )
}

#[inline(always)]
fn sum_over_moves(position: &Position, leaves: impl Fn(&Position) -> u64) -> u64 {
    let mut sum = 0;
    if position.must_capture() {
        let mut captures = Moves::new();
        position.list_captures(&mut captures);
        for &mv in &captures {
            sum += leaves(&position.moved(mv));
        }
    } else {
        position.each_step(
            #[inline(always)]
            |mv| sum += leaves(&position.moved(mv)),
        );
    }
    sum
}
