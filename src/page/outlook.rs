//! Scores as the page shows them: always from one side, so that they do not change sign each ply.

use plywood_core::{Chances, Score, Seat};
use plywood_view::AnyGame;

/// Whose view a score takes: the first seat's, or the mover's where there are more than two sides.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub seat: usize,
    /// Whether that is the mover's opponent.
    is_turned: bool,
}

impl Outlook {
    pub fn new(game: &AnyGame, mover: usize) -> Self {
        match game.count_sides() {
            2 => Self { seat: 0, is_turned: game.side(Seat(mover as u8)) != game.side(Seat(0)) },
            _ => Self { seat: mover, is_turned: false },
        }
    }

    /// Each of these takes what the mover sees.
    pub fn share(self, share: f64) -> f64 {
        if self.is_turned { 1.0 - share } else { share }
    }

    /// The chances to win, to draw and to lose.
    pub fn chances(self, Chances { win, draw, loss }: Chances) -> [f64; 3] {
        if self.is_turned { [loss, draw, win] } else { [win, draw, loss] }
    }

    /// `+0.31`, `#-2`, `54.0%`
    pub fn score(self, score: Score) -> String {
        let sign = if self.is_turned { -1 } else { 1 };
        match score {
            Score::Cp(cp) => Score::Cp(sign * cp).to_string(),
            Score::Mate(moves) => format!("#{}", sign * moves),
            Score::WinRate(rate) => Score::WinRate(self.share(rate)).to_string(),
            Score::Equity { equity, .. } => format!("{:+.3}", f64::from(sign) * equity),
            other => other.to_string(),
        }
    }
}
