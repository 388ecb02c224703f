//! Varied openings, for any engine: its first moves are drawn from those that are nearly the best.

use plywood_core::random::{Generator, generator};
use plywood_core::{History, Position, Report, Request, Search};
use rand::Rng;

use crate::levels::hundredths;

/// The stream of a seed that neither an engine's threads nor its level use.
const STREAM: u64 = u64::MAX - 1;

/// Each drawn move is a little weaker, so they end once they could have made so many games.
const ENOUGH_GAMES: usize = 200;
const MOST_CHOICES: usize = 6;

/// `search`, which in the first plies of a game plays any move that is within `tolerance`
/// hundredths of a man of the best.
pub fn varied<P: Position>(
    search: Box<dyn Search<P>>,
    tolerance: u32,
    seed: u64,
) -> Box<dyn Search<P>> {
    Box::new(Varied { search, tolerance: tolerance.into(), games: 1, rng: generator(seed, STREAM) })
}

struct Varied<P: Position> {
    search: Box<dyn Search<P>>,
    tolerance: f64,
    /// The product of the numbers of its choices in this game.
    games: usize,
    rng: Generator,
}

impl<P: Position> Search<P> for Varied<P> {
    fn search(
        &mut self,
        history: &History<P>,
        request: &Request<'_, P::Move>,
        progress: &mut dyn FnMut(&Report<P::Move>),
    ) -> Report<P::Move> {
        if self.games >= ENOUGH_GAMES {
            return self.search.search(history, request, progress);
        }
        let mut wider = request.clone();
        wider.lines = request.lines.max(MOST_CHOICES);
        let mut report = self.search.search(history, &wider, &mut |_| {});
        if let Some(best) = report.lines.first().map(|line| hundredths(line.score)) {
            let gaps = report.lines.iter().map(|line| best - hundredths(line.score));
            let choices = gaps.take_while(|&gap| gap <= self.tolerance).count();
            self.games *= choices;
            report.lines[..=self.rng.random_range(0..choices)].rotate_right(1);
        }
        report.lines.truncate(request.lines.max(1));
        report
    }

    fn reset(&mut self, seed: u64) {
        self.search.reset(seed);
        (self.games, self.rng) = (1, generator(seed, STREAM));
    }
}
