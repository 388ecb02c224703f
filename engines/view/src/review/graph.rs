//! The course of a game as a graph.

use maud::html;
use plywood_core::Seat;

use super::{Judged, Review};
use crate::AnyGame;

const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 120.0;
const COLOURS: [&str; 3] = ["#3b8fd4", "#e09b1b", "#d63c3c"];

impl Review {
    /// An SVG element: the share of the win that the first seat can expect, with a dot for each error.
    pub fn graph(&self, game: &AnyGame) -> String {
        let side = |seat: usize| game.side(Seat(seat as u8));
        let has_two_sides = (0..self.players.len()).all(|seat| side(seat) < 2);
        let place = |judged: &Judged| {
            let share = match side(judged.seat) == side(0) {
                true => judged.expectation,
                false => Some(1.0 - judged.expectation).filter(|_| has_two_sides)?,
            };
            Some([WIDTH * judged.ply as f64 / self.plies as f64, HEIGHT * (1.0 - share)])
        };
        let corners = self.moves.iter().filter_map(place);
        let last = corners.clone().next_back().map_or(HEIGHT / 2.0, |[_, y]| y);
        let curve: String = corners.map(|[x, y]| format!("L{x:.1} {y:.1}")).collect();
        let dot = |judged: &Judged| Some((place(judged)?, COLOURS[judged.grade? as usize]));
        let middle = HEIGHT / 2.0;
        let graph = html! {
            svg viewBox=(format_args!("0 0 {WIDTH} {HEIGHT}")) overflow="visible" role="img"
                aria-label="Winning chances by move" {
                rect width=(WIDTH) height=(HEIGHT) fill="#4a4641" {}
                path d=(format_args!("M0 {HEIGHT}V{middle}{curve}L{WIDTH} {last:.1}V{HEIGHT}z")) fill="#e9e4da" {}
                path d=(format_args!("M0 {middle}H{WIDTH}")) stroke="#8a847a" {}
                @for ([x, y], colour) in self.moves.iter().filter_map(dot) {
                    circle cx=(format_args!("{x:.1}")) cy=(format_args!("{y:.1}")) r="5" fill=(colour) {}
                }
            }
        };
        graph.into_string()
    }
}
