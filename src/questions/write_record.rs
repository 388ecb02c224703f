//! A game as text that other programs read.

use plywood_core::record::Record;
use plywood_core::{Error, Outcome, Setup};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::question::{Question, Watch};
use crate::rules::Rules;
use crate::warned::Warned;

/// Asks for the moves that led to the board: in the game's usual record, or else as a line of
/// `games.jsonl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WriteRecord;

/// The answer to [`WriteRecord`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    #[serde(flatten)]
    rules: Option<Rules>,
    players: &'a [String],
    start: &'a str,
    moves: Vec<String>,
    result: Option<JsonResult<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tags: &'a [(String, String)],
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonResult<'a> {
    ByRules(Outcome),
    ByRecord { scores: &'a [f64], reason: &'a str },
}

impl Question for WriteRecord {
    type Answer = WrittenRecord;
    type Progress = ();

    fn answer(&self, board: &Board, _: Watch<'_, ()>) -> Result<Warned<WrittenRecord>, Error> {
        let Some(format) = board.game().record_format() else {
            return Ok(board.warned(WrittenRecord { text: json_line(board)?, extension: "jsonl" }));
        };
        let text = format.write(&with_result(board))?;
        Ok(board.warned(WrittenRecord { text, extension: format.extension() }))
    }
}

/// A game that has ended and has no result yet is counted without the pieces that look dead.
fn with_result(board: &Board) -> Record {
    let (game, state, mut record) = (board.game(), board.state(), board.record().clone());
    if let (None, Some(outcome)) = (&record.scores, state.outcome()) {
        record.dead = game.dead_pieces(state).unwrap_or_default();
        record.scores = Some(game.settle(state, &record.dead).unwrap_or(outcome).scores().to_vec());
    }
    record
}

fn json_line(board: &Board) -> Result<String, Error> {
    let (game, record) = (board.game(), board.record());
    let reason = record.remark.as_deref().unwrap_or_default();
    let recorded = record.scores.as_deref().map(|scores| JsonResult::ByRecord { scores, reason });
    let setup = game.setup_to_store();
    let line = JsonLine {
        game: game.about().name,
        rules: (setup != Setup::default()).then(|| Rules::of(setup)),
        players: &record.players,
        start: &record.start,
        moves: board.moves(),
        result: board.state().outcome().map(JsonResult::ByRules).or(recorded),
        tags: &record.tags,
    };
    let text = serde_json::to_string(&line).map_err(|cause| Error::Failed(cause.to_string()))?;
    Ok(text + "\n")
}
