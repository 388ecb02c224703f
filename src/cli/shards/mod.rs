//! Jobs that are split over machines: what marks a finished part, and which parts belong together.

pub mod slurm;

mod arguments;
mod marker;

pub use arguments::Grammar;
pub use marker::{InputDigest, Marker};
