//! Networks of several rectified layers, in floating point.
//!
//! Positions are evaluated in a [`Batch`], in which each pays only for the inputs that differ from
//! those of the one before. Inputs and weights are so coarse that the first layer's sums are exact,
//! and so no value depends on the order of the batch.

mod kernels;
#[cfg(feature = "train")]
mod learner;
#[cfg(all(test, feature = "train"))]
mod tests;

use bytemuck::{cast_slice, cast_slice_mut};
use plywood_core::InputError;
use plywood_core::simd::Isa;
use plywood_core::weights::Layout;

use crate::float::{Block, LANES, add_rows};
use kernels::Terms;
#[cfg(feature = "train")]
pub use learner::{Learner, Lesson};

/// The number of inputs. Those that stay at zero cost nothing.
pub const INPUTS: usize = 256;

/// The byte that stands for an input of 1.
pub const INPUT_UNIT: u8 = 32;

/// The most units in a layer.
pub const MAX_WIDTH: usize = 512;

/// The integer that stands for a weight of 1.
const WEIGHT_UNIT: f32 = 2048.0;

const MAGIC: &[u8] = b"PLYWDENS\x01\0\0\0";

/// A position as a network sees it.
pub type Inputs = [u8; INPUTS];

/// The sums of the last layer.
pub type Outputs = [f32; LANES];

#[derive(Clone, Debug, PartialEq)]
struct Layer {
    /// A row for each unit of the layer before.
    weights: Vec<Block>,
    bias: Vec<Block>,
}

impl Layer {
    fn zero(inputs: usize, width: usize) -> Self {
        let row = vec![Block::ZERO; width / LANES];
        Self { weights: row.repeat(inputs), bias: row }
    }

    fn numbers(&self) -> impl Iterator<Item = &f32> {
        cast_slice(&self.weights).iter().chain(cast_slice(&self.bias))
    }

    fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        cast_slice_mut(&mut self.weights).iter_mut().chain(cast_slice_mut(&mut self.bias))
    }
}

/// Hidden layers, and a last one of [`Outputs`].
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    layers: Vec<Layer>,
}

/// What a network keeps from one position to the next.
#[derive(Clone)]
pub struct Batch {
    inputs: Inputs,
    first_sums: [Block; MAX_WIDTH / LANES],
    sums: [Block; MAX_WIDTH / LANES],
    terms: Terms,
}

impl Network {
    fn zero(hidden: &[usize]) -> Self {
        assert!(hidden.iter().all(|&width| width <= MAX_WIDTH && width.is_multiple_of(LANES)));
        let widths = [&[INPUTS], hidden, &[LANES]].concat();
        Self { layers: widths.windows(2).map(|pair| Layer::zero(pair[0], pair[1])).collect() }
    }

    /// An empty batch, for this network alone.
    pub fn batch(&self) -> Batch {
        let (bias, sums) = (&self.layers[0].bias, [Block::ZERO; MAX_WIDTH / LANES]);
        let mut batch = Batch { inputs: [0; INPUTS], first_sums: sums, sums, terms: Terms::EMPTY };
        batch.first_sums[..bias.len()].copy_from_slice(bias);
        batch
    }

    /// Evaluates the next position of a batch. It reaches full speed inside [`Isa::run`].
    #[inline(always)]
    pub fn evaluate(&self, isa: impl Isa, batch: &mut Batch, inputs: &Inputs) -> Outputs {
        let Batch { first_sums, sums, terms, .. } = batch;
        terms.difference(isa, &batch.inputs, inputs);
        batch.inputs = *inputs;
        let first_sums = &mut first_sums[..self.layers[0].bias.len()];
        add_rows(isa, first_sums, &self.layers[0].weights, terms.iter());
        let mut before = &*first_sums;
        for layer in &self.layers[1..] {
            terms.gather(isa, before, before);
            let sums = &mut sums[..layer.bias.len()];
            sums.copy_from_slice(&layer.bias);
            add_rows(isa, sums, &layer.weights, terms.iter());
            before = sums;
        }
        before[0].0
    }

    /// Appends the network to a file, as a [container](Layout) whose header has its widths.
    pub fn write(&self, file: &mut Vec<u8>) {
        let weights = self.layers.iter().flat_map(Layer::numbers).map(|&weight| to_integer(weight));
        file.extend(self.with_layout(|layout| layout.write(weights)));
    }

    /// Takes a network with these hidden layers from the front of `file`.
    pub fn read(file: &mut &[u8], hidden: &[usize]) -> Result<Self, InputError> {
        let mut network = Self::zero(hidden);
        let stored = network.with_layout(|layout| layout.take(file))?;
        for (weight, &bytes) in network.layers.iter_mut().flat_map(Layer::numbers_mut).zip(stored) {
            *weight = f32::from(i16::from_le_bytes(bytes)) / WEIGHT_UNIT;
        }
        Ok(network)
    }

    fn with_layout<T>(&self, job: impl FnOnce(Layout<'_>) -> T) -> T {
        let widths: Vec<_> =
            self.layers.iter().map(|layer| (layer.bias.len() * LANES) as u32).collect();
        let count = self.layers.iter().map(|layer| layer.numbers().count()).sum();
        job(Layout { name: "a Plywood network", mark: MAGIC, shape: &widths, count })
    }
}

fn to_integer(weight: f32) -> i16 {
    (weight * WEIGHT_UNIT + 0.5f32.copysign(weight)) as i16
}
