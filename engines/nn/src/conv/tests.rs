use plywood_core::dispatch;
use plywood_core::random::{Generator, generator};
use plywood_core::simd::{Level, Scalar};
use rand::Rng;

use super::gradient::Gradient;
use super::learner::{mirrors, take_sum};
use super::*;

const PLANES: usize = 5;
const FACTS: [f32; 2] = [0.5, -1.0];
const SUMMARIES: [Summary; 3] =
    [Summary::Mean(|_| 1.0), Summary::Mean(|side| side / 9.0), Summary::Most];

fn numbers(count: usize, most: f32, rng: &mut Generator) -> Vec<f32> {
    (0..count).map(|_| rng.random_range(-most..most)).collect()
}

/// A network with every kind of layer, whose last is its output.
fn network(activation: Activation) -> Network {
    let (mut network, rng) = (Network::new(FACTS.len()), &mut generator(1, 0));
    let mut filter = |network: &mut Network, input: Option<Id>, size: usize, outputs: usize| {
        let inputs = input.map_or(PLANES, |input| network.channels(input));
        let weights =
            &numbers(size * size * inputs * outputs, 2.0 / (size * inputs.isqrt()) as f32, rng);
        let kernel = Kernel { size, inputs, weights };
        match input {
            Some(input) => network.filter(input, kernel).unwrap(),
            None => network.stem(kernel).unwrap(),
        }
    };
    let (stem, facts) =
        (filter(&mut network, None, 5, 19), filter(&mut network, Some(Network::FACTS), 1, 19));
    let trunk = network.sum(stem, facts).unwrap();
    let rows = [1, 2, 3].map(|stream| numbers(19, 1.0, &mut generator(1, stream)));
    let units = network.rectify(trunk, [&rows[0], &rows[1], &rows[2]], activation).unwrap();
    let wide = filter(&mut network, Some(units), 3, 32);
    let narrow = filter(&mut network, Some(wide), 3, 19);
    let trunk = network.sum(trunk, narrow).unwrap();
    let pooled = network.pool(wide, SUMMARIES);
    let (points, whole) =
        (filter(&mut network, Some(trunk), 1, 2), filter(&mut network, Some(pooled), 1, 2));
    network.sum(points, whole).unwrap();
    network
}

/// It asks for half of the first plane in the first channel.
struct Halving {
    side: usize,
    planes: Vec<u32>,
    output: Id,
}

impl Halving {
    fn new(network: &Network, side: usize, seed: u64) -> Self {
        let mut rng = generator(seed, side as u64);
        let planes = (0..side * side).map(|_| rng.random_range(0..1 << PLANES)).collect();
        Self { side, planes, output: Id(network.layers.len() - 1) }
    }
}

impl Lesson for Halving {
    fn inputs(&self) -> Inputs<'_> {
        Inputs { side: self.side, planes: &self.planes, facts: &FACTS }
    }

    fn judge(&self, outputs: &Workspace, slope: &mut dyn FnMut(Id, usize, usize, f32)) -> f32 {
        let loss = |(point, planes): (usize, &u32)| {
            let miss = outputs.output(self.output).get(point, 0) - (planes & 1) as f32 / 2.0;
            slope(self.output, point, 0, 2.0 * miss);
            miss * miss
        };
        self.planes.iter().enumerate().map(loss).sum()
    }
}

/// The output by the definitions: a list of channels for each point.
fn plainly(network: &Network, inputs: &Inputs<'_>) -> Vec<Vec<f64>> {
    let (side, mut values) = (inputs.side, Vec::<Vec<Vec<f64>>>::new());
    let bits = |&bits: &u32| (0..PLANES).map(|plane| f64::from(bits >> plane & 1)).collect();
    let planes: Vec<Vec<f64>> = inputs.planes.iter().map(bits).collect();
    for (index, layer) in network.layers.iter().enumerate() {
        let weights: Vec<f64> = network.weights(Id(index)).map(f64::from).collect();
        let convolved = |input: &[Vec<f64>], size: usize, point: usize, channel: usize| {
            let tap = |tap: usize| {
                let [y, x] = [point / side + tap / size, point % side + tap % size]
                    .map(|at| at.wrapping_sub(size / 2));
                let row = if y < side && x < side { &input[y * side + x][..] } else { &[] };
                let weight = |from| weights[(tap * row.len() + from) * layer.channels + channel];
                row.iter().enumerate().map(|(from, value)| value * weight(from)).sum::<f64>()
            };
            (0..size * size).map(tap).sum()
        };
        let value = |point: usize, channel: usize| match &layer.step {
            Step::Facts => inputs.facts[channel].into(),
            Step::Stem(filter) => convolved(&planes, filter.size, point, channel),
            Step::Filter(input, filter) => convolved(&values[input.0], filter.size, point, channel),
            Step::Rectify { input, scale, shift, activation, .. } => {
                let [scale, shift] =
                    [scale, shift].map(|row| f64::from(cast_slice::<_, f32>(row)[channel]));
                let sum = values[input.0][point][channel] * scale + shift + weights[channel];
                if *activation == Activation::Mish {
                    sum * sum.exp().ln_1p().tanh()
                } else {
                    sum.max(0.0)
                }
            }
            Step::Sum(first, second) => {
                values[first.0][point][channel]
                    + values[second.0][point % values[second.0].len()][channel]
            }
            Step::Pool(input, summaries) => {
                let all = values[input.0].iter().map(|row| row[channel % row.len()]);
                match summaries[3 * channel / layer.channels] {
                    Summary::Mean(factor) => {
                        all.sum::<f64>() * f64::from(factor(side as f32)) / (side * side) as f64
                    }
                    Summary::Most => all.fold(f64::MIN, f64::max),
                }
            }
        };
        let row = |point| (0..layer.channels).map(|channel| value(point, channel)).collect();
        values.push((0..if layer.has_points { side * side } else { 1 }).map(row).collect());
    }
    values.pop().unwrap()
}

