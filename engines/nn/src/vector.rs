//! Vectors of 256 bits, for arithmetic that the compiler does not vectorise well by itself.
//! Each operation has a scalar twin that gives the same bits.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};
use plywood_core::simd::Isa;

#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
use crate::narrow;

/// Eight floats.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Eight(pub [f32; 8]);

/// Sixteen integers.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Sixteen(pub [i16; 16]);

macro_rules! lane_by_lane {
    ($type:ident: $($(#[$about:meta])* $name:ident = $instruction:ident $(| $narrow:ident)?, $twin:expr;)*) => {
        impl $type {$(
            $(#[$about])*
            #[inline(always)]
            pub fn $name(self, isa: impl Isa, other: Self) -> Self {
                match isa.level() {
                    #[cfg(target_arch = "x86_64")]
                    level if level.avx2().is_some() => {
                        // SAFETY: the level proves AVX2.
                        cast(unsafe { $instruction(cast(self), cast(other)) })
                    }
                    $(#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
                    plywood_core::simd::Level::Narrow(_) => {
                        let [[a, b], [c, d]]: [[narrow::Shorts; 2]; 2] = cast([self, other]);
                        cast([narrow::$narrow(a, c), narrow::$narrow(b, d)])
                    })?
                    _ => Self(std::array::from_fn(|lane| $twin(self.0[lane], other.0[lane]))),
                }
            }
        )*}
    };
}

lane_by_lane! { Eight:
    plus = _mm256_add_ps, |a, b| a + b;
    times = _mm256_mul_ps, |a, b| a * b;
    at_least = _mm256_max_ps, |a, b| if a > b { a } else { b };
    at_most = _mm256_min_ps, |a, b| if a < b { a } else { b };
}

lane_by_lane! { Sixteen:
    /// It stops at the limits of 16 bits.
    #[cfg(feature = "train")]
    plus = _mm256_adds_epi16, i16::saturating_add;
    /// The rounded product, where 32,768 stands for 1.
    times_fraction = _mm256_mulhrs_epi16 | times_fraction, |a, b| ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16;
    times = _mm256_mullo_epi16 | times, i16::wrapping_mul;
    at_least = _mm256_max_epi16 | at_least, i16::max;
    at_most = _mm256_min_epi16 | at_most, i16::min;
}

impl Eight {
    #[inline(always)]
    pub fn all(value: f32) -> Self {
        Self([value; 8])
    }

    /// The sum of the lanes, by halves.
    #[inline(always)]
    pub fn total(self) -> f32 {
        let [a, b, c, d, e, f, g, h] = self.0;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}

impl Sixteen {
    #[inline(always)]
    pub fn all(value: i16) -> Self {
        Self([value; 16])
    }

    /// These and then the `others` as bytes, each clipped to what one holds.
    #[inline(always)]
    pub fn bytes(self, isa: impl Isa, others: Self) -> [u8; 32] {
        match isa.level() {
            #[cfg(target_arch = "x86_64")]
            level if level.avx2().is_some() => {
                // SAFETY: the level proves AVX2.
                cast(unsafe {
                    _mm256_permute4x64_epi64::<0xD8>(_mm256_packus_epi16(cast(self), cast(others)))
                })
            }
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            plywood_core::simd::Level::Narrow(_) => {
                let [a, b, c, d]: [narrow::Shorts; 4] = cast([self, others]);
                cast([narrow::clipped_bytes(a, b), narrow::clipped_bytes(c, d)])
            }
            _ => cast([self, others].map(|half| half.0.map(|it| it.clamp(0, 255) as u8))),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use plywood_core::dispatch;
    use plywood_core::random::generator;
    use plywood_core::simd::{Level, Scalar};
    use rand::Rng;

    use super::*;

    fn results(isa: impl Isa, [a, b]: [Eight; 2], [c, d]: [Sixteen; 2]) -> String {
        let floats = [Eight::plus, Eight::times, Eight::at_least, Eight::at_most];
        let integers = [
            #[cfg(feature = "train")]
            Sixteen::plus,
            Sixteen::times_fraction,
            Sixteen::times,
            Sixteen::at_least,
            Sixteen::at_most,
        ];
        let (floats, integers) = (floats.map(|of| of(a, isa, b)), integers.map(|of| of(c, isa, d)));
        format!("{floats:?} {integers:?} {:?}", c.bytes(isa, d))
    }

    #[test]
    fn every_level_agrees_with_the_twins() {
        let mut rng = generator(1, 0);
        for reach in [300, i16::MAX] {
            let floats = from_fn(|_| Eight(from_fn(|_| rng.random_range(-3.0..3.0))));
            let integers = from_fn(|_| Sixteen(from_fn(|_| rng.random_range(-reach..=reach))));
            for level in Level::available() {
                let found = dispatch!(level, isa => results(isa, floats, integers));
                assert_eq!(found, results(Scalar, floats, integers));
            }
        }
    }
}
