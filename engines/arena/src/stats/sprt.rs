//! The sequential probability ratio test, in Michel Van den Bergh's generalised form.

use std::str::FromStr;

use plywood_core::InputError;
use plywood_core::text::quoted;
use serde::Serialize;

use super::{NORMALIZED_SCALE, Sample, elo_of, score_of};

/// Stands in for a count of zero, so that every outcome stays possible.
const ALMOST_NEVER: f64 = 0.001;

/// The scale on which the bounds of a test are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Model {
    /// Normalised Elo: the length of a test does not hang on the book or the share of draws.
    #[default]
    Normalized,
    /// The usual Elo.
    Logistic,
    /// BayesElo, which counts single games.
    Bayesian,
}

impl FromStr for Model {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match text.to_ascii_lowercase().as_str() {
            "normalized" | "normalised" => Ok(Self::Normalized),
            "logistic" => Ok(Self::Logistic),
            "bayesian" => Ok(Self::Bayesian),
            _ => Err(InputError::new(format!(
                "there is no model {}; the models are: normalized, logistic, bayesian",
                quoted(text)
            ))),
        }
    }
}

/// What a test can accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The first bot leads by the lower bound, or less.
    H0,
    /// The first bot leads by the upper bound, or more.
    H1,
}

/// A test of whether the first bot leads by `elo0` or by `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
    model: Model,
}

/// Reads `ELO0,ELO1`, or `ELO0,ELO1,ALPHA,BETA`.
impl FromStr for Sprt {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let numbers = text.trim().trim_matches(['[', ']']).split(',');
        let numbers: Option<Vec<f64>> = numbers.map(|number| number.trim().parse().ok()).collect();
        let (elo0, elo1, alpha, beta) = match numbers.as_deref() {
            Some(&[elo0, elo1]) => (elo0, elo1, 0.05, 0.05),
            Some(&[elo0, elo1, alpha, beta]) => (elo0, elo1, alpha, beta),
            _ => return Err(InputError::new("write it as ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA")),
        };
        if !(-Self::WIDEST <= elo0 && elo0 < elo1 && elo1 <= Self::WIDEST) {
            let widest = Self::WIDEST;
            let rule = format!("ELO0 must be below ELO1, and both from -{widest} to {widest}");
            return Err(InputError::new(rule));
        }
        if ![alpha, beta].iter().all(|&rate| rate > 0.0 && rate < 0.5) {
            return Err(InputError::new("ALPHA and BETA must lie between 0 and 0.5"));
        }
        Ok(Self { elo0, elo1, alpha, beta, model: Model::default() })
    }
}

impl Sprt {
    const WIDEST: f64 = 500.0;

    /// The same test, with its bounds on another scale.
    #[must_use]
    pub fn with_model(self, model: Model) -> Self {
        Self { model, ..self }
    }

    /// The leads under H0 and under H1.
    pub fn elos(&self) -> (f64, f64) {
        (self.elo0, self.elo1)
    }

    /// The log-likelihood ratios at which it accepts H0 and H1.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The hypothesis that a log-likelihood ratio accepts, if it is beyond a bound.
    pub fn decide(&self, llr: f64) -> Option<Hypothesis> {
        let (lower, upper) = self.bounds();
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }

    /// The log-likelihood ratio of H1 to H0: by pairs of games, unless the sample has none.
    pub fn llr(&self, sample: &Sample) -> f64 {
        match self.model {
            _ if sample.games() == 0 => 0.0,
            Model::Bayesian => self.llr_of(sample.counts()),
            _ if sample.pairs() == [0; 5] => self.llr_of(sample.counts()),
            _ => self.llr_of(sample.pairs()),
        }
    }

    fn llr_of<const K: usize>(&self, counts: [u64; K]) -> f64 {
        let counts = counts.map(|count| (count as f64).max(ALMOST_NEVER));
        let total: f64 = counts.iter().sum();
        let seen = counts.map(|count| count / total);
        let fit = |elo| match self.model {
            Model::Logistic => tilt(&seen, scores().map(|score| score - score_of(elo))),
            Model::Bayesian => {
                let expected = score_by_bayes_elo(elo, seen[0], seen[K - 1]);
                tilt(&seen, scores().map(|score| score - expected))
            }
            Model::Normalized => fit_normalized(&seen, elo),
        };
        log_ratio(counts, fit(self.elo1), fit(self.elo0))
    }
}

/// The score of a lead in BayesElo, in games as drawish as those with these shares of losses and wins.
fn score_by_bayes_elo(elo: f64, losses: f64, wins: f64) -> f64 {
    let drawishness = -[losses, wins].into_iter().filter_map(elo_of).sum::<f64>() / 2.0;
    (1.0 + score_of(elo - drawishness) - score_of(-elo - drawishness)) / 2.0
}

fn log_ratio<const K: usize>(counts: [f64; K], under_h1: [f64; K], under_h0: [f64; K]) -> f64 {
    (0..K).map(|at| counts[at] * (under_h1[at] / under_h0[at]).ln()).sum()
}

/// The scores of `K` outcomes, evenly from 0 to 1.
fn scores<const K: usize>() -> [f64; K] {
    std::array::from_fn(|at| at as f64 / (K - 1) as f64)
}

fn mean<const K: usize>(chances: &[f64; K], values: [f64; K]) -> f64 {
    chances.iter().zip(values).map(|(chance, value)| chance * value).sum()
}

/// The distribution with this normalised Elo under which `seen` is likeliest.
fn fit_normalized<const K: usize>(seen: &[f64; K], elo: f64) -> [f64; K] {
    const MOST_STEPS: usize = 20;
    let games_an_outcome = (K - 1) as f64 / 2.0;
    let lead = elo * games_an_outcome.sqrt() / NORMALIZED_SCALE;
    // Each step can be solved if the first guess has that lead. This one has only the two extremes.
    let best = (1.0 + lead / lead.hypot(1.0)) / 2.0;
    let mut fitted = [0.0; K];
    (fitted[0], fitted[K - 1]) = (1.0 - best, best);
    for _ in 0..MOST_STEPS {
        let centre = mean(&fitted, scores());
        let deviation = mean(&fitted, scores().map(|score| (score - centre).powi(2))).sqrt();
        let gap = |score: f64| {
            score - 0.5 - lead * deviation * (1.0 + ((score - centre) / deviation).powi(2)) / 2.0
        };
        let before = std::mem::replace(&mut fitted, tilt(seen, scores().map(gap)));
        if (0..K).all(|at| (fitted[at] - before[at]).abs() < 1e-9) {
            break;
        }
    }
    fitted
}

/// The distribution in which `gaps` have a mean of zero under which `seen` is likeliest.
fn tilt<const K: usize>(seen: &[f64; K], gaps: [f64; K]) -> [f64; K] {
    const HALVINGS: usize = 50;
    let tilted = |theta: f64| std::array::from_fn(|at| seen[at] / (1.0 + theta * gaps[at]));
    let mut low = -1.0 / gaps.into_iter().fold(f64::EPSILON, f64::max);
    let mut high = -1.0 / gaps.into_iter().fold(-f64::EPSILON, f64::min);
    for _ in 0..HALVINGS {
        let middle = (low + high) / 2.0;
        *(if mean(&tilted(middle), gaps) > 0.0 { &mut low } else { &mut high }) = middle;
    }
    tilted((low + high) / 2.0)
}
