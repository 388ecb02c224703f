//! Fits a [`Network`] to examples, in floating point, on rayon's current pool.

pub(crate) mod adam;
mod weights;

use arrayvec::ArrayVec;
use plywood_core::dispatch;
use plywood_core::random::Generator;
use plywood_core::simd::{Isa, Level};
use rand::Rng;
use rayon::prelude::*;

use crate::{Network, Shape};
use adam::Adam;
use weights::Weights;

/// The most inputs that may be on in one view.
pub const MAX_ACTIVE: usize = 32;

/// A position as the network sees it, and the output that it should give.
#[derive(Clone, Debug, Default)]
pub struct Example {
    /// The inputs that are on, as for [`Network::input`]: in the mover's view, then in the other.
    pub views: [ArrayVec<u16, MAX_ACTIVE>; 2],
    /// The set of output weights.
    pub output_bucket: usize,
    /// The wanted output: the logarithm of the mover's odds.
    pub target: f32,
}

/// A network in training.
pub struct Learner<const N: usize> {
    weights: Weights<N>,
    adam: Adam,
    /// Input weights also take the step of their sum over all buckets, so a rare bucket learns from the rest.
    adam_across_buckets: Adam,
    /// One for each thread.
    gradients: Vec<Weights<N>>,
}

impl<const N: usize> Learner<N> {
    /// Starts from small random weights, alike in all buckets.
    pub fn random(shape: Shape, rng: &mut Generator) -> Self {
        let mut weights = Weights::zero(shape);
        let parts = weights.parts_mut();
        let (first, others) = parts.inputs.split_at_mut(shape.inputs);
        first.as_flattened_mut().fill_with(|| rng.random_range(-0.06..0.06));
        others.chunks_mut(shape.inputs).for_each(|bucket| bucket.copy_from_slice(first));
        parts.bias.fill(0.15);
        let output: [[f32; N]; 2] =
            std::array::from_fn(|_| std::array::from_fn(|_| rng.random_range(-0.1..0.1)));
        parts.outputs.fill(output);
        Self::with(weights)
    }

    /// Goes on from a network.
    pub fn from_network(network: &Network<N>) -> Self {
        Self::with(Weights::from_network(network))
    }

    fn with(weights: Weights<N>) -> Self {
        let shape = weights.shape();
        let gradients = vec![Weights::zero(shape); rayon::current_num_threads()];
        Self {
            adam: Adam::new(weights.all().len()),
            adam_across_buckets: Adam::new(shape.inputs * N),
            weights,
            gradients,
        }
    }

    /// The weights as they stand, in integers.
    pub fn network(&self) -> Network<N> {
        self.weights.to_network()
    }

