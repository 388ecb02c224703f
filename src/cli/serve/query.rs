//! What a request may say. Nothing in it names a path, a program or an engine's option.

use std::time::Duration;

use plywood_core::record::{Record, RecordedMove};
use plywood_core::{InputError, Limits, MAX_DEPTH};
use plywood_view::{AnyGame, AnyState};
use serde::Deserialize;

use crate::rules::Rules;

const MOST_PLIES: usize = 5000;
const MOST_SECONDS: f64 = 60.0;
const MOST_LINES: usize = 10;

#[derive(Deserialize)]
pub struct Query {
    pub game: String,
    #[serde(flatten)]
    pub rules: Rules,
    #[serde(alias = "fen")]
    pub position: Option<String>,
    #[serde(default)]
    pub moves: Vec<String>,
    /// How many of the moves have been played; by default all.
    pub ply: Option<usize>,
    #[serde(default)]
    pub flip: bool,
    #[serde(default)]
    pub seed: u64,
    /// The legs of a move that is being entered, as places among the points.
    #[serde(default)]
    pub entered: Vec<[usize; 2]>,
    #[serde(default)]
    pub players: Vec<String>,
    pub text: Option<String>,
    /// Which game of a pasted record, from 0.
    #[serde(default)]
    pub index: usize,
    pub method: Option<String>,
    pub level: Option<u8>,
    pub time: Option<f64>,
    depth: Option<u32>,
    nodes: Option<u64>,
    lines: Option<usize>,
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

pub fn check_length(plies: usize) -> Result<(), InputError> {
    if plies > MOST_PLIES {
        return Err(InputError::new(format!("a game has at most {MOST_PLIES} plies here")));
    }
    Ok(())
}

impl Query {
    pub fn game(&self) -> Result<AnyGame, InputError> {
        if let Some(name) = self.unknown.keys().next() {
            let name = plywood_core::text::quoted(name);
            return Err(InputError::new(format!("a request has no field {name}")));
        }
        plywood::find_game(&self.game)?.open(&self.rules.setup())
    }

    /// The start and the moves, which have not been checked yet.
    pub fn record(&self, game: &AnyGame) -> Result<Record, InputError> {
        check_length(self.moves.len())?;
        let mut record =
            Record::new(self.position.clone().unwrap_or_else(|| game.start().position()));
        record.players.clone_from(&self.players);
        record.moves = self.moves.iter().cloned().map(RecordedMove::new).collect();
        Ok(record)
    }

    pub fn state(&self, game: &AnyGame) -> Result<AnyState, InputError> {
        game.replay(&self.record(game)?, self.ply.unwrap_or(usize::MAX))
    }

    /// What is assumed or repaired in reading the request. Its route tells of any fault.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(position) = &self.position {
            let _ = self.game().and_then(|game| game.read_position(position, &mut warnings));
        }
        if let Some(ply) = self.ply.filter(|&ply| ply > self.moves.len()) {
            warnings.push(format!("ply is {ply}, but the game ends at ply {}", self.moves.len()));
        }
        warnings
    }

    /// A search always has a limit of time.
    pub fn limits(&self, usual_seconds: f64) -> Result<Limits, InputError> {
        let is_counted = self.depth.is_some() || self.nodes.is_some();
        let seconds = self.time.unwrap_or(if is_counted { MOST_SECONDS } else { usual_seconds });
        if !(0.0..=MOST_SECONDS).contains(&seconds) {
            return Err(InputError::new(format!("time is 0 to {MOST_SECONDS} seconds")));
        } else if self.depth > Some(MAX_DEPTH) {
            return Err(InputError::new(format!("depth is at most {MAX_DEPTH}")));
        }
        let mut limits = Limits::time(Duration::from_secs_f64(seconds.abs()));
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        Ok(limits)
    }

    pub fn lines(&self) -> Result<usize, InputError> {
        let lines = Some(self.lines.unwrap_or(1)).filter(|lines| (1..=MOST_LINES).contains(lines));
        lines.ok_or_else(|| InputError::new(format!("lines is 1 to {MOST_LINES}")))
    }
}
