//! Fits a [`Network`] to examples, in floating point, on rayon's current pool.

pub(crate) mod adam;
mod batch;
mod gradient;
mod lanes;
pub(crate) mod muon;
mod slice;

use arrayvec::ArrayVec;
use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use plywood_core::dispatch;
use plywood_core::memory::Huge;
use plywood_core::random::Generator;
use plywood_core::simd::{Isa, Level};
use rand::Rng;
use rayon::prelude::*;

use crate::bytes::SUMS;
use crate::file::{from_integer, to_integer};
use crate::kernels::FULLY_ON;
use crate::network::Head;
use crate::tail::Tail;
use crate::{Network, Row, Shape};
use adam::Adam;
use batch::Batch;
use gradient::Slopes;
use lanes::UNITS;
use slice::Slice;

/// The most inputs that may be on in one view.
pub const MAX_ACTIVE: usize = 80;

/// The weights of a tail are larger than the others, and take larger steps.
const TAIL_PACE: f32 = 2.0;

/// So many examples pass through the tails on one thread.
const EXAMPLES_IN_A_TASK: usize = 2048;

/// The loss is mostly the squared error of the chance to win. That is flat where a game is
/// decided, so a little of the output's own error is added, to keep large leads in order.
const OUTPUT_ERROR_SHARE: f32 = 0.0005;

/// One side's view of a position.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// The set of input weights.
    pub bucket: usize,
    /// The inputs that are on. The shared ones count on from the last of a bucket.
    pub active: ArrayVec<u16, MAX_ACTIVE>,
}

/// A position as the network sees it, and the output that it should give.
#[derive(Clone, Debug, Default)]
pub struct Example {
    /// The mover's view, then the other.
    pub views: [Inputs; 2],
    /// The set of the later layers.
    pub output_bucket: usize,
    /// The wanted output: the logarithm of the mover's odds.
    pub target: f32,
}

/// A network in training. What it learns does not depend on the number of threads.
pub struct Learner<const N: usize> {
    shape: Shape,
    slices: Vec<Slice>,
    tails: Vec<Tail>,
    adam: Adam,
    batch: Batch,
}

/// What some examples show once they have passed through the tails.
struct Verdict {
    loss: f64,
    /// For each example, the slope of its loss by each sum.
    slopes: Vec<[f32; SUMS]>,
    gradient: Vec<Tail>,
}

impl<const N: usize> Learner<N> {
    /// Starts from small random weights, alike in all buckets.
    pub fn random(shape: Shape, rng: &mut Generator) -> Self {
        const MOST: i16 = FULLY_ON / 16;
        let row = |_| Row(std::array::from_fn(|_| rng.random_range(-MOST..=MOST)));
        let mut inputs = Vec::from_iter((0..shape.inputs).map(row)).repeat(shape.input_buckets);
        inputs.resize(shape.rows() - 1, Row::ZERO);
        inputs.push(Row([FULLY_ON / 7; N]));
        let heads = vec![Head::blank::<N>(rng); shape.output_buckets];
        Self::from_network(&Network { shape, inputs: Huge::of(inputs.into_iter()), heads })
    }

    /// Goes on from a network.
    pub fn from_network(network: &Network<N>) -> Self {
        let tails: Vec<Tail> = network.heads.iter().map(|head| head.tail).collect();
        Self {
            shape: network.shape,
            slices: (0..N / UNITS).map(|number| Slice::of(network, number)).collect(),
            adam: Adam::new(cast_slice::<_, f32>(&tails).len()),
            tails,
            batch: Batch::default(),
        }
    }

    /// The weights as they stand, rounded as their file holds them.
    pub fn network(&self) -> Network<N> {
        let mut tails = self.tails.clone();
        for weight in cast_slice_mut(&mut tails) {
            *weight = from_integer(to_integer(*weight));
        }
        let head = |tail| Head { outgoing: vec![Zeroable::zeroed(); N / 32], tail };
        let (inputs, heads) = (Huge::zeroed(self.shape.rows()), tails.into_iter().map(head));
        let mut network = Network { shape: self.shape, inputs, heads: heads.collect() };
        self.slices.iter().for_each(|slice| slice.store(&mut network));
        network
    }

    /// The mean loss over `samples`, which `decode` turns into examples.
    pub fn loss<S: Sync>(&mut self, samples: &[S], decode: impl Fn(&S) -> Example + Sync) -> f64 {
        let losses = samples.chunks(1 << 14).map(|batch| self.forward(batch, &decode).loss);
        losses.sum::<f64>() / samples.len().max(1) as f64
    }

