//! What is known of a position, as a score.

use plywood_core::{Probabilities, Score};

use super::rollout::Tally;
use crate::evaluation::Chances;

#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub chances: Chances,
    pub equity: f64,
    /// Half the width of a rollout's 95% interval.
    pub error: Option<f64>,
}

impl Verdict {
    pub fn new(chances: Chances, equity: f32) -> Self {
        Self { chances, equity: equity.into(), error: None }
    }

    pub fn of_rollout(tally: &Tally) -> Self {
        Self { chances: tally.chances(), equity: tally.equity(), error: tally.error() }
    }

    /// As the other side sees it.
    #[must_use]
    pub fn turned(self) -> Self {
        Self { chances: self.chances.turned(), equity: -self.equity, ..self }
    }

    /// In a match, `match_chances` are those after a plain loss and after a plain win.
    pub fn score(self, match_chances: Option<[f64; 2]>) -> Score {
        let match_win = |[loss, win]: [f64; 2]| {
            rounded((loss + (win - loss) * (1.0 + self.equity) / 2.0).clamp(0.0, 1.0))
        };
        // Taking luck off a short rollout can leave a chance just out of range.
        let [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] =
            self.chances.0.map(|chance| rounded(chance.clamp(0.0, 1.0).into()));
        let lose = rounded(1.0 - win);
        Score::Equity {
            equity: rounded(self.equity),
            probabilities: Probabilities {
                win,
                win_gammon,
                win_backgammon,
                lose,
                lose_gammon,
                lose_backgammon,
            },
            match_win: match_chances.map(match_win),
            error: self.error.map(rounded),
        }
    }
}

/// Further places would be noise of single precision. Adding zero takes the sign off a zero.
pub fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}
