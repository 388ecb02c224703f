//! Sums of rows, for each instruction set, with a scalar twin that gives the same numbers.
//!
//! All sums wrap, so that the order of adding cannot matter. The kernels are inlined, and reach
//! full speed inside [`Isa::run`].
#![allow(unsafe_code)]

use plywood_core::simd::Isa;
#[cfg(any(test, target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
use plywood_core::simd::Level;

/// The value of a hidden unit that is fully on.
pub const FULLY_ON: i16 = 255;

/// `N` numbers on cache lines of their own. `N` is a multiple of 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Zeroable)]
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
    sum_rows(isa, out, Some(base), added, removed);
}

/// Adds the `added` rows to `sums`, and takes the `removed` ones off.
#[inline(always)]
pub fn update_in_place<const N: usize>(
    isa: impl Isa,
    sums: &mut Row<N>,
    added: &[&Row<N>],
    removed: &[&Row<N>],
) {
    sum_rows(isa, sums, None, added, removed);
}

#[inline(always)]
fn sum_rows<const N: usize>(
    isa: impl Isa,
    out: &mut Row<N>,
    base: Option<&Row<N>>,
    added: &[&Row<N>],
    removed: &[&Row<N>],
) {
    match isa.level() {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(proof) => avx512::update(proof, out, base, added, removed),
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(proof) => avx2::update(proof, out, base, added, removed),
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        Level::Narrow(proof) => narrow::update(proof, out, base, added, removed),
        _ => scalar::update(out, base, added, removed),
    }
}

/// Plain loops, which the compiler is free to vectorise for the baseline.
mod scalar {
    use super::Row;

    #[inline(always)]
    pub fn update<const N: usize>(
        out: &mut Row<N>,
        base: Option<&Row<N>>,
        added: &[&Row<N>],
        removed: &[&Row<N>],
    ) {
        if let Some(base) = base {
            *out = *base;
        }
        for row in added {
            out.0.iter_mut().zip(&row.0).for_each(|(sum, &term)| *sum = sum.wrapping_add(term));
        }
        for row in removed {
            out.0.iter_mut().zip(&row.0).for_each(|(sum, &term)| *sum = sum.wrapping_sub(term));
        }
    }
}

/// One text serves all widths, so that they cannot drift apart.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! vector_kernels {
    ($module:ident, $proof:ident, $vector:ident: $add:ident, $subtract:ident) => {
        #[allow(unused_unsafe, reason = "the baseline's operations are safe")]
        mod $module {
            #[cfg(target_arch = "x86_64")]
            use std::arch::x86_64::*;

            use plywood_core::simd::$proof;

            use super::Row;
            #[cfg(not(target_arch = "x86_64"))]
            use crate::narrow::*;

            const LANES: usize = size_of::<$vector>() / 2;
            /// Vectors that are summed side by side, in registers.
            const BLOCK: usize = if LANES == 32 { 4 } else { 8 };

            #[inline(always)]
            fn vectors<const N: usize>(row: &Row<N>) -> &[$vector] {
                const { assert!(N.is_multiple_of(LANES * BLOCK)) };
                bytemuck::cast_slice(&row.0)
            }

            #[inline(always)]
            pub fn update<const N: usize>(
                _: $proof,
                out: &mut Row<N>,
                base: Option<&Row<N>>,
                added: &[&Row<N>],
                removed: &[&Row<N>],
            ) {
                let (blocks, _) =
                    bytemuck::cast_slice_mut::<i16, $vector>(&mut out.0).as_chunks_mut::<BLOCK>();
                for (block, out) in blocks.iter_mut().enumerate() {
                    let mut sums = match base {
                        Some(base) => vectors(base).as_chunks::<BLOCK>().0[block],
                        None => *out,
                    };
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
        }
    };
}

#[cfg(target_arch = "x86_64")]
vector_kernels!(avx2, Avx2, __m256i: _mm256_add_epi16, _mm256_sub_epi16);

#[cfg(target_arch = "x86_64")]
vector_kernels!(avx512, Avx512, __m512i: _mm512_add_epi16, _mm512_sub_epi16);

#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
vector_kernels!(narrow, Narrow, Shorts: add, subtract);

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
            let (base, plus, also, minus) = (row(reach), row(reach), row(reach), row(reach));
            let wide = |row: &Row<128>, index: usize| i64::from(row.0[index]);
            let sums = Row(std::array::from_fn(|i| {
                (wide(&base, i) + wide(&plus, i) + wide(&also, i) - wide(&minus, i)) as i16
            }));
            for level in Level::available() {
                let mut out = Row::ZERO;
                dispatch!(level, isa => update(isa, &mut out, &base, &[&plus, &also], &[&minus]));
                assert_eq!(out, sums, "{level:?}");
                out = base;
                dispatch!(level, isa => update_in_place(isa, &mut out, &[&plus, &also], &[&minus]));
                assert_eq!(out, sums, "{level:?}");
            }
        }
    }
}
