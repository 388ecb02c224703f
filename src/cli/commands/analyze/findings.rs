//! The columns of a game with dice.

use plywood_core::Score;

use super::analysis::Line;

/// The heading of the [`columns`].
pub const HEADING: &str = " Loss    Win  Gam.  Back   Lose  Gam.  Back";

pub fn loss(best: Score, score: Score) -> Option<f64> {
    match (best, score) {
        (Score::Equity { equity: best, .. }, Score::Equity { equity, .. }) => {
            Some(((best - equity) * 1e6).round() / 1e6)
        }
        _ => None,
    }
}

/// The loss and the chances in percent, for a line that has them.
pub fn columns(line: &Line) -> String {
    let (Score::Equity { probabilities, .. }, Some(loss)) = (line.score, line.loss) else {
        return String::new();
    };
    let [won, lost] = probabilities
        .percentages()
        .map(|side| side.map(|chance| format!("{chance:5.1}")).join(" "));
    format!("{loss:.3}  {won}  {lost}  ")
}
