//! The operations on 128 bits that kernels need, in NEON and in WebAssembly's SIMD.
#![allow(unsafe_code)]

pub use target::*;

#[cfg(target_arch = "aarch64")]
mod target {
    use std::arch::aarch64::*;

    pub type Bytes = int8x16_t;
    pub type Shorts = int16x8_t;
    pub type Integers = int32x4_t;
    pub type Floats = float32x4_t;

    macro_rules! operations {
        ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
            #[inline(always)]
            pub fn $name($($argument: $type),*) -> $result {
                // SAFETY: NEON is in this target's baseline, and none of these touches memory.
                unsafe { $body }
            }
        )*};
    }

    operations! {
        add(a: Shorts, b: Shorts) -> Shorts = vaddq_s16(a, b);
        subtract(a: Shorts, b: Shorts) -> Shorts = vsubq_s16(a, b);
        times(a: Shorts, b: Shorts) -> Shorts = vmulq_s16(a, b);
        times_fraction(a: Shorts, b: Shorts) -> Shorts = vqrdmulhq_s16(a, b);
        at_least(a: Shorts, b: Shorts) -> Shorts = vmaxq_s16(a, b);
        at_most(a: Shorts, b: Shorts) -> Shorts = vminq_s16(a, b);
        clipped_bytes(low: Shorts, high: Shorts) -> Bytes =
            vreinterpretq_s8_u8(vqmovun_high_s16(vqmovun_s16(low), high));
        add_products(sums: Integers, units: &Bytes, weights: &Bytes) -> Integers = vpadalq_s16(
            sums,
            vmlal_high_s8(vmull_s8(vget_low_s8(*units), vget_low_s8(*weights)), *units, *weights),
        );
        multiply_add(sum: Floats, terms: Floats, factor: f32) -> Floats =
            vfmaq_n_f32(sum, terms, factor);
    }
}

#[cfg(target_feature = "simd128")]
mod target {
    use std::arch::wasm32::*;
    pub use std::arch::wasm32::{
        i16x8_add as add, i16x8_max as at_least, i16x8_min as at_most, i16x8_mul as times,
        i16x8_q15mulr_sat as times_fraction, i16x8_sub as subtract,
        u8x16_narrow_i16x8 as clipped_bytes, v128 as Bytes, v128 as Floats, v128 as Integers,
        v128 as Shorts,
    };

    #[inline(always)]
    fn widened(bytes: &Bytes) -> [Shorts; 2] {
        let first = std::ptr::from_ref(bytes).cast::<i8>();
        // SAFETY: each reads one half of the sixteen bytes.
        unsafe { [i16x8_load_extend_i8x8(first), i16x8_load_extend_i8x8(first.add(8))] }
    }

    #[inline(always)]
    pub fn add_products(sums: Integers, units: &Bytes, weights: &Bytes) -> Integers {
        let (units, weights) = (widened(units), widened(weights));
        let (low, high) =
            (i32x4_dot_i16x8(units[0], weights[0]), i32x4_dot_i16x8(units[1], weights[1]));
        i32x4_add(sums, i32x4_add(low, high))
    }

    #[inline(always)]
    pub fn multiply_add(sum: Floats, terms: Floats, factor: f32) -> Floats {
        f32x4_add(sum, f32x4_mul(terms, f32x4_splat(factor)))
    }
}
