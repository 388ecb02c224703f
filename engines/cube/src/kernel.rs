//! The vector operations that the searches stand on, each with its scalar twin.
#![allow(unsafe_code)]

use bytemuck::cast;
use plywood_core::simd::Isa;
#[cfg(any(test, target_arch = "x86_64", target_arch = "aarch64"))]
use plywood_core::simd::Level;

use crate::cube::Cube;

/// For each byte, the number of orientations, in the bits that hold the orientation.
const SIDES: [[u8; 16]; 2] = [[2 << 4; 16], [3 << 4; 16]];

/// The cube `first` after the moves that make `second`.
#[inline(always)]
pub fn compose(isa: impl Isa, first: &Cube, second: &Cube) -> Cube {
    match isa.level() {
        // SAFETY: either level is proof that the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(_) | Level::Avx512(_) => unsafe { avx2::compose(first, second) },
        #[cfg(target_arch = "aarch64")]
        // SAFETY: NEON is in this target's baseline.
        Level::Narrow(_) => unsafe { neon::compose(first, second) },
        _ => compose_bytes(first, second),
    }
}

/// Keeps of each byte of `look` the `bits` that belong to the piece that `cube` has there.
#[inline(always)]
pub fn keep_bits(isa: impl Isa, look: &Cube, bits: &Cube, cube: &Cube) -> Cube {
    match isa.level() {
        // SAFETY: either level is proof that the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(_) | Level::Avx512(_) => unsafe { avx2::keep_bits(look, bits, cube) },
        #[cfg(target_arch = "aarch64")]
        // SAFETY: NEON is in this target's baseline.
        Level::Narrow(_) => unsafe { neon::keep_bits(look, bits, cube) },
        _ => keep_bits_of_bytes(look, bits, cube),
    }
}

/// Bit `7 - SHIFT` of each of the 32 bytes.
#[inline(always)]
pub fn bit_plane<const SHIFT: i32>(isa: impl Isa, cube: &Cube) -> u32 {
    match isa.level() {
        // SAFETY: either level is proof that the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(_) | Level::Avx512(_) => unsafe { avx2::bit_plane::<SHIFT>(cube) },
        _ => bit_plane_of_words(cube, 7 - SHIFT),
    }
}

/// The lowest bit of each of eight bytes.
#[inline(always)]
pub fn lowest_bits(bytes: [u8; 8]) -> u8 {
    // The product moves that of byte n to bit 56 + n.
    let bits = u64::from_le_bytes(bytes) & 0x0101_0101_0101_0101;
    (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

#[inline(always)]
fn compose_bytes(first: &Cube, second: &Cube) -> Cube {
    let [first, second]: [[[u8; 16]; 2]; 2] = [cast(*first), cast(*second)];
    let mut result = first;
    for (half, pieces) in [(0, 12), (1, 14)] {
        for place in 0..pieces {
            result[half][place] = first[half][usize::from(second[half][place] & 15)];
        }
        for place in 0..16 {
            let sum = result[half][place].wrapping_add(second[half][place] & 0x30);
            result[half][place] = sum.min(sum.wrapping_sub(SIDES[half][place]));
        }
    }
    cast(result)
}

#[inline(always)]
fn keep_bits_of_bytes(look: &Cube, bits: &Cube, cube: &Cube) -> Cube {
    let [look, bits, cube]: [[u8; 32]; 3] = cast([*look, *bits, *cube]);
    let kept = |place: usize| look[place] & bits[place & 16 | usize::from(cube[place] & 15)];
    cast::<[u8; 32], _>(std::array::from_fn(kept))
}

#[inline(always)]
fn bit_plane_of_words(cube: &Cube, bit: i32) -> u32 {
    let gather = |bytes: [u8; 8]| lowest_bits((u64::from_le_bytes(bytes) >> bit).to_le_bytes());
    u32::from_le_bytes(cast::<_, [[u8; 8]; 4]>(*cube).map(gather))
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Cube, SIDES, cast};

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn compose(first: &Cube, second: &Cube) -> Cube {
        let moved = _mm256_shuffle_epi8(cast(*first), cast(*second));
        let sum = _mm256_add_epi8(moved, _mm256_and_si256(cast(*second), _mm256_set1_epi8(0x30)));
        // A sum that is in range wraps to a large number when the sides are taken off.
        cast(_mm256_min_epu8(sum, _mm256_sub_epi8(sum, cast(SIDES))))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn keep_bits(look: &Cube, bits: &Cube, cube: &Cube) -> Cube {
        cast(_mm256_and_si256(cast(*look), _mm256_shuffle_epi8(cast(*bits), cast(*cube))))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn bit_plane<const SHIFT: i32>(cube: &Cube) -> u32 {
        _mm256_movemask_epi8(_mm256_slli_epi16::<SHIFT>(cast(*cube))) as u32
    }
}

#[cfg(target_arch = "aarch64")]
mod neon {
    use std::arch::aarch64::*;

    use super::{Cube, SIDES, cast};

    type Halves = [uint8x16_t; 2];

    #[inline]
    #[target_feature(enable = "neon")]
    fn picked(bytes: uint8x16_t, pieces: uint8x16_t) -> uint8x16_t {
        vqtbl1q_u8(bytes, vandq_u8(pieces, vdupq_n_u8(15)))
    }

    #[inline]
    #[target_feature(enable = "neon")]
    pub fn compose(first: &Cube, second: &Cube) -> Cube {
        let [first, second]: [Halves; 2] = cast([*first, *second]);
        cast([0, 1].map(|half| {
            let turns = vandq_u8(second[half], vdupq_n_u8(0x30));
            let sum = vaddq_u8(picked(first[half], second[half]), turns);
            vminq_u8(sum, vsubq_u8(sum, cast(SIDES[half])))
        }))
    }

    #[inline]
    #[target_feature(enable = "neon")]
    pub fn keep_bits(look: &Cube, bits: &Cube, cube: &Cube) -> Cube {
        let [look, bits, cube]: [Halves; 3] = cast([*look, *bits, *cube]);
        cast([0, 1].map(|half| vandq_u8(look[half], picked(bits[half], cube[half]))))
    }
}

#[cfg(test)]
mod tests {
    use plywood_core::dispatch;
    use plywood_core::random::generator;

    use super::*;

    #[test]
    fn every_instruction_set_follows_the_definition() {
        let mut rng = generator(1, 0);
        for level in Level::available() {
            for _ in 0..1000 {
                let (first, second) = (Cube::random(&mut rng), Cube::random(&mut rng));
                let product = dispatch!(level, isa => compose(isa, &first, &second));
                assert_eq!(product, compose_bytes(&first, &second));
                assert_eq!(product.then(&second.inverse()), first);
                let kept = dispatch!(level, isa => keep_bits(isa, &product, &first, &second));
                assert_eq!(kept, keep_bits_of_bytes(&product, &first, &second));
                let bytes: [u8; 32] = cast(first);
                let plane: u32 =
                    (0..32).map(|index| u32::from(bytes[index] >> 4 & 1) << index).sum();
                assert_eq!(dispatch!(level, isa => bit_plane::<3>(isa, &first)), plane);
            }
        }
    }
}
