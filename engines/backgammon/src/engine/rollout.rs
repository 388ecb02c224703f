//! Playing a position out, with the luck of each roll taken off the result.

use plywood_core::random::{generator, mix};
use plywood_search::expectiminimax::Model;

use super::model::{Node, Scratch};
use crate::evaluation::cube::Prospects;
use crate::evaluation::stakes::Payoffs;
use crate::evaluation::{Chances, Evaluator, Stage};
use crate::rules::dice::Dice;

/// Chances, and then the equity, for the side on roll at the start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trial([f64; 6]);

/// Where a rollout begins.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub node: Node,
    /// How often the cube has just been doubled by the side on roll: twice after a beaver. None if
    /// that side has still to decide.
    pub doublings: Option<usize>,
    /// After so many turns the game is evaluated, and not played on.
    pub horizon: Option<u32>,
}

/// A game under way, and its books.
struct Playout {
    node: Node,
    trial: Trial,
    /// 1 while the side of the start is on roll, and else -1.
    side: f64,
    /// What a unit of equity is now, in the units of the start.
    scale: f64,
}

impl Playout {
    /// Adds `sign` times some prospects of the side on roll.
    fn add(&mut self, sign: f64, chances: Chances, equity: f32) {
        let chances = if self.side > 0.0 { chances } else { chances.turned() };
        let equity = self.side * self.scale * f64::from(equity);
        let terms = chances.0.into_iter().map(f64::from).chain([equity]);
        self.trial.0.iter_mut().zip(terms).for_each(|(sum, term)| *sum += sign * term);
    }

    /// The other side takes. In a match a win and a loss do not grow alike, so the zero moves too.
    fn take(&mut self, doublings: usize, payoffs: &Payoffs) {
        let rung = payoffs.rungs()[doublings];
        let (won, lost) = (f64::from(rung.won[0]), f64::from(rung.lost[0]));
        self.trial.0[5] += self.side * self.scale * (won + lost) / 2.0;
        self.scale *= (won - lost) / 2.0;
        self.node.stakes = self.node.stakes.taken(doublings);
    }

    fn end(mut self, chances: Chances, equity: f32) -> Trial {
        self.add(1.0, chances, equity);
        self.trial
    }
}

impl Evaluator {
    /// Plays game `number` of a rollout at depth 0, with cube decisions at depth 1. Every position
    /// gets the same dice for the same seed, and each 36 games in a row have all the first throws.
    pub fn play_out(&self, start: Start, seed: u64, number: u64, scratch: &mut Scratch) -> Trial {
        let mut game = Playout { node: start.node, trial: Trial::default(), side: 1.0, scale: 1.0 };
        if let Some(doublings @ 1..) = start.doublings {
            game.take(doublings, &self.payoffs(game.node.stakes));
        }
        let (mut rng, mut turns) = (generator(seed, number), 0);
        loop {
            let payoffs = self.payoffs(game.node.stakes);
            let may_double = turns > 0 || start.doublings.is_none();
            let worth = |it: Prospects| if may_double { it.equity(&payoffs) } else { it.no_double };
            if let Some(known) = self.known(&game.node, &payoffs, scratch) {
                return game.end(known.chances, worth(known));
            }
            let (mut best, mut mean) = self.look_ahead(&game.node, scratch);
            match mean.double(&payoffs).filter(|_| may_double) {
                _ if start.horizon == Some(turns) => return game.end(mean.chances, worth(mean)),
                Some(0) => return game.end(mean.chances, 1.0),
                Some(doublings) => {
                    game.take(doublings, &payoffs);
                    (best, mean) = self.look_ahead(&game.node, scratch);
                }
                None => {}
            }
            let played = best[match turns {
                0 => Dice::index_of_throw(((mix(seed) % 36 + number * 13) % 36) as usize),
                _ => Dice::random_index(&mut rng),
            }];
            let rolled = Prospects::from(&self.back_up(&played.node, &played.figures));
            game.add(1.0, mean.chances, mean.no_double);
            game.add(-1.0, rolled.chances, rolled.no_double);
            (game.node, game.side, turns) = (played.node, -game.side, turns + 1);
        }
    }

    /// The prospects, if the rules or a table leave nothing to play out.
    fn known(&self, node: &Node, payoffs: &Payoffs, scratch: &mut Scratch) -> Option<Prospects> {
        let is_late = matches!(Stage::of(&node.board), Stage::Bearoff | Stage::Over);
        let child = is_late.then(|| self.estimate(node.board, payoffs, scratch))?;
        let is_known = child.is_final || payoffs.may_double() == [false; 2];
        is_known.then(|| Prospects::from(&child.figures))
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
