//! What is won in a game on average: points, or a share of the win.

use super::{Estimate, NOISE, Z_95};

/// The winnings of a bot or a seat. The games of a round share their opening and their dice,
/// so a round is one observation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Winnings {
    rounds: f64,
    games: f64,
    points: f64,
    /// Sums over the rounds of points squared, of points times games, and of games squared.
    products: [f64; 3],
}

impl Winnings {
    pub fn add_round(&mut self, winnings: impl IntoIterator<Item = f64>) {
        let add = |(games, points), won| (games + 1.0, points + won);
        let (games, points) = winnings.into_iter().fold((0.0, 0.0), add);
        self.rounds += f64::min(games, 1.0);
        self.games += games;
        self.points += points;
        let products = [points * points, points * games, games * games];
        self.products.iter_mut().zip(products).for_each(|(sum, product)| *sum += product);
    }

    pub fn games(&self) -> u64 {
        self.games as u64
    }

    pub fn mean(&self) -> Option<f64> {
        (self.games > 0.0).then(|| self.points / self.games)
    }

    /// The mean with its interval, given rounds that differ.
    pub fn estimate(&self) -> Option<Estimate> {
        let (value, [points, mixed, games]) = (self.mean()?, self.products);
        let squares = (points - 2.0 * value * mixed + value * value * games).max(0.0);
        let error = Z_95 * (squares * self.rounds / (self.rounds - 1.0)).sqrt() / self.games;
        (squares > NOISE).then_some(Estimate { value, error })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_that_of_the_mean_of_each_pair() {
        let mut winnings = Winnings::default();
        winnings.add_round([1.0, 2.0]);
        assert_eq!((winnings.mean(), winnings.estimate()), (Some(1.5), None));
        [0.0, -1.0, 2.0].into_iter().for_each(|points| winnings.add_round([points, 0.0]));
        // The pairs have means of 1.5, 0, -0.5 and 1, whose sample variance is 2.5 / 3.
        let Estimate { value, error } = winnings.estimate().unwrap();
        assert_eq!(value, 0.5);
        assert!((error - Z_95 * (2.5f64 / 3.0 / 4.0).sqrt()).abs() < 1e-12);
    }
}
