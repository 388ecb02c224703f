//! The rules: points, stones, captures, repetition and the count.

pub mod area;
pub mod board;
pub mod foreign;
mod past;
pub mod point;
mod point_set;
pub mod position;
pub mod recent;
pub mod score;
pub mod terms;
