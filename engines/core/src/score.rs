//! What a search thinks of a move.

use std::fmt;

/// A value as the side to move sees it. In JSON: `{"cp": 31}`, `{"mate": -2}`, `{"win_rate": 0.6}`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Score {
    /// Hundredths of a pawn or man.
    Cp(i32),
    /// A forced win in so many of its own moves; negative for a loss.
    Mate(i32),
    /// The expected share of the win, from 0 to 1.
    WinRate(f64),
    /// The same in a game that is won by counting: `{"win_rate": 0.6, "lead": 1.5}`.
    #[serde(untagged)]
    Lead {
        /// The expected share of the win, from 0 to 1.
        win_rate: f64,
        /// The points by which it expects to be ahead at the end.
        lead: f64,
    },
    /// In a game that is played for points: `{"equity": 0.16, "probabilities": {...}}`.
    #[serde(untagged)]
    Equity {
        /// The points that it expects, for each point at stake. In a match it is normalised: a plain
        /// win at the present stake is 1, and a plain loss -1.
        equity: f64,
        /// How the game would end if the stake stayed as it is.
        probabilities: Probabilities,
        /// The chance to win the match, in a match.
        #[serde(skip_serializing_if = "Option::is_none")]
        match_win: Option<f64>,
        /// Half the width of the equity's 95% interval, if games were played out.
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<f64>,
    },
}

/// The chances of a single, a double and a triple result. Each includes the greater ones.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Probabilities {
    /// Any win.
    pub win: f64,
    /// A win of two points or three.
    pub win_gammon: f64,
    /// A win of three points.
    pub win_backgammon: f64,
    /// Any loss.
    pub lose: f64,
    /// A loss of two points or three.
    pub lose_gammon: f64,
    /// A loss of three points.
    pub lose_backgammon: f64,
}

impl Probabilities {
    /// Those of a win and those of a loss in percent, each from the smallest result up.
    pub fn percentages(self) -> [[f64; 3]; 2] {
        let won = [self.win, self.win_gammon, self.win_backgammon];
        let lost = [self.lose, self.lose_gammon, self.lose_backgammon];
        [won, lost].map(|side| side.map(|chance| 100.0 * chance))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Cp(0) => "0.00".to_owned(),
            Self::Cp(cp) => format!("{:+.2}", f64::from(cp) / 100.0),
            Self::Mate(moves) if moves > 0 => format!("mate in {moves}"),
            Self::Mate(moves) => format!("mated in {}", -moves),
            Self::WinRate(rate) => format!("{:.1}%", rate * 100.0),
            Self::Lead { win_rate, lead } => format!("{} ({lead:+.1})", Self::WinRate(win_rate)),
            Self::Equity { equity, error: None, .. } => format!("{equity:+.3}"),
            Self::Equity { equity, error: Some(error), .. } => format!("{equity:+.3} ± {error:.3}"),
        })
    }
}
