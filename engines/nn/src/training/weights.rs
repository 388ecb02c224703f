//! A network in floating point: its output, its gradient, and its rounding to integers.

use super::{Example, add_to};
use crate::kernels::FULLY_ON;
use crate::network::{BIAS_UNIT, OUTPUT_UNIT};
use crate::{Network, Row, Shape};

/// Keeps the sum of 32 inputs and the bias inside 16 bits.
const MAX_INPUT_WEIGHT: f32 = 3.5;

/// Keeps a weight times a hidden unit inside 16 bits.
const MAX_OUTPUT_WEIGHT: f32 = 1.0;

/// The loss is mostly the squared error of the chance to win. That is flat where a game is
/// decided, so a little of the output's own error is added, to keep large leads in order.
const OUTPUT_ERROR_SHARE: f32 = 0.001;

/// Hidden units that are summed side by side, in registers.
const BLOCK: usize = 64;

/// All weights in one list, which the optimiser treats alike.
#[derive(Clone)]
pub struct Weights<const N: usize> {
    shape: Shape,
    /// Rows for the inputs, the bias and the outputs; the last holds the output biases.
    rows: Vec<Floats<N>>,
}

type Floats<const N: usize> = [f32; N];

pub struct PartsMut<'a, const N: usize> {
    pub inputs: &'a mut [Floats<N>],
    pub bias: &'a mut Floats<N>,
    pub outputs: &'a mut [[Floats<N>; 2]],
    pub output_biases: &'a mut Floats<N>,
}

