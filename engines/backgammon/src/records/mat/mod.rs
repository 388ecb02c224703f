//! The `.mat` record of Jellyfish, which all backgammon programs import.
//!
//! It has a column for each player, and no colours: the left one is read as White. A start other
//! than the usual one goes into a comment, which only Plywood reads.

pub mod lines;
mod reader;
mod rows;
mod writer;

use plywood_core::text::Lines;

use super::{BEAVER_TAG, JACOBY_TAG, Stated};
use lines::{Kind, kind};
pub use reader::Games;
pub use writer::Session;

pub fn stated(lines: Lines) -> Stated {
    let mut stated = Stated::default();
    for text in lines.filter_map(|line| line.text.ok()) {
        let is_on = |value: &str| value.eq_ignore_ascii_case("on");
        match kind(&text) {
            Kind::Tag(JACOBY_TAG, value) => stated.is_jacoby = is_on(value),
            Kind::Tag(BEAVER_TAG, value) => stated.has_beavers |= is_on(value),
            Kind::Length(points) => stated.is_match = points != "0",
            Kind::Board(_, doublings) => stated.has_cube |= doublings != "0",
            Kind::Other => {
                stated.has_cube |= text.contains("Doubles");
                stated.has_beavers |= lines::is_row(&text) && text.contains("Beavers");
            }
            _ => {}
        }
    }
    stated
}

pub fn is_like(text: &str) -> bool {
    let has_game = text.lines().any(|line| matches!(kind(line), Kind::Game(_)));
    has_game && text.lines().any(|line| lines::players(line).is_ok())
}
