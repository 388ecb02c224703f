//! Vector kernels and a trainer for small neural networks.
//!
//! A [`Network`] has a wide first layer, summed from sparse inputs once for each side's view of a
//! position. A move changes few inputs, so a search updates the sums in place of finding them anew.
//! The networks of [`dense`] take inputs of any size, and those of [`conv`] take a square board.

pub mod bytes;
pub mod conv;
pub mod dense;
pub mod kernels;
#[cfg(feature = "train")]
pub mod training;

mod file;
mod float;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod narrow;
mod network;
mod tail;
mod vector;

pub use kernels::Row;
pub use network::{Network, Shape};
