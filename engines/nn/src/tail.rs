//! The end of a network, which is small enough for floating point.
//!
//! The first of the eight sums is the output, but for what a layer over all of them adds. So it can
//! weigh one against another, such as a lead against the chances to make use of it. All arithmetic
//! is in a fixed order and unfused, and gives the same bits on every processor.

use bytemuck::{Pod, Zeroable};
use plywood_core::random::Generator;
use plywood_core::simd::Isa;
use rand::Rng;

use crate::bytes::SUMS;
use crate::kernels::FULLY_ON;
use crate::vector::Eight;

/// The integer that stands for an outgoing weight of 1.
pub const OUTGOING_UNIT: f32 = 128.0;

/// The sum that stands for 1.
const SUM_UNIT: f32 = FULLY_ON as f32 * FULLY_ON as f32 / 512.0 * OUTGOING_UNIT;

/// The layer sees a sum only up to this size.
const REACH: f32 = 2.0;

/// A number for each of the layer's 32 units.
type Units = [Eight; 4];

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Tail {
    pub sum_biases: Eight,
    /// From each clipped sum, and from half of its square.
    weights: [[Units; SUMS]; 2],
    biases: Units,
    last: Units,
}

/// The values within a tail, for one position.
pub struct Pass {
    #[cfg_attr(not(feature = "train"), expect(dead_code, reason = "only learning looks back"))]
    layers: ([Eight; 2], Units),
    pub output: f32,
}

impl Tail {
    /// One that adds nothing, but is ready to learn.
    pub fn blank(rng: &mut Generator) -> Self {
        let mut blank = Self { biases: [Eight::all(0.25); 4], ..Self::zeroed() };
        let weights: &mut [f32] = bytemuck::cast_slice_mut(&mut blank.weights);
        weights.fill_with(|| f32::from(rng.random_range(-6_i8..=6)) / 16.0);
        blank
    }

    #[inline(always)]
    pub fn pass(&self, isa: impl Isa, sums: [i32; SUMS]) -> Pass {
        let sums = Eight(sums.map(|sum| sum as f32));
        let scaled = sums.times(isa, Eight::all(1.0 / SUM_UNIT)).plus(isa, self.sum_biases);
        let clipped = scaled.at_least(isa, Eight::all(-REACH)).at_most(isa, Eight::all(REACH));
        let inputs = [clipped, clipped.times(isa, clipped).times(isa, Eight::all(0.5))];
        // Two sums side by side halve the wait for each addition.
        let (mut units, mut of_squares) = (self.biases, Units::zeroed());
        for sum in 0..SUMS {
            add_times(isa, &mut units, &self.weights[0][sum], inputs[0].0[sum]);
            add_times(isa, &mut of_squares, &self.weights[1][sum], inputs[1].0[sum]);
        }
        for (unit, of_squares) in units.iter_mut().zip(of_squares) {
            *unit = unit.plus(isa, of_squares).at_least(isa, Eight::all(0.0));
        }
        Pass { output: scaled.0[0] + dot(isa, &units, &self.last), layers: (inputs, units) }
    }

    /// Adds to `gradient`, given the slope of the loss by the output. Returns its slope by each sum.
    #[cfg(feature = "train")]
    #[inline(always)]
    pub fn look_back(&self, isa: impl Isa, pass: &Pass, slope: f32, gradient: &mut Self) -> Eight {
        let (inputs, units) = &pass.layers;
        let mut by_units = self.last;
        for (by_unit, unit) in by_units.iter_mut().zip(units) {
            let is_on = unit.times(isa, Eight::all(1e30)).at_most(isa, Eight::all(1.0));
            *by_unit = by_unit.times(isa, is_on).times(isa, Eight::all(slope));
        }
        add_times(isa, &mut gradient.last, units, slope);
        add_times(isa, &mut gradient.biases, &by_units, 1.0);
        let mut by_sums = Eight::all(0.0);
        for (sum, by_sum) in by_sums.0.iter_mut().enumerate() {
            let (clipped, mut weights) = (inputs[0].0[sum], self.weights[0][sum]);
            add_times(isa, &mut gradient.weights[0][sum], &by_units, clipped);
            add_times(isa, &mut gradient.weights[1][sum], &by_units, inputs[1].0[sum]);
            add_times(isa, &mut weights, &self.weights[1][sum], clipped);
            *by_sum = dot(isa, &weights, &by_units) * f32::from(clipped.abs() < REACH);
        }
        by_sums.0[0] += slope;
        gradient.sum_biases = gradient.sum_biases.plus(isa, by_sums);
        by_sums
    }
}

#[inline(always)]
fn add_times(isa: impl Isa, sums: &mut Units, terms: &Units, factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum = sum.plus(isa, term.times(isa, Eight::all(factor)));
    }
}

#[inline(always)]
fn dot(isa: impl Isa, [a, b, c, d]: &Units, other: &Units) -> f32 {
    let front = a.times(isa, other[0]).plus(isa, b.times(isa, other[1]));
    front.plus(isa, c.times(isa, other[2]).plus(isa, d.times(isa, other[3]))).total()
}

#[cfg(all(test, feature = "train"))]
mod tests {
    use bytemuck::cast_slice_mut;
    use plywood_core::random::generator;
    use plywood_core::simd::Scalar;

    use super::*;

    fn numbers(tail: &mut Tail) -> &mut [f32] {
        cast_slice_mut(std::slice::from_mut(tail))
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let (mut rng, mut tail, mut gradient) = (generator(2, 0), Tail::zeroed(), Tail::zeroed());
        numbers(&mut tail).fill_with(|| rng.random_range(-0.5..0.5));
        let sums = [9000, -20_000, 300, 70_000, -3000, 15_000, -90_000, 0];
        let by_sums = tail.look_back(Scalar, &tail.pass(Scalar, sums), 1.0, &mut gradient);
        assert_eq!(by_sums, gradient.sum_biases);
        for (index, &mut found) in numbers(&mut gradient).iter_mut().enumerate() {
            let output_at = |change: f32| {
                let mut moved = tail;
                numbers(&mut moved)[index] += change;
                moved.pass(Scalar, sums).output
            };
            let measured = (output_at(0.001) - output_at(-0.001)) / 0.002;
            assert!((measured - found).abs() < 0.002, "{index}: {found} against {measured}");
        }
    }
}
