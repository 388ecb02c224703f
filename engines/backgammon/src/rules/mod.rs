//! The rules: checkers, dice, plays, the cube and matches.

pub mod board;
pub mod dice;
pub mod plays;
pub mod position;
pub mod score;
pub mod switches;
