//! Picks the instruction set at run time, so that the plain build is the fast one.
//!
//! Hot code is generic over [`Isa`]. [`dispatch!`](crate::dispatch) picks the instance, and
//! [`Isa::run`] compiles a closure, with all that is inlined into it, for that instruction set.
#![allow(unsafe_code)]

use std::sync::LazyLock;

use crate::InputError;
use crate::text::quoted;

/// An instruction set. A value of the type is proof that this processor has it.
pub trait Isa: Copy + Send + Sync + 'static {
    /// The proof, for kernels that match on it. The match costs nothing once inlined.
    fn level(self) -> Level;

    /// Calls `body` in a function of its own that may use this instruction set.
    /// Mark the closure `#[inline(always)]`, or it may stay behind at the baseline.
    fn run<R>(self, body: impl FnOnce() -> R) -> R;
}

/// The target's baseline, which every processor has.
#[derive(Clone, Copy, Debug)]
pub struct Scalar;

impl Isa for Scalar {
    #[inline(always)]
    fn level(self) -> Level {
        Level::Scalar(self)
    }

    #[inline(never)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

/// Vectors of 128 bits where the target always has them: NEON, or WebAssembly's SIMD.
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
#[derive(Clone, Copy, Debug)]
pub struct Narrow;

#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
impl Isa for Narrow {
    #[inline(always)]
    fn level(self) -> Level {
        Level::Narrow(self)
    }

    #[inline(never)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

/// What [`dispatch!`](crate::dispatch) falls back on. A page would fetch a second copy of all hot
/// code, and never run it.
#[cfg(target_feature = "simd128")]
pub use Narrow as Least;
/// What [`dispatch!`](crate::dispatch) falls back on.
#[cfg(not(target_feature = "simd128"))]
pub use Scalar as Least;

#[cfg(target_arch = "x86_64")]
macro_rules! instruction_set {
    ($(#[$doc:meta])* $name:ident: $($feature:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            fn detect() -> Option<Level> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Level::$name(Self(())))
            }
        }

        impl Isa for $name {
            #[inline(always)]
            fn level(self) -> Level {
                Level::$name(self)
            }

            #[inline(always)]
            fn run<R>(self, body: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                fn enabled<R>(body: impl FnOnce() -> R) -> R {
                    body()
                }
                // SAFETY: only `detect` makes a `Self`, and it has found these same features.
                unsafe { enabled(body) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
instruction_set! {
    /// AVX2, with FMA and the bit instructions of its generation.
    Avx2: "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt"
}

#[cfg(target_arch = "x86_64")]
instruction_set! {
    /// AVX-512 F, BW, DQ and VL, with all of [`Avx2`].
    Avx512: "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt"
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Level {
    /// The baseline.
    Scalar(Scalar),
    /// 128-bit vectors.
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    Narrow(Narrow),
    /// 256-bit vectors.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// 512-bit vectors.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

const NAMES: [&str; 4] = ["scalar", "neon", "avx2", "avx512"];

impl Level {
    /// Every level of this processor, the baseline first.
    pub fn available() -> Vec<Self> {
        let baseline = std::iter::once(Self::Scalar(Scalar));
        #[cfg(target_arch = "x86_64")]
        let baseline = baseline.chain(Avx2::detect()).chain(Avx512::detect());
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        let baseline = baseline.chain([Self::Narrow(Narrow)]);
        baseline.collect()
    }

    /// The best level within the cap that `PLYWOOD_SIMD` sets, which is read only with `os`.
    pub fn from_environment() -> Result<Self, InputError> {
        let cap = cfg!(feature = "os").then(|| std::env::var_os("PLYWOOD_SIMD"));
        let cap = cap.flatten().unwrap_or_default();
        let cap = cap.to_string_lossy().trim().to_ascii_lowercase();
        let rank = NAMES.iter().position(|&name| name == cap);
        if rank.is_none() && !cap.is_empty() {
            let choices = NAMES.join(", ");
            return Err(InputError::new(format!(
                "PLYWOOD_SIMD is {}; use one of {choices}",
                quoted(&cap)
            )));
        }
        let is_allowed = |level: &Self| rank.is_none_or(|rank| level.rank() <= rank);
        Ok(Self::available().into_iter().rfind(is_allowed).unwrap_or(Self::Scalar(Scalar)))
    }

    /// [`from_environment`](Self::from_environment), found once. A cap that cannot be read counts
    /// as the baseline.
    #[inline]
    pub fn current() -> Self {
        static CURRENT: LazyLock<Level> =
            LazyLock::new(|| Level::from_environment().unwrap_or(Level::Scalar(Scalar)));
        *CURRENT
    }

    /// The proof of AVX2, which every higher level has too.
    #[cfg(target_arch = "x86_64")]
    pub fn avx2(self) -> Option<Avx2> {
        (!matches!(self, Self::Scalar(_))).then_some(Avx2(()))
    }

    /// The name that `PLYWOOD_SIMD` takes.
    pub fn name(self) -> &'static str {
        NAMES[self.rank()]
    }

    fn rank(self) -> usize {
        match self {
            Self::Scalar(_) => 0,
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Self::Narrow(_) => 1,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => 2,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => 3,
        }
    }
}

/// Evaluates an expression with a name bound to the [`Isa`](crate::simd::Isa) of a level.
///
/// ```
/// use plywood_core::simd::{Isa, Level};
/// let bits = plywood_core::dispatch!(Level::current(), isa => isa.run(|| 7u64.count_ones()));
/// assert_eq!(bits, 3);
/// ```
#[macro_export]
macro_rules! dispatch {
    ($level:expr, $isa:ident => $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Level::Avx512($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Level::Avx2($isa) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Level::Narrow($isa) => $body,
            _ => {
                let $isa = $crate::simd::Least;
                $body
            }
        }
    };
}

/// Starts to load `value` into the cache. Any address will do.
#[inline(always)]
pub fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is in the x86-64 baseline, and a prefetch neither faults nor changes memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(value.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
