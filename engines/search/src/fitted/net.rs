//! One hidden layer, whose sums follow the board from one evaluation to the next.
//!
//! A search evaluates neighbours in turn, so few squares differ from the last time, whichever moves
//! lay between. The sums wrap, so they do not depend on the way there. A row is short enough to stay
//! in registers, and the compiler vectorises these loops for the search's instruction set.

use plywood_core::bits::members;

use super::terms::{Inputs, MOST_SETS, Shape};

/// The hidden units.
pub(super) const WIDTH: usize = 64;

/// The sum at which a unit is fully on. Below that, it gives the square of its share.
pub(super) const FULLY_ON: i16 = 2048;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

impl Row {
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }
}

/// The squares that were seen last, and the sum of their rows.
#[derive(Clone, Copy)]
pub(super) struct Accumulator {
    sums: Row,
    sets: [u64; MOST_SETS],
}

impl Accumulator {
    pub const EMPTY: Self = Self { sums: Row([0; WIDTH]), sets: [0; MOST_SETS] };
}

pub(super) struct Net {
    /// What it adds when a square is left, and when it is taken. One loop then serves both.
    changes: Vec<[Row; 2]>,
    rows: Vec<Row>,
    shape: Shape,
}

impl Net {
    pub fn new(weights: &[i16], shape: Shape) -> Self {
        let rows: Vec<_> = weights.as_chunks().0.iter().copied().map(Row).collect();
        let change = |&row: &Row| [Row(row.0.map(i16::wrapping_neg)), row];
        Self { changes: rows[..shape.squares].iter().map(change).collect(), rows, shape }
    }

    /// The output of a head, in the units of its weights.
    #[inline(always)]
    pub fn value(&self, last: &mut Accumulator, inputs: &Inputs, head: usize) -> i32 {
        let mut sums = last.sums;
        let planes = inputs.sets.iter().zip(&mut last.sets).zip(self.changes.as_chunks::<64>().0);
        for ((&set, before), changes) in planes {
            for square in members(set ^ std::mem::replace(before, set)) {
                sums.add(&changes[square][(set >> square & 1) as usize]);
            }
        }
        last.sums = sums;
        let hints = &self.rows[self.shape.squares..];
        for &hint in &inputs.hints {
            sums.add(&hints[hint as usize]);
        }
        sums.add(&self.rows[self.shape.bias(head)]);
        output(&sums, &self.rows[self.shape.output(head)])
    }
}

/// A square is the upper half of a product of 16 bits, and 1,024 at most: the total cannot overflow.
#[inline(always)]
fn output(sums: &Row, weights: &Row) -> i32 {
    let mut squares = [0; WIDTH];
    for (square, sum) in squares.iter_mut().zip(sums.0) {
        let share = i32::from(sum.clamp(0, FULLY_ON) << 2);
        *square = (share.wrapping_mul(share) >> 16) as i16;
    }
    let mut total = 0i32;
    for (square, weight) in squares.into_iter().zip(weights.0) {
        total = total.wrapping_add(i32::from(square).wrapping_mul(weight.into()));
    }
    total >> 10
}

#[cfg(test)]
mod tests {
    use plywood_core::random::generator;
    use rand::Rng;

    use super::*;

    #[test]
    fn the_value_is_that_of_real_numbers_whatever_was_seen_before() {
        let (shape, mut rng) =
            (Shape { tables: 0, squares: 128, hints: 5, heads: 2 }, generator(1, 0));
        let weights: Vec<i16> =
            (0..shape.rows() * WIDTH).map(|_| rng.random_range(-300..300)).collect();
        let (net, mut last) = (Net::new(&weights, shape), Accumulator::EMPTY);
        for round in 0..200 {
            let (mut inputs, head) = (Inputs::default(), round % 2);
            inputs.sets.extend([rng.random::<u64>(), 1 << (round % 64)]);
            inputs.hints.push(rng.random_range(0..5));
            let mut rows = vec![128 + inputs.hints[0] as usize, 133 + head, 64 + round % 64];
            rows.extend(members(inputs.sets[0]));
            let weight = |row: usize, unit: usize| f64::from(weights[row * WIDTH + unit]);
            let share = |unit| rows.iter().map(|&row| weight(row, unit)).sum::<f64>() / 2048.0;
            let term = |unit| share(unit).clamp(0.0, 1.0).powi(2) * weight(135 + head, unit);
            let value = net.value(&mut last, &inputs, head);
            assert!((f64::from(value) - (0..WIDTH).map(term).sum::<f64>()).abs() < 4.0);
            assert_eq!(value, net.value(&mut { Accumulator::EMPTY }, &inputs, head));
        }
    }
}
