//! How bad an error is: by what it costs between people, and by what it plainly gives away.

use std::ops::RangeInclusive;

use plywood_core::{ErrorKind, InputError, Score};

use crate::AnyGame;

/// The ratings that a review can judge by.
pub const RATINGS: RangeInclusive<u32> = 400..=3000;

/// The rating for which a game gives its spread.
const CLUB_RATING: u32 = 1500;
/// So many points more make the spread `e` times as narrow. `engines/chess/fit_people.py` fits it.
const RATING_SPAN: f64 = 1100.0;

/// The least loss of each [`Grade`], as a share of the win.
const SHARES: [f64; 3] = [0.075, 0.13, 0.20];
/// The same by playouts, whose rates swing more.
const RATES: [f64; 3] = [0.10, 0.20, 0.35];
/// The same where dice decide so much that a single move changes little, in points of equity.
const EQUITIES: [f64; 3] = [0.03, 0.08, 0.16];
/// The same in points of a game that is won by counting.
const POINTS: [f64; 3] = [3.0, 6.0, 12.0];
/// The same in hundredths of a man, which count even where the chances hardly change.
const LEADS: [f64; 3] = [200.0, 350.0, 500.0];
/// The same in men that a line is seen to lose.
const HAULS: [f64; 3] = [250.0, 500.0, 800.0];

/// No lead counts for more than this, and a forced win counts as much.
const MOST_LEAD: i32 = 1200;
/// While a side stays this far ahead, or behind, what its score loses is an inaccuracy at most.
/// Such scores are rough, so that takes a larger fall too.
const DECISIVE_LEAD: i32 = 700;
const DECIDED_LEADS: [f64; 3] = [320.0, f64::INFINITY, f64::INFINITY];

/// A forced win is near enough for people to see within so many moves, and plain within the fewer.
const NEAR_WIN: i32 = 5;
const PLAIN_WIN: i32 = 2;

/// A move that comes this near to an inaccuracy is looked at again.
const SUSPECT: f64 = 0.7;

/// How bad an error is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Grade {
    /// From the mildest to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Its name at the start of a sentence.
    pub const fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    /// The sign after the move.
    pub const fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

/// What scores mean between people of one strength.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    spread: f64,
}

/// How much is wrong with a move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Blame {
    pub grade: Option<Grade>,
    /// From 0 for the best move to 1 for a blunder.
    pub share: f64,
    pub is_suspect: bool,
}

impl Scale {
    /// That of players with this rating, or else of club players.
    pub fn new(game: &AnyGame, rating: Option<u32>) -> Result<Self, InputError> {
        let rating = rating.unwrap_or(CLUB_RATING);
        if !RATINGS.contains(&rating) {
            let cause =
                format!("a rating is {} to {}, not {rating}", RATINGS.start(), RATINGS.end());
            return Err(InputError::of(ErrorKind::Limit, cause));
        }
        let below_club = f64::from(CLUB_RATING) - f64::from(rating);
        Ok(Self { spread: game.coach().spread * (below_club / RATING_SPAN).exp() })
    }

    /// The share of the win that the side to move can expect.
    pub(super) fn share(self, score: Score) -> f64 {
        match score {
            Score::Cp(cp) => 1.0 / (1.0 + (-f64::from(cp) / self.spread).exp()),
            Score::Mate(moves) => f64::from(moves > 0),
            Score::WinRate(rate) | Score::Lead { win_rate: rate, .. } => rate,
            Score::Equity { probabilities, .. } => probabilities.win,
            _ => 0.5,
        }
    }

    /// How much less of it a move has than the best.
    pub(super) fn loss(self, best: Score, own: Score) -> f64 {
        match (best, own) {
            (Score::Equity { equity: best, .. }, Score::Equity { equity: own, .. }) => {
                (best - own) / 2.0
            }
            _ => self.share(best) - self.share(own),
        }
    }

