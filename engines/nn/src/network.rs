//! A network in integers, and its file.
//!
//! The file is `PLYWNNUE`; the format's version, the width and the three numbers of the shape as
//! `u32`; all weights as `i16`, in the order of the struct's fields; and a CRC-32 of what came
//! before. Numbers are little-endian.

use plywood_core::InputError;
use plywood_core::simd::Isa;

use crate::kernels::{FULLY_ON, Row, squared_dot};

const MAGIC: &[u8] = b"PLYWNNUE";
const VERSION: u32 = 1;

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
        let mut bytes = header::<N>(self.shape);
        let rows = self.inputs.iter().chain([&self.bias]).chain(self.outputs.as_flattened());
        bytes.extend(
            rows.flat_map(|row| &row.0)
                .chain(&self.output_biases)
                .flat_map(|weight| weight.to_le_bytes()),
        );
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a file that holds a network of this shape.
    pub fn from_bytes(bytes: &[u8], shape: Shape) -> Result<Self, InputError> {
        let (content, checksum) = bytes
            .split_last_chunk()
            .filter(|_| bytes.starts_with(MAGIC))
            .ok_or_else(|| InputError::new("it is not a Plywood network"))?;
        if crc32fast::hash(content) != u32::from_le_bytes(*checksum) {
            return Err(InputError::new(
                "the network is cut short or damaged: its checksum does not match",
            ));
        }
        let (input_rows, output_rows) =
            (shape.inputs * shape.input_buckets, 2 * shape.output_buckets);
        let weights =
            content.strip_prefix(header::<N>(shape).as_slice()).map(|rest| rest.as_chunks::<2>().0);
        let (rows, output_biases) = weights
            .filter(|weights| {
                weights.len() == (input_rows + 1 + output_rows) * N + shape.output_buckets
            })
            .and_then(|weights| weights.split_at_checked(weights.len() - shape.output_buckets))
            .ok_or_else(|| {
                InputError::new("the network has another shape or format than this engine's")
            })?;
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

fn header<const N: usize>(shape: Shape) -> Vec<u8> {
    let sizes =
        [N, shape.inputs, shape.input_buckets, shape.output_buckets].map(|size| size as u32);
    MAGIC
        .iter()
        .copied()
        .chain([VERSION].into_iter().chain(sizes).flat_map(u32::to_le_bytes))
        .collect()
}
