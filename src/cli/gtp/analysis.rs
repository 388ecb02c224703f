//! `lz-analyze`, `kata-analyze` and their like: what they ask for, and the lines that they print.

use std::time::Duration;

use plywood_core::{InputError, Line, Notation, Position as _, Report, Score};
use plywood_go::{Colour, Move, Position};

use super::arguments::{colour, number, seconds, syntax_error, word};

const USUAL_LINES: usize = 30;

/// KataGo's switches for figures that we do not have. Its clients must do without any field.
const IGNORED: [&str; 6] = [
    "ownershipStdev",
    "movesOwnership",
    "movesOwnershipStdev",
    "pvVisits",
    "pvEdgeVisits",
    "noResultValue",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Shares in whole ten-thousandths.
    LeelaZero,
    /// Shares as fractions, and leads.
    KataGo,
}

pub struct Analysis {
    dialect: Dialect,
    /// Whether it ends by itself with a move, as `genmove` does, and not at the next command.
    pub plays: bool,
    pub position: Position,
    pub moves: Vec<Move>,
    pub lines: usize,
    pub interval: Duration,
    tells_root: bool,
    tells_owners: bool,
}

impl Analysis {
    /// Reads any colour, any interval, and then keys with their values.
    pub fn read(
        dialect: Dialect,
        plays: bool,
        position: Position,
        mut words: &[&str],
    ) -> Result<Self, InputError> {
        let mover = colour(words).inspect(|_| words = &words[1..]).unwrap_or(position.mover());
        let position = position.resumed_by(mover);
        let (moves, interval) = (position.moves().to_vec(), Duration::from_secs(1));
        let mut analysis = Self {
            dialect,
            plays,
            position,
            moves,
            lines: USUAL_LINES,
            interval,
            tells_root: false,
            tells_owners: false,
        };
        if seconds(words, 0).is_ok() {
            words = &words[analysis.set("interval", words)?..];
        }
        while let [key, values @ ..] = words {
            words = &values[analysis.set(key, values)?..];
        }
        if analysis.moves.is_empty() {
            Err(InputError::new("no legal move is allowed"))
        } else {
            Ok(analysis)
        }
    }

    /// Gives the number of values that the key has taken.
    fn set(&mut self, key: &str, values: &[&str]) -> Result<usize, InputError> {
        match key {
            "interval" => self.interval = seconds(values, 0)? / 100,
            "minmoves" => self.lines = self.lines.max(number(values, 0)?),
            "maxmoves" => self.lines = number(values, 0)?,
            "rootInfo" => self.tells_root = number(values, 0)?,
            "ownership" => self.tells_owners = number(values, 0)?,
            "allow" | "avoid" => {
                let (side, listed, depth) =
                    (colour(values)?, word(values, 1)?, number::<u32>(values, 2)?);
                let is_listed = |mv| {
                    listed
                        .split(',')
                        .any(|it| it.eq_ignore_ascii_case(&self.position.write_move(mv)))
                };
                if side == self.position.mover() && depth > 0 {
                    self.moves.retain(|&mv| is_listed(mv) == (key == "allow"));
                }
                return Ok(3);
            }
            _ if IGNORED.contains(&key) => drop(word(values, 0)?),
            _ => return Err(syntax_error()),
        }
        Ok(1)
    }

    /// A report in one line, from the mover's side.
    pub fn write(&self, report: &Report<Move>) -> String {
        let mut parts: Vec<_> = report
            .lines
            .iter()
            .enumerate()
            .filter_map(|(order, line)| self.info(order, line))
            .collect();
        if let Some(best) = report.lines.first().filter(|_| self.tells_root) {
            let visits: u32 =
                report.lines.iter().filter_map(|line| line.support).map(|it| it.visits).sum();
            parts.push(format!("rootInfo visits {visits} {}", self.score(best.score)));
        }
        if let Some(rows) = report.insights.owners().filter(|_| self.tells_owners) {
            let sign = if self.position.mover() == Colour::Black { 1.0 } else { -1.0 };
            parts.push("ownership".to_owned());
            parts.extend(rows.iter().flatten().map(|share| (sign * share + 0.0).to_string()));
        }
        parts.join(" ")
    }

    fn info(&self, order: usize, Line { score, pv, support, .. }: &Line<Move>) -> Option<String> {
        let (support, pv) =
            (support.as_ref()?, Vec::from_iter(pv.iter().map(|&mv| self.position.write_move(mv))));
        let (prior, least) = (self.share(support.prior), self.share(support.least_share));
        let (mv, visits, score) = (pv.first()?, support.visits, self.score(*score));
        Some(format!(
            "info move {mv} visits {visits} {score} prior {prior} lcb {least} order {order} pv {}",
            pv.join(" ")
        ))
    }

    fn score(&self, score: Score) -> String {
        let Score::Lead { win_rate, lead } = score else { return String::new() };
        match self.dialect {
            Dialect::LeelaZero => format!("winrate {}", self.share(win_rate)),
            Dialect::KataGo => {
                format!("winrate {} scoreMean {lead} scoreLead {lead}", self.share(win_rate))
            }
        }
    }

    fn share(&self, share: f64) -> String {
        match self.dialect {
            Dialect::LeelaZero => format!("{:.0}", 10_000.0 * share),
            Dialect::KataGo => format!("{share:.4}"),
        }
    }
}
