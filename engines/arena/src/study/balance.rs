//! The search for the fairest value of a switch.

use std::collections::BTreeMap;
use std::str::FromStr;

use plywood_core::text::quoted;
use plywood_core::{Error, InputError};
use serde::Serialize;

use super::{Finding, Lab, RuleSet, Run, Study};
use crate::stats::{Figure, Z_95};

const MOST_VALUES: usize = 10_000;
/// Where the values are only names, such as the seeds of levels, each must be played.
const MOST_NAMES: usize = 256;

/// The values that are tried first, and those around the fair point that must have been.
const FIRST_TRIES: usize = 5;
const NEAR_TRIES: usize = 3;
/// The names that get more games.
const FINALISTS: usize = 3;

/// `KEY=LOW..HIGH[:STEP]`
#[derive(Clone, Debug, PartialEq)]
pub struct Balance {
    key: String,
    values: Vec<f64>,
}

/// The outcome of a search for balance.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fairest {
    /// The switch.
    pub key: String,
    /// Its fairest value.
    pub value: f64,
    /// The value at which a curve through all scores is level, if it is so within the range.
    pub level_at: Option<Figure>,
}

impl FromStr for Balance {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.abs() < 1e12);
        let read = || {
            let (key, range) = text.split_once('=')?;
            let (range, step) = range.split_once(':').unwrap_or((range, "1"));
            let (low, high) = range.split_once("..")?;
            Some((key.trim(), number(low)?, number(high)?, number(step)?))
        };
        let (key, low, high, step) = read().filter(|&(_, low, high, step)| low < high && step > 0.0).ok_or_else(|| {
            InputError::new("write it as KEY=LOW..HIGH or KEY=LOW..HIGH:STEP, with LOW below HIGH, like komi=4..10:0.5")
        })?;
        let steps = ((high - low) / step + 1e-9) as usize;
        if !(1..MOST_VALUES).contains(&steps) {
            return Err(InputError::new(format!(
                "a range has 2 to {MOST_VALUES} values, in steps of {step}"
            )));
        }
        let values = (0..=steps).map(|at| ((low + at as f64 * step) * 1e6).round() / 1e6);
        Ok(Self { key: key.to_owned(), values: values.collect() })
    }
}

impl Balance {
    pub(super) fn key(&self) -> &str {
        &self.key
    }

    /// Whether near values make like games, as those of a switch that is a number do.
    fn is_ordered(&self, study: &Study) -> bool {
        let switch = study.game.about().rules.iter().find(|rule| rule.name == self.key);
        switch.is_none_or(|switch| switch.default.parse::<f64>().is_ok())
    }

    fn set(&self, base: &RuleSet, place: usize) -> RuleSet {
        let value = self.values[place].to_string();
        base.with(&self.key, &value, &value)
    }

    fn first_places(&self, study: &Study) -> Vec<usize> {
        let count = self.values.len();
        let tries = if self.is_ordered(study) { count.min(FIRST_TRIES) } else { count };
        (0..tries).map(|at| (at * (count - 1) + (tries - 1) / 2) / (tries - 1)).collect()
    }

    /// Those that are played whatever the games show.
    pub(super) fn first_sets(
        &self,
        study: &Study,
        base: &RuleSet,
    ) -> Result<Vec<RuleSet>, InputError> {
        if !self.is_ordered(study) && self.values.len() > MOST_NAMES {
            let key = quoted(&self.key);
            return Err(InputError::new(format!(
                "each value of {key} must be played, so give at most {MOST_NAMES}"
            )));
        }
        Ok(self.first_places(study).into_iter().map(|place| self.set(base, place)).collect())
    }

    /// A finding for each value that was tried, in their order. A shard plays only the first.
    pub(super) fn seek(&self, lab: &Lab<'_>, base: &RuleSet) -> Result<Vec<Finding>, Error> {
        let play = |place, run| Ok((place, lab.play(&self.set(base, place), run)?));
        let first = self.first_places(lab.study).into_iter().map(|place| play(place, Run::Full));
        let mut tried = first.collect::<Result<BTreeMap<_, _>, Error>>()?;
        if lab.study.shard.is_some() {
            return Ok(tried.into_values().collect());
        }
        let (best, level_at) = if self.is_ordered(lab.study) {
            loop {
                let level_at = self.level_at(&tried);
                let aim = level_at.map_or_else(|| self.values[ranked(&tried)[0]], |it| it.value);
                let mut near = Vec::from_iter(0..self.values.len());
                near.sort_by(|&a, &b| {
                    (self.values[a] - aim).abs().total_cmp(&(self.values[b] - aim).abs())
                });
                match near.iter().take(NEAR_TRIES).find(|place| !tried.contains_key(place)) {
                    Some(&next) => tried.extend([play(next, Run::Full)?]),
                    None => {
                        let gap = |at: usize| (self.values[near[at]] - aim).abs();
                        let is_tie =
                            gap(1) - gap(0) <= level_at.and_then(|it| it.error).unwrap_or(0.0);
                        let is_fairer = tried[&near[1]].unfairness() < tried[&near[0]].unfairness();
                        break (near[usize::from(is_tie && is_fairer)], level_at);
                    }
                }
            }
        } else {
            // The best of many owe much to luck, so new games choose among them.
            let finals =
                ranked(&tried).into_iter().take(FINALISTS).map(|place| play(place, Run::Final));
            let finals = finals.collect::<Result<BTreeMap<_, _>, Error>>()?;
            let best = ranked(&finals)[0];
            tried.extend(finals);
            (best, None)
        };
        let fairest = Some(Fairest { key: self.key.clone(), value: self.values[best], level_at });
        let finish = |(place, finding)| match place == best {
            true => Ok(Finding { fairest: fairest.clone(), ..lab.in_depth(finding)? }),
            false => Ok(finding),
        };
        tried.into_iter().map(finish).collect()
    }

