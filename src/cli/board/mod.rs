//! Draws a game's picture, and says where the game stands, in the terminal.

mod canvas;

use plywood::{Board, words};

pub use canvas::{Look, draw};

use crate::cli::output;

/// The board, the position as text, and whose turn it is or how the game ended.
pub fn describe(board: &Board) -> String {
    describe_as(board, false)
}

pub fn describe_as(board: &Board, is_flipped: bool) -> String {
    let state = board.state();
    let picture = draw(&state.picture(), Look { is_flipped, ..usual_look() });
    format!("{picture}\n{}\n{}", state.position(), words::status(board.game(), state))
}

pub fn usual_look() -> Look<'static> {
    Look { has_colour: output::has_colour(), ..Look::default() }
}
