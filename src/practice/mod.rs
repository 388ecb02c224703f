//! A player's own errors as puzzles, which come back until they are learnt.
//!
//! A [`Card`] is made from each mistake of a review, and [attempted](Card::attempt) with any move.
//! A [`Deck`] holds the cards, and tells which is due. Times are seconds since 1970.

mod card;
mod deck;

pub use card::{Attempt, Card, Progress};
pub use deck::{Deck, Standing};

/// The present time.
pub fn now() -> u64 {
    web_time::SystemTime::now()
        .duration_since(web_time::UNIX_EPOCH)
        .map_or(0, |since| since.as_secs())
}