#[test]
fn every_level_and_every_size_gives_what_the_definitions_say() {
    let mut workspace = Workspace::default();
    for network in [Activation::Relu, Activation::Mish].map(network) {
        for lesson in [19, 2, 3, 5, 8, 9, 13].map(|side| Halving::new(&network, side, 0)) {
            let expected = plainly(&network, &lesson.inputs());
            for level in Level::available() {
                dispatch!(level, isa => workspace.run_on(isa, &network, &lesson.inputs(), false));
                for (point, channel) in
                    (0..expected.len()).flat_map(|point| [(point, 0), (point, 1)])
                {
                    let (found, expected) = (
                        workspace.output(lesson.output).get(point, channel),
                        expected[point][channel],
                    );
                    assert!(
                        (f64::from(found) - expected).abs() < 2e-4,
                        "{level:?}: {found}, not {expected}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_plain_loss() {
    const NUDGE: f32 = 1e-5;
    let network = network(Activation::Relu);
    let (lesson, mut gradient) = (Halving::new(&network, 6, 0), Gradient::new(&network));
    gradient.add(Scalar, &network, &mirrors(&network), &lesson);
    let nudged = |index: usize, block: usize, nudge: f32| {
        let mut network = network.clone();
        let weight = &mut network.layers[index].step.weights_mut()[block].0[0];
        *weight += nudge;
        let weight = f64::from(*weight);
        let misses = plainly(&network, &lesson.inputs()).into_iter().zip(&lesson.planes);
        (
            weight,
            misses.map(|(row, planes)| (row[0] - f64::from(planes & 1) / 2.0).powi(2)).sum::<f64>(),
        )
    };
    for (index, layer) in
        network.layers.iter().enumerate().filter(|it| !it.1.step.weights().is_empty())
    {
        let found = take_sum(Scalar, layer, vec![&mut gradient.sums[index]]);
        for block in [0, found.len() / 3, found.len() - 1] {
            let (above, below) = (nudged(index, block, NUDGE), nudged(index, block, -NUDGE));
            let (found, slope) =
                (f64::from(found[block].0[0]), (above.1 - below.1) / (above.0 - below.0));
            assert!(
                (found - slope).abs() < 0.01 + 0.002 * slope.abs(),
                "layer {index}: {found}, not {slope}"
            );
        }
    }
}

#[test]
fn it_learns_what_holds_on_boards_that_it_has_not_seen() {
    let network = network(Activation::Relu);
    let lessons = |seeds: std::ops::Range<u64>| {
        Vec::from_iter(seeds.map(|seed| Halving::new(&network, 4, seed)))
    };
    let (unseen, mut learner) = (lessons(0..20), Learner::new(network.clone()).unwrap());
    let before = learner.test(&unseen);
    for step in 0..150 {
        learner.learn(&lessons(20 + 4 * step..24 + 4 * step), 0.02 * (1.0 - step as f32 / 150.0));
    }
    // Guessing the mean would lose 1 a board.
    assert!(
        before > 100.0 && learner.test(&unseen) < 10.0,
        "{before}, then {}",
        learner.test(&unseen)
    );
}

#[test]
fn layers_that_do_not_fit_are_refused() {
    let mut network = Network::new(2);
    let stem = network.stem(Kernel { size: 1, inputs: 1, weights: &[1.0; 3] }).unwrap();
    assert!(network.sum(stem, Network::FACTS).is_err());
    assert!(network.rectify(stem, [&[1.0; 2]; 3], Activation::Relu).is_err());
    for (input, size, inputs, count) in
        [(stem, 5, 3, 75), (stem, 1, 2, 2), (stem, 1, 3, 0), (Network::FACTS, 3, 2, 18)]
    {
        assert!(
            network.filter(input, Kernel { size, inputs, weights: &vec![1.0; count] }).is_err()
        );
    }
}
