//! A network as an engine runs it.

use bytemuck::{cast_slice, cast_slice_mut};
use plywood_core::memory::Huge;
use plywood_core::simd::Isa;

use crate::bytes::{self, Weights};
use crate::kernels::{FULLY_ON, Row};
use crate::tail::Tail;
use crate::vector::Sixteen;

/// The sizes of a network, but for its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The inputs of one bucket.
    pub inputs: usize,
    /// The sets of weights for those, of which a view uses one.
    pub input_buckets: usize,
    /// The inputs whose weights are the same in every bucket.
    pub shared_inputs: usize,
    /// The sets of the later layers, of which a position uses one.
    pub output_buckets: usize,
}

impl Shape {
    /// The index of the first shared input.
    pub const fn first_shared(self) -> usize {
        self.inputs * self.input_buckets
    }

    /// The rows of input weights, of which the last is the bias.
    pub(crate) const fn rows(self) -> usize {
        self.first_shared() + self.shared_inputs + 1
    }
}

/// A network with `N` hidden units for each of two views. They are clipped and squared, and lead to
/// eight sums, from which a small layer finds the output.
#[derive(Clone, Debug, PartialEq)]
pub struct Network<const N: usize> {
    pub(crate) shape: Shape,
    pub(crate) inputs: Huge<Row<N>>,
    pub(crate) heads: Vec<Head>,
}

/// The layers of one output bucket.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Head {
    /// For the units of the mover's view, then of the other.
    pub outgoing: Vec<Weights>,
    pub tail: Tail,
}

impl<const N: usize> Network<N> {
    /// What an input adds to the hidden sums. `index` is `bucket * shape.inputs + input`, or counts
    /// on from the [first shared one](Shape::first_shared).
    #[inline(always)]
    pub fn input(&self, index: usize) -> &Row<N> {
        &self.inputs[index]
    }

    /// The hidden sums with no input on.
    #[inline(always)]
    pub fn bias(&self) -> &Row<N> {
        &self.inputs[self.inputs.len() - 1]
    }

    /// The output times `scale`, from the hidden sums of the mover's view and of the other.
    #[inline(always)]
    pub fn output(&self, isa: impl Isa, views: [&Row<N>; 2], bucket: usize, scale: i32) -> i32 {
        let mut both = Row::<N>::ZERO;
        let (halves, _) = cast_slice_mut::<i16, u8>(&mut both.0).as_chunks_mut::<N>();
        for (squares, view) in halves.iter_mut().zip(views) {
            square(isa, cast_slice(&view.0), squares);
        }
        let Head { outgoing, tail } = &self.heads[bucket];
        let sums = bytes::sums(isa, cast_slice(&both.0), &outgoing[..N / 32]);
        (tail.pass(isa, sums).output * scale as f32) as i32
    }
}

/// Clips each of `sums` to `0..=FULLY_ON`, and squares it, so that 127 is fully on.
#[inline(always)]
pub(crate) fn square(isa: impl Isa, sums: &[[Sixteen; 2]], squares: &mut [u8]) {
    for (squares, mut pair) in squares.as_chunks_mut().0.iter_mut().zip(sums.iter().copied()) {
        for half in &mut pair {
            let clipped = half.at_least(isa, Sixteen::all(0)).at_most(isa, Sixteen::all(FULLY_ON));
            *half = clipped.times_fraction(isa, clipped.times(isa, Sixteen::all(64)));
        }
        *squares = pair[0].bytes(isa, pair[1]);
    }
}
