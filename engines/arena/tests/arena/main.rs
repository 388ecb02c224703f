//! The arena through its public items: the statistics, and games that are not like chess.

mod published;
mod race;
mod sprt;
mod tables;
