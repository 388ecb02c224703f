//! From which side a player looks at the board.

use plywood_core::picture::{Shape, Stroke};
use plywood_core::random::generator;
use plywood_core::{Seat, Turn};

use crate::AnyGame;

/// Enough plies for every seat to have moved.
const OPENING_PLIES: usize = 12;

impl AnyGame {
    /// Whether the pieces that `seat` first moves stand higher in the picture than its rivals', so
    /// that it wants the board turned around.
    pub fn sits_on_top(&self, seat: Seat) -> bool {
        let (mut state, mut rng) = (self.start(), generator(0, 0));
        // On a board of spikes, players sit by the home that they move toward, not where they start.
        let is_race = state.picture().points.iter().any(|point| point.shape == Shape::Spike);
        let mut rows = [Vec::new(), Vec::new()];
        for _ in 0..OPENING_PLIES {
            if let Turn::Player(mover) = state.turn() {
                let firsts =
                    state.entries().into_iter().filter_map(|(_, strokes)| match strokes[..] {
                        [Stroke::Carry(from, to), ..] if is_race => {
                            Some(f64::from(to.row) - f64::from(from.row))
                        }
                        [Stroke::Carry(from, _), ..] => Some(f64::from(from.row)),
                        _ => None,
                    });
                rows[usize::from(mover == seat)].extend(firsts);
            }
            if state.random_move(&mut rng).is_none_or(|mv| state.play(&mv).is_err()) {
                break;
            }
        }
        let [rivals, own] = rows.map(|rows| rows.iter().sum::<f64>() / rows.len() as f64);
        own + 1.5 < rivals
    }
}
