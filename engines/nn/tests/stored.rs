//! A small network as the first release wrote it.

use plywood_core::simd::Scalar;
use plywood_nn::{Network, Shape};

#[test]
fn a_network_in_the_first_format_gives_the_value_that_it_gave() {
    let file = include_bytes!("network-1.nnue");
    let shape = Shape { inputs: 3, input_buckets: 2, output_buckets: 2 };
    let network = Network::<256>::from_bytes(file, shape).unwrap();
    assert_eq!(network.output(Scalar, [network.input(1), network.input(5)], 1, 1_000_000), 657);
    assert_eq!(network.to_bytes(), file);
}
