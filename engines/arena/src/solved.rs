//! Exact values for the referee's own use, which must not hang on what happens to be in the cache.

use plywood_core::solved::Exact;
use plywood_core::{Signals, Turn};
use plywood_view::{AnyGame, AnySolution};

/// A table of this size is built in a moment.
const SMALL_BYTES: usize = 4 << 20;

/// The solution of a game that one small table holds whole. It is built if need be.
pub fn at_hand(game: &AnyGame) -> Option<AnySolution> {
    let solution = game.solution()?;
    let tables = solution.tables();
    let [table] = &tables[..] else { return None };
    let is_small = table.spec().bytes <= SMALL_BYTES;
    is_small.then(|| game.cache().load(&**table, &Signals::new()))?.ok()?;
    Some(solution)
}

/// Each seat's share of the win under perfect play, in a game whose solution is at hand.
pub fn perfect_shares(game: &AnyGame) -> Option<[f64; 2]> {
    let start = game.start();
    let share = match at_hand(game)?.probe(&start).ok()?.value {
        Exact::Win(_) => 1.0,
        Exact::Draw => 0.5,
        Exact::Loss(_) => 0.0,
    };
    let Turn::Player(mover) = start.turn() else { return None };
    Some(if mover.index() == 0 { [share, 1.0 - share] } else { [1.0 - share, share] })
}
