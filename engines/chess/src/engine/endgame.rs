//! A root that the endgame tables cover.

use plywood_core::{Line, Report, Request, Score};

use crate::Move;

/// The moves that may be played, with their values by the tables, best first.
pub struct Ranking(Vec<(Move, i32)>);

impl Ranking {
    pub fn new(mut moves: Vec<(Move, i32)>, request: &Request<'_, Move>) -> Option<Self> {
        moves.retain(|(mv, _)| request.only.is_empty() || request.only.contains(mv));
        moves.sort_by_key(|&(_, value)| -value);
        (!moves.is_empty()).then_some(Self(moves))
    }

    /// The moves that keep the result, and as many more as there are lines to fill.
    pub fn candidates(&self, lines: usize) -> Vec<Move> {
        let keeping = self.0.iter().take_while(|(_, value)| value.signum() == self.0[0].1.signum());
        self.0.iter().take(keeping.count().max(lines)).map(|&(mv, _)| mv).collect()
    }

    /// Puts the tables' values in place of the search's, unless that has found a mate. The search
    /// chooses among draws; a win that it cannot see to the end goes the shortest way to progress.
    pub fn correct(&self, report: &mut Report<Move>, lines: usize) {
        let (surest, best) = self.0[0];
        if best != 0 && report.lines.iter().all(|line| line.pv[0] != surest) {
            report.lines.push(Line::new(Score::Cp(best), vec![surest]));
        }
        for line in &mut report.lines {
            let value =
                self.0.iter().find(|(mv, _)| *mv == line.pv[0]).map_or(0, |&(_, value)| value);
            if !matches!(line.score, Score::Mate(moves) if moves.signum() == value.signum()) {
                line.score = Score::Cp(value);
            }
        }
        report.lines.sort_by_key(|line| match line.score {
            Score::Mate(moves) => moves - moves.signum() * 100_000,
            Score::Cp(value) => -value,
            _ => 0,
        });
        report.lines.truncate(lines.max(1));
    }
}
