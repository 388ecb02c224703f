//! Scores as pages and records show them: always from one side, so that they do not change sign each ply.

use plywood_core::{Chances, Score, Seat};

use crate::AnyGame;

/// Whose view a score takes. Where there are more than two sides, it is the mover's.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// The seat whose view it is.
    pub seat: usize,
    /// Whether that is the mover's opponent.
    is_turned: bool,
}

impl Outlook {
    /// That of the first seat.
    pub fn new(game: &AnyGame, mover: usize) -> Self {
        Self::of_seat(game, 0, mover)
    }

    /// That of White, as records have it, or else of the first seat.
    pub fn of_record(game: &AnyGame, mover: usize) -> Self {
        let white = game.seats().iter().position(|&seat| seat == "white");
        Self::of_seat(game, white.unwrap_or(0), mover)
    }

    /// That of the mover.
    pub fn of_mover(mover: usize) -> Self {
        Self { seat: mover, is_turned: false }
    }

    fn of_seat(game: &AnyGame, seat: usize, mover: usize) -> Self {
        let side = |seat: usize| game.side(Seat(seat as u8));
        match game.count_sides() {
            2 => Self { seat, is_turned: side(mover) != side(seat) },
            _ => Self::of_mover(mover),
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

    /// `+0.31`, `#-2`, `54.0%`, `54.0% (+1.5)`
    pub fn score(self, score: Score) -> String {
        let sign = if self.is_turned { -1 } else { 1 };
        match score {
            Score::Cp(cp) => Score::Cp(sign * cp).to_string(),
            Score::Mate(moves) => format!("#{}", sign * moves),
            Score::WinRate(rate) => Score::WinRate(self.share(rate)).to_string(),
            Score::Lead { win_rate, lead } => {
                let (win_rate, lead) = (self.share(win_rate), f64::from(sign) * lead + 0.0);
                Score::Lead { win_rate, lead }.to_string()
            }
            Score::Equity { equity, .. } => format!("{:+.3}", f64::from(sign) * equity),
            other => other.to_string(),
        }
    }
}
