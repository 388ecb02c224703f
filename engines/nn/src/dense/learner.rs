//! Fits a [`Network`] to lessons, on rayon's current pool.

use arrayvec::ArrayVec;
use bytemuck::cast_slice_mut;
use plywood_core::dispatch;
use plywood_core::random::Generator;
use plywood_core::simd::{Isa, Level};
use rand::Rng;
use rayon::prelude::*;

use super::kernels::Terms;
use super::{INPUTS, Inputs, Network, Outputs, WEIGHT_UNIT, to_integer};
use crate::float::{Block, LANES, add_rows, transpose};
use crate::training::adam::Adam;
use crate::training::muon::Muon;

/// Positions whose gradients are summed in one sweep over the weights.
const SWEEP: usize = 64;

const WEIGHT_DECAY: f32 = 0.03;

/// Two positions that are judged together, so that the loss can weigh their difference.
pub trait Lesson: Sync {
    /// The positions.
    fn inputs(&self) -> [Inputs; 2];

    /// The loss of these outputs, and its slope along each of them.
    fn loss(&self, outputs: [Outputs; 2]) -> (f32, [Outputs; 2]);
}

/// A network in training.
pub struct Learner {
    network: Network,
    /// For the weights of each hidden layer.
    muons: Vec<Muon>,
    /// For the bias of each layer.
    adams: Vec<Adam>,
    output_adam: Adam,
}

impl Learner {
    /// Starts from random weights, with hidden layers of these widths: multiples of 16.
    pub fn random(hidden: &[usize], rng: &mut Generator) -> Self {
        let mut network = Network::zero(hidden);
        for layer in &mut network.layers[..hidden.len()] {
            let reach = (4.0 * layer.bias.len() as f32 / layer.weights.len() as f32).sqrt();
            cast_slice_mut(&mut layer.weights)
                .fill_with(|| rng.random_range::<f32, _>(-reach..reach));
        }
        Self::from_network(network)
    }

    /// Goes on from a network.
    pub fn from_network(network: Network) -> Self {
        let (hidden, output) = network.layers.split_at(network.layers.len() - 1);
        Self {
            muons: hidden
                .iter()
                .map(|layer| Muon::new(layer.weights.len(), layer.bias.len()))
                .collect(),
            adams: network.layers.iter().map(|layer| Adam::new(layer.bias.len() * LANES)).collect(),
            output_adam: Adam::new(output[0].weights.len() * LANES),
            network,
        }
    }

    /// The weights as they stand, rounded as in a file.
    pub fn network(&self) -> Network {
        let mut network = self.network.clone();
        for weight in network.layers.iter_mut().flat_map(|layer| layer.numbers_mut()) {
            *weight = f32::from(to_integer(*weight)) / WEIGHT_UNIT;
        }
        network
    }

    /// Takes one step of size `rate` against the gradient of `batch`, and returns its mean loss.
    pub fn step(&mut self, batch: &[impl Lesson], rate: f32) -> f64 {
        let layers = &self.network.layers;
        let backward: Vec<_> =
            layers[1..].iter().map(|layer| transpose(&layer.weights, layer.bias.len())).collect();
        let share = batch.len().div_ceil(rayon::current_num_threads()).max(1);
        let learn = |lessons: &[_]| {
            let mut pass = Pass::new(&self.network, &backward);
            dispatch!(Level::current(), isa => isa.run(#[inline(always)] || {
                for lessons in lessons.chunks(SWEEP / 2) {
                    pass.sweep(isa, lessons);
                }
            }));
            (pass.gradient, pass.loss)
        };
        let parts: Vec<_> = batch.par_chunks(share).map(learn).collect();
        let total = parts.into_iter().reduce(|(mut sum, loss), (part, more)| {
            for (sum, part) in sum.layers.iter_mut().zip(&part.layers) {
                sum.numbers_mut().zip(part.numbers()).for_each(|(sum, part)| *sum += part);
            }
            (sum, loss + more)
        });
        let Some((gradient, loss)) = total else { return 0.0 };
        dispatch!(Level::current(), isa => isa.run(#[inline(always)] || self.descend(isa, gradient, rate)));
        loss / batch.len() as f64
    }

    #[inline(always)]
    fn descend(&mut self, isa: impl Isa, gradient: Network, rate: f32) {
        let layers = self.network.layers.iter_mut().zip(gradient.layers);
        for (index, (layer, mut step)) in layers.enumerate() {
            match self.muons.get_mut(index) {
                Some(muon) => muon.turn_into_step(isa, &mut step.weights, rate),
                None => self.output_adam.turn_into_step(cast_slice_mut(&mut step.weights), rate),
            }
            self.adams[index].turn_into_step(cast_slice_mut(&mut step.bias), rate);
            for (weight, step) in layer.numbers_mut().zip(step.numbers()) {
                *weight += step - rate * WEIGHT_DECAY * *weight;
            }
        }
    }
}

/// One thread's share of a step.
struct Pass<'a> {
    network: &'a Network,
    /// The transposed weights of each layer but the first.
    backward: &'a [Vec<Block>],
    gradient: Network,
    loss: f64,
    /// For each layer, a row for each position: its sums, and later the slopes along them.
    sums: Vec<Vec<Block>>,
    /// For each layer and each unit before it: the positions in which it was on, and how far.
    uses: Vec<Vec<ArrayVec<(u32, f32), SWEEP>>>,
    terms: Terms,
}

