//! Means of independent games, with their intervals.

use serde::Serialize;

use super::Z_95;

/// Games that all ended alike do not show that no other end is possible. So the spread of a share
/// counts so many more games at 0, and as many at 1, as Agresti and Coull's interval does.
const UNSEEN: f64 = 2.0;

/// Something that was measured.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figure {
    /// The likeliest value.
    pub value: f64,
    /// Half the width of its 95% interval, unless there were too few games.
    pub error: Option<f64>,
}

impl Figure {
    /// The mean of some numbers, if there are any.
    pub(crate) fn mean(numbers: impl IntoIterator<Item = f64>) -> Option<Self> {
        let numbers: Vec<_> = numbers.into_iter().collect();
        let Self { value, error } = Self::with_unseen(&numbers, 0.0)?;
        // A long tail, as lengths have, shifts the true interval by Johnson's term. Ours is widened to hold that.
        let moment = |power| numbers.iter().map(|number| (number - value).powi(power)).sum::<f64>();
        let shift = moment(3) / moment(2).max(f64::MIN_POSITIVE) / numbers.len() as f64
            * (2.0 * Z_95 * Z_95 + 1.0)
            / 6.0;
        Some(Self { value, error: error.map(|error| error + shift.abs()) })
    }

    /// The same for numbers from 0 to 1.
    pub(crate) fn share(numbers: impl IntoIterator<Item = f64>) -> Option<Self> {
        let Self { value, error } = Self::with_unseen(&Vec::from_iter(numbers), UNSEEN)?;
        Some(Self { value, error: error.map(|error| error.min(value.max(1.0 - value))) })
    }

    fn with_unseen(numbers: &[f64], unseen: f64) -> Option<Self> {
        let count = numbers.len() as f64;
        let value = numbers.iter().sum::<f64>() / count;
        let square = |number: f64| (number - value).powi(2);
        let squares =
            numbers.iter().copied().map(square).sum::<f64>() + unseen * (square(0.0) + square(1.0));
        let freedom = count + 2.0 * unseen - 1.0;
        let error =
            (freedom > 2.0).then(|| student_95(freedom) * (squares / freedom / count).sqrt());
        (count > 0.0).then_some(Self { value, error })
    }

    /// How much more it is than one of other games.
    pub(crate) fn minus(self, other: Self) -> Self {
        let error = self.error.zip(other.error).map(|(own, other)| own.hypot(other));
        Self { value: self.value - other.value, error }
    }

    pub(crate) fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, error: self.error.map(|error| error * factor) }
    }

    /// Whether its interval holds zero.
    pub(crate) fn may_be_nothing(self) -> bool {
        self.error.is_none_or(|error| self.value.abs() <= error)
    }
}

/// The 97.5% point of Student's t, by the first terms of Fisher's series.
fn student_95(freedom: f64) -> f64 {
    let z = |power| Z_95.powi(power);
    let terms = [
        z(1),
        (z(3) + z(1)) / 4.0,
        (5.0 * z(5) + 16.0 * z(3) + 3.0 * z(1)) / 96.0,
        (3.0 * z(7) + 19.0 * z(5) + 17.0 * z(3) - 15.0 * z(1)) / 384.0,
    ];
    terms.iter().rev().fold(0.0, |sum, term| term + sum / freedom)
}

#[cfg(test)]
mod tests {
    use plywood_core::random::generator;
    use rand::Rng;

    use super::*;

    #[test]
    fn students_points_are_the_published_ones() {
        for (freedom, published) in [(4.0, 2.776), (10.0, 2.228), (30.0, 2.042), (120.0, 1.980)] {
            assert!((student_95(freedom) - published).abs() < 0.01, "{freedom}");
        }
    }

    #[test]
    fn an_interval_holds_the_mean_of_a_long_tail_about_95_times_in_100() {
        let mut rng = generator(1, 0);
        let holds = |_: &u32| {
            let lengths = (0..50).map(|_| -(1.0 - rng.random::<f64>()).ln());
            let Figure { value, error } = Figure::mean(lengths).unwrap();
            (value - 1.0).abs() <= error.unwrap()
        };
        let held = (0..4000).filter(holds).count();
        assert!((3790..3890).contains(&held), "{held}");
    }

    #[test]
    fn an_interval_holds_even_a_rare_share_about_95_times_in_100() {
        let mut rng = generator(1, 0);
        for (truth, games) in [(0.5, 40), (0.2, 40), (0.03, 40), (0.01, 200)] {
            let holds = |_: &u32| {
                let wins = (0..games).map(|_| f64::from(rng.random_bool(truth)));
                let Figure { value, error } = Figure::share(wins).unwrap();
                (value - truth).abs() <= error.unwrap()
            };
            let held = (0..2000).filter(holds).count();
            assert!(held >= 1860, "{truth} in {games}: {held}");
            assert!(truth < 0.1 || held <= 1950, "{truth} in {games}: {held}");
        }
    }
}
