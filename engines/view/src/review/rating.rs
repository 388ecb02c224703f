//! How well and how luckily each side played, in a game with dice and a doubling cube.
//!
//! PR is eXtreme Gammon's measure, and the error rate GNU Backgammon's. Both divide the equity that
//! was lost by the decisions that were made. They differ in their unit, and in which decisions count.

use std::fmt;
use std::ops::AddAssign;

use serde::{Serialize, Serializer};

use super::Review;

/// Choices that lie so close together are no decision.
const SAME: f64 = 0.001;
/// For PR, not to double is obvious if a double would lose so much, or the game is as good as lost.
const OBVIOUS: f64 = 0.2;
const HOPELESS: f64 = -0.9;
/// For the error rate, it counts only if a double would lose less than this.
const CLOSE: f64 = 0.16;

/// The equity lost in some decisions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Losses {
    equity: f64,
    /// The decisions that PR counts, and those that the error rate does.
    decisions: u32,
    close_decisions: u32,
}

impl Losses {
    /// One choice among several, of which the `best` and the `worst` have these equities.
    pub(super) fn of_choice(is_no_double: bool, lost: f64, [best, worst]: [f64; 2]) -> Self {
        let (spread, is_wrong) = (best - worst, lost >= SAME);
        let is_obvious = spread < SAME || is_no_double && (spread > OBVIOUS || best < HOPELESS);
        let is_close = !is_no_double || spread < CLOSE;
        Self {
            equity: lost,
            decisions: (is_wrong || !is_obvious).into(),
            close_decisions: (is_wrong || is_close).into(),
        }
    }

    /// The performance rating: 500 times the mean loss, over the decisions that are not obvious.
    pub fn pr(&self) -> Option<f64> {
        (self.decisions > 0).then(|| 500.0 * self.equity / f64::from(self.decisions))
    }

    /// Thousandths of equity lost, over the unforced plays and the close decisions about the cube.
    pub fn error_rate(&self) -> Option<f64> {
        (self.close_decisions > 0).then(|| 1e3 * self.equity / f64::from(self.close_decisions))
    }
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Self) {
        self.equity += other.equity;
        self.decisions += other.decisions;
        self.close_decisions += other.close_decisions;
    }
}

/// What a roll brought beyond the mean of all rolls, or the sum of that for many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Luck {
    /// In equity, for each point at stake.
    #[serde(rename = "luck", serialize_with = "rounded")]
    pub equity: f64,
    /// In points, in games for money.
    #[serde(rename = "luck_points", serialize_with = "rounded")]
    pub points: f64,
    /// In matches won.
    #[serde(rename = "luck_matches", serialize_with = "rounded")]
    pub matches: f64,
}

impl AddAssign for Luck {
    fn add_assign(&mut self, other: Self) {
        self.equity += other.equity;
        self.points += other.points;
        self.matches += other.matches;
    }
}

/// One player's losses and luck.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// In moving the checkers.
    pub checkers: Losses,
    /// In doubling and in answering doubles.
    pub cube: Losses,
    /// That of its own rolls.
    pub luck: Luck,
}

impl Rating {
    /// The losses of all decisions.
    pub fn overall(&self) -> Losses {
        let mut all = self.checkers;
        all += self.cube;
        all
    }

    /// PR overall, with the checkers and with the cube; the error rate; and the luck.
    pub fn figures(&self) -> [String; 5] {
        let text = |figure: Option<f64>| figure.map_or("–".to_owned(), |it| format!("{it:.1}"));
        let Luck { equity, points, matches } = self.luck;
        let luck = match (points != 0.0, matches != 0.0) {
            (true, false) => format!("{points:+.2} points"),
            (false, true) => format!("{:+.1}% of a match", 100.0 * matches),
            _ => format!("{equity:+.2}"),
        };
        let [pr, checkers, cube] = [self.overall(), self.checkers, self.cube].map(|it| it.pr());
        [text(pr), text(checkers), text(cube), text(self.overall().error_rate()), luck]
    }
}

impl AddAssign for Rating {
    fn add_assign(&mut self, other: Self) {
        self.checkers += other.checkers;
        self.cube += other.cube;
        self.luck += other.luck;
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [pr, checkers, cube, rate, luck] = self.figures();
        write!(f, "PR {pr} (checkers {checkers}, cube {cube}), error rate {rate}, luck {luck}")
    }
}

impl Serialize for Losses {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            pr: Option<f64>,
            error_rate: Option<f64>,
            equity_lost: f64,
            decisions: u32,
        }
        let (pr, error_rate) = (self.pr().map(round), self.error_rate().map(round));
        Fields { pr, error_rate, equity_lost: round(self.equity), decisions: self.decisions }
            .serialize(serializer)
    }
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            #[serde(flatten)]
            overall: Losses,
            checkers: Losses,
            cube: Losses,
            #[serde(flatten)]
            luck: Luck,
        }
        let Self { checkers, cube, luck } = *self;
        Fields { overall: self.overall(), checkers, cube, luck }.serialize(serializer)
    }
}

fn round(figure: f64) -> f64 {
    (figure * 1e6).round() / 1e6 + 0.0
}

pub(super) fn rounded<S: Serializer>(figure: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(round(*figure))
}

/// The ratings of each player, by name, over many reviews.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// The reviews that had ratings.
    pub games: usize,
    /// In the order in which they first appeared.
    pub players: Vec<Total>,
}

/// One player's part of the [`Totals`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Total {
    /// Its name, or else that of its seat.
    pub name: String,
    /// The sum of its ratings.
    #[serde(flatten)]
    pub rating: Rating,
}

impl Totals {
    /// Adds the ratings of a review, if it has any.
    pub fn add(&mut self, review: &Review) {
        self.games += usize::from(review.players.iter().any(|player| player.rating.is_some()));
        for player in &review.players {
            let Some(rating) = player.rating else { continue };
            let name = player.name.as_deref().unwrap_or(player.seat);
            match self.players.iter_mut().find(|total| total.name == name) {
                Some(total) => total.rating += rating,
                None => self.players.push(Total { name: name.to_owned(), rating }),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_measure_counts_its_own_decisions() {
        let mut all = Losses::default();
        for (is_no_double, lost, equities, counts) in [
            (false, 0.05, [0.3, -0.2], (1, 1)),
            (false, 0.0, [1.0, 1.0], (0, 1)),
            (true, 0.0, [0.1, -0.2], (0, 0)),
            (true, 0.0, [0.5, 0.32], (1, 0)),
            (true, 0.0, [-0.95, -1.0], (0, 1)),
            (true, 0.25, [1.0, 0.75], (1, 1)),
            (false, 0.0, [1.0, 0.75], (1, 1)),
            (false, 0.0, [-0.5, -1.0], (1, 1)),
        ] {
            let losses = Losses::of_choice(is_no_double, lost, equities);
            assert_eq!((losses.decisions, losses.close_decisions), counts, "{equities:?}");
            all += losses;
        }
        assert_eq!([all.pr(), all.error_rate()].map(|it| it.map(round)), [Some(30.0), Some(50.0)]);
    }
}