impl<'a> Pass<'a> {
    fn new(network: &'a Network, backward: &'a [Vec<Block>]) -> Self {
        let layers = &network.layers;
        let widths: Vec<_> = layers.iter().map(|layer| layer.bias.len() * LANES).collect();
        let hidden = &widths[..widths.len() - 1];
        let unused = |&units: &usize| vec![ArrayVec::new(); units];
        Self {
            network,
            backward,
            gradient: Network::zero(hidden),
            loss: 0.0,
            sums: layers.iter().map(|layer| layer.bias.repeat(SWEEP)).collect(),
            uses: [INPUTS].iter().chain(hidden).map(unused).collect(),
            terms: Terms::EMPTY,
        }
    }

    #[inline(always)]
    fn sweep(&mut self, isa: impl Isa, lessons: &[impl Lesson]) {
        let last = self.sums.len() - 1;
        for (first, lesson) in (0..).step_by(2).zip(lessons) {
            for (position, inputs) in (first..).zip(&lesson.inputs()) {
                self.forward(isa, position, inputs);
            }
            let outputs = &mut self.sums[last][first..first + 2];
            let (loss, slopes) = lesson.loss([outputs[0].0, outputs[1].0]);
            outputs.copy_from_slice(&slopes.map(Block));
            self.loss += f64::from(loss);
        }
        for index in (0..=last).rev() {
            let (layer, slopes) = (&mut self.gradient.layers[index], &self.sums[index]);
            let (width, positions) = (layer.bias.len(), 2 * lessons.len());
            add_rows(isa, &mut layer.bias, slopes, (0..positions as u32).map(|row| (row, 1.0)));
            for (row, uses) in layer.weights.chunks_mut(width).zip(&mut self.uses[index]) {
                if !uses.is_empty() {
                    add_rows(isa, row, slopes, uses.iter().copied());
                    uses.clear();
                }
            }
            if index > 0 {
                for position in 0..positions {
                    self.pass_back(isa, index, position);
                }
            }
        }
    }

    #[inline(always)]
    fn forward(&mut self, isa: impl Isa, position: usize, inputs: &Inputs) {
        self.terms.difference(isa, &[0; INPUTS], inputs);
        for ((layer, sums), uses) in
            self.network.layers.iter().zip(&mut self.sums).zip(&mut self.uses)
        {
            for (unit, value) in self.terms.iter() {
                uses[unit as usize].push((position as u32, value));
            }
            let sums = &mut sums[position * layer.bias.len()..][..layer.bias.len()];
            sums.copy_from_slice(&layer.bias);
            add_rows(isa, sums, &layer.weights, self.terms.iter());
            self.terms.gather(isa, sums, sums);
        }
    }

    /// Turns the sums of the layer before `index` into slopes.
    #[inline(always)]
    fn pass_back(&mut self, isa: impl Isa, index: usize, position: usize) {
        let [before, width] = [index - 1, index].map(|layer| self.sums[layer].len() / SWEEP);
        let mut scratch = [Block::ZERO; super::MAX_WIDTH / LANES];
        let slopes = &self.sums[index][position * width..][..width];
        for (size, slopes) in scratch.iter_mut().zip(slopes) {
            size.0 = slopes.0.map(f32::abs);
        }
        self.terms.gather(isa, slopes, &scratch);
        scratch[..before].fill(Block::ZERO);
        add_rows(isa, &mut scratch[..before], &self.backward[index - 1], self.terms.iter());
        for (sums, slopes) in
            self.sums[index - 1][position * before..][..before].iter_mut().zip(&scratch)
        {
            for (sum, &slope) in sums.0.iter_mut().zip(&slopes.0) {
                *sum = if *sum > 0.0 { slope } else { 0.0 };
            }
        }
    }
}
