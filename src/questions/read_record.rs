//! A game from any text that a user may have.

use plywood_core::Error;
use plywood_core::record::{Note, Record};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::question::{Question, Watch};
use crate::records;
use crate::warned::Warned;

/// Asks for the game in a text: a position, moves, the game's usual record, or a line of `games.jsonl`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReadRecord {
    /// The text.
    pub text: String,
    /// Which of its games, from 0.
    pub index: usize,
}

/// The answer to [`ReadRecord`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReadGame {
    /// The first position.
    pub position: String,
    /// The moves from there.
    pub moves: Vec<String>,
    /// A name for each seat, or none at all.
    pub players: Vec<String>,
    /// What was said before the first move, and after each.
    pub comments: Vec<String>,
    /// How many games the text holds.
    pub games: usize,
    /// The board at the end of the game, for further questions.
    #[serde(skip)]
    pub board: Board,
}

impl ReadRecord {
    /// Asks for the first game of `text`.
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), index: 0 }
    }

    /// Sets the field `index`.
    #[must_use]
    pub fn index(self, index: usize) -> Self {
        Self { index, ..self }
    }
}

impl Question for ReadRecord {
    type Answer = ReadGame;
    type Progress = ();

    fn answer(&self, board: &Board, _: Watch<'_, ()>) -> Result<Warned<ReadGame>, Error> {
        let (mut record, games) = records::read_any(board, &self.text, self.index)?;
        let unruly = record.moves.iter().position(|mv| mv.leads_to.is_some());
        record.warnings.extend(unruly.map(|ply| {
            format!("the rules do not go on from ply {}, so the game stops there", ply + 1)
        }));
        let board = board.replaying(record, unruly.unwrap_or(usize::MAX))?;
        let Record { start, players, preface, moves, warnings, .. } = board.record().clone();
        let notes = [&preface].into_iter().chain(moves.iter().map(|mv| &mv.notes));
        let comments = notes.map(|notes| words(notes)).collect();
        let value =
            ReadGame { position: start, moves: board.moves(), players, comments, games, board };
        Ok(Warned { value, warnings })
    }
}

fn words(notes: &[Note]) -> String {
    let texts = notes.iter().filter_map(|note| match note {
        Note::Comment(text) | Note::Aside(text) => Some(text.as_str()),
        _ => None,
    });
    texts.collect::<Vec<_>>().join(" ")
}
