//! The statistics of matches: Elo with its error, a joint fit, and the sequential test.

mod figure;
mod points;
mod ratings;
mod sample;
mod sprt;

pub use figure::Figure;
pub(crate) use points::Winnings;
pub use ratings::Ratings;
pub use sample::{GameResult, Sample};
pub use sprt::{Hypothesis, Model, Sprt};

/// The standard errors on each side of a 95% interval.
pub(crate) const Z_95: f64 = 1.959964;

/// Rounds that differ at all spread far more than this; less is an error of rounding.
const NOISE: f64 = 1e-6;

/// Elo for each unit of the natural logarithm of the odds.
const ELO_A_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// Normalised Elo for each standard deviation of one game by which the score exceeds a half.
const NORMALIZED_SCALE: f64 = 2.0 * ELO_A_LOGIT;

/// A value, and half the width of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The likeliest value.
    pub value: f64,
    /// How far the interval reaches to each side.
    pub error: f64,
}

/// The Elo difference at which `score` is expected. There is none for all points, or for none.
pub(crate) fn elo_of(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| ELO_A_LOGIT * (score / (1.0 - score)).ln())
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_A_LOGIT).exp())
}
