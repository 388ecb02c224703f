//! Every random choice follows from the seed and its place in the tournament, never from timing.

use plywood_core::random::mix;

/// What a seed is for. Stored tournaments rely on these numbers.
#[derive(Clone, Copy)]
pub enum Purpose {
    Opening = 1,
    BookOrder = 2,
    Dice = 3,
    Bot = 4,
}

/// The seed of one round, game or line of a book.
pub fn derive(seed: u64, purpose: Purpose, number: u64) -> u64 {
    mix(mix(mix(seed) ^ purpose as u64) ^ number)
}
