//! A board as plain data.

use plywood_core::{InputError, Setup};
use serde_json::{Map, Value};

use crate::board::Board;
use crate::rules::as_pairs;

/// What a question is about, for a caller that has it as data. Only `game` is needed.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Subject {
    /// The game's name.
    pub game: String,
    /// A named rule set.
    pub variant: Option<String>,
    /// Single rule switches.
    #[serde(default)]
    #[cfg_attr(test, ts(type = "{ [key in string]?: string }"))]
    pub rules: Map<String, Value>,
    /// The first position, in the game's notation; by default the start.
    #[serde(alias = "fen")]
    pub position: Option<String>,
    /// The moves from there.
    #[serde(default)]
    pub moves: Vec<String>,
    /// How many of the moves have been played; by default all.
    pub ply: Option<usize>,
    /// A name for each seat.
    #[serde(default)]
    pub players: Vec<String>,
}

impl Subject {
    /// The board that it describes.
    pub fn open(&self) -> Result<Board, InputError> {
        let mut board = self.first_board()?;
        for (ply, mv) in (1..=self.ply.unwrap_or(usize::MAX)).zip(&self.moves) {
            board.play(mv).map_err(|error| error.at_ply(ply))?;
        }
        if let Some(ply) = self.ply.filter(|&ply| ply > self.moves.len()) {
            board.warn(format!("ply is {ply}, but the game ends at ply {}", self.moves.len()));
        }
        Ok(board)
    }

    /// The usual start of the game, whatever the position and the moves are.
    pub(crate) fn usual_start(&self) -> Result<Board, InputError> {
        let setup = Setup { variant: self.variant.clone(), rules: as_pairs(&self.rules) };
        Board::with_rules(&self.game, &setup)
    }

    fn first_board(&self) -> Result<Board, InputError> {
        let usual = self.usual_start()?;
        let given = self.position.as_deref().map(|position| usual.at(position)).transpose()?;
        Ok(given.unwrap_or(usual).with_players(self.players.clone()))
    }
}
