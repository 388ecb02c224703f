//! A finished game, as `games.jsonl` holds it.

use std::fmt;

use plywood_core::record::Termination;
use plywood_core::{Outcome, Score};
use serde::{Deserialize, Serialize, Serializer};

use crate::stats::elo_of;

/// The version of `tournament.json`, and of each line of `games.jsonl`.
pub const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedGame {
    pub version: u32,
    pub index: u64,
    pub round: u64,
    pub players: Vec<String>,
    pub start: String,
    pub moves: Vec<String>,
    pub result: Ending,
    pub termination: Termination,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    /// How many of the first moves came from the book.
    #[serde(default)]
    pub book_plies: usize,
    /// The seat that began the random moves to `start`, if it is not to move there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starter: Option<usize>,
    /// The first fault of each bot that has cost it no game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(flatten)]
    pub notes: Notes,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    #[serde(serialize_with = "shares")]
    pub scores: Vec<f64>,
    pub reason: String,
    /// What the loser pays, in a game that is played for points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<u32>,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self {
            scores: outcome.scores().to_vec(),
            reason: outcome.reason().to_owned(),
            points: outcome.points(),
        }
    }
}

impl Ending {
    /// The share of the win that the seats of a side have together, given the side of each seat.
    pub fn share_of_side(&self, sides: &[usize], side: usize) -> f64 {
        let own = sides.iter().zip(&self.scores).filter(|&(&own, _)| own == side);
        own.map(|(_, score)| score).sum::<f64>() / self.scores.iter().sum::<f64>().max(f64::EPSILON)
    }

    /// Whether each seat gets the same by both. A third does not come back from text as it was.
    pub fn scores_as(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&f64, &f64)| (one - other).abs() < 1e-9;
        (self.points, self.scores.len()) == (other.points, other.scores.len())
            && self.scores.iter().zip(&other.scores).all(is_same)
    }
}

/// `[1, 0] with a stake of 2`
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", self.scores.iter().map(f64::to_string).collect::<Vec<_>>().join(", "))?;
        self.points.map_or(Ok(()), |points| write!(f, " with a stake of {points}"))
    }
}

/// Whole shares are written as `1` and `0`, as in every other result.
fn shares<S: Serializer>(scores: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
    let share = |&score: &f64| -> serde_json::Value {
        if score.fract() == 0.0 { (score as i64).into() } else { score.into() }
    };
    serializer.collect_seq(scores.iter().map(share))
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    pub seat: usize,
    /// What the bot did, as it would follow its name in a sentence.
    pub detail: String,
    /// The last lines to its program and from it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<String>,
}

/// Lists with an entry for each move. They stop after the last entry that is known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evals: Vec<Option<Eval>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub depths: Vec<Option<u32>>,
    /// Only for bots that play against time, so that other games come out the same to the byte.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub millis: Vec<Option<u64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<Option<u64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nps: Vec<Option<u64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seldepths: Vec<Option<u32>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub millis_left: Vec<Option<u64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pvs: Vec<Option<Vec<String>>>,
    /// In a study: the share of the win that the mover expects, in percent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub percents: Vec<Option<u8>>,
}

/// What is known of one move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    pub eval: Option<Eval>,
    pub depth: Option<u32>,
    pub millis: Option<u64>,
    pub nodes: Option<u64>,
    pub nps: Option<u64>,
    pub seldepth: Option<u32>,
    pub millis_left: Option<u64>,
    pub pv: Option<Vec<String>>,
    pub percent: Option<u8>,
}

impl Notes {
    /// Notes a ply that comes after all those noted so far.
    pub fn add(&mut self, ply: usize, note: Note) {
        fn add<T: Clone>(list: &mut Vec<Option<T>>, ply: usize, entry: Option<T>) {
            if entry.is_some() {
                list.resize(ply, None);
                list.push(entry);
            }
        }
        add(&mut self.evals, ply, note.eval);
        add(&mut self.depths, ply, note.depth);
        add(&mut self.millis, ply, note.millis);
        add(&mut self.nodes, ply, note.nodes);
        add(&mut self.nps, ply, note.nps);
        add(&mut self.seldepths, ply, note.seldepth);
        add(&mut self.millis_left, ply, note.millis_left);
        add(&mut self.pvs, ply, note.pv);
        add(&mut self.percents, ply, note.percent);
    }

    pub fn of(&self, ply: usize) -> Note {
        Note {
            eval: self.evals.get(ply).copied().flatten(),
            depth: self.depths.get(ply).copied().flatten(),
            millis: self.millis.get(ply).copied().flatten(),
            nodes: self.nodes.get(ply).copied().flatten(),
            nps: self.nps.get(ply).copied().flatten(),
            seldepth: self.seldepths.get(ply).copied().flatten(),
            millis_left: self.millis_left.get(ply).copied().flatten(),
            pv: self.pvs.get(ply).cloned().flatten(),
            percent: self.percents.get(ply).copied().flatten(),
        }
    }
}

/// A bot's score as it sees it, on one scale for all bots. In JSON: `31` or `{"mate": -2}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Eval {
    /// A forced win in so many of its moves; negative for a loss.
    Mate(i32),
    /// Hundredths of a pawn.
    #[serde(untagged)]
    Cp(i32),
}

impl Eval {
    /// Any score as an engine reports it. A win rate counts as the Elo difference that would lead to it, and a point as a pawn.
    pub fn of(score: Score) -> Option<Self> {
        match score {
            Score::Cp(cp) => Some(Self::Cp(cp)),
            Score::Mate(moves) => Some(Self::Mate(moves.max(-i32::MAX))),
            Score::WinRate(rate) | Score::Lead { win_rate: rate, .. } => {
                Some(Self::Cp(elo_of(rate.clamp(0.001, 0.999))?.round() as i32))
            }
            Score::Equity { equity, .. } => Some(Self::Cp((100.0 * equity).round() as i32)),
            _ => None,
        }
    }

    /// The same as a score.
    pub fn score(self) -> Score {
        match self {
            Self::Cp(cp) => Score::Cp(cp),
            Self::Mate(moves) => Score::Mate(moves),
        }
    }

    /// A mate outweighs any material.
    pub fn centipawns(self) -> i64 {
        match self {
            Self::Cp(cp) => cp.into(),
            Self::Mate(1..) => i32::MAX.into(),
            Self::Mate(_) => i32::MIN.into(),
        }
    }
}

impl PlayedGame {
    /// What people call it. They count from 1.
    pub fn number(&self) -> u64 {
        self.index.saturating_add(1)
    }

    /// Why the game ended, and for a forfeit who did what.
    pub fn remark(&self) -> String {
        match &self.forfeit {
            Some(Forfeit { seat, detail, .. }) => {
                format!("{}; {} {detail}", self.result.reason, self.players[*seat])
            }
            None => self.result.reason.clone(),
        }
    }
}
