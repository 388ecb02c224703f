//! The match that decides whether new weights replace the old ones.

use plywood_core::random::{Generator, random_move};
use plywood_core::{History, Position, Seat};
use rand::Rng;

use super::games::{Engine, LONGEST_GAME, OPENING_PLIES, think};
use crate::alphabeta::side;
use crate::fitted::Features;

/// Plays one random opening from both sides, and gives the first engine's points.
pub(super) fn play_pair<F: Features>(
    engines: &mut [Engine<F>; 2],
    start: &F::Position,
    nodes: u64,
    rng: &mut Generator,
) -> f64 {
    let mut opening = History::new(start.clone());
    for _ in 0..rng.random_range(2..=OPENING_PLIES) {
        if let (None, Some(mv)) = (opening.outcome(), random_move(opening.position(), rng)) {
            opening.play(mv);
        }
    }
    (0..2).map(|own| play::<F>(engines, opening.clone(), own, nodes)).sum()
}

/// The points of the first engine, which has the side `own`.
fn play<F: Features>(
    engines: &mut [Engine<F>; 2],
    mut history: History<F::Position>,
    own: usize,
    nodes: u64,
) -> f64 {
    for _ in 0..LONGEST_GAME {
        let position = history.position();
        if let Some(outcome) = history.outcome() {
            let shares = (0..).zip(outcome.scores());
            let of_own = shares.filter(|&(seat, _)| position.side(Seat(seat)) == own);
            return of_own.map(|(_, share)| share).sum::<f64>()
                / outcome.scores().iter().sum::<f64>();
        }
        match think::<F>(&mut engines[side(position) ^ own], &history, nodes) {
            Some((mv, _)) => history.play(mv),
            None => break,
        }
    }
    0.5
}