    /// Takes one step of size `rate` against the gradient of `batch`, and returns its mean loss.
    pub fn step<S: Sync>(
        &mut self,
        batch: &[S],
        decode: impl Fn(&S) -> Example + Sync,
        rate: f32,
    ) -> f64 {
        let verdict = self.forward(batch, decode);
        let loss = verdict.loss / batch.len().max(1) as f64;
        self.descend(verdict, rate);
        loss
    }

    fn forward<S: Sync>(
        &mut self,
        samples: &[S],
        decode: impl Fn(&S) -> Example + Sync,
    ) -> Verdict {
        self.batch.refill(self.shape, samples, decode);
        self.judge_batch()
    }

    fn judge_batch(&mut self) -> Verdict {
        self.slices.par_iter_mut().for_each(|slice| {
            dispatch!(Level::current(), isa => isa.run(#[inline(always)] || slice.forward(isa, &self.batch)));
        });
        let mut sums = vec![[0; SUMS]; self.batch.views.len()];
        for slice in &self.slices {
            let terms = slice.sums.as_flattened();
            sums.as_flattened_mut().iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        }
        let Batch { examples, places, .. } = &self.batch;
        let tasks =
            examples.par_chunks(EXAMPLES_IN_A_TASK).zip(places.par_chunks(EXAMPLES_IN_A_TASK));
        let verdicts = tasks.map(|(examples, places)| {
            dispatch!(Level::current(), isa => isa.run(#[inline(always)] || self.judge(isa, examples, places, &sums)))
        });
        verdicts.collect::<Vec<_>>().into_iter().fold(self.no_verdict(), Verdict::joined)
    }

    #[inline(always)]
    fn judge(
        &self,
        isa: impl Isa,
        examples: &[Example],
        places: &[[u32; 2]],
        sums: &[[i32; SUMS]],
    ) -> Verdict {
        let mut verdict = self.no_verdict();
        for (example, places) in examples.iter().zip(places) {
            let (mut both, bucket) = (sums[places[0] as usize], example.output_bucket);
            both.iter_mut().zip(sums[places[1] as usize]).for_each(|(sum, term)| *sum += term);
            let pass = self.tails[bucket].pass(isa, both);
            let (loss, slope) = loss_and_slope(pass.output, example.target);
            verdict.loss += f64::from(loss);
            verdict.slopes.push(
                self.tails[bucket].look_back(isa, &pass, slope, &mut verdict.gradient[bucket]).0,
            );
        }
        verdict
    }

    fn no_verdict(&self) -> Verdict {
        Verdict { loss: 0.0, slopes: Vec::new(), gradient: vec![Tail::zeroed(); self.tails.len()] }
    }

    fn descend(&mut self, Verdict { slopes, mut gradient, .. }: Verdict, rate: f32) {
        let slopes = Slopes::new(&self.batch, &slopes);
        self.slices.par_iter_mut().for_each(|slice| {
            dispatch!(Level::current(), isa => isa.run(#[inline(always)] || {
                slice.descend(isa, &self.batch, &slopes, rate);
            }));
        });
        self.adam.turn_into_step(cast_slice_mut(&mut gradient), TAIL_PACE * rate);
        add_tails(&mut self.tails, &gradient);
    }
}

impl Verdict {
    fn joined(mut self, later: Self) -> Self {
        self.loss += later.loss;
        self.slopes.extend(later.slopes);
        add_tails(&mut self.gradient, &later.gradient);
        self
    }
}

fn add_tails(sums: &mut [Tail], terms: &[Tail]) {
    let sums: &mut [f32] = cast_slice_mut(sums);
    sums.iter_mut().zip(cast_slice::<_, f32>(terms)).for_each(|(sum, term)| *sum += term);
}

/// The loss, and its derivative by the output.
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
    use plywood_core::random::{generator, mix};
    use plywood_core::simd::Scalar;

    use super::*;
    use crate::kernels::update_in_place;

    const SHAPE: Shape = Shape { inputs: 8, input_buckets: 2, shared_inputs: 1, output_buckets: 2 };

    /// Each side holds some of nine items, and item `i` is worth `i / 8`.
    fn example(&seed: &u64) -> Example {
        let bits = mix(seed);
        let items =
            |side: u64| (0..9).filter(move |item| bits >> (9 * side + u64::from(*item)) & 1 == 1);
        let worth = |side| items(side).sum::<u16>() as f32 / 8.0;
        let bucket = (bits >> 20 & 1) as usize;
        let views = [0, 1].map(|side| Inputs { bucket, active: items(side).collect() });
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
                let index = |item| if item == 8 { 16 } else { 8 * view.bucket + usize::from(item) };
                let rows = view.active.iter().map(|&item| network.input(index(item)));
                let mut sums = *network.bias();
                update_in_place(Scalar, &mut sums, &rows.collect::<Vec<_>>(), &[]);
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
