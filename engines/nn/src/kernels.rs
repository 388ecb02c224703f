//! Integer kernels for AVX2 and AVX-512, each with a scalar twin that gives the same numbers.
//!
//! All sums wrap, so that the order of adding cannot matter. The kernels are inlined, and reach
//! full speed inside [`Isa::run`].
#![allow(unsafe_code)]

use plywood_core::simd::Isa;
#[cfg(any(test, target_arch = "x86_64"))]
use plywood_core::simd::Level;

/// The value of a hidden unit that is fully on.
pub const FULLY_ON: i16 = 255;

/// `N` numbers on cache lines of their own. `N` is a multiple of 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row<const N: usize>(pub [i16; N]);

impl<const N: usize> Row<N> {
    /// All zeros.
    pub const ZERO: Self = Self([0; N]);
}

/// Sets `out` to `base` plus the `added` rows, minus the `removed` ones.
#[inline(always)]
pub fn update<const N: usize>(
    isa: impl Isa,
    out: &mut Row<N>,
    base: &Row<N>,
    added: &[&Row<N>],
    removed: &[&Row<N>],
) {
    match isa.level() {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(proof) => avx512::update(proof, out, base, added, removed),
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(proof) => avx2::update(proof, out, base, added, removed),
        _ => scalar::update(out, base, added, removed),
    }
}

/// The sum of `weight * value²`, with each value first clipped to `0..=FULLY_ON`.
/// It is exact for weights from -128 to 128.
#[inline(always)]
pub fn squared_dot<const N: usize>(isa: impl Isa, values: &Row<N>, weights: &Row<N>) -> i32 {
    match isa.level() {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(proof) => avx512::squared_dot(proof, values, weights),
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(proof) => avx2::squared_dot(proof, values, weights),
        _ => scalar::squared_dot(values, weights),
    }
}

/// The sum of `weight * value`.
#[inline(always)]
pub fn dot<const N: usize>(isa: impl Isa, values: &Row<N>, weights: &Row<N>) -> i32 {
    match isa.level() {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(proof) => avx512::dot(proof, values, weights),
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(proof) => avx2::dot(proof, values, weights),
        _ => scalar::dot(values, weights),
    }
}

/// Plain loops, which the compiler is free to vectorise for the baseline.
mod scalar {
    use super::{FULLY_ON, Row};

    #[inline(always)]
    pub fn update<const N: usize>(
        out: &mut Row<N>,
        base: &Row<N>,
        added: &[&Row<N>],
        removed: &[&Row<N>],
    ) {
        for (index, out) in out.0.iter_mut().enumerate() {
            let sum = added.iter().fold(base.0[index], |sum, row| sum.wrapping_add(row.0[index]));
            *out = removed.iter().fold(sum, |sum, row| sum.wrapping_sub(row.0[index]));
        }
    }

    #[inline(always)]
    pub fn dot<const N: usize>(values: &Row<N>, weights: &Row<N>) -> i32 {
        values.0.iter().zip(&weights.0).fold(0, |sum: i32, (&value, &weight)| {
            sum.wrapping_add(i32::from(value) * i32::from(weight))
        })
    }

    #[inline(always)]
    pub fn squared_dot<const N: usize>(values: &Row<N>, weights: &Row<N>) -> i32 {
        values.0.iter().zip(&weights.0).fold(0, |sum: i32, (&value, &weight)| {
            let value = value.clamp(0, FULLY_ON);
            sum.wrapping_add(i32::from(value.wrapping_mul(weight)) * i32::from(value))
        })
    }
}

