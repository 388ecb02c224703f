//! PGN, the usual record of a game.

#[cfg(test)]
mod tests;

use plywood_core::tagged::{Dialect, Tags};
use plywood_core::text::quoted;
use plywood_core::{Game, InputError, Notation};

use crate::notation::{fen, move_list};
use crate::rules::{Colour, Role};
use crate::{Chess, Position};

impl Dialect for Chess {
    const EXTENSION: &'static str = "pgn";
    const CLOCK_TAGS: [&str; 2] = ["WhiteTimeControl", "BlackTimeControl"];

    /// A move of draughts has a joint between its squares, and its FEN has no ranks.
    fn is_own(&self, tags: &Tags, first_move: Option<&str>) -> bool {
        tags.known("FEN").is_some_and(|fen| fen.contains('/'))
            || first_move.is_some_and(|mv| !mv.contains(['-', 'x', ':', '*']))
    }

    fn player_tags(&self) -> [&'static str; 2] {
        ["White", "Black"]
    }

    fn read_start(&self, tags: &Tags, warnings: &mut Vec<String>) -> Result<Position, InputError> {
        let chess = tags.read("Variant", |name| variant(*self, name))?.unwrap_or(*self);
        let given = tags.read("FEN", |text| chess.read_position(text, warnings))?;
        Ok(given.unwrap_or_else(|| chess.start()))
    }

    fn write_start(&self, start: &Position) -> Vec<(&'static str, String)> {
        let mut tags = Vec::from_iter(start.is_chess960().then(|| ("Variant", "Chess960".into())));
        if start.write_position() != fen::START {
            tags.extend([("SetUp", "1".to_owned()), ("FEN", x_fen(start))]);
        }
        tags
    }

    fn plies_before(&self, start: &Position) -> usize {
        2 * (start.move_number() as usize).saturating_sub(1) + start.mover().index()
    }

    fn is_filler(&self, word: &str) -> bool {
        move_list::is_remark(word)
    }

    fn after_null_move(&self, position: &Position) -> Result<Position, InputError> {
        if position.in_check() {
            return Err(InputError::new("a side that is in check cannot pass"));
        }
        let mut after = position.clone();
        after.pass();
        Ok(after)
    }
}

fn variant(chess: Chess, name: &str) -> Result<Chess, InputError> {
    match name.to_ascii_lowercase().replace([' ', '-'], "").as_str() {
        "" | "?" | "standard" | "normal" | "chess" | "classical" | "fromposition" => Ok(chess),
        // Of the wild games of FICS, these differ from chess only in their start.
        "wild/2" | "wild/3" | "wild/4" | "wild/5" | "wild/8" | "wild/8a" => Ok(chess),
        "wild/fr" | "chess960" | "960" | "frc" | "fischerandom" | "fischerrandom" => {
            Ok(Chess::CHESS960)
        }
        _ => Err(InputError::new(format!("the variant {} is not chess or Chess960", quoted(name)))),
    }
}

/// The FEN with `KQkq` wherever that names the right rook: not every reader knows rooks' files.
fn x_fen(position: &Position) -> String {
    let board = position.board();
    let respell = |letter: char| {
        let colour = if letter.is_ascii_uppercase() { Colour::White } else { Colour::Black };
        let (king, rooks) = (board.king(colour), board.pieces(colour, Role::Rook));
        let at_home = rooks.into_iter().filter(|rook| rook.rank() == king.rank());
        let files: Vec<_> = at_home.map(|rook| rook.file_letter()).collect();
        let wing = match letter.to_ascii_lowercase() {
            file if file > king.file_letter() && files.last() == Some(&file) => 'k',
            file if file < king.file_letter() && files.first() == Some(&file) => 'q',
            _ => return letter,
        };
        if colour == Colour::White { wing.to_ascii_uppercase() } else { wing }
    };
    let mut fields: Vec<_> = position.write_position().split(' ').map(String::from).collect();
    fields[2] = fields[2].chars().map(respell).collect();
    fields.join(" ")
}
