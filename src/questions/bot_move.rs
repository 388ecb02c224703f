//! What a bot plays.

use std::time::Duration;

use plywood_core::{Error, ErrorKind, InputError, Limits, Request, Score, Signals, Turn};
use plywood_view::{AnyEngine, AnyGame, Level};
use serde::{Deserialize, Serialize};

use super::settings::{SearchSettings, cores, search_setters, setters};
use crate::board::Board;
use crate::question::{Question, Watch};
use crate::warned::Warned;

const USUAL_TIME: Duration = Duration::from_secs(1);
const USUAL_HASH_MIB: usize = 16;

/// Asks for a bot's move. By default it thinks for 1 s, and it makes a forced move at once.
///
/// At full strength it uses all cores, and below that one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BotMove {
    /// The engine and its limits.
    #[serde(flatten)]
    pub search: SearchSettings,
    /// Its strength from 1 to 10; by default 10.
    pub level: Option<u8>,
}

/// The answer to [`BotMove`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ChosenMove {
    /// The move, in the spelling that programs exchange.
    #[serde(rename = "move")]
    pub mv: String,
    /// The move as people are shown it.
    pub text: String,
    /// Its value, as the bot sees it.
    pub score: Score,
}

impl BotMove {
    setters!(level: u8);
    search_setters!();

    /// The engine that answers this question.
    pub fn engine(&self, game: &AnyGame) -> Result<AnyEngine, Error> {
        let is_full = self.level.is_none_or(|level| level == Level::FULL.number());
        let mut options = self.search.engine(if is_full { cores() } else { 1 }, USUAL_HASH_MIB)?;
        options.named.extend(self.level.map(|level| ("level".to_owned(), level.to_string())));
        game.engine(&options)
    }

    /// Answers with an [engine](Self::engine) that the caller keeps through a game.
    pub fn with_engine(
        &self,
        board: &Board,
        engine: &mut AnyEngine,
        signals: &Signals,
    ) -> Result<Warned<ChosenMove>, Error> {
        let state = board.state();
        if state.outcome().is_some() || state.turn() == Turn::Chance {
            return Err(InputError::of(ErrorKind::Unsupported, "no player is to move").into());
        }
        let limits = match self.search.limits()? {
            _ if state.count_moves() == 1 => Limits::time(Duration::ZERO),
            limits if limits.is_unbounded() => Limits::time(USUAL_TIME),
            limits => limits,
        };
        let report = engine.search(state, &Request::new(limits, signals), None)?;
        let Some((best, line)) = report.best().zip(report.lines.first()) else {
            return Err(Error::Failed("the engine found no move".to_owned()));
        };
        let mv = state.read_move(best)?;
        let (text, score) = (mv.display().to_owned(), line.score);
        let mut chosen = board.warned(ChosenMove { mv: mv.text, text, score });
        chosen.warnings.extend(report.warnings);
        Ok(chosen)
    }
}

impl Question for BotMove {
    type Answer = ChosenMove;
    type Progress = ();

    fn answer(&self, board: &Board, watch: Watch<'_, ()>) -> Result<Warned<ChosenMove>, Error> {
        self.with_engine(board, &mut self.engine(board.game())?, watch.signals)
    }
}