/// One text serves both widths, so that they cannot drift apart.
#[cfg(target_arch = "x86_64")]
macro_rules! vector_kernels {
    ($module:ident, $proof:ident, $vector:ident:
     $splat:ident, $add:ident, $subtract:ident, $min:ident, $max:ident, $multiply:ident, $multiply_pairs:ident, $add_wide:ident) => {
        mod $module {
            use std::arch::x86_64::*;

            use plywood_core::simd::$proof;

            use super::{FULLY_ON, Row};

            const LANES: usize = size_of::<$vector>() / 2;
            /// Vectors that are summed side by side, in registers.
            const BLOCK: usize = 4;

            #[inline(always)]
            fn vectors<const N: usize>(row: &Row<N>) -> &[$vector] {
                const { assert!(N.is_multiple_of(LANES * BLOCK)) };
                bytemuck::cast_slice(&row.0)
            }

            #[inline(always)]
            pub fn update<const N: usize>(
                _: $proof,
                out: &mut Row<N>,
                base: &Row<N>,
                added: &[&Row<N>],
                removed: &[&Row<N>],
            ) {
                let (blocks, _) =
                    bytemuck::cast_slice_mut::<i16, $vector>(&mut out.0).as_chunks_mut::<BLOCK>();
                for (block, out) in blocks.iter_mut().enumerate() {
                    let mut sums = vectors(base).as_chunks::<BLOCK>().0[block];
                    for row in added {
                        for (sum, &term) in sums.iter_mut().zip(&vectors(row)[block * BLOCK..]) {
                            // SAFETY: the first argument proves that the processor has the instruction.
                            *sum = unsafe { $add(*sum, term) };
                        }
                    }
                    for row in removed {
                        for (sum, &term) in sums.iter_mut().zip(&vectors(row)[block * BLOCK..]) {
                            // SAFETY: as above.
                            *sum = unsafe { $subtract(*sum, term) };
                        }
                    }
                    *out = sums;
                }
            }

            #[inline(always)]
            pub fn dot<const N: usize>(_: $proof, values: &Row<N>, weights: &Row<N>) -> i32 {
                // SAFETY: the first argument proves that the processor has these instructions.
                total(unsafe {
                    let mut sums = $splat(0);
                    for (&value, &weight) in vectors(values).iter().zip(vectors(weights)) {
                        sums = $add_wide(sums, $multiply_pairs(value, weight));
                    }
                    sums
                })
            }

            #[inline(always)]
            pub fn squared_dot<const N: usize>(
                _: $proof,
                values: &Row<N>,
                weights: &Row<N>,
            ) -> i32 {
                // SAFETY: the first argument proves that the processor has these instructions.
                total(unsafe {
                    let (zero, fully_on) = ($splat(0), $splat(FULLY_ON));
                    let mut sums = zero;
                    for (&value, &weight) in vectors(values).iter().zip(vectors(weights)) {
                        let value = $min($max(value, zero), fully_on);
                        sums = $add_wide(sums, $multiply_pairs($multiply(value, weight), value));
                    }
                    sums
                })
            }

            #[inline(always)]
            fn total(sums: $vector) -> i32 {
                bytemuck::cast::<$vector, [i32; LANES / 2]>(sums)
                    .into_iter()
                    .fold(0, i32::wrapping_add)
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
vector_kernels!(avx2, Avx2, __m256i:
    _mm256_set1_epi16, _mm256_add_epi16, _mm256_sub_epi16, _mm256_min_epi16, _mm256_max_epi16,
    _mm256_mullo_epi16, _mm256_madd_epi16, _mm256_add_epi32);

#[cfg(target_arch = "x86_64")]
vector_kernels!(avx512, Avx512, __m512i:
    _mm512_set1_epi16, _mm512_add_epi16, _mm512_sub_epi16, _mm512_min_epi16, _mm512_max_epi16,
    _mm512_mullo_epi16, _mm512_madd_epi16, _mm512_add_epi32);

#[cfg(test)]
mod tests {
    use plywood_core::dispatch;
    use plywood_core::random::generator;
    use rand::Rng;

    use super::*;

    #[test]
    fn every_level_agrees_with_wide_arithmetic() {
        let mut rng = generator(1, 0);
        for reach in [40, 400, i16::MAX] {
            let mut row =
                |reach: i16| Row::<128>(std::array::from_fn(|_| rng.random_range(-reach..=reach)));
            let (base, plus, also, minus, weights) =
                (row(reach), row(reach), row(reach), row(reach), row(128));
            let wide = |row: &Row<128>, index: usize| i64::from(row.0[index]);
            let sums = Row(std::array::from_fn(|i| {
                (wide(&base, i) + wide(&plus, i) + wide(&also, i) - wide(&minus, i)) as i16
            }));
            let plain: i64 = (0..128).map(|i| wide(&base, i) * wide(&weights, i)).sum();
            let squared: i64 =
                (0..128).map(|i| wide(&base, i).clamp(0, 255).pow(2) * wide(&weights, i)).sum();
            for level in Level::available() {
                let mut out = Row::ZERO;
                dispatch!(level, isa => update(isa, &mut out, &base, &[&plus, &also], &[&minus]));
                assert_eq!(out, sums, "{level:?}");
                assert_eq!(
                    i64::from(dispatch!(level, isa => squared_dot(isa, &base, &weights))),
                    squared,
                    "{level:?}"
                );
                assert_eq!(i64::from(dispatch!(level, isa => dot(isa, &base, &weights))), plain);
            }
        }
    }
}