impl<const N: usize> Weights<N> {
    pub fn zero(shape: Shape) -> Self {
        Self {
            shape,
            rows: vec![[0.0; N]; shape.inputs * shape.input_buckets + 2 * shape.output_buckets + 2],
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn all(&self) -> &[f32] {
        self.rows.as_flattened()
    }

    pub fn all_mut(&mut self) -> &mut [f32] {
        self.rows.as_flattened_mut()
    }

    #[inline(always)]
    fn bias_row(&self) -> usize {
        self.shape.inputs * self.shape.input_buckets
    }

    #[inline(always)]
    fn outputs(&self) -> &[[Floats<N>; 2]] {
        self.rows[self.bias_row() + 1..].as_chunks().0
    }

    #[inline(always)]
    fn output_biases(&self) -> &Floats<N> {
        &self.rows[self.rows.len() - 1]
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> PartsMut<'_, N> {
        let bias_row = self.bias_row();
        let (inputs, rest) = self.rows.split_at_mut(bias_row);
        let (bias, rest) = rest.split_at_mut(1);
        let (outputs, output_biases) = rest.as_chunks_mut();
        PartsMut { inputs, bias: &mut bias[0], outputs, output_biases: &mut output_biases[0] }
    }

    #[inline(always)]
    pub fn clip(&mut self) {
        let parts = self.parts_mut();
        let outputs = parts.outputs.as_flattened_mut().as_flattened_mut();
        for (weights, most) in [
            (parts.inputs.as_flattened_mut(), MAX_INPUT_WEIGHT),
            (parts.bias, MAX_INPUT_WEIGHT),
            (outputs, MAX_OUTPUT_WEIGHT),
        ] {
            for weight in weights {
                *weight = weight.clamp(-most, most);
            }
        }
    }

    pub fn to_network(&self) -> Network<N> {
        let round = |row: &Floats<N>, unit: i32| {
            Row(row.map(|weight| (weight * unit as f32).round() as i16))
        };
        Network {
            shape: self.shape,
            inputs: self.rows[..self.bias_row()]
                .iter()
                .map(|row| round(row, FULLY_ON.into()))
                .collect(),
            bias: round(&self.rows[self.bias_row()], FULLY_ON.into()),
            outputs: self
                .outputs()
                .iter()
                .map(|pair| pair.each_ref().map(|row| round(row, OUTPUT_UNIT)))
                .collect(),
            output_biases: round(self.output_biases(), BIAS_UNIT).0[..self.shape.output_buckets]
                .to_vec(),
        }
    }

    pub fn from_network(network: &Network<N>) -> Self {
        let widen = |row: &Row<N>, unit: i32| row.0.map(|weight| f32::from(weight) / unit as f32);
        let mut output_biases = Row::ZERO;
        output_biases.0[..network.output_biases.len()].copy_from_slice(&network.output_biases);
        let hidden =
            network.inputs.iter().chain([&network.bias]).map(|row| widen(row, FULLY_ON.into()));
        let outputs = network.outputs.as_flattened().iter().map(|row| widen(row, OUTPUT_UNIT));
        Self {
            shape: network.shape,
            rows: hidden.chain(outputs).chain([widen(&output_biases, BIAS_UNIT)]).collect(),
        }
    }

    /// The output, and in `hidden` each view's units, clipped but not yet squared.
    #[inline(always)]
    fn forward(&self, example: &Example, hidden: &mut [Floats<N>; 2]) -> f32 {
        let mut lanes = [0.0; BLOCK];
        for ((view, hidden), outputs) in
            example.views.iter().zip(hidden).zip(&self.outputs()[example.output_bucket])
        {
            for (block, units) in hidden.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
                let mut sums = *block_of(&self.rows[self.bias_row()], block);
                for &input in view {
                    add_to(&mut sums, block_of(&self.rows[usize::from(input)], block));
                }
                for index in 0..BLOCK {
                    units[index] = sums[index].clamp(0.0, 1.0);
                    lanes[index] += units[index] * units[index] * block_of(outputs, block)[index];
                }
            }
        }
        lanes.iter().sum::<f32>() + self.output_biases()[example.output_bucket]
    }

    #[inline(always)]
    pub fn loss(&self, example: &Example) -> f32 {
        loss_and_slope(self.forward(example, &mut [[0.0; N]; 2]), example.target).0
    }

    /// Adds the gradient of the example's loss to `gradient`, and returns the loss.
    #[inline(always)]
    pub fn add_gradient(&self, example: &Example, gradient: &mut Self) -> f32 {
        let mut hidden = [[0.0; N]; 2];
        let (loss, slope) = loss_and_slope(self.forward(example, &mut hidden), example.target);
        let (gradient, bucket) = (gradient.parts_mut(), example.output_bucket);
        gradient.output_biases[bucket] += slope;
        for (side, units) in hidden.iter().enumerate() {
            let mut slopes = [0.0; N];
            let (outputs, output_slopes) =
                (&self.outputs()[bucket][side], &mut gradient.outputs[bucket][side]);
            for index in 0..N {
                let unit = units[index];
                output_slopes[index] += slope * unit * unit;
                slopes[index] = 2.0 * slope * outputs[index] * if unit < 1.0 { unit } else { 0.0 };
            }
            add_to(gradient.bias, &slopes);
            for &input in &example.views[side] {
                add_to(&mut gradient.inputs[usize::from(input)], &slopes);
            }
        }
        loss
    }
}

#[inline(always)]
fn block_of<const N: usize>(row: &Floats<N>, block: usize) -> &[f32; BLOCK] {
    &row.as_chunks().0[block]
}

/// The loss, and its derivative by the output.
#[inline(always)]
fn loss_and_slope(output: f32, target: f32) -> (f32, f32) {
    let sigmoid = |odds: f32| 1.0 / (1.0 + (-odds).exp());
    let chance = sigmoid(output);
    let (chance_error, output_error) = (chance - sigmoid(target), output - target);
    // Squared near zero and linear beyond 1 (Huber's loss), so that outliers do not rule.
    let clipped = output_error.clamp(-1.0, 1.0);
    let loss =
        chance_error * chance_error + OUTPUT_ERROR_SHARE * clipped * (output_error - clipped / 2.0);
    (loss, 2.0 * chance_error * chance * (1.0 - chance) + OUTPUT_ERROR_SHARE * clipped)
}

#[cfg(test)]
mod tests {
    use plywood_core::random::generator;

    use super::*;
    use crate::training::Learner;

    #[test]
    fn the_gradient_matches_finite_differences() {
        let shape = Shape { inputs: 3, input_buckets: 1, output_buckets: 2 };
        let weights = Learner::<128>::random(shape, &mut generator(5, 0)).weights;
        let example = Example {
            views: [[0, 2].into_iter().collect(), [1, 2].into_iter().collect()],
            output_bucket: 1,
            target: 1.5,
        };
        let mut gradient = Weights::zero(shape);
        weights.add_gradient(&example, &mut gradient);
        for (index, &slope) in gradient.all().iter().enumerate() {
            let loss_at = |change: f32| {
                let mut moved = weights.clone();
                moved.all_mut()[index] += change;
                moved.loss(&example)
            };
            let measured = (loss_at(0.005) - loss_at(-0.005)) / 0.01;
            assert!(
                (measured - slope).abs() < 5e-5 + slope.abs() * 0.01,
                "weight {index}: {slope} against {measured}"
            );
        }
    }
}
