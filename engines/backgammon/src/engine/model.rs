//! Backgammon as expectiminimax sees it.

use plywood_core::random::mix;
use plywood_search::expectiminimax::{Child, Figures, Model};

use crate::evaluation::cube::Prospects;
use crate::evaluation::stakes::{Payoffs, Stakes};
use crate::evaluation::{Batches, Evaluator};
use crate::rules::board::{Board, OFF, Side};
use crate::rules::dice::Dice;
use crate::rules::plays::Plays;
use crate::rules::position::Position;

/// A position at the start of a turn.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub board: Board,
    pub stakes: Stakes,
}

impl Node {
    pub fn of(table: &Position) -> Self {
        Self { board: table.board, stakes: Stakes::of(table) }
    }
}

pub struct Scratch {
    batches: Batches,
    plays: Plays,
    children: Vec<Child<Node>>,
}

impl Evaluator {
    /// A board at depth 0, with the payoffs of the side on roll. An exact value is final.
    pub fn estimate(&self, board: Board, payoffs: &Payoffs, scratch: &mut Scratch) -> Child<Node> {
        let (prospects, is_final) = self.prospects(&board, payoffs, &mut scratch.batches);
        let node = Node { board, stakes: payoffs.stakes };
        Child { node, figures: prospects.into(), worth: -prospects.equity(payoffs), is_final }
    }

    /// The best play of a roll at depth 0.
    pub fn best_child(&self, node: &Node, roll: usize, scratch: &mut Scratch) -> Child<Node> {
        let mut children = std::mem::take(&mut scratch.children);
        children.clear();
        self.children(node, roll, true, scratch, &mut children);
        let best = children.iter().copied().max_by(|a, b| a.worth.total_cmp(&b.worth));
        scratch.children = children;
        best.expect("every roll has a play")
    }

    /// The best play of each roll at depth 0, and their mean: the node at depth 1.
    pub fn look_ahead(&self, node: &Node, scratch: &mut Scratch) -> ([Child<Node>; 21], Prospects) {
        let best = std::array::from_fn(|roll| self.best_child(node, roll, scratch));
        (best, self.mean_of_rolls(best.iter().zip(Dice::CHANCES)))
    }

    /// The prospects before a roll, from the play of each roll and its chance.
    pub fn mean_of_rolls<'a>(
        &self,
        plays: impl Iterator<Item = (&'a Child<Node>, f32)>,
    ) -> Prospects {
        let mut mean = Figures::default();
        for (child, chance) in plays {
            let figures = self.back_up(&child.node, &child.figures);
            mean.iter_mut().zip(figures).for_each(|(mean, figure)| *mean += chance * figure);
        }
        Prospects::from(&mean)
    }
}

impl Model for Evaluator {
    type Node = Node;
    type Scratch = Scratch;

    fn scratch(&self) -> Scratch {
        Scratch { batches: self.batches(), plays: Plays::with_capacity(128), children: Vec::new() }
    }

    fn rolls(&self) -> &[f32] {
        &Dice::CHANCES
    }

    fn key(&self, node: &Node) -> u64 {
        mix(node.board.key() ^ node.stakes.key())
    }

    fn children(
        &self,
        node: &Node,
        roll: usize,
        screen: bool,
        scratch: &mut Scratch,
        out: &mut Vec<Child<Node>>,
    ) -> usize {
        node.board.plays(Dice::ALL[roll], &mut scratch.plays);
        let (count, payoffs) = (scratch.plays.len(), self.payoffs(node.stakes.turned()));
        if screen && node.board.has_contact() {
            self.screen(&mut scratch.plays, payoffs.weights(), &mut scratch.batches);
        }
        for index in 0..scratch.plays.len() {
            out.push(self.estimate(scratch.plays[index].1.turned(), &payoffs, scratch));
        }
        count
    }

    fn back_up(&self, child: &Node, figures: &Figures) -> Figures {
        Prospects::from(figures).turned(&self.payoffs(child.stakes)).into()
    }

    fn worth(&self, child: &Node, figures: &Figures) -> f32 {
        -Prospects::from(figures).equity(&self.payoffs(child.stakes))
    }

    fn bounds(&self, node: &Node) -> [f32; 2] {
        let most_lost = |side: &Side| match node.stakes.is_cubeless_money() {
            true if side[OFF] > 0 => 1.0,
            true if node.board.has_contact() => 3.0,
            true => f32::from(side.points_lost()),
            false => f32::INFINITY,
        };
        [-most_lost(&node.board.mover), most_lost(&node.board.other)]
    }
}
