//! Which positions are worth a teacher's label: quiet ones, and mostly those that are close.

use plywood_core::random::Generator;
use rand::Rng;

use crate::rules::{Move, MoveList, Position, Role, Stage};

/// Beyond this lead a position has little to teach, and is labelled ever more seldom.
const INSTRUCTIVE_LEAD: i32 = 280;

/// The positions of one search are close kin, so only this many are looked at.
const LOOKS_AT_A_SEARCH: usize = 24;

/// A random few of the positions that a search has `judged`.
pub fn from_search(mut judged: Vec<(Position, i32)>, rng: &mut Generator) -> Vec<Position> {
    let mut chosen = Vec::new();
    for _ in 0..judged.len().min(LOOKS_AT_A_SEARCH) {
        let (position, value) = judged.swap_remove(rng.random_range(0..judged.len()));
        if is_instructive(value, rng) && winning_capture(&position).is_none() {
            chosen.push(position);
        }
    }
    chosen
}

pub fn is_instructive(value: i32, rng: &mut Generator) -> bool {
    rng.random::<f32>() * (value as f32 / INSTRUCTIVE_LEAD as f32).powi(2) < 1.0
}

/// The best of the captures that plainly win material.
#[inline(always)]
pub fn winning_capture(position: &Position) -> Option<Move> {
    let mut captures = MoveList::new();
    position.generate(Stage::Noisy, &mut captures);
    let mut best = (i32::MIN, None);
    for &mv in &captures {
        let appeal = 8 * position.immediate_gain(mv) - Role::worth(position.moved_piece(mv).role());
        if appeal > best.0 && position.exchange_reaches(mv, 1) {
            best = (appeal, Some(mv));
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use plywood_core::random::generator;
    use plywood_core::simd::Scalar;
    use plywood_core::{EngineOptions, History, Limits, Request, Search, Signals};

    use super::*;
    use crate::engine::Engine;
    use crate::evaluation::{Accumulators, built_in};

    #[test]
    fn a_search_gives_a_few_of_its_quiet_positions() {
        let (network, signals) = (built_in(), Signals::new());
        let mut engine = Engine::with_network(&network, &EngineOptions::default()).unwrap();
        engine.keep_judged();
        let request = Request::new(Limits::nodes(2000), &signals);
        engine.bare().search(&History::new(Position::default()), &request, &mut |_| {});

        let (judged, mut fresh) = (engine.take_judged(), Accumulators::new(Arc::clone(&network)));
        for (position, value) in &judged {
            fresh.begin(Scalar, position);
            assert_eq!(fresh.evaluate(Scalar, position), *value);
        }
        assert!(judged.iter().any(|(position, _)| winning_capture(position).is_some()));
        let chosen = from_search(judged, &mut generator(1, 0));
        assert!((5..=LOOKS_AT_A_SEARCH).contains(&chosen.len()) && engine.take_judged().is_empty());
        assert!(chosen.iter().all(|position| winning_capture(position).is_none()));
    }
}
