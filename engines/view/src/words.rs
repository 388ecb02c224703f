//! Where a game stands, in words that the terminal and the pages share.

use plywood_core::solved::Exact;
use plywood_core::{Outcome, Turn};

use crate::{AnyGame, AnyState};

/// `White to move`, or how the game ended.
pub fn status(game: &AnyGame, state: &AnyState) -> String {
    match state.outcome() {
        Some(outcome) => ending(game, &outcome),
        None if state.is_between_games() => "The game is over, and the match goes on".to_owned(),
        None => format!("{} to move", capitalised(mover(game, state))),
    }
}

/// The name of the seat to move, or `chance`.
pub fn mover(game: &AnyGame, state: &AnyState) -> &'static str {
    match state.turn() {
        Turn::Player(seat) => game.seats().get(seat.index()).copied().unwrap_or_default(),
        Turn::Chance => "chance",
    }
}

/// `White wins: checkmate`
pub fn ending(game: &AnyGame, outcome: &Outcome) -> String {
    match game.seats() {
        [_] => capitalised(outcome.reason()),
        _ => format!("{}: {}", winners(game, outcome.scores()), outcome.reason()),
    }
}

/// `White wins`, or `Draw`.
pub fn winners(game: &AnyGame, scores: &[f64]) -> String {
    if scores.iter().all(|score| Some(score) == scores.first()) {
        return "Draw".to_owned();
    }
    let scored = game.seats().iter().zip(scores).filter(|&(_, &score)| score > 0.0);
    let winners: Vec<_> = scored.map(|(&name, _)| name).collect();
    let is_plural = |name: &str| name.ends_with('s') || ["geese", "sheep"].contains(&name);
    let verb = if matches!(winners[..], [only] if !is_plural(only)) { "wins" } else { "win" };
    format!("{} {verb}", Vec::from_iter(winners.into_iter().map(capitalised)).join(" and "))
}

/// The names of the stones that look dead in a finished game, if any do, and the result without them.
pub fn dead_stones(game: &AnyGame, state: &AnyState) -> Option<(String, Outcome)> {
    state.outcome()?;
    let dead = game.dead_pieces(state).filter(|dead| !dead.is_empty())?;
    Some((dead.join(", "), game.settle(state, &dead)?))
}

/// `win in 3 plies`
pub fn exact(value: Exact) -> String {
    match value.plies() {
        Some(1) => format!("{} in 1 ply", value.name()),
        Some(plies) => format!("{} in {plies} plies", value.name()),
        None => value.name().to_owned(),
    }
}

/// `1 table`, `2 tables`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The name at the start of a sentence.
pub fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}
