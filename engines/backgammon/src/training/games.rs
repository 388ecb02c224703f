//! Self-play, and the labels of its positions.

use plywood_core::random::Generator;
use plywood_search::expectiminimax::{Child, Model};
use rand::Rng;

use super::examples::{Example, Pair};
use super::starts;
use crate::engine::model::{Node, Scratch};
use crate::engine::rollout::{Start, Tally};
use crate::evaluation::cube::Prospects;
use crate::evaluation::stakes::Stakes;
use crate::evaluation::{Chances, Evaluator, Stage};
use crate::rules::dice::Dice;

/// How much of a temporal-difference label comes from the turns after the next.
const LAMBDA: f32 = 0.6;
/// How often the rival is played in place of the best play.
const EXPLORATION: f64 = 0.04;
/// How often the rival is any play at all, and not one of the next best.
const WILD_RIVALS: f64 = 0.2;
/// Costly labels go to plays whose difference a ply of search changes by so much, and to this share
/// of the others.
const DISPUTE: f32 = 0.02;
const UNDISPUTED: f64 = 0.15;
/// Untrained networks can hit each other for ever.
const MOST_TURNS: usize = 400;

/// Where labels come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    /// How the game went on: TD(λ).
    Differences,
    Depth(u32),
    Rollouts(u64),
}

impl Labels {
    /// The best that so many nodes buy.
    pub fn within(nodes: u64) -> Self {
        match nodes {
            ..400 => Self::Depth(0),
            400..8000 => Self::Depth(1),
            8000..200_000 => Self::Depth(2),
            _ => Self::Rollouts(nodes / 20_000),
        }
    }

    fn are_costly(self) -> bool {
        matches!(self, Self::Depth(2..) | Self::Rollouts(_))
    }
}

fn chances(child: &Child<Node>) -> Chances {
    Prospects::from(&child.figures).chances
}

impl Evaluator {
    /// Plays a game up to the bear-off, and returns a pair for each turn that it labels.
    pub fn self_play(&self, labels: Labels, rng: &mut Generator) -> Vec<Pair> {
        let (mut scratch, mut children, mut pairs) = (self.scratch(), Vec::new(), Vec::new());
        let mut now =
            self.estimate(starts::draw(rng), &self.payoffs(Stakes::CUBELESS), &mut scratch);
        for _ in 0..MOST_TURNS {
            children.clear();
            let is_wild = rng.random_bool(WILD_RIVALS);
            let screen = !is_wild && labels != Labels::Differences;
            self.children(&now.node, Dice::random_index(rng), screen, &mut scratch, &mut children);
            children.sort_unstable_by(|a, b| b.worth.total_cmp(&a.worth));
            now = children[0];
            let stage = Stage::of(&now.node.board);
            if matches!(stage, Stage::Bearoff | Stage::Over) {
                break;
            }
            children.retain(|child| Stage::of(&child.node.board) == stage);
            let rivals = if is_wild { children.len() } else { children.len().min(4) };
            let has_rival = rivals > 1 && labels != Labels::Differences;
            let both = [now, if has_rival { children[rng.random_range(1..rivals)] } else { now }];
            if !labels.are_costly() || self.deserves_a_look(&both, rng, &mut scratch) {
                // Rollouts of both plays get the same dice, which steadies their difference.
                let seed = rng.random();
                let mut example = |child: &Child<Node>| {
                    Example::new(&child.node.board, self.label(child, labels, seed, &mut scratch))
                };
                let first = example(&both[0]);
                pairs.push([first, if has_rival { example(&both[1]) } else { first }]);
            }
            now = both[usize::from(rng.random_bool(EXPLORATION))];
        }
        if labels == Labels::Differences {
            let mut later = chances(&now);
            for pair in pairs.iter_mut().rev() {
                let (estimate, label) = (pair[0].chances(), later.turned());
                (*pair, later) =
                    ([Example::new(&pair[0].board(), label); 2], estimate.toward(label, LAMBDA));
            }
        }
        pairs
    }

    /// Whether a ply of search disagrees with the networks about two plays. A few others pass too,
    /// so that what is known is not forgotten.
    fn deserves_a_look(
        &self,
        both: &[Child<Node>; 2],
        rng: &mut Generator,
        scratch: &mut Scratch,
    ) -> bool {
        let [first, second] = both.map(|child| {
            chances(&self.deepened(child, 1, scratch)).equity() - chances(&child).equity()
        });
        (first - second).abs().max(first.abs() / 2.0) > DISPUTE || rng.random_bool(UNDISPUTED)
    }

    fn label(
        &self,
        child: &Child<Node>,
        labels: Labels,
        seed: u64,
        scratch: &mut Scratch,
    ) -> Chances {
        match labels {
            Labels::Differences => chances(child),
            Labels::Depth(depth) => chances(&self.deepened(*child, depth, scratch)),
            Labels::Rollouts(games) => {
                let start = Start { node: child.node, doublings: Some(0), horizon: None };
                let mut tally = Tally::default();
                (0..games).for_each(|game| tally.add(self.play_out(start, seed, game, scratch)));
                tally.chances().within(&child.node.board, true)
            }
        }
    }

    fn deepened(&self, child: Child<Node>, depth: u32, scratch: &mut Scratch) -> Child<Node> {
        if depth == 0 || child.is_final {
            return child;
        }
        let best = self
            .look_ahead(&child.node, scratch)
            .0
            .map(|next| self.deepened(next, depth - 1, scratch));
        Child { figures: self.mean_of_rolls(best.iter().zip(Dice::CHANCES)).into(), ..child }
    }
}