    fn level_at(&self, tried: &BTreeMap<usize, Finding>) -> Option<Figure> {
        let point = |(&place, finding): (&usize, &Finding)| {
            let (share, games) = (finding.seats[0].score, finding.games as f64);
            (finding.sides().count() == 2).then_some(Point {
                value: self.values[place],
                share,
                games,
            })
        };
        let range = self.values[0]..=self.values[self.values.len() - 1];
        crossing(&tried.iter().map(point).collect::<Option<Vec<_>>>()?)
            .filter(|it| range.contains(&it.value))
    }
}

/// The places from the fairest on.
fn ranked(tried: &BTreeMap<usize, Finding>) -> Vec<usize> {
    let mut places: Vec<_> = tried.keys().copied().collect();
    places.sort_by(|one, other| tried[one].unfairness().total_cmp(&tried[other].unfairness()));
    places
}

/// The first side's share at one value.
struct Point {
    value: f64,
    share: f64,
    games: f64,
}

/// Where a logistic curve through the points is at a half, if it surely rises or falls.
fn crossing(points: &[Point]) -> Option<Figure> {
    const STEPS: usize = 50;
    let centre = points.iter().map(|point| point.value).sum::<f64>() / points.len() as f64;
    let (mut height, mut slope, mut variances) = (0.0, 0.0, [0.0; 3]);
    for _ in 0..STEPS {
        let (mut pull, mut weights) = ([0.0; 2], [0.0; 3]);
        for Point { value, share, games } in points {
            // Half a draw more keeps the curve finite where one side wins every game.
            let (x, share) = (value - centre, (share * games + 0.25) / (games + 0.5));
            let expected = 1.0 / (1.0 + f64::exp(-height - slope * x));
            let (miss, weight) = (games * (share - expected), games * expected * (1.0 - expected));
            pull = [pull[0] + miss, pull[1] + miss * x];
            weights = [weights[0] + weight, weights[1] + weight * x, weights[2] + weight * x * x];
        }
        let determinant = weights[0] * weights[2] - weights[1].powi(2);
        variances = [weights[2], -weights[1], weights[0]].map(|it| it / determinant);
        height += variances[0] * pull[0] + variances[1] * pull[1];
        slope += variances[1] * pull[0] + variances[2] * pull[1];
    }
    let x = -height / slope;
    let error =
        Z_95 * (variances[0] + 2.0 * x * variances[1] + x * x * variances[2]).sqrt() / slope.abs();
    (slope.abs() > Z_95 * variances[2].sqrt())
        .then_some(Figure { value: centre + x, error: Some(error) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn through(shares: impl Fn(f64) -> f64) -> Option<Figure> {
        crossing(&[0.0, 4.0, 8.0, 12.0, 16.0].map(|value| Point {
            value,
            share: shares(value),
            games: 200.0,
        }))
    }

    #[test]
    fn the_crossing_is_found_on_a_slope_and_at_a_step_but_not_on_the_flat() {
        let sloped = through(|value| 1.0 / (1.0 + f64::exp((value - 7.0) / 3.0))).unwrap();
        assert!((sloped.value - 7.0).abs() < 0.02 && sloped.error < Some(0.6), "{sloped:?}");
        assert!((through(|value| f64::from(value > 9.0)).unwrap().value - 10.0).abs() < 0.3);
        assert_eq!(through(|value| 0.5 + value / 1000.0), None);
    }

    #[test]
    fn a_range_holds_both_its_ends() {
        let values = |text: &str| text.parse::<Balance>().map(|balance| balance.values).ok();
        assert_eq!(values("komi=-0.5..1:0.5").unwrap(), [-0.5, 0.0, 0.5, 1.0]);
        assert_eq!(values("x=0..0.3:0.1").unwrap(), [0.0, 0.1, 0.2, 0.3]);
        for text in [
            "komi",
            "komi=3",
            "komi=5..4",
            "komi=1..2:0",
            "komi=1..2:3",
            "komi=0..1e9",
            "komi=0..inf",
        ] {
            assert_eq!(values(text), None, "{text}");
        }
    }
}
