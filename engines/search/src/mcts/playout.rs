//! A guide that knows only the rules: it plays each game on at random.

use plywood_core::random::{Generator, generator, random_move};
use plywood_core::{History, Outcome, Position, Turn};
use rand::seq::SliceRandom;

use super::{Guide, Manner, Priors, Worth};

/// A playout that is this long counts as a draw.
const LONGEST_PLAYOUT: usize = 2000;

/// With nothing known of the moves, each is tried before any is tried again.
const MANNER: Manner = Manner {
    exploration: 1.4,
    doubt: -10.0,
    caution: 1.0,
    greed: 0.0,
    expected_lead: 0.0,
    large_gain: 1.0,
    pace: 1.0,
};

/// Judges a position by one random game.
#[derive(Clone)]
pub struct RandomPlayouts {
    seats: usize,
    rng: Generator,
}

impl RandomPlayouts {
    /// For a game of so many seats.
    pub fn new(seats: usize) -> Self {
        Self { seats, rng: generator(0, 0) }
    }

    fn list<P: Position>(&mut self, position: &P, moves: &[P::Move], priors: &mut Priors<P>) {
        // A root of their number keeps the exploration of each as it would be among few.
        let even = (moves.len() as f32).sqrt().recip();
        let prior = |mv| {
            if position.turn() == Turn::Chance { position.chance_weight(mv) as f32 } else { even }
        };
        priors.extend(moves.iter().map(|&mv| (mv, prior(mv))));
        priors.shuffle(&mut self.rng);
    }

    fn play_out<P: Position>(&mut self, mut position: P, earlier: &mut Vec<u64>) -> Worth {
        for _ in 0..LONGEST_PLAYOUT {
            let Some(mv) = random_move(&position, &mut self.rng) else { break };
            earlier.push(position.key());
            position.play(mv);
            if let Some(outcome) = position.outcome(earlier) {
                return Worth::of(&outcome);
            }
        }
        Worth::of(&Outcome::draw(self.seats, "unfinished"))
    }
}

impl<P: Position> Guide<P> for RandomPlayouts {
    const PLAYOUTS_A_PLY: u64 = 250;

    fn judge(&mut self, position: &P, earlier: &mut Vec<u64>, priors: &mut Priors<P>) -> Worth {
        self.list(position, &position.moves(), priors);
        self.play_out(position.clone(), earlier)
    }

    fn begin(
        &mut self,
        root: &History<P>,
        moves: &[P::Move],
        priors: &mut Priors<P>,
    ) -> (Worth, Manner) {
        self.list(root.position(), moves, priors);
        (self.play_out(root.position().clone(), &mut root.earlier().to_vec()), MANNER)
    }

    fn reset(&mut self, seed: u64, thread: u64) {
        self.rng = generator(seed, thread);
    }
}
