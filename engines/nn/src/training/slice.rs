//! A few of the hidden units, with all the weights that lead to them and from them.
//!
//! The sums after the hidden units add up what the slices give, so these learn side by side and share
//! nothing. One bucket of one slice is small enough for the processor's cache; a whole network is not.

use bytemuck::{Zeroable, cast, cast_slice_mut};
use plywood_core::simd::Isa;

use super::adam::Adam;
use super::batch::Batch;
use super::gradient::{Gradient, Slopes};
use super::lanes::{Floats, Integers, UNITS};
use crate::bytes::{self, Line, SUMS, Weights};
use crate::kernels::FULLY_ON;
use crate::network::square;
use crate::tail::OUTGOING_UNIT;
use crate::vector::Sixteen;
use crate::{Network, Shape};

/// Keeps the sum of a real position's inputs well inside 16 bits.
const MAX_INPUT_WEIGHT: f32 = 3.5;

/// Keeps a weight inside 8 bits.
const MAX_OUTGOING_WEIGHT: f32 = 127.0 / OUTGOING_UNIT;

/// The share of itself that an input weight loses in a step, at a rate of 1.
const DECAY: f32 = 0.01;

/// The outgoing weights are few, so about this many views of a batch are enough to teach them.
const VIEWS_FOR_OUTGOING: usize = 16_384;

const ON: f32 = FULLY_ON as f32;

/// Rows of weights that take their steps together.
struct Rows {
    weights: Vec<Floats>,
    adam: Adam,
}

pub struct Slice {
    shape: Shape,
    /// Which of the network's slices it is.
    number: usize,
    buckets: Vec<Rows>,
    /// The shared inputs, and the bias.
    shared: Rows,
    /// For each output bucket and view, a row for each sum.
    outgoing: Rows,
    /// Input weights also take the step of their sum over all buckets, so that a rare bucket learns
    /// from the rest. They take it one batch late, which saves a pass.
    common_step: Vec<Floats>,
    common_adam: Adam,
    /// For each view of the last batch, its units: clipped, but not yet squared.
    units: Vec<Line>,
    /// What each of those views adds to the sums.
    pub sums: Vec<[i32; SUMS]>,
}

impl Slice {
    pub fn of<const N: usize>(network: &Network<N>, number: usize) -> Self {
        let shape = network.shape;
        let inputs = network.inputs.iter();
        let inputs = inputs.map(|row| Floats::from_integers(&row.0[number * UNITS..], ON));
        let inputs = Vec::from_iter(inputs);
        let (bucketed, shared) = inputs.split_at(shape.first_shared());
        let outgoing = network.heads.iter().flat_map(|head| {
            head.outgoing[number..].iter().step_by(N / UNITS).flatten().copied().map(cast)
        });
        let outgoing = outgoing.map(|row: [i8; UNITS]| Floats::from_integers(&row, OUTGOING_UNIT));
        Self {
            shape,
            number,
            buckets: bucketed.chunks(shape.inputs).map(|rows| Rows::new(rows.to_vec())).collect(),
            shared: Rows::new(shared.to_vec()),
            outgoing: Rows::new(outgoing.collect()),
            common_step: vec![Floats::zeroed(); shape.inputs],
            common_adam: Adam::new(shape.inputs * UNITS),
            units: Vec::new(),
            sums: Vec::new(),
        }
    }

    /// Writes the weights to its units of `network`.
    pub fn store<const N: usize>(&self, network: &mut Network<N>) {
        let inputs = self.buckets.iter().chain([&self.shared]).flat_map(|rows| &rows.weights);
        for (row, floats) in network.inputs.iter_mut().zip(inputs) {
            row.0[self.number * UNITS..][..UNITS].copy_from_slice(&floats.rounded(ON).0);
        }
        let heads = network.heads.iter_mut();
        let slots =
            heads.flat_map(|head| head.outgoing[self.number..].iter_mut().step_by(N / UNITS));
        slots.zip(self.rounded_outgoing()).for_each(|(slot, weights)| *slot = weights);
    }

