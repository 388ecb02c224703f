use plywood_core::dispatch;
use plywood_core::random::{generator, mix};
use plywood_core::simd::{Level, Scalar};

use super::*;

const HIDDEN: &[usize] = &[208, 48];

/// The target is the product of two sums of inputs, which no linear model can learn.
struct Product(u64);

fn inputs(seed: u64) -> Inputs {
    let mut inputs = [0; INPUTS];
    (0..8).for_each(|bit| inputs[bit * 33] = (mix(seed) >> bit & 1) as u8 * INPUT_UNIT);
    inputs
}

fn target(inputs: &Inputs) -> f32 {
    let sum = |half: &[u8]| half.iter().filter(|&&input| input > 0).count() as f32 / 2.0 - 1.0;
    sum(&inputs[..128]) * sum(&inputs[128..])
}

impl Lesson for Product {
    fn inputs(&self) -> [Inputs; 2] {
        [inputs(2 * self.0), inputs(2 * self.0 + 1)]
    }

    fn loss(&self, outputs: [Outputs; 2]) -> (f32, [Outputs; 2]) {
        let mut slopes = [[0.0; LANES]; 2];
        for (side, inputs) in self.inputs().iter().enumerate() {
            slopes[side][0] = outputs[side][0] - target(inputs);
        }
        (slopes[0][0].powi(2) + slopes[1][0].powi(2), slopes)
    }
}

fn plain_outputs(network: &Network, inputs: &Inputs) -> Vec<f64> {
    let mut values: Vec<_> = inputs.iter().map(|&input| f64::from(input) / 32.0).collect();
    for layer in &network.layers {
        let (weights, bias): (&[f32], &[f32]) =
            (cast_slice(&layer.weights), cast_slice(&layer.bias));
        let sum = |unit: usize| {
            let terms = values.iter().zip(weights[unit..].iter().step_by(bias.len()));
            terms.map(|(value, &weight)| value.max(0.0) * f64::from(weight)).sum::<f64>()
        };
        values = (0..bias.len()).map(|unit| f64::from(bias[unit]) + sum(unit)).collect();
    }
    values
}

#[test]
fn a_network_learns_and_every_level_agrees_with_plain_arithmetic() {
    let mut learner = Learner::random(HIDDEN, &mut generator(1, 0));
    for step in 0..150 {
        let batch: Vec<_> = (step * 50..(step + 1) * 50).map(Product).collect();
        learner.step(&batch, 0.02 * (1.0 - step as f32 / 150.0));
    }
    let network = learner.network();
    for level in Level::available() {
        let mut batch = network.batch();
        for inputs in (1_000_000..1_000_040).map(inputs) {
            let outputs = dispatch!(level, isa => network.evaluate(isa, &mut batch, &inputs));
            let alone =
                dispatch!(level, isa => network.evaluate(isa, &mut network.batch(), &inputs));
            assert_eq!(outputs, alone, "{level:?}");
            assert!((f64::from(outputs[0]) - plain_outputs(&network, &inputs)[0]).abs() < 1e-4);
        }
    }
    for inputs in (1_000_000..1_000_040).map(inputs) {
        let output = network.evaluate(Scalar, &mut network.batch(), &inputs)[0];
        assert!((output - target(&inputs)).abs() < 0.1, "{output} for {}", target(&inputs));
    }
}

#[test]
fn a_file_round_trips_and_a_damaged_one_is_refused() {
    let (network, mut file) = (Learner::random(HIDDEN, &mut generator(1, 0)).network(), Vec::new());
    network.write(&mut file);
    assert_eq!(Network::read(&mut &file[..], HIDDEN), Ok(network));
    let refusal =
        |mut file: &[u8], hidden| Network::read(&mut file, hidden).unwrap_err().to_string();
    assert!(refusal(&file, &[208, 32]).contains("shape"));
    assert!(refusal(&file[..file.len() - 1], HIDDEN).contains("cut short"));
    file[100] ^= 1;
    assert!(refusal(&file, HIDDEN).contains("damaged"));
}
