//! The rules: checkers, dice, plays and the cube.

pub mod board;
pub mod dice;
pub mod plays;
pub mod position;
