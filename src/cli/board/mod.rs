//! Draws a game's picture, and says where the game stands, in the terminal.

mod canvas;

use plywood_core::{Outcome, Seat, Turn};
use plywood_view::{AnyGame, AnyState};

pub use canvas::{Look, draw};

use crate::output::{self, capitalised};

/// The board, the position as text, and whose turn it is or how the game ended.
pub fn describe(game: &AnyGame, state: &AnyState) -> String {
    describe_as(game, state, false)
}

pub fn describe_as(game: &AnyGame, state: &AnyState, is_flipped: bool) -> String {
    let board = draw(&state.picture(), Look { is_flipped, ..usual_look() });
    format!("{board}\n{}\n{}", state.position(), status(game, state))
}

pub fn usual_look() -> Look<'static> {
    Look { has_colour: output::has_colour(), ..Look::default() }
}

/// `White to move`, or how the game ended.
pub fn status(game: &AnyGame, state: &AnyState) -> String {
    match state.outcome() {
        Some(outcome) => ending(game, &outcome),
        None => format!("{} to move", capitalised(mover(game, state))),
    }
}

/// The name of the seat to move.
pub fn mover(game: &AnyGame, state: &AnyState) -> &'static str {
    match state.turn() {
        Turn::Player(Seat(seat)) => game.seats()[usize::from(seat)],
        Turn::Chance => "chance",
    }
}

/// `White wins: checkmate`
pub fn ending(game: &AnyGame, outcome: &Outcome) -> String {
    if game.seats().len() == 1 {
        return capitalised(outcome.reason());
    }
    if outcome.is_draw() {
        return format!("Draw: {}", outcome.reason());
    }
    let scored = game.seats().iter().zip(outcome.scores()).filter(|&(_, &score)| score > 0.0);
    let winners: Vec<_> = scored.map(|(&name, _)| name).collect();
    let is_plural = |name: &str| name.ends_with('s') || ["geese", "sheep"].contains(&name);
    let verb = if matches!(winners[..], [only] if !is_plural(only)) { "wins" } else { "win" };
    format!("{} {verb}: {}", capitalised(&winners.join(" and ")), outcome.reason())
}

/// The stones that look dead in a finished game, if there are any, and the result without them.
pub fn proposal(game: &AnyGame, state: &AnyState) -> Option<(Vec<String>, Outcome)> {
    state.outcome()?;
    let dead = game.dead_pieces(state).filter(|dead| !dead.is_empty())?;
    let outcome = game.settle(state, &dead)?;
    Some((dead, outcome))
}
