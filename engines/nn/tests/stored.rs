//! A small network as the first release wrote it.

use plywood_core::random::generator;
use plywood_core::simd::Scalar;
use plywood_nn::{Network, Row, Shape};
use rand::Rng;

const FILE: &[u8] = include_bytes!("network-1.nnue");
const SHAPE: Shape = Shape { inputs: 3, input_buckets: 2, shared_inputs: 2, output_buckets: 2 };

fn stored_number(index: usize) -> i16 {
    i16::from_le_bytes(FILE[28..].as_chunks().0[index])
}

fn stored_row(row: usize) -> Row<256> {
    Row(std::array::from_fn(|unit| stored_number(256 * row + unit)))
}

/// The output by the arithmetic of the first format.
fn first_output(views: [&Row<256>; 2], bucket: usize) -> f64 {
    let of_view = |side: usize| {
        let units = views[side].0.iter().map(|&sum| f64::from(sum.clamp(0, 255)) / 255.0);
        let weights = stored_row(7 + 2 * bucket + side).0.map(|weight| f64::from(weight) / 128.0);
        units.zip(weights).map(|(unit, weight)| unit * unit * weight).sum::<f64>()
    };
    of_view(0) + of_view(1) + f64::from(stored_number(256 * 11 + bucket)) / 1024.0
}

#[test]
fn a_network_in_the_first_format_keeps_every_weight() {
    let network = Network::<256>::from_bytes(FILE, SHAPE).unwrap();
    assert!((0..6).all(|row| *network.input(row) == stored_row(row)));
    assert_eq!([network.input(6), network.input(7)], [&Row::ZERO; 2]);
    assert_eq!(*network.bias(), stored_row(6));
    assert_eq!(Network::from_bytes(&network.to_bytes(), SHAPE), Ok(network));
}

/// The squares now have seven bits, which moves an output by less than a hundredth.
#[test]
fn it_gives_the_values_that_it_gave_but_for_rounding() {
    let network = Network::<256>::from_bytes(FILE, SHAPE).unwrap();
    assert_eq!((1e6 * first_output([network.input(1), network.input(5)], 1)) as i32, 657);
    let (mut rng, mut largest) = (generator(1, 0), 0.0_f64);
    for bucket in [0, 1].repeat(50) {
        let views = [(); 2].map(|()| Row(std::array::from_fn(|_| rng.random_range(-300..300))));
        let expected = first_output(views.each_ref(), bucket);
        let found = f64::from(network.output(Scalar, views.each_ref(), bucket, 10_000)) / 10_000.0;
        assert!((found - expected).abs() < 0.01, "{found} for {expected}");
        largest = largest.max(expected.abs());
    }
    assert!(largest > 0.5);
}
