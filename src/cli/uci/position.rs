//! The `position` command.

use plywood_chess::{Chess, Position};
use plywood_core::{Game, History, InputError, Notation};

use crate::cli::protocol::start_and_moves;

const NULL_MOVE: &str = "0000";

/// Reads `startpos` or `fen ...`, and then any `moves ...`.
pub fn read(
    arguments: &str,
    chess: Chess,
    warnings: &mut Vec<String>,
) -> Result<History<Position>, InputError> {
    let (fen, moves) = start_and_moves(arguments)?;
    let mut history =
        History::new(fen.map_or(Ok(chess.start()), |fen| chess.read_position(fen, warnings))?);
    for (ply, text) in (1..).zip(&Position::split_moves(moves)?) {
        play(&mut history, text).map_err(|error| error.at_ply(ply))?;
    }
    Ok(history)
}

fn play(history: &mut History<Position>, text: &str) -> Result<(), InputError> {
    if text == NULL_MOVE {
        let refuse = || InputError::new("a side that is in check cannot make the null move");
        // Nothing repeats across it.
        *history = History::new(history.position().after_null_move().ok_or_else(refuse)?);
    } else {
        history.play(history.position().read_move_or_explain(text)?);
    }
    Ok(())
}
