//! Logistic regression by AdaGrad, whose own rate for each weight suits rare and common terms alike.

use super::Features;
use super::terms::Cursor;
use super::weights::PER_HUNDREDTH;

/// What a weight's sum of squared gradients starts at, so that a few samples cannot move it far.
const CAUTION: f32 = 0.5;

/// The pull of a weight toward zero each time that it is used. It leaves to the plain count what
/// the games do not tell.
const SHRINKAGE: f32 = 0.0005;

/// A quiet position, and the share of the win that its mover can expect.
pub(super) struct Sample<P> {
    pub position: P,
    pub share: f32,
}

pub(super) fn logistic(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

/// Weights in units of the logarithm of the odds.
pub(super) struct Model<F> {
    plain: F,
    weights: Vec<f32>,
    squared_gradients: Vec<f32>,
    /// The places and amounts of the last sample's terms.
    terms: Vec<(usize, f32)>,
}

impl<F: Features> Model<F> {
    const UNIT: f32 = F::SCALE * PER_HUNDREDTH as f32;

    pub fn new(weights: &[i16]) -> Self {
        Self {
            plain: F::default(),
            weights: weights.iter().map(|&weight| f32::from(weight) / Self::UNIT).collect(),
            squared_gradients: vec![CAUTION; weights.len()],
            terms: Vec::new(),
        }
    }

    pub fn weights(&self) -> Vec<i16> {
        self.weights.iter().map(|weight| (weight * Self::UNIT).round() as i16).collect()
    }

    /// How far the predicted share lies above the sample's.
    fn error(&mut self, Sample { position, share }: &Sample<F::Position>) -> f32 {
        let bank = F::bank(position) * (self.weights.len() / F::BANKS);
        self.terms.clear();
        let list = |index, amount| {
            self.terms.extend((amount != 0).then_some((bank + index, amount as f32)))
        };
        F::describe(position, &mut Cursor::new(list));
        let sum: f32 = self.terms.iter().map(|&(index, amount)| self.weights[index] * amount).sum();
        logistic(self.plain.evaluate(position) as f32 / F::SCALE + sum) - share
    }

    /// The mean squared error.
    pub fn loss(&mut self, samples: &[Sample<F::Position>]) -> f64 {
        let sum: f64 = samples.iter().map(|sample| f64::from(self.error(sample).powi(2))).sum();
        sum / samples.len().max(1) as f64
    }

    /// Makes one pass, and returns the mean squared error on the way.
    pub fn fit(&mut self, samples: &[Sample<F::Position>], rate: f32) -> f64 {
        let mut sum = 0.0;
        for sample in samples {
            let error = self.error(sample);
            sum += f64::from(error * error);
            for &(index, amount) in &self.terms {
                let gradient = error * amount + SHRINKAGE * self.weights[index];
                self.squared_gradients[index] += gradient * gradient;
                self.weights[index] -= rate * gradient / self.squared_gradients[index].sqrt();
            }
        }
        sum / samples.len().max(1) as f64
    }
}
