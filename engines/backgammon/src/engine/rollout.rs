//! Playing a position out, with the luck of each roll taken off the result.

use plywood_core::random::{generator, mix};

use super::model::{Node, Scratch};
use crate::evaluation::cube::{Access, Prospects};
use crate::evaluation::{Chances, Evaluator, Stage};
use crate::rules::dice::Dice;

/// Chances, and then the equity, for the side on roll at the start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trial([f64; 6]);

impl Trial {
    /// Adds `sign` times some prospects of the side that is on roll after `plies`.
    fn add(&mut self, sign: f64, chances: Chances, equity: f64, plies: usize) {
        let (chances, equity) =
            if plies.is_multiple_of(2) { (chances, equity) } else { (chances.turned(), -equity) };
        let terms = chances.0.into_iter().map(f64::from).chain([equity]);
        self.0.iter_mut().zip(terms).for_each(|(sum, term)| *sum += sign * term);
    }
}

/// Where a rollout begins.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub node: Node,
    /// Whether the side on roll has still to decide about the cube.
    pub may_double: bool,
}

impl Evaluator {
    /// Plays game `number` of a rollout at depth 0, with cube decisions at depth 1. Every position
    /// gets the same dice for the same seed, and each 36 games in a row have all the first throws.
    pub fn play_out(&self, start: Start, seed: u64, number: u64, scratch: &mut Scratch) -> Trial {
        let (mut node, mut trial, mut stake) = (start.node, Trial::default(), 1.0);
        let mut rng = generator(seed, number);
        for plies in 0.. {
            let stage = Stage::of(&node.board);
            if stage == Stage::Over || stage == Stage::Bearoff && node.access == Access::Neither {
                let last = Prospects::from(&self.estimate(node, scratch).figures);
                trial.add(1.0, last.chances, stake * f64::from(last.no_double(node.access)), plies);
                break;
            }
            let (best, mean) = self.look_ahead(&node, scratch);
            if (plies > 0 || start.may_double)
                && mean.equity(node.access) > mean.no_double(node.access)
            {
                if mean.double_take() >= 1.0 {
                    trial.add(1.0, mean.chances, stake, plies);
                    break;
                }
                (stake, node.access) = (2.0 * stake, Access::Other);
            }
            let roll = match plies {
                0 => Dice::index_of_throw(((mix(seed) % 36 + number * 13) % 36) as usize),
                _ => Dice::random_index(&mut rng),
            };
            let rolled = Prospects::from(&best[roll].figures).turned();
            for (sign, prospects) in [(1.0, mean), (-1.0, rolled)] {
                let equity = stake * f64::from(prospects.no_double(node.access));
                trial.add(sign, prospects.chances, equity, plies);
            }
            node = Node { board: best[roll].node.board, access: node.access.turned() };
        }
        trial
    }
}

/// The sums of a rollout's games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    games: f64,
    sums: [f64; 6],
    squares: f64,
}

impl Tally {
    pub fn add(&mut self, Trial(figures): Trial) {
        self.games += 1.0;
        self.sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
        self.squares += figures[5] * figures[5];
    }

    pub fn chances(&self) -> Chances {
        Chances(std::array::from_fn(|index| (self.sums[index] / self.games) as f32))
    }

    pub fn equity(&self) -> f64 {
        self.sums[5] / self.games
    }

    /// Half the width of the 95% interval of the equity, given two games or more.
    pub fn error(&self) -> Option<f64> {
        let freedom = self.games - 1.0;
        let variance = (self.squares - self.sums[5] * self.equity()).max(0.0) / freedom;
        // Student's t, to within a few percent.
        let t = 1.96 + 2.4 / freedom + 3.0 / freedom.powi(2) + 5.3 / freedom.powi(4);
        (freedom > 0.0).then(|| t * (variance / self.games).sqrt())
    }
}
