//! The `position` command.

use plywood_chess::{Chess, Position};
use plywood_core::{Game, History, InputError};

use super::split_at_word;

/// Reads `startpos` or `fen ...`, and then any `moves ...`.
pub fn read(
    arguments: &str,
    chess: Chess,
    warnings: &mut Vec<String>,
) -> Result<History<Position>, InputError> {
    let (start, moves) = split_at_word(arguments, "moves").unwrap_or((arguments, ""));
    let mut history = History::new(match split_at_word(start, "fen") {
        Some(("", fen)) => chess.read_position(fen, warnings)?,
        _ if start == "startpos" => chess.start(),
        _ => {
            return Err(InputError::new(
                "expected `position startpos` or `position fen FEN`, and then `moves ...`",
            ));
        }
    });
    history.play_text(moves)?;
    Ok(history)
}
