//! Exact values of the start. The referee's must not hang on what happens to be in the cache.

use plywood_core::solved::{Exact, Unsolved};
use plywood_core::{Signals, Turn};
use plywood_view::{AnyGame, AnySolution};

/// A table of this size is built in a moment.
const SMALL_BYTES: usize = 4 << 20;

/// Tables of this size together are built in seconds.
const QUICK_BYTES: usize = 64 << 20;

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
    shares_at_start(game, at_hand(game)?.probe(&game.start()).ok()?.value)
}

/// The same by any tables that are in the cache, or are quick to build.
pub fn prove_start(game: &AnyGame, signals: &Signals) -> Option<Result<[f64; 2], Unsolved>> {
    let (solution, start) = (game.solution()?, game.start());
    let (mut proven, tables) = (solution.prove(&start, signals), solution.tables());
    let are_quick = tables.iter().map(|table| table.spec().bytes).sum::<usize>() <= QUICK_BYTES;
    if are_quick && matches!(proven, Err(Unsolved::Unbuilt { .. })) {
        tables.iter().try_for_each(|table| game.cache().load(&**table, signals).map(drop)).ok()?;
        proven = game.solution()?.prove(&start, signals);
    }
    proven.map(|verdict| shares_at_start(game, verdict.value)).transpose()
}

fn shares_at_start(game: &AnyGame, value: Exact) -> Option<[f64; 2]> {
    let share = match value {
        Exact::Win(_) => 1.0,
        Exact::Draw => 0.5,
        Exact::Loss(_) => 0.0,
    };
    let Turn::Player(mover) = game.start().turn() else { return None };
    Some(if mover.index() == 0 { [share, 1.0 - share] } else { [1.0 - share, share] })
}
