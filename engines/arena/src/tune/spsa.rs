//! Simultaneous perturbation (Spall's SPSA), on OpenBench's schedule, so that its lists mean the same here.
//!
//! In each pair of games, one side has every value a step up or down at random, and the other side
//! the opposite. All values then move toward the winner's.

use plywood_core::random::{Generator, generator, mix};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::Parameter;

/// The powers by which the moves and the steps shrink.
const MOVE_DECAY: f64 = 0.602;
const STEP_DECAY: f64 = 0.101;

/// The moves shrink as if this share of the pairs had been played before the first.
const HEAD_START: f64 = 0.1;

/// Without a rate of its own, a value takes this divided by the pairs: enough to cross a flat slope
/// in the time there is, and little enough to keep the noise down.
const RATE_TIMES_PAIRS: f64 = 60.0;
const MOST_RATE: f64 = 0.08;

/// All that decides the values, beside the results.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spsa {
    pub parameters: Vec<Parameter>,
    /// The pairs of games of this chain.
    pub pairs: usize,
    /// The pairs that are played with the same values.
    pub batch: usize,
    /// Its number, from 0, and how many chains there are. Each moves that many times as fast, and
    /// their mean is the result.
    pub chain: [u32; 2],
    pub seed: u64,
}

impl Spsa {
    /// The number of a pair among those of all chains.
    pub fn number(&self, pair: usize) -> u64 {
        pair as u64 * u64::from(self.chain[1]) + u64::from(self.chain[0])
    }

    /// The two sides of a pair.
    pub fn sides(&self, values: &[f64], pair: usize) -> [Vec<Parameter>; 2] {
        let mut rng = self.generator(pair);
        let steps = self.steps(pair, &mut rng);
        [1.0, -1.0].map(|sign| {
            let mut rng = rng.clone();
            let shift = |((parameter, value), step): ((&Parameter, &f64), &f64)| {
                // Rounding at random keeps the fraction of a whole number in play.
                let dither = if parameter.is_whole { rng.random::<f64>() - 0.5 } else { 0.0 };
                parameter.at(value + sign * step + dither)
            };
            self.parameters.iter().zip(values).zip(&steps).map(shift).collect()
        })
    }

    /// Moves the values by the first side's wins less its losses in a pair.
    pub fn learn(&self, values: &mut [f64], pair: usize, lead: f64) {
        let (pairs, played) = (self.pairs as f64, pair as f64 + 1.0);
        let eagerness =
            ((HEAD_START + 1.0) * pairs / (HEAD_START * pairs + played)).powf(MOVE_DECAY);
        let steps = self.steps(pair, &mut self.generator(pair));
        for ((value, parameter), step) in values.iter_mut().zip(&self.parameters).zip(steps) {
            let usual = (RATE_TIMES_PAIRS / pairs).min(MOST_RATE);
            let rate = parameter.rate.map_or(usual, |rate| rate * f64::from(self.chain[1]));
            let moved = *value + eagerness * rate * parameter.step.powi(2) / step * lead;
            *value = moved.clamp(parameter.least, parameter.most);
        }
    }

    /// The values at the start, and after each pair.
    pub fn path(&self, leads: impl Iterator<Item = f64>) -> impl Iterator<Item = Vec<f64>> {
        let start: Vec<_> = self.parameters.iter().map(|parameter| parameter.value).collect();
        let later = leads.enumerate().scan(start.clone(), |values, (pair, lead)| {
            self.learn(values, pair, lead);
            Some(values.clone())
        });
        [start].into_iter().chain(later)
    }

    fn generator(&self, pair: usize) -> Generator {
        generator(mix(!self.seed), self.number(pair))
    }

    /// What the first side adds to each value.
    fn steps(&self, pair: usize, rng: &mut Generator) -> Vec<f64> {
        let width = (self.pairs as f64 / (pair as f64 + 1.0)).powf(STEP_DECAY);
        let step = |parameter: &Parameter| {
            let size = (parameter.step * width).max(if parameter.is_whole { 0.5 } else { 0.0 });
            if rng.random() { size } else { -size }
        };
        self.parameters.iter().map(step).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spsa(lines: &[&str], pairs: usize) -> Spsa {
        let parameters = lines.iter().map(|line| line.parse().unwrap()).collect();
        Spsa { parameters, pairs, batch: 1, chain: [0, 1], seed: 1 }
    }

    /// By OpenBench's definitions: c = 10 (1000 / 100)^0.101, and a = 0.002 · 10² (1100 / 200)^0.602.
    #[test]
    fn a_pair_moves_a_value_as_the_schedule_says() {
        let (spsa, mut values) = (spsa(&["x, float, 0, -99, 99, 10, 0.002"], 1000), [0.0]);
        let [first, second] = spsa.sides(&values, 99).map(|side| side[0].value);
        assert_eq!((first.abs(), first + second), (12.618, 0.0));
        spsa.learn(&mut values, 99, 2.0);
        assert!((values[0] * first - 2.0 * 0.558_11).abs() < 1e-3, "{values:?}");
    }

    #[test]
    fn noisy_games_lead_to_the_top_of_a_known_hill() {
        let spsa = spsa(
            &["x, int, 10, 0, 200, 15", "y, float, 0.9, 0, 1, 0.1", "z, int, 3, 0, 3, 1"],
            4000,
        );
        let elo = |side: &[Parameter]| {
            -((side[0].value - 70.0) / 6.0).powi(2) - ((side[1].value - 0.4) / 0.04).powi(2)
                + 9.0 * side[2].value
        };
        let (mut values, mut rng) = (vec![10.0, 0.9, 3.0], generator(0, 0));
        for pair in 0..spsa.pairs {
            let [first, second] = spsa.sides(&values, pair).map(|side| elo(&side));
            let chance = 1.0 / (1.0 + 10_f64.powf((second - first) / 400.0));
            let lead = [(); 2].map(|()| if rng.random_bool(chance) { 1.0 } else { -1.0 });
            spsa.learn(&mut values, pair, lead.iter().sum());
        }
        let reached: Vec<_> =
            spsa.parameters.iter().zip(&values).map(|(it, &at)| it.at(at)).collect();
        assert!(elo(&reached) > 27.0 - 10.0, "{values:?}");
    }
}