    pub(super) fn blame(self, best: Score, own: Score) -> Blame {
        let loss = self.loss(best, own);
        match (best, lead(best).zip(lead(own))) {
            (Score::Equity { .. }, _) => Blame::of(2.0 * loss, EQUITIES),
            (_, None) => {
                let points = points_lost(best, own).unwrap_or(0.0);
                Blame::of(loss, RATES).or_worse(Blame::of(points, POINTS))
            }
            (_, Some((before, after))) => {
                let is_decided = after >= DECISIVE_LEAD || before <= -DECISIVE_LEAD;
                let by_lead = Blame::of(
                    (before - after).into(),
                    if is_decided { DECIDED_LEADS } else { LEADS },
                );
                let by_mate = forced_win_at_stake(best, own).map_or(0.0, |it| SHARES[it as usize]);
                Blame::of(loss.max(by_mate), SHARES).or_worse(by_lead)
            }
        }
    }
}

/// How many points fewer a move leads to than the best, in a game that is won by counting.
pub(super) fn points_lost(best: Score, own: Score) -> Option<f64> {
    let (Score::Lead { lead: best, .. }, Score::Lead { lead: own, .. }) = (best, own) else {
        return None;
    };
    Some((10.0 * (best - own).max(0.0)).round() / 10.0)
}

/// Whether a side with this score is so far ahead that it needs no more men.
pub(super) fn is_decisive(score: Score) -> bool {
    lead(score) >= Some(DECISIVE_LEAD)
}

fn lead(score: Score) -> Option<i32> {
    match score {
        Score::Cp(cp) => Some(cp.clamp(-MOST_LEAD, MOST_LEAD)),
        Score::Mate(moves) => Some(if moves > 0 { MOST_LEAD } else { -MOST_LEAD }),
        _ => None,
    }
}

/// The least grade of a move that misses a near win or allows one, whatever else is at stake.
fn forced_win_at_stake(best: Score, own: Score) -> Option<Grade> {
    match (best, own) {
        (Score::Mate(1), Score::Mate(2..)) => Some(Grade::Inaccuracy),
        (_, Score::Mate(1..)) | (Score::Mate(..0), _) => None,
        (Score::Mate(..=PLAIN_WIN), _) => Some(Grade::Mistake),
        (Score::Mate(..=NEAR_WIN), _) => Some(Grade::Inaccuracy),
        (_, Score::Mate(moves)) => (-moves <= NEAR_WIN).then_some(Grade::Inaccuracy),
        _ => None,
    }
}

impl Blame {
    fn of(amount: f64, thresholds: [f64; 3]) -> Self {
        Self {
            grade: Grade::ALL.into_iter().rfind(|&grade| amount >= thresholds[grade as usize]),
            share: (amount / thresholds[2]).clamp(0.0, 1.0),
            is_suspect: amount >= SUSPECT * thresholds[0],
        }
    }

    /// That of giving away men of this worth.
    pub fn of_haul(worth: i32) -> Self {
        if f64::from(worth) < HAULS[0] { Self::default() } else { Self::of(worth.into(), HAULS) }
    }

    pub fn or_worse(self, other: Self) -> Self {
        Self {
            grade: self.grade.max(other.grade),
            share: self.share.max(other.share),
            is_suspect: self.is_suspect || other.is_suspect,
        }
    }
}

#[cfg(test)]
mod tests {
    use plywood_core::Score::{Cp, Mate};

    use super::Grade::{Blunder, Inaccuracy, Mistake};
    use super::*;

    #[test]
    fn what_people_would_call_an_error_is_one_however_the_game_stands() {
        for (best, own, grade) in [
            (Cp(20), Cp(-10), None),
            (Cp(20), Cp(-70), Some(Inaccuracy)),
            (Cp(400), Cp(0), Some(Blunder)),
            (Cp(-500), Cp(-1100), Some(Blunder)),
            (Cp(-750), Cp(-1100), Some(Inaccuracy)),
            (Cp(-1300), Cp(-1900), None),
            (Mate(2), Cp(2500), Some(Mistake)),
            (Mate(4), Cp(2500), Some(Inaccuracy)),
            (Mate(9), Cp(2500), None),
            (Mate(1), Mate(3), Some(Inaccuracy)),
            (Mate(2), Mate(3), None),
            (Cp(-900), Mate(-1), Some(Inaccuracy)),
            (Cp(-2500), Mate(-1), Some(Inaccuracy)),
            (Cp(-2500), Mate(-9), None),
            (Cp(1230), Cp(930), None),
            (Mate(-4), Mate(-1), None),
        ] {
            assert_eq!(Scale { spread: 250.0 }.blame(best, own).grade, grade, "{best} to {own}");
        }
    }
}
