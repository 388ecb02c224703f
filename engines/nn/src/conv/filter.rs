//! The weights of one convolution, and the ways to apply them.

use std::sync::OnceLock;

use bytemuck::cast_slice;
use plywood_core::InputError;
use plywood_core::simd::Isa;

use super::winograd::{self, Four, Spread, Three};
use super::{Inputs, Kernel, MAX_CHANNELS, ensure, padded};
use crate::float::{Block, LANES, Strided, add_rows, product};

#[derive(Clone, Debug)]
pub struct Filter {
    pub size: usize,
    pub inputs: usize,
    /// The blocks of its outputs.
    pub width: usize,
    /// For each tap, a row for each input.
    weights: Vec<Block>,
    /// The same as a product reads them: for tiles of three, and for the rest.
    packed: [OnceLock<Vec<Block>>; 2],
}

impl Filter {
    /// The filter, and the channels that it gives.
    pub fn new(Kernel { size, inputs, weights }: Kernel<'_>) -> Result<(Self, usize), InputError> {
        let rows = size * size * inputs;
        let outputs = weights.len().checked_div(rows).unwrap_or(0);
        let fits = (1..=MAX_CHANNELS).contains(&outputs) && rows * outputs == weights.len();
        ensure(fits, "it has no channels, or too many")?;
        let (width, weights) = (outputs.div_ceil(LANES), padded(weights, outputs));
        Ok((Self { size, inputs, width, weights, packed: Default::default() }, outputs))
    }

    pub fn weights(&self) -> &[Block] {
        &self.weights
    }

    /// Sets `out` to the convolution of `input`.
    #[inline(never)]
    pub fn apply(
        &self,
        isa: impl Isa,
        input: (&[Block], usize),
        out: &mut [Block],
        scratch: &mut [Spread; 2],
    ) {
        let Self { inputs, width, ref weights, packed: [ref for_three, ref packed], .. } = *self;
        if self.size == 1 {
            let column = |column| weights.iter().skip(column).step_by(width).copied();
            let packed = packed.get_or_init(|| (0..width).flat_map(column).collect());
            let left = Strided::rows(cast_slice(input.0), inputs.next_multiple_of(LANES));
            product::<false>(isa, out, width, left, Strided::columns(packed, inputs), inputs);
        } else if winograd::suits_three(input.1) {
            let pack = || {
                isa.run(
                    #[inline(always)]
                    || winograd::pack::<5, 3, Three>(isa, weights, inputs),
                )
            };
            let packed = for_three.get_or_init(pack);
            isa.run(
                #[inline(always)]
                || winograd::convolve::<5, 3, Three>(isa, input, packed, out, scratch),
            );
        } else {
            let pack = || {
                isa.run(
                    #[inline(always)]
                    || winograd::pack::<6, 4, Four>(isa, weights, inputs),
                )
            };
            let packed = packed.get_or_init(pack);
            isa.run(
                #[inline(always)]
                || winograd::convolve::<6, 4, Four>(isa, input, packed, out, scratch),
            );
        }
    }

    /// Sets `out` to the convolution of the planes. Few of their bits are set, so it adds up rows.
    #[inline(always)]
    pub fn apply_to_planes(&self, isa: impl Isa, inputs: &Inputs<'_>, out: &mut [Block]) {
        let (width, matrix) = (self.width, self.inputs * self.width);
        out.fill(Block::ZERO);
        self.visit_taps(
            inputs,
            #[inline(always)]
            |tap, target, planes| {
                let weights = &self.weights[tap * matrix..][..matrix];
                let terms = planes.iter().map(|&plane| (plane, 1.0));
                add_rows(isa, &mut out[target * width..][..width], weights, terms);
            },
        );
    }

    /// Tells of each tap at each point, with the planes that are set where it reads.
    #[inline(always)]
    pub fn visit_taps(&self, inputs: &Inputs<'_>, mut visit: impl FnMut(usize, usize, &[u32])) {
        let (side, reach, mut planes) = (inputs.side, self.size / 2, [0; 32]);
        for (source, &(mut bits)) in inputs.planes.iter().enumerate() {
            let (y, x, count) =
                (source / side + reach, source % side + reach, bits.count_ones() as usize);
            for plane in &mut planes[..count] {
                (*plane, bits) = (bits.trailing_zeros(), bits & (bits - 1));
            }
            let taps = |at: usize| (at + 1).saturating_sub(side)..self.size.min(at + 1);
            for down in taps(y) {
                for across in taps(x) {
                    visit(
                        down * self.size + across,
                        (y - down) * side + x - across,
                        &planes[..count],
                    );
                }
            }
        }
    }
}

#[cfg(feature = "train")]
impl Filter {
    pub fn weights_mut(&mut self) -> &mut [Block] {
        self.packed = Default::default();
        &mut self.weights
    }

    /// The filter that takes the slopes of this one's `outputs` back to its inputs.
    pub fn mirrored(&self, outputs: usize) -> Self {
        let (numbers, row): (&[f32], _) = (cast_slice(&self.weights), self.width * LANES);
        let mut weights = Vec::with_capacity(numbers.len());
        for tap in numbers.chunks_exact(self.inputs * row).rev() {
            (0..outputs)
                .for_each(|output| weights.extend(tap.chunks_exact(row).map(|row| row[output])));
        }
        let (width, weights) = (self.inputs.div_ceil(LANES), padded(&weights, self.inputs));
        Self { size: self.size, inputs: outputs, width, weights, packed: Default::default() }
    }
}
