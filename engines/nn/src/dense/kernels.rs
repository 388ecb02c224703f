//! Kernels that find the numbers of a vector that are not zero, each with a scalar twin.
//!
//! Most inputs and most rectified units are zero, so a product with a matrix is a sum of a few rows.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use plywood_core::simd::Isa;
#[cfg(target_arch = "x86_64")]
use {bytemuck::cast, plywood_core::simd::Level};

use super::{INPUT_UNIT, Inputs, MAX_WIDTH};
use crate::float::{Block, LANES};

/// For each byte, the places of its set bits, a byte each.
#[cfg(target_arch = "x86_64")]
const SET_BITS: [i64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1usize);
    while byte < 256 {
        table[byte] = table[byte & (byte - 1)] << 8 | byte.trailing_zeros() as i64;
        byte += 1;
    }
    table
};

/// The numbers of a vector that are not zero, with their places.
#[derive(Clone)]
pub struct Terms {
    places: [u32; MAX_WIDTH + LANES],
    factors: [f32; MAX_WIDTH + LANES],
    count: usize,
}

impl Terms {
    pub const EMPTY: Self =
        Self { places: [0; MAX_WIDTH + LANES], factors: [0.0; MAX_WIDTH + LANES], count: 0 };

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (u32, f32)> + Clone {
        self.places[..self.count].iter().copied().zip(self.factors[..self.count].iter().copied())
    }

    /// Takes the `values` in whose places `gates` are above zero.
    #[inline(always)]
    pub fn gather(&mut self, isa: impl Isa, values: &[Block], gates: &[Block]) {
        let mut count = 0;
        for (first, (values, gates)) in (0..).step_by(LANES).zip(values.iter().zip(gates)) {
            let places = &mut self.places[count..count + LANES];
            let factors = &mut self.factors[count..count + LANES];
            count += match isa.level() {
                #[cfg(target_arch = "x86_64")]
                // SAFETY: the level proves that the processor has these instructions.
                Level::Avx512(_) => unsafe {
                    let open = _mm512_cmp_ps_mask::<_CMP_GT_OQ>(cast(*gates), _mm512_setzero_ps());
                    let lanes = cast::<[u32; LANES], _>(std::array::from_fn(|lane| lane as u32));
                    let all = _mm512_add_epi32(lanes, _mm512_set1_epi32(first as i32));
                    let kept: [u32; LANES] = cast(_mm512_maskz_compress_epi32(open, all));
                    places.copy_from_slice(&kept);
                    let kept: Block = cast(_mm512_maskz_compress_ps(open, cast(*values)));
                    factors.copy_from_slice(&kept.0);
                    open.count_ones() as usize
                },
                #[cfg(target_arch = "x86_64")]
                // SAFETY: as above.
                Level::Avx2(_) => unsafe {
                    let (values, gates): ([__m256; 2], [__m256; 2]) = (cast(*values), cast(*gates));
                    let mut kept = 0;
                    for half in 0..2 {
                        let open = _mm256_cmp_ps::<_CMP_GT_OQ>(gates[half], _mm256_setzero_ps());
                        let open = _mm256_movemask_ps(open) as u8;
                        let lanes = _mm_cvtsi64_si128(SET_BITS[usize::from(open)]);
                        let lanes = _mm256_cvtepu8_epi32(lanes);
                        let start = _mm256_set1_epi32(first as i32 + 8 * half as i32);
                        let found: [u32; 8] = cast(_mm256_add_epi32(lanes, start));
                        places[kept..kept + 8].copy_from_slice(&found);
                        let found: [f32; 8] = cast(_mm256_permutevar8x32_ps(values[half], lanes));
                        factors[kept..kept + 8].copy_from_slice(&found);
                        kept += open.count_ones() as usize;
                    }
                    kept
                },
                _ => (0..LANES).fold(0, |kept, lane| {
                    places[kept % LANES] = first + lane as u32;
                    factors[kept % LANES] = values.0[lane];
                    kept + usize::from(gates.0[lane] > 0.0)
                }),
            };
        }
        self.count = count;
    }

    /// Takes what must be added to `old` to make `new`.
    #[inline(always)]
    pub fn difference(&mut self, isa: impl Isa, old: &Inputs, new: &Inputs) {
        let mut count = 0;
        let lines = old.as_chunks().0.iter().zip(new.as_chunks().0);
        for (first, (old, new)) in (0..).step_by(64).zip(lines) {
            let mut changed = unequal(isa, old, new);
            while changed != 0 {
                let place = changed.trailing_zeros() as usize % 64;
                let change = i32::from(new[place]) - i32::from(old[place]);
                self.places[count] = first + place as u32;
                self.factors[count] = change as f32 / f32::from(INPUT_UNIT);
                count += 1;
                changed &= changed - 1;
            }
        }
        self.count = count;
    }
}

/// A bit for each place in which the two differ.
#[inline(always)]
fn unequal(isa: impl Isa, a: &[u8; 64], b: &[u8; 64]) -> u64 {
    match isa.level() {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the level proves that the processor has this instruction.
        Level::Avx512(_) => unsafe { _mm512_cmpneq_epi8_mask(cast(*a), cast(*b)) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        Level::Avx2(_) => unsafe {
            let (a, b): ([__m256i; 2], [__m256i; 2]) = (cast(*a), cast(*b));
            let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(a[0], b[0]));
            let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(a[1], b[1]));
            !cast::<[i32; 2], u64>([low, high])
        },
        _ => (0..64).fold(0, |bits, place| bits | u64::from(a[place] != b[place]) << place),
    }
}
