//! A game as text that other programs read.

use plywood_core::{Error, Outcome};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::question::{Question, Watch};
use crate::warned::Warned;

/// Asks for the moves that led to the board: in the game's usual record, or else as a line of
/// `games.jsonl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WriteRecord;

/// The answer to [`WriteRecord`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WrittenRecord {
    /// The record.
    pub text: String,
    /// How the name of its file should end, without the dot.
    pub extension: &'static str,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    game: &'a str,
    players: &'a [String],
    start: &'a str,
    moves: Vec<String>,
    result: Option<Outcome>,
}

impl Question for WriteRecord {
    type Answer = WrittenRecord;
    type Progress = ();

    fn answer(&self, board: &Board, _: Watch<'_, ()>) -> Result<Warned<WrittenRecord>, Error> {
        let (mut record, result) = (board.record().clone(), board.state().outcome());
        let Some(format) = board.game().record_format() else {
            let (game, moves) = (board.game().about().name, board.moves());
            let line =
                JsonLine { game, players: &record.players, start: &record.start, moves, result };
            let text =
                serde_json::to_string(&line).map_err(|cause| Error::Failed(cause.to_string()))?;
            return Ok(board.warned(WrittenRecord { text: text + "\n", extension: "jsonl" }));
        };
        record.scores = record.scores.or(result.map(|outcome| outcome.scores().to_vec()));
        Ok(board
            .warned(WrittenRecord { text: format.write(&record)?, extension: format.extension() }))
    }
}
