//! A layer in 8 bits: units from 0 to 127, and weights from -128 to 127.
//!
//! No sum can overflow on the way, so every instruction set gives the same numbers.
#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};
use plywood_core::simd::Isa;
#[cfg(any(test, target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
use plywood_core::simd::Level;

/// The sums that are found at once.
pub const SUMS: usize = 8;

/// A cache line of units, or of weights in two's complement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Line(pub [u8; 64]);

/// For each sum, its weights for one line of units.
pub type Weights = [Line; SUMS];

/// The sums of `weight * unit`.
#[inline(always)]
pub fn sums(isa: impl Isa, units: &[Line], weights: &[Weights]) -> [i32; SUMS] {
    match isa.level() {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(proof) => x86::avx512(proof, units, weights),
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(proof) => x86::avx2(proof, units, weights),
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        Level::Narrow(_) => narrow(units, weights),
        _ => scalar(units, weights),
    }
}

#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
#[inline(always)]
fn narrow(units: &[Line], weights: &[Weights]) -> [i32; SUMS] {
    use bytemuck::{cast, cast_slice};

    use crate::narrow::{Bytes, Integers, add_products};

    let lines = units.len().min(weights.len());
    let (units, weights): (&[Bytes], &[[[Bytes; 4]; SUMS]]) =
        (cast_slice(&units[..lines]), cast_slice(weights));
    // A browser loads all of a loop's body first, so more at once would not fit in the registers.
    let four_sums = |first: usize| {
        let [mut a, mut b, mut c, mut d] = [Integers::zeroed(); 4];
        for (index, units) in units.iter().enumerate() {
            let weight = |sum: usize| &weights[index / 4][first + sum][index % 4];
            a = add_products(a, units, weight(0));
            b = add_products(b, units, weight(1));
            c = add_products(c, units, weight(2));
            d = add_products(d, units, weight(3));
        }
        [a, b, c, d]
    };
    let lanes = [four_sums(0), four_sums(4)];
    cast::<_, [[i32; 4]; SUMS]>(lanes).map(|[a, b, c, d]| a + b + c + d)
}

#[inline(always)]
fn scalar(units: &[Line], weights: &[Weights]) -> [i32; SUMS] {
    let mut sums = [0; SUMS];
    for (units, weights) in units.iter().zip(weights) {
        for (sum, weights) in sums.iter_mut().zip(weights) {
            for (&unit, &weight) in units.0.iter().zip(&weights.0) {
                *sum += i32::from(unit) * i32::from(weight as i8);
            }
        }
    }
    sums
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::{cast, cast_slice};
    use plywood_core::simd::{Avx2, Avx512};

    use super::{Line, SUMS, Weights};

    /// The sums in the lanes of a `$vector` each. `$add` adds to each lane the products of its four bytes.
    macro_rules! lanes {
        ($vector:ty, $units:ident, $weights:ident, $add:expr) => {{
            let mut lanes = [<$vector as bytemuck::Zeroable>::zeroed(); SUMS];
            for (units, weights) in $units.iter().zip($weights) {
                for (part, &units) in cast_slice::<u8, $vector>(&units.0).iter().enumerate() {
                    for (lanes, weights) in lanes.iter_mut().zip(weights) {
                        *lanes = $add(*lanes, units, cast_slice::<u8, $vector>(&weights.0)[part]);
                    }
                }
            }
            lanes
        }};
    }

    #[inline(always)]
    pub fn avx2(_: Avx2, units: &[Line], weights: &[Weights]) -> [i32; SUMS] {
        // SAFETY: the first argument proves AVX2, and VNNI is asked for before its use.
        unsafe {
            if is_x86_feature_detected!("avxvnni") {
                return avx_vnni(units, weights);
            }
            totals(lanes!(__m256i, units, weights, add_256))
        }
    }

    #[inline(always)]
    pub fn avx512(_: Avx512, units: &[Line], weights: &[Weights]) -> [i32; SUMS] {
        // SAFETY: the first argument proves AVX-512, and VNNI is asked for before its use.
        unsafe {
            if is_x86_feature_detected!("avx512vnni") {
                return avx512_vnni(units, weights);
            }
            totals(halved(lanes!(__m512i, units, weights, add_512)))
        }
    }

    #[target_feature(enable = "avx2,avxvnni")]
    fn avx_vnni(units: &[Line], weights: &[Weights]) -> [i32; SUMS] {
        totals(lanes!(__m256i, units, weights, _mm256_dpbusd_avx_epi32))
    }

    #[target_feature(enable = "avx512f,avx512vnni")]
    fn avx512_vnni(units: &[Line], weights: &[Weights]) -> [i32; SUMS] {
        totals(halved(lanes!(__m512i, units, weights, _mm512_dpbusd_epi32)))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn add_256(lanes: __m256i, units: __m256i, weights: __m256i) -> __m256i {
        let pairs = _mm256_maddubs_epi16(units, weights);
        _mm256_add_epi32(lanes, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    fn add_512(lanes: __m512i, units: __m512i, weights: __m512i) -> __m512i {
        let pairs = _mm512_maddubs_epi16(units, weights);
        _mm512_add_epi32(lanes, _mm512_madd_epi16(pairs, _mm512_set1_epi16(1)))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn halved(lanes: [__m512i; SUMS]) -> [__m256i; SUMS] {
        let mut sums = [_mm256_setzero_si256(); SUMS];
        for (sum, [low, high]) in sums.iter_mut().zip(cast::<_, [[__m256i; 2]; SUMS]>(lanes)) {
            *sum = _mm256_add_epi32(low, high);
        }
        sums
    }

    /// The sum of the lanes of each vector.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn totals([a, b, c, d, e, f, g, h]: [__m256i; SUMS]) -> [i32; SUMS] {
        let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
        let last = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
        let lows = _mm256_permute2x128_si256::<0x20>(first, last);
        cast(_mm256_add_epi32(lows, _mm256_permute2x128_si256::<0x31>(first, last)))
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use plywood_core::dispatch;
    use plywood_core::random::generator;
    use rand::Rng;

    use super::*;

    #[test]
    fn every_level_agrees_with_the_plain_loop_even_at_the_extremes() {
        let mut rng = generator(1, 0);
        let mut line = |most: u8| Line(from_fn(|_| rng.random_range(0..=most)));
        let units: [Line; 5] = from_fn(|_| line(127));
        let weights: [Weights; 5] = from_fn(|_| from_fn(|_| line(255)));
        let (full, least) = ([Line([127; 64]); 5], [[Line([128; 64]); SUMS]; 5]);
        for level in Level::available() {
            let found = dispatch!(level, isa => sums(isa, &units, &weights));
            assert_eq!(found, scalar(&units, &weights), "{level:?}");
            assert_eq!(dispatch!(level, isa => sums(isa, &full, &least)), [-127 * 128 * 320; SUMS]);
        }
    }
}