    /// The mean loss over `samples`, which `decode` turns into examples.
    pub fn loss<S: Sync>(&self, samples: &[S], decode: impl Fn(&S) -> Example + Sync) -> f64 {
        let loss_of = |sample| dispatch!(Level::current(), isa => isa.run(#[inline(always)] || self.weights.loss(&decode(sample))));
        samples.par_iter().map(|sample| f64::from(loss_of(sample))).sum::<f64>()
            / samples.len().max(1) as f64
    }

    /// Takes one step of size `rate` against the gradient of `batch`, and returns its mean loss.
    pub fn step<S: Sync>(
        &mut self,
        batch: &[S],
        decode: impl Fn(&S) -> Example + Sync,
        rate: f32,
    ) -> f64 {
        let (weights, share) = (&self.weights, batch.len().div_ceil(self.gradients.len()).max(1));
        let learn = |(samples, gradient): (&[S], &mut Weights<N>)| {
            dispatch!(Level::current(), isa => isa.run(#[inline(always)] || {
                let mut loss = 0.0;
                for sample in samples {
                    loss += f64::from(weights.add_gradient(&decode(sample), gradient));
                }
                loss
            }))
        };
        let losses: Vec<f64> =
            batch.par_chunks(share).zip(&mut self.gradients).map(learn).collect();
        dispatch!(Level::current(), isa => isa.run(#[inline(always)] || self.descend(rate)));
        losses.iter().sum::<f64>() / batch.len().max(1) as f64
    }

    #[inline(always)]
    fn descend(&mut self, rate: f32) {
        let Some((total, others)) = self.gradients.split_first_mut() else { return };
        for other in others {
            add_to(total.all_mut(), other.all());
            other.all_mut().fill(0.0);
        }
        let bucket_size = self.weights.shape().inputs * N;
        let mut shared = vec![0.0; bucket_size];
        for bucket in total.parts_mut().inputs.as_flattened().chunks(bucket_size) {
            add_to(&mut shared, bucket);
        }
        self.adam_across_buckets.turn_into_step(&mut shared, rate);
        self.adam.turn_into_step(total.all_mut(), rate);
        for bucket in self.weights.parts_mut().inputs.as_flattened_mut().chunks_mut(bucket_size) {
            add_to(bucket, &shared);
        }
        add_to(self.weights.all_mut(), total.all());
        self.weights.clip();
        total.all_mut().fill(0.0);
    }
}

#[inline(always)]
fn add_to(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

#[cfg(test)]
mod tests {
    use plywood_core::random::{generator, mix};
    use plywood_core::simd::Scalar;

    use super::*;
    use crate::kernels::update;

    const SHAPE: Shape = Shape { inputs: 8, input_buckets: 2, output_buckets: 2 };

    /// Each side holds some of eight items, and item `i` is worth `i / 8`.
    fn example(&seed: &u64) -> Example {
        let bits = mix(seed);
        let items =
            |side: u64| (0..8).filter(move |item| bits >> (8 * side + u64::from(*item)) & 1 == 1);
        let worth = |side| items(side).sum::<u16>() as f32 / 8.0;
        let views =
            [0, 1].map(|side| items(side).map(|item| item + 8 * (bits >> 20 & 1) as u16).collect());
        Example { views, output_bucket: (bits >> 21 & 1) as usize, target: worth(0) - worth(1) }
    }

    #[test]
    fn the_integer_network_learns_a_known_function() {
        let mut learner = Learner::<128>::random(SHAPE, &mut generator(3, 0));
        for step in 0..600 {
            let batch: Vec<u64> = (step * 64..(step + 1) * 64).collect();
            learner.step(&batch, example, if step < 450 { 0.004 } else { 0.0005 });
        }
        let network = Network::<128>::from_bytes(&learner.network().to_bytes(), SHAPE).unwrap();
        for unseen in (1_000_000..1_000_050).map(|seed| example(&seed)) {
            let sums = unseen.views.each_ref().map(|view| {
                let (mut sums, rows) =
                    (*network.bias(), view.iter().map(|&index| network.input(index.into())));
                update(Scalar, &mut sums, network.bias(), &rows.collect::<Vec<_>>(), &[]);
                sums
            });
            let output =
                network.output(Scalar, sums.each_ref(), unseen.output_bucket, 1000) as f32 / 1000.0;
            assert!((output - unseen.target).abs() < 0.3, "{output} for {unseen:?}");
        }
        assert_eq!(Learner::from_network(&network).network(), network);
    }

    #[test]
    fn a_damaged_or_foreign_file_is_refused() {
        let bytes = Learner::<128>::random(SHAPE, &mut generator(3, 0)).network().to_bytes();
        let refusal =
            |bytes: &[u8], shape| Network::<128>::from_bytes(bytes, shape).unwrap_err().to_string();
        assert!(refusal(&bytes[..bytes.len() - 2], SHAPE).contains("cut short"));
        assert!(
            refusal(&bytes, Shape { inputs: 4, input_buckets: 4, ..SHAPE })
                .contains("another shape")
        );
        assert!(refusal(b"hello", SHAPE).contains("not a Plywood network"));
    }
}
