//! Muon: a matrix steps along its mean gradient, with all singular values brought near 1.
//!
//! The inputs of a board are strongly correlated, so a plain gradient is all but blind to most
//! directions. This gives each the same pace.

use bytemuck::{cast_slice, cast_slice_mut};
use plywood_core::simd::Isa;

use crate::float::{self, Block, LANES, Strided, transpose};

const MEAN_DECAY: f32 = 0.9;

/// The size of a step at a rate of 1, for each weight. It is about that of Adam.
const STEP_SIZE: f32 = 0.2;

/// Each round sends a singular value `s` to `s * (A + B s² + C s⁴)`. That triples a small one, has
/// its peak of 1.2 near 0.6, and keeps those from 0.7 to 1.2 in that range.
const POLYNOMIAL: [f32; 3] = [3.2, -4.0, 1.6];
const ROUNDS: usize = 5;

pub struct Muon {
    means: Vec<Block>,
    width: usize,
}

impl Muon {
    /// For a matrix of so many blocks, with `width` in a row.
    pub fn new(blocks: usize, width: usize) -> Self {
        Self { means: vec![Block::ZERO; blocks], width }
    }

    /// Replaces the gradient by the change that the matrix should take.
    #[inline(always)]
    pub fn turn_into_step(&mut self, isa: impl Isa, gradient: &mut [Block], rate: f32) {
        let means: &mut [f32] = cast_slice_mut(&mut self.means);
        for (gradient, mean) in cast_slice_mut::<_, f32>(gradient).iter_mut().zip(means) {
            // The mean of an unused weight must not sink into the subnormal numbers, which are slow.
            *mean = if mean.abs() < 1e-9 { 0.0 } else { MEAN_DECAY * *mean } + *gradient;
            *gradient += MEAN_DECAY * *mean;
        }
        let height = gradient.len() / self.width / LANES;
        let even = if height <= self.width {
            even_out(isa, gradient.to_vec(), self.width)
        } else {
            transpose(&even_out(isa, transpose(gradient, self.width), height), height)
        };
        let scale = -rate * STEP_SIZE * ((height.max(self.width) * LANES) as f32).sqrt();
        for (step, even) in gradient.iter_mut().zip(even) {
            step.0 = even.0.map(|number| number * scale);
        }
    }
}

/// Newton-Schulz iteration, on a matrix that is no taller than it is wide.
#[inline(always)]
fn even_out(isa: impl Isa, mut matrix: Vec<Block>, width: usize) -> Vec<Block> {
    let [a, b, c] = POLYNOMIAL;
    let rows = matrix.len() / width;
    let norm = cast_slice::<_, f32>(&matrix).iter().map(|x| x * x).sum::<f32>().sqrt().max(1e-12);
    cast_slice_mut::<_, f32>(&mut matrix).iter_mut().for_each(|number| *number /= norm);
    for _ in 0..ROUNDS {
        let gram = product(isa, &matrix, &transpose(&matrix, width), rows / LANES);
        let mut factor = product(isa, &gram, &gram, rows / LANES);
        let numbers: &mut [f32] = cast_slice_mut(&mut factor);
        for (number, gram) in numbers.iter_mut().zip(cast_slice::<_, f32>(&gram)) {
            *number = b * gram + c * *number;
        }
        numbers.iter_mut().step_by(rows + 1).for_each(|diagonal| *diagonal += a);
        matrix = product(isa, &factor, &matrix, width);
    }
    matrix
}

/// The product of two full matrices, of which `right` has rows of `width` blocks.
#[inline(always)]
fn product(isa: impl Isa, left: &[Block], right: &[Block], width: usize) -> Vec<Block> {
    let inner = right.len() / width;
    let mut out = vec![Block::ZERO; left.len() * LANES / inner * width];
    let (left, right) = (Strided::rows(cast_slice(left), inner), Strided::rows(right, width));
    float::product::<false>(isa, &mut out, width, left, right, inner);
    out
}
