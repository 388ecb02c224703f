//! Floating-point kernels for each instruction set, with a scalar twin.
#![allow(unsafe_code)]

mod product;

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable};
use plywood_core::simd::Isa;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
use {bytemuck::cast, plywood_core::simd::Level};

pub use product::{Strided, product};

pub const LANES: usize = 16;

/// Numbers that fill a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [f32; LANES]);

impl Block {
    pub const ZERO: Self = Self([0.0; LANES]);
}

/// `sum + block * factor`
#[inline(always)]
pub fn multiply_add(isa: impl Isa, sum: Block, block: Block, factor: f32) -> Block {
    match isa.level() {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the level proves that the processor has these instructions.
        Level::Avx512(_) => unsafe {
            cast(_mm512_fmadd_ps(cast(block), _mm512_set1_ps(factor), cast(sum)))
        },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        Level::Avx2(_) => unsafe {
            let (sum, block): ([__m256; 2], [__m256; 2]) = (cast(sum), cast(block));
            let factor = _mm256_set1_ps(factor);
            cast([
                _mm256_fmadd_ps(block[0], factor, sum[0]),
                _mm256_fmadd_ps(block[1], factor, sum[1]),
            ])
        },
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        Level::Narrow(_) => {
            let [sum, block]: [[crate::narrow::Floats; 4]; 2] = cast([sum, block]);
            let quarter = |part: usize| crate::narrow::multiply_add(sum[part], block[part], factor);
            cast([quarter(0), quarter(1), quarter(2), quarter(3)])
        }
        _ => Block(std::array::from_fn(|lane| sum.0[lane] + block.0[lane] * factor)),
    }
}

/// How many blocks fit in the registers, with some to spare.
#[inline(always)]
fn blocks_in_registers(isa: impl Isa) -> usize {
    match isa.level() {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(_) => 24,
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(_) => 4,
        #[cfg(target_arch = "aarch64")]
        Level::Narrow(_) => 4,
        _ => 2,
    }
}

/// Adds rows of `matrix` to `sums`, each times its factor. The rows are as long as `sums`.
#[inline(always)]
pub fn add_rows(
    isa: impl Isa,
    sums: &mut [Block],
    matrix: &[Block],
    terms: impl Iterator<Item = (u32, f32)> + Clone,
) {
    let (width, mut done) = (sums.len(), 0);
    macro_rules! in_strips_of {
        ($($blocks:literal),+) => {$(
            while $blocks <= blocks_in_registers(isa) && width - done >= $blocks {
                let mut strip = [Block::ZERO; $blocks];
                strip.copy_from_slice(&sums[done..done + $blocks]);
                for (row, factor) in terms.clone() {
                    let row = &matrix[row as usize * width + done..][..$blocks];
                    for index in 0..$blocks {
                        strip[index] = multiply_add(isa, strip[index], row[index], factor);
                    }
                }
                sums[done..done + $blocks].copy_from_slice(&strip);
                done += $blocks;
            }
        )+};
    }
    in_strips_of!(12, 8, 6, 4, 2, 1);
}

/// The transpose of a matrix with rows of `width` blocks.
#[cfg(feature = "train")]
pub fn transpose(matrix: &[Block], width: usize) -> Vec<Block> {
    let height = matrix.len() / width / LANES;
    let mut out = vec![Block::ZERO; matrix.len()];
    for (down, across) in (0..height).flat_map(|down| (0..width).map(move |across| (down, across)))
    {
        let tile: [Block; LANES] =
            std::array::from_fn(|row| matrix[(down * LANES + row) * width + across]);
        for lane in 0..LANES {
            out[(across * LANES + lane) * height + down] = Block(tile.map(|row| row.0[lane]));
        }
    }
    out
}