    fn rounded_outgoing(&self) -> Vec<Weights> {
        let line = |row: Floats| Line(row.rounded(OUTGOING_UNIT).0.map(|weight| weight as u8));
        self.outgoing.weights.as_chunks().0.iter().map(|rows| rows.map(line)).collect()
    }

    /// Finds [`sums`](Self::sums) in integers, as the engine will. That is also the quickest way.
    #[inline(always)]
    pub fn forward(&mut self, isa: impl Isa, batch: &Batch) {
        let outgoing = self.rounded_outgoing();
        let mut table = vec![Integers::zeroed(); self.shape.inputs + self.shared.weights.len()];
        self.shared.round_into(&mut table[self.shape.inputs..]);
        self.units.resize(batch.views.len(), Line::zeroed());
        self.sums.clear();
        for (bucket, places) in self.buckets.iter().zip(batch.buckets.iter().cloned()) {
            bucket.round_into(&mut table);
            for (view, units) in batch.views[places.clone()].iter().zip(&mut self.units[places]) {
                let mut sums = [0_i16; UNITS];
                for &input in batch.inputs(view) {
                    for (sum, term) in sums.iter_mut().zip(&table[usize::from(input)].0) {
                        *sum = sum.wrapping_add(*term);
                    }
                }
                let [a, b, c, d] = cast::<_, [Sixteen; 4]>(sums);
                *units = cast([a.bytes(isa, b), c.bytes(isa, d)]);
                let mut squares = [Line::zeroed()];
                square(isa, &[[a, b], [c, d]], &mut squares[0].0);
                self.sums.push(bytes::sums(isa, &squares, &outgoing[view.outgoing.into()..]));
            }
        }
    }

    /// Takes a step against the `slopes` of the last batch.
    #[inline(always)]
    pub fn descend(&mut self, isa: impl Isa, batch: &Batch, slopes: &Slopes, rate: f32) {
        let rows = self.shape.inputs + self.shared.weights.len();
        let mut gradient = Gradient::new(rows, &self.outgoing.weights, slopes);
        let mut common = vec![Floats::zeroed(); self.shape.inputs];
        for (bucket, places) in self.buckets.iter_mut().zip(batch.buckets.iter().cloned()) {
            gradient.add(isa, batch, places, &self.units);
            let rows = &mut gradient.rows[..self.shape.inputs];
            common.iter_mut().zip(&*rows).for_each(|(sum, row)| sum.add(row));
            bucket.descend(rows, &self.common_step, rate, MAX_INPUT_WEIGHT);
        }
        self.common_adam.turn_into_step(cast_slice_mut(&mut common), rate);
        self.common_step = common;
        self.shared.descend(&mut gradient.rows[self.shape.inputs..], &[], rate, MAX_INPUT_WEIGHT);
        let mut outgoing = self.outgoing_gradient(batch, slopes);
        self.outgoing.descend(&mut outgoing, &[], rate, MAX_OUTGOING_WEIGHT);
    }

    #[inline(always)]
    fn outgoing_gradient(&self, batch: &Batch, slopes: &Slopes) -> Vec<Floats> {
        let mut gradient = vec![Floats::zeroed(); self.outgoing.weights.len()];
        let stride = (batch.views.len() / VIEWS_FOR_OUTGOING).max(1);
        for place in (0..batch.views.len()).step_by(stride) {
            let units = Floats::from_integers(&self.units[place].0, 1.0);
            let (squares, first) = (units.times(&units), usize::from(batch.views[place].outgoing));
            for (row, slope) in gradient[first * SUMS..].iter_mut().zip(slopes.in_grains[place]) {
                row.add_times(&squares, f32::from(slope) * (slopes.grain / (ON * ON)));
            }
        }
        gradient
    }
}

