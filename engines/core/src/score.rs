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
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Cp(0) => "0.00".to_owned(),
            Self::Cp(cp) => format!("{:+.2}", f64::from(cp) / 100.0),
            Self::Mate(moves) if moves > 0 => format!("mate in {moves}"),
            Self::Mate(moves) => format!("mated in {}", -moves),
            Self::WinRate(rate) => format!("{:.1}%", rate * 100.0),
        })
    }
}
