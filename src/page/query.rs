//! What a request may say, and how much it may ask for.

use std::str::FromStr;
use std::time::Duration;

use plywood_core::text::quoted;
use plywood_core::{Error, ErrorKind, InputError, MAX_DEPTH};
use serde::Deserialize;

use super::document::{Document, Ending};
use crate::board::Board;
use crate::practice::Card;
use crate::questions::{ReadGame, ReadRecord, SearchSettings};
use crate::subject::Subject;
use crate::warned::Warned;

const MOST_PLIES: usize = 5000;
const MOST_SECONDS: f64 = 60.0;
const MOST_LINES: usize = 10;

/// The fields of a request. Each route takes those that it needs.
#[derive(Debug)]
pub struct Query {
    pub(super) subject: Subject,
    pub(super) asked: Details,
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub(super) struct Details {
    pub flip: bool,
    #[cfg_attr(test, ts(type = "number"))]
    pub seed: u64,
    /// The legs of a move that is being entered, as places among the points.
    pub entered: Vec<[usize; 2]>,
    pub text: Option<String>,
    /// Those of a file.
    pub bytes: Vec<u8>,
    /// Which game of a pasted record, or which solution of a step, from 0.
    pub index: usize,
    /// A whole record, in place of the position and the moves.
    pub document: Option<Document>,
    /// How the game ended here, if not by its rules.
    pub ending: Option<Ending>,
    /// The points whose pieces count as dead.
    pub dead: Option<Vec<String>>,
    /// The values of a sketch's settings.
    pub settings: Vec<String>,
    /// The puzzle that is being practised.
    card: Option<Card>,
    pub threat: bool,
    pub method: Option<String>,
    pub step: Option<String>,
    pub colour: Option<String>,
    pub case: Option<String>,
    pub level: Option<u8>,
    pub time: Option<f64>,
    depth: Option<u32>,
    #[cfg_attr(test, ts(type = "number"))]
    nodes: Option<u64>,
    lines: Option<usize>,
}

/// Reads an object of JSON.
impl FromStr for Query {
    type Err = InputError;

    fn from_str(json: &str) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        struct Fields {
            #[serde(flatten)]
            subject: Subject,
            #[serde(flatten)]
            asked: Details,
            #[serde(flatten)]
            unknown: serde_json::Map<String, serde_json::Value>,
        }

        let Fields { subject, asked, unknown } = serde_json::from_str(json)
            .map_err(|cause| InputError::new(format!("cannot read the request: {cause}")))?;
        match unknown.keys().next() {
            Some(name) => Err(InputError::new(format!("a request has no field {}", quoted(name)))),
            None => Ok(Self { subject, asked }),
        }
    }
}

impl Query {
    /// The board at `ply`.
    pub(super) fn board(&self) -> Result<Board, InputError> {
        check_length(self.subject.moves.len())?;
        self.subject.open()
    }

    /// The board after all moves, whatever `ply` is.
    pub(super) fn whole_game(&self) -> Result<Board, InputError> {
        if let Some(document) = &self.asked.document {
            let board = document.last_board()?;
            return check_length(board.record().moves.len()).map(|()| board);
        }
        check_length(self.subject.moves.len())?;
        let ply = self.subject.ply.filter(|&ply| ply > self.subject.moves.len());
        Subject { ply, ..self.subject.clone() }.open()
    }

    pub(super) fn document(&self) -> Result<&Document, InputError> {
        self.asked.document.as_ref().ok_or_else(|| InputError::new("the request has no document"))
    }

    /// The puzzle that it is about.
    pub fn card(&self) -> Result<&Card, InputError> {
        self.asked.card.as_ref().ok_or_else(|| InputError::new("the request has no card"))
    }

    pub(super) fn read_text(&self) -> Result<Warned<ReadGame>, Error> {
        let question = ReadRecord::new(self.asked.text.as_deref().unwrap_or_default());
        let read = self.subject.usual_start()?.ask(&question.index(self.asked.index))?;
        check_length(read.moves.len())?;
        Ok(read)
    }

    /// A search here always has a limit of time.
    pub(super) fn limits(&self, usual_seconds: f64) -> Result<SearchSettings, InputError> {
        let Details { time, depth, nodes, .. } = self.asked;
        let is_counted = depth.is_some() || nodes.is_some();
        let seconds = time.unwrap_or(if is_counted { MOST_SECONDS } else { usual_seconds });
        if !(0.0..=MOST_SECONDS).contains(&seconds) {
            return Err(too_much(format!("time is 0 to {MOST_SECONDS} seconds")));
        } else if depth > Some(MAX_DEPTH) {
            return Err(too_much(format!("depth is at most {MAX_DEPTH}")));
        }
        let time = Some(Duration::from_secs_f64(seconds.abs()));
        Ok(SearchSettings { time, depth, nodes, ..SearchSettings::default() })
    }

    pub(super) fn lines(&self) -> Result<usize, InputError> {
        let lines =
            Some(self.asked.lines.unwrap_or(1)).filter(|lines| (1..=MOST_LINES).contains(lines));
        lines.ok_or_else(|| too_much(format!("lines is 1 to {MOST_LINES}")))
    }
}

pub(super) fn check_length(plies: usize) -> Result<(), InputError> {
    if plies > MOST_PLIES {
        return Err(too_much(format!("a game has at most {MOST_PLIES} plies here")));
    }
    Ok(())
}

fn too_much(cause: String) -> InputError {
    InputError::of(ErrorKind::Limit, cause)
}