impl Rows {
    fn new(weights: Vec<Floats>) -> Self {
        Self { adam: Adam::new(weights.len() * UNITS), weights }
    }

    #[inline(always)]
    fn round_into(&self, table: &mut [Integers]) {
        for (integers, floats) in table.iter_mut().zip(&self.weights) {
            *integers = floats.rounded(ON);
        }
    }

    /// Takes its own step, and any `common_step`. Leaves `gradient` at zero.
    #[inline(always)]
    fn descend(&mut self, gradient: &mut [Floats], common_step: &[Floats], rate: f32, most: f32) {
        self.adam.turn_into_step(cast_slice_mut(gradient), rate);
        for (index, (weights, step)) in self.weights.iter_mut().zip(gradient).enumerate() {
            let mut row = *step;
            row.add_times(weights, 1.0 - DECAY * rate);
            if let Some(common) = common_step.get(index) {
                row.add(common);
            }
            row.clip(most);
            (*weights, *step) = (row, Floats::zeroed());
        }
    }
}

#[cfg(test)]
mod tests {
    use plywood_core::random::generator;
    use plywood_core::simd::Scalar;

    use super::*;
    use crate::training::{Example, Inputs, Learner};

    const SHAPE: Shape = Shape { inputs: 3, input_buckets: 1, shared_inputs: 1, output_buckets: 2 };
    const SLOPES: [f32; SUMS] = [1.0, 0.3, -0.2, 0.0, 0.1, -0.4, 0.2, 0.05];

    /// The sums, weighed by their slopes, in the obvious way: from the rows of the inputs, the bias
    /// and the outgoing ones.
    fn loss(rows: &[Floats], example: &Example) -> f64 {
        let weight = |row: usize, unit: usize| f64::from(rows[row].0[unit]);
        let of_unit = |side: usize, unit| {
            let inputs = example.views[side].active.iter().map(|&input| weight(input.into(), unit));
            let square = (weight(4, unit) + inputs.sum::<f64>()).clamp(0.0, 1.0).powi(2);
            let first = 5 + (2 * example.output_bucket + side) * SUMS;
            (0..SUMS)
                .map(|sum| square * weight(first + sum, unit) * f64::from(SLOPES[sum]))
                .sum::<f64>()
        };
        (0..UNITS).map(|unit| of_unit(0, unit) + of_unit(1, unit)).sum()
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut slice =
            Slice::of(&Learner::<128>::random(SHAPE, &mut generator(5, 0)).network(), 1);
        let views =
            [[0, 3], [1, 3]].map(|on| Inputs { bucket: 0, active: on.into_iter().collect() });
        let example = Example { views, output_bucket: 1, target: 0.0 };
        let mut batch = Batch::default();
        batch.refill(SHAPE, &[()], |()| example.clone());
        slice.forward(Scalar, &batch);
        let slopes = Slopes::new(&batch, &[SLOPES]);
        let mut gradient = Gradient::new(5, &slice.outgoing.weights, &slopes);
        gradient.add(Scalar, &batch, 0..2, &slice.units);
        let gradient = [gradient.rows, slice.outgoing_gradient(&batch, &slopes)].concat();

        let rows = [&slice.buckets[0], &slice.shared, &slice.outgoing].map(|rows| &*rows.weights);
        let mut rows = rows.concat();
        for (row, unit) in (0..rows.len()).flat_map(|row| (0..UNITS).map(move |unit| (row, unit))) {
            let weight = rows[row].0[unit];
            let [above, below, _] = [0.001, -0.001, 0.0].map(|change| {
                rows[row].0[unit] = weight + change;
                loss(&rows, &example)
            });
            let (measured, found) = ((above - below) / 0.002, f64::from(gradient[row].0[unit]));
            assert!((measured - found).abs() < 6e-4, "{row}, {unit}: {found} against {measured}");
        }
    }
}
