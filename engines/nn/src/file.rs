//! A network's file: a [container](Layout) whose header is `PLYWNNUE`, the format's version, the
//! width and the numbers of the shape.
//!
//! The rows of input weights come first, and the bias as the last of them. Then each output bucket
//! has its outgoing weights, two to a number, and its tail.

use std::array::from_fn;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use plywood_core::InputError;
use plywood_core::memory::Huge;
use plywood_core::random::{Generator, generator};
use plywood_core::weights::Layout;
use rand::Rng;

use crate::bytes::{Line, SUMS, Weights};
use crate::network::Head;
use crate::tail::Tail;
use crate::{Network, Row, Shape};

const MARK: &[u8] = b"PLYWNNUE";

/// The integer that stands for a 1 in a tail.
const TAIL_UNIT: f32 = 1024.0;

type Numbers<'a> = &'a [[u8; 2]];

impl<const N: usize> Network<N> {
    const HEAD_NUMBERS: usize = N * SUMS + size_of::<Tail>() / size_of::<f32>();

    /// The network as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let heads = self.heads.iter().flat_map(|Head { outgoing, tail }| {
            let outgoing = cast_slice(outgoing).iter().copied().map(i16::from_le_bytes);
            outgoing.chain(cast_slice(std::slice::from_ref(tail)).iter().copied().map(to_integer))
        });
        let numbers = self.inputs.iter().flat_map(|row| &row.0).copied().chain(heads);
        Self::with_layout(self.shape, |layout| layout.write(numbers))
    }

    /// Reads a file that holds a network of this shape.
    pub fn from_bytes(bytes: &[u8], shape: Shape) -> Result<Self, InputError> {
        if bytes.strip_prefix(MARK).is_some_and(|rest| rest.starts_with(&1_u32.to_le_bytes())) {
            return Self::from_first_format(bytes, shape);
        }
        let numbers = Self::with_layout(shape, |layout| layout.read(bytes))?;
        let (inputs, heads) = numbers.split_at(shape.rows() * N);
        let head = |numbers: Numbers<'_>| {
            let (mut outgoing, mut tail) = (vec![Weights::zeroed(); N / 32], [Tail::zeroed()]);
            cast_slice_mut(&mut outgoing).copy_from_slice(&numbers[..N * SUMS]);
            for (weight, &number) in cast_slice_mut(&mut tail).iter_mut().zip(&numbers[N * SUMS..])
            {
                *weight = from_integer(i16::from_le_bytes(number));
            }
            Head { outgoing, tail: tail[0] }
        };
        let heads = heads.chunks(Self::HEAD_NUMBERS).map(head).collect();
        Ok(Self { shape, inputs: Huge::of(rows(inputs)), heads })
    }

    fn with_layout<T>(shape: Shape, job: impl FnOnce(Layout<'_>) -> T) -> T {
        let Shape { inputs, input_buckets, shared_inputs, output_buckets } = shape;
        let sizes = [2, N, inputs, input_buckets, shared_inputs, output_buckets];
        let count = shape.rows() * N + output_buckets * Self::HEAD_NUMBERS;
        job(layout(&sizes.map(|size| size as u32), count))
    }

    /// The first format has no shared inputs and no tails. After the bias come two rows of outgoing
    /// weights for each output bucket, which lead to the output itself, and then the outputs' biases.
    fn from_first_format(bytes: &[u8], shape: Shape) -> Result<Self, InputError> {
        let Shape { inputs, input_buckets, output_buckets, .. } = shape;
        let sizes = [1, N, inputs, input_buckets, output_buckets].map(|size| size as u32);
        let count = (shape.first_shared() + 1 + 2 * output_buckets) * N + output_buckets;
        let (numbers, biases) = layout(&sizes, count).read(bytes)?.split_at(count - output_buckets);
        let (mut rows, mut inputs) = (rows::<N>(numbers), Huge::zeroed(shape.rows()));
        let (bucketed, shared) = inputs.split_at_mut(shape.first_shared());
        for (row, stored) in bucketed.iter_mut().chain(shared.last_mut()).zip(&mut rows) {
            *row = stored;
        }
        let (outgoing, mut rng) = (Vec::from_iter(rows.flat_map(|row| row.0)), generator(0, 0));
        let blank = Head::blank::<N>(&mut rng);
        let head = |(outgoing, &bias): (&[i16], &[u8; 2])| {
            let mut head = blank.clone();
            for (weights, stored) in head.outgoing.iter_mut().zip(outgoing.as_chunks().0) {
                weights[0] = Line(stored.map(|weight| weight.clamp(-128, 127) as u8));
            }
            head.tail.sum_biases.0[0] = from_integer(i16::from_le_bytes(bias));
            head
        };
        Ok(Self { shape, inputs, heads: outgoing.chunks(2 * N).zip(biases).map(head).collect() })
    }
}

impl Head {
    /// Small random weights, and a tail that adds nothing.
    pub(crate) fn blank<const N: usize>(rng: &mut Generator) -> Self {
        let mut line = |_| Line(from_fn(|_| rng.random_range(-10_i8..=10) as u8));
        Self { outgoing: (0..N / 32).map(|_| from_fn(&mut line)).collect(), tail: Tail::blank(rng) }
    }
}

fn layout(sizes: &[u32], count: usize) -> Layout<'_> {
    Layout { name: "a Plywood network", mark: MARK, shape: sizes, count }
}

fn rows<const N: usize>(numbers: Numbers<'_>) -> impl ExactSizeIterator<Item = Row<N>> {
    numbers.as_chunks::<N>().0.iter().map(|row| Row(row.map(i16::from_le_bytes)))
}

/// A number of a tail, as its file holds it.
pub(crate) fn to_integer(weight: f32) -> i16 {
    (weight * TAIL_UNIT).round() as i16
}

pub(crate) fn from_integer(number: i16) -> f32 {
    f32::from(number) / TAIL_UNIT
}
