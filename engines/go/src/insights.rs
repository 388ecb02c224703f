//! What an analysis of Go tells beyond its moves.

use plywood_core::{Insight, Remark};
use serde::Serialize;

use crate::notation::COLUMNS;
use crate::rules::point::Colour;

/// A point is marked as a side's from the first of these shares, and in capitals from the second.
const LIKELY: f64 = 0.3;
const SURE: f64 = 0.8;

/// The margin by which the side to move expects to win.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct ExpectedScore {
    /// The margin in points, after komi.
    pub points: f64,
    /// The side to move.
    #[serde(skip)]
    pub mover: Colour,
}

impl Insight for ExpectedScore {
    const NAME: &'static str = "expected_score";

    fn remark(&self) -> Remark {
        let mover = if self.mover == Colour::Black { "Black" } else { "White" };
        let (gist, after) = (format!("{:+.1}", self.points), format!(" for {mover}"));
        Remark { before: "Expected score: ".to_owned(), gist, after }
    }
}

/// For each row from the top, who will own each point: 1 is Black, and -1 is White.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Owners(pub Vec<Vec<f64>>);

impl Insight for Owners {
    const NAME: &'static str = "ownership";

    fn remark(&self) -> Remark {
        let letter = |&share: &f64| {
            let letter = if share < 0.0 { 'w' } else { 'b' };
            match share.abs() {
                SURE.. => letter.to_ascii_uppercase(),
                LIKELY.. => letter,
                _ => '.',
            }
        };
        let mut lines = vec!["Owners, in capitals where sure:".to_owned()];
        for (number, shares) in (1..=self.0.len()).rev().zip(&self.0) {
            lines.push(format!("{number:>4} {}", spaced(shares.iter().map(letter))));
        }
        lines.push(format!("     {}", spaced(COLUMNS.chars().take(self.0.len()))));
        Remark::plain(lines.join("\n"))
    }

    fn owners(&self) -> Option<&[Vec<f64>]> {
        Some(&self.0)
    }
}

fn spaced(letters: impl Iterator<Item = char>) -> String {
    letters.flat_map(|letter| [' ', letter]).collect()
}
