//! A network in integers, and its file.
//!
//! The file is a [container](Layout) whose header is `PLYWNNUE`, the format's version, the width and
//! the three numbers of the shape. The weights follow in the order of the struct's fields.

use plywood_core::InputError;
use plywood_core::simd::Isa;
use plywood_core::weights::Layout;

use crate::kernels::{FULLY_ON, Row, squared_dot};

const MAGIC: &[u8] = b"PLYWNNUE";
const VERSION: usize = 1;

/// The integer that stands for an output weight of 1.
pub(crate) const OUTPUT_UNIT: i32 = 128;

/// The integer that stands for an output bias of 1.
pub(crate) const BIAS_UNIT: i32 = 1024;

/// The sizes of a network, but for its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The inputs of one bucket.
    pub inputs: usize,
    /// The sets of input weights, of which a view uses one.
    pub input_buckets: usize,
    /// The sets of output weights, of which a position uses one.
    pub output_buckets: usize,
}

/// A network with `N` hidden units for each of two views.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network<const N: usize> {
    pub(crate) shape: Shape,
    pub(crate) inputs: Vec<Row<N>>,
    pub(crate) bias: Row<N>,
    /// For the mover's view, then the other.
    pub(crate) outputs: Vec<[Row<N>; 2]>,
    pub(crate) output_biases: Vec<i16>,
}

impl<const N: usize> Network<N> {
    /// What an input adds to the hidden sums. `index` is `bucket * shape.inputs + input`.
    #[inline(always)]
    pub fn input(&self, index: usize) -> &Row<N> {
        &self.inputs[index]
    }

    /// The hidden sums with no input on.
    #[inline(always)]
    pub fn bias(&self) -> &Row<N> {
        &self.bias
    }

    /// The output times `scale`, from the hidden sums of the mover's view and of the other.
    #[inline(always)]
    pub fn output(
        &self,
        isa: impl Isa,
        [mover, other]: [&Row<N>; 2],
        bucket: usize,
        scale: i32,
    ) -> i32 {
        const UNIT: i64 = FULLY_ON as i64 * FULLY_ON as i64 * OUTPUT_UNIT as i64;
        let [for_mover, for_other] = &self.outputs[bucket];
        let sum = i64::from(squared_dot(isa, mover, for_mover))
            + i64::from(squared_dot(isa, other, for_other));
        let bias = i64::from(self.output_biases[bucket]) * (UNIT / i64::from(BIAS_UNIT));
        ((sum + bias) * i64::from(scale) / UNIT) as i32
    }

    /// The network as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rows = self.inputs.iter().chain([&self.bias]).chain(self.outputs.as_flattened());
        let weights = rows.flat_map(|row| &row.0).chain(&self.output_biases).copied();
        with_layout::<N, _>(self.shape, |layout| layout.write(weights))
    }

    /// Reads a file that holds a network of this shape.
    pub fn from_bytes(bytes: &[u8], shape: Shape) -> Result<Self, InputError> {
        let weights = with_layout::<N, _>(shape, |layout| layout.read(bytes))?;
        let (rows, output_biases) = weights.split_at(weights.len() - shape.output_buckets);
        let input_rows = shape.inputs * shape.input_buckets;
        let rows = rows.as_chunks::<N>().0;
        let read = |row: &[[u8; 2]; N]| Row(row.map(i16::from_le_bytes));
        Ok(Self {
            shape,
            inputs: rows[..input_rows].iter().map(read).collect(),
            bias: read(&rows[input_rows]),
            outputs: rows[input_rows + 1..]
                .as_chunks()
                .0
                .iter()
                .map(|[mover, other]| [read(mover), read(other)])
                .collect(),
            output_biases: output_biases.iter().copied().map(i16::from_le_bytes).collect(),
        })
    }
}

fn with_layout<const N: usize, T>(shape: Shape, job: impl FnOnce(Layout<'_>) -> T) -> T {
    let Shape { inputs, input_buckets, output_buckets } = shape;
    let sizes = [VERSION, N, inputs, input_buckets, output_buckets].map(|size| size as u32);
    let count = (inputs * input_buckets + 1 + 2 * output_buckets) * N + output_buckets;
    job(Layout { name: "a Plywood network", mark: MAGIC, shape: &sizes, count })
}
