//! Convolutional networks over a square board of any size.
//!
//! A [`Network`] is a list of layers, each of which reads earlier ones. A layer's values are a row of
//! channels for each point, or a single row for the whole board.

mod activation;
mod filter;
#[cfg(feature = "train")]
mod gradient;
#[cfg(feature = "train")]
mod learner;
#[cfg(all(test, feature = "train"))]
mod tests;
mod winograd;
mod workspace;

use bytemuck::{cast_slice, cast_slice_mut};
use plywood_core::InputError;

use crate::float::{Block, LANES};
pub use activation::Activation;
use filter::Filter;
#[cfg(feature = "train")]
pub use learner::{Learner, Lesson};
pub use workspace::{Sheet, Workspace};

/// The most channels of a layer.
pub const MAX_CHANNELS: usize = 4096;

/// A position as a network sees it.
#[derive(Clone, Copy, Debug)]
pub struct Inputs<'a> {
    /// The lines of the board.
    pub side: usize,
    /// For each point, row by row: a bit for each plane.
    pub planes: &'a [u32],
    /// What is known of the whole board.
    pub facts: &'a [f32],
}

/// A layer of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Id(usize);

/// One way to sum a channel up over the board.
#[derive(Clone, Copy, Debug)]
pub enum Summary {
    /// The mean, times a factor that depends on the board's lines.
    Mean(fn(f32) -> f32),
    /// The greatest value.
    Most,
}

/// The weights of a convolution, in the order of row, column, input and output.
#[derive(Clone, Copy, Debug)]
pub struct Kernel<'a> {
    /// Its rows and columns. At 1 it is a plain matrix.
    pub size: usize,
    /// The channels that it reads.
    pub inputs: usize,
    /// The weights.
    pub weights: &'a [f32],
}

#[derive(Clone, Debug)]
enum Step {
    Facts,
    /// A convolution of the planes.
    Stem(Filter),
    Filter(Id, Filter),
    /// `activation(input * scale + shift + bias)`, of which only the bias is learnt.
    Rectify {
        input: Id,
        scale: Vec<Block>,
        shift: Vec<Block>,
        bias: Vec<Block>,
        activation: Activation,
    },
    /// A single row in the second is added to every row of the first.
    Sum(Id, Id),
    Pool(Id, [Summary; 3]),
}

impl Step {
    fn sources(&self) -> impl Iterator<Item = Id> + use<> {
        let sources = match *self {
            Self::Facts | Self::Stem(_) => [None; 2],
            Self::Filter(input, _) | Self::Rectify { input, .. } | Self::Pool(input, _) => {
                [Some(input), None]
            }
            Self::Sum(first, second) => [Some(first), Some(second)],
        };
        sources.into_iter().flatten()
    }

    fn weights(&self) -> &[Block] {
        match self {
            Self::Stem(filter) | Self::Filter(_, filter) => filter.weights(),
            Self::Rectify { bias, .. } => bias,
            _ => &[],
        }
    }
}

#[derive(Clone, Debug)]
struct Layer {
    step: Step,
    channels: usize,
    has_points: bool,
    /// After this layer its values are not needed. One that none reads is an output, and is kept.
    last_reader: Option<Id>,
}

impl Layer {
    fn width(&self) -> usize {
        self.channels.div_ceil(LANES)
    }
}

/// A network, which is built by adding layers. Each addition fails if the shapes do not fit.
#[derive(Clone, Debug)]
pub struct Network {
    layers: Vec<Layer>,
}

impl Network {
    /// The layer of [`Inputs::facts`].
    pub const FACTS: Id = Id(0);

    /// A network that takes so many facts, and has no other layer yet.
    pub fn new(facts: usize) -> Self {
        let layer =
            Layer { step: Step::Facts, channels: facts, has_points: false, last_reader: None };
        Self { layers: vec![layer] }
    }

    /// The channels of a layer.
    pub fn channels(&self, layer: Id) -> usize {
        self.layers[layer.0].channels
    }

    /// The weights of a convolution or the biases of a rectifier, in the order in which they were given.
    pub fn weights(&self, layer: Id) -> impl Iterator<Item = f32> {
        let layer = &self.layers[layer.0];
        let rows = layer.step.weights().chunks(layer.width());
        rows.flat_map(|row| cast_slice(row)[..layer.channels].iter().copied())
    }

    /// A convolution of the planes, of any odd size.
    pub fn stem(&mut self, kernel: Kernel<'_>) -> Result<Id, InputError> {
        ensure(
            kernel.size % 2 == 1 && kernel.inputs <= 32,
            "its size is even, or it reads over 32 planes",
        )?;
        let (filter, channels) = Filter::new(kernel)?;
        Ok(self.push(Step::Stem(filter), channels, true))
    }

    /// A convolution of size 1 or 3.
    pub fn filter(&mut self, input: Id, kernel: Kernel<'_>) -> Result<Id, InputError> {
        let Layer { channels, has_points, .. } = self.layers[input.0];
        ensure(kernel.size == 1 || kernel.size == 3 && has_points, "its size is neither 1 nor 3")?;
        ensure(kernel.inputs == channels, MISFIT)?;
        let (filter, channels) = Filter::new(kernel)?;
        Ok(self.push(Step::Filter(input, filter), channels, has_points))
    }

    /// `activation(input * scale + shift + bias)`, with those three for each channel.
    pub fn rectify(
        &mut self,
        input: Id,
        numbers: [&[f32]; 3],
        activation: Activation,
    ) -> Result<Id, InputError> {
        let Layer { channels, has_points, .. } = self.layers[input.0];
        ensure(numbers.iter().all(|row| row.len() == channels), MISFIT)?;
        let [scale, shift, bias] = numbers.map(|row| padded(row, channels));
        Ok(self.push(Step::Rectify { input, scale, shift, bias, activation }, channels, has_points))
    }

    /// The sum of two layers. The second may be one of the whole board, and then counts at every point.
    pub fn sum(&mut self, first: Id, second: Id) -> Result<Id, InputError> {
        let (Layer { channels, has_points, .. }, other) =
            (&self.layers[first.0], &self.layers[second.0]);
        ensure(other.channels == *channels && other.has_points <= *has_points, MISFIT)?;
        Ok(self.push(Step::Sum(first, second), *channels, *has_points))
    }

    /// Three summaries of all channels, one after the other.
    pub fn pool(&mut self, input: Id, summaries: [Summary; 3]) -> Id {
        self.push(Step::Pool(input, summaries), 3 * self.channels(input), false)
    }

    fn push(&mut self, step: Step, channels: usize, has_points: bool) -> Id {
        let id = Id(self.layers.len());
        step.sources().for_each(|source| self.layers[source.0].last_reader = Some(id));
        self.layers.push(Layer { step, channels, has_points, last_reader: None });
        id
    }
}

const MISFIT: &str = "its channels are not those of the layer before";

fn ensure(holds: bool, fault: &str) -> Result<(), InputError> {
    if holds { Ok(()) } else { Err(InputError::new(fault)) }
}

/// Rows of so many numbers, each filled up with zeros to whole blocks.
fn padded(numbers: &[f32], length: usize) -> Vec<Block> {
    let width = length.div_ceil(LANES);
    let mut blocks = vec![Block::ZERO; numbers.len() / length * width];
    for (row, numbers) in blocks.chunks_mut(width).zip(numbers.chunks(length)) {
        cast_slice_mut(row)[..length].copy_from_slice(numbers);
    }
    blocks
}
