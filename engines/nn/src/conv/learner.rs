//! Fits a convolutional network: Muon for its full matrices, and Adam for the rest.

use bytemuck::{cast_slice, cast_slice_mut};
use plywood_core::simd::{Isa, Level};
use plywood_core::{InputError, dispatch};
use rayon::prelude::*;

use super::filter::Filter;
use super::gradient::{Gradient, add_to};
use super::{Activation, Id, Inputs, Layer, Network, Step, Workspace, ensure, winograd};
use crate::float::{Block, LANES};
use crate::training::adam::Adam;
use crate::training::muon::Muon;

/// The share of itself that a matrix loses in a step at a rate of 1. Without it, the weights would
/// grow until a step no longer turned them.
const DECAY: f32 = 0.05;

/// Adam steps by about its rate, and Muon by a fifth.
const PACE_OF_ADAM: f32 = 0.4;

/// A position, and what the network should make of it.
pub trait Lesson: Sync {
    /// The position.
    fn inputs(&self) -> Inputs<'_>;

    /// The loss of these outputs. It tells `slope` of the loss's slope by a layer's point and channel.
    fn judge(&self, outputs: &Workspace, slope: &mut dyn FnMut(Id, usize, usize, f32)) -> f32;
}

enum Optimiser {
    Muon(Muon),
    Adam(Adam),
}

/// A network that is being fitted, on rayon's current pool.
pub struct Learner {
    network: Network,
    optimisers: Vec<Optimiser>,
    /// One for each thread.
    gradients: Vec<Gradient>,
}

impl Learner {
    /// Goes on from a network, unless that has [`Activation::Mish`].
    pub fn new(network: Network) -> Result<Self, InputError> {
        let is_mish = |layer: &Layer| {
            matches!(layer.step, Step::Rectify { activation: Activation::Mish, .. })
        };
        ensure(
            !network.layers.iter().any(is_mish),
            "a network with Mish units cannot be trained here",
        )?;
        let optimiser = |layer: &Layer| {
            let (blocks, width) = (layer.step.weights().len(), layer.width());
            let is_full =
                layer.channels.is_multiple_of(LANES) && blocks.is_multiple_of(width * LANES);
            match layer.step {
                Step::Filter(..) if is_full => Optimiser::Muon(Muon::new(blocks, width)),
                _ => Optimiser::Adam(Adam::new(blocks * LANES)),
            }
        };
        Ok(Self {
            optimisers: network.layers.iter().map(optimiser).collect(),
            gradients: (0..rayon::current_num_threads()).map(|_| Gradient::new(&network)).collect(),
            network,
        })
    }

    /// The network as it is now.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The sum of the losses of some lessons.
    pub fn test(&mut self, lessons: &[impl Lesson]) -> f64 {
        share_out(
            &mut self.gradients,
            lessons,
            |gradient, lesson| dispatch!(Level::current(), isa => gradient.test(isa, &self.network, lesson)),
        )
    }

    /// The same, and then it takes one step.
    pub fn learn(&mut self, lessons: &[impl Lesson], rate: f32) -> f64 {
        let Self { network, optimisers, gradients } = self;
        let mirrors = mirrors(network);
        let loss = share_out(
            gradients,
            lessons,
            |gradient, lesson| dispatch!(Level::current(), isa => gradient.add(isa, network, &mirrors, lesson)),
        );
        let mut sums: Vec<_> = network.layers.iter().map(|_| Vec::new()).collect();
        for gradient in gradients {
            sums.iter_mut().zip(&mut gradient.sums).for_each(|(all, own)| all.push(own));
        }
        let layers = network.layers.par_iter_mut().zip(optimisers).zip(sums);
        layers.filter(|((layer, _), _)| !layer.step.weights().is_empty()).for_each(|((layer, optimiser), sums)| {
            dispatch!(Level::current(), isa => isa.run(#[inline(always)] || {
                let mut step = take_sum(isa, layer, sums);
                cast_slice_mut::<_, f32>(&mut step).iter_mut().for_each(|sum| *sum /= lessons.len() as f32);
                optimiser.improve(isa, &mut layer.step, &mut step, rate);
            }));
        });
        loss
    }
}

pub(super) fn mirrors(network: &Network) -> Vec<Option<Filter>> {
    let mirror = |layer: &Layer| match &layer.step {
        Step::Filter(_, filter) => Some(filter.mirrored(layer.channels)),
        _ => None,
    };
    network.layers.par_iter().map(mirror).collect()
}

fn share_out<L: Lesson>(
    gradients: &mut [Gradient],
    lessons: &[L],
    loss: impl Fn(&mut Gradient, &L) -> f32 + Sync,
) -> f64 {
    let threads = gradients.len();
    let share = |(first, gradient): (usize, &mut Gradient)| -> f64 {
        lessons
            .iter()
            .skip(first)
            .step_by(threads)
            .map(|lesson| f64::from(loss(gradient, lesson)))
            .sum()
    };
    gradients.par_iter_mut().enumerate().map(share).sum()
}

/// The gradient of a layer's weights from those of all threads, which are cleared.
#[inline(always)]
pub(super) fn take_sum(isa: impl Isa, layer: &Layer, sums: Vec<&mut Vec<Block>>) -> Vec<Block> {
    let mut total = vec![Block::ZERO; layer.step.weights().len()];
    for sums in sums {
        match layer.step {
            Step::Filter(_, Filter { size: 3, .. }) => {
                add_to(isa, &mut total, &winograd::gradient::gather(isa, sums))
            }
            _ => add_to(isa, &mut total, sums),
        }
        sums.fill(Block::ZERO);
    }
    total
}

impl Optimiser {
    #[inline(always)]
    fn improve(&mut self, isa: impl Isa, step: &mut Step, gradient: &mut [Block], rate: f32) {
        let kept = match self {
            Self::Muon(muon) => {
                muon.turn_into_step(isa, gradient, rate);
                1.0 - DECAY * rate
            }
            Self::Adam(adam) => {
                adam.turn_into_step(cast_slice_mut(gradient), PACE_OF_ADAM * rate);
                1.0
            }
        };
        for (weight, change) in cast_slice_mut::<_, f32>(step.weights_mut())
            .iter_mut()
            .zip(cast_slice::<_, f32>(gradient))
        {
            // An unused weight must not sink into the subnormal numbers, which are slow.
            *weight = if weight.abs() < 1e-12 { 0.0 } else { kept * *weight } + change;
        }
    }
}

impl Step {
    pub(super) fn weights_mut(&mut self) -> &mut [Block] {
        match self {
            Self::Stem(filter) | Self::Filter(_, filter) => filter.weights_mut(),
            Self::Rectify { bias, .. } => bias,
            _ => &mut [],
        }
    }
}
