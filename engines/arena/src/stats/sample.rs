//! The games of one bot against another.

use super::{Estimate, NOISE, NORMALIZED_SCALE, Z_95, elo_of};

/// How a game went for one bot. As a number, it is half points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// No point.
    Loss = 0,
    /// Half a point.
    Draw = 1,
    /// A point.
    Win = 2,
}

impl GameResult {
    /// The result of having `own` where the rival has `rival`.
    pub(crate) fn between(own: f64, rival: f64) -> Self {
        match own.total_cmp(&rival) {
            std::cmp::Ordering::Less => Self::Loss,
            std::cmp::Ordering::Equal => Self::Draw,
            std::cmp::Ordering::Greater => Self::Win,
        }
    }
}

/// Results, in rounds: the games that share an opening.
///
/// The games of a round are not independent, so every error is taken from the spread of whole
/// rounds. With rounds of two games these are the pentanomial formulas.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    games: [u64; 3],
    pairs: [u64; 5],
    pub(super) rounds: u64,
    /// Summed over the rounds: their half points squared, times their games, and games squared.
    moments: [u64; 3],
}

impl Sample {
    /// Adds the games that were played from one opening.
    pub fn add_round(&mut self, results: &[GameResult]) {
        let halves: u64 = results.iter().map(|&result| result as u64).sum();
        let games = results.len() as u64;
        for &result in results {
            self.games[result as usize] += 1;
        }
        if games == 2 {
            self.pairs[halves as usize] += 1;
        }
        self.rounds += 1;
        self.moments[0] += halves * halves;
        self.moments[1] += halves * games;
        self.moments[2] += games * games;
    }

    /// The losses, draws and wins.
    pub fn counts(&self) -> [u64; 3] {
        self.games
    }

    /// The rounds of two games that scored 0, 0.5, 1, 1.5 and 2 points.
    pub fn pairs(&self) -> [u64; 5] {
        self.pairs
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games.iter().sum()
    }

    /// A point for each win, and half for each draw.
    pub fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    /// The share of the points, if there is a game.
    pub fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    /// The Elo difference, unless its interval reaches a score of 0% or 100%.
    pub fn elo(&self) -> Option<Estimate> {
        let score = self.score()?;
        let reach = Z_95 * self.spread_about(score).sqrt() / self.games() as f64;
        let error = (elo_of(score + reach)? - elo_of(score - reach)?) / 2.0;
        Some(Estimate { value: elo_of(score)?, error })
    }

    /// The lower end of a 95% interval that holds even at a score of 100%: Wilson's, by rounds.
    pub fn least_elo(&self) -> Option<f64> {
        let score = self.score().filter(|&score| score > 0.0)?;
        let doubt = Z_95 * Z_95 / self.rounds as f64;
        let reach = (doubt * (score * (1.0 - score) + doubt / 4.0)).sqrt();
        elo_of((score + doubt / 2.0 - reach) / (1.0 + doubt))
    }

    /// The lead in standard deviations of a game, on a scale like Elo's, unless nothing varies.
    pub fn normalized_elo(&self) -> Option<Estimate> {
        let scale = NORMALIZED_SCALE / (self.games() as f64).sqrt();
        Some(Estimate { value: scale * self.lead_in_errors()?, error: scale * Z_95 })
    }

    /// The likelihood of superiority, from 0 to 1, unless nothing varies.
    pub fn superiority(&self) -> Option<f64> {
        Some(libm::erfc(-self.lead_in_errors()? / std::f64::consts::SQRT_2) / 2.0)
    }

    /// The sum over the rounds of the squared gap between their points and those that `score` expects.
    pub(super) fn spread_about(&self, score: f64) -> f64 {
        let [squares, products, weights] = self.moments.map(|sum| sum as f64);
        let spread = squares / 4.0 - score * products + score * score * weights;
        if spread < NOISE { 0.0 } else { spread }
    }

    fn lead_in_errors(&self) -> Option<f64> {
        let spread = self.spread_about(self.score()?);
        (spread > 0.0).then(|| (self.points() - self.games() as f64 / 2.0) / spread.sqrt())
    }
}

#[cfg(test)]
impl Sample {
    /// Single games from three counts, or pairs from five, worst first.
    pub(super) fn of(counts: &[u64]) -> Self {
        use GameResult::{Draw, Loss, Win};
        let rounds: &[&[GameResult]] = match counts.len() {
            3 => &[&[Loss], &[Draw], &[Win]],
            _ => &[&[Loss, Loss], &[Loss, Draw], &[Draw, Draw], &[Draw, Win], &[Win, Win]],
        };
        let mut sample = Self::default();
        for (round, &count) in rounds.iter().zip(counts) {
            (0..count).for_each(|_| sample.add_round(round));
        }
        sample
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worked_example_agrees() {
        // 100 pairs with a mean of 0.55 and a variance of 0.06, so a standard error of 0.024495.
        let sample = Sample::of(&[5, 15, 45, 25, 10]);
        let (elo, normalized) = (sample.elo().unwrap(), sample.normalized_elo().unwrap());
        let found = [elo.value, elo.error, normalized.value, normalized.error];
        for (found, expected) in found.into_iter().zip([34.86, 33.81, 50.15, 48.15]) {
            assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
        }
        assert!((sample.superiority().unwrap() - 0.9794).abs() < 1e-4);
    }

    #[test]
    fn what_is_not_defined_has_no_number() {
        for counts in [[0, 0, 0, 0, 0], [9, 0, 0, 0, 0], [0, 0, 0, 0, 9]] {
            let sample = Sample::of(&counts);
            assert_eq!((sample.elo(), sample.normalized_elo()), (None, None));
            assert_eq!(sample.superiority(), None);
        }
        assert_eq!(Sample::of(&[1, 0, 19]).elo(), None);
        assert_eq!(Sample::of(&[0, 0, 0, 7, 0]).superiority(), None);
    }

    #[test]
    fn a_perfect_score_has_a_lower_bound() {
        // Wilson's bound for 20 of 20 is 83.89%.
        assert!((Sample::of(&[0, 0, 20]).least_elo().unwrap() - 286.6).abs() < 0.1);
        assert_eq!(Sample::of(&[20, 0, 0]).least_elo(), None);
    }
}
