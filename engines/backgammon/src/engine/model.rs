//! Backgammon as expectiminimax sees it.

use plywood_core::random::mix;
use plywood_search::expectiminimax::{Child, Figures, Model};

use crate::evaluation::cube::{Access, Prospects};
use crate::evaluation::{Batches, Evaluator, Stage};
use crate::rules::board::{Board, OFF, Side};
use crate::rules::dice::Dice;
use crate::rules::plays::Plays;
use crate::rules::position::{Cube, MAX_DOUBLINGS, Position};

/// A position at the start of a turn.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub board: Board,
    pub access: Access,
}

impl Node {
    pub fn of(table: &Position) -> Self {
        let access = match table.cube.filter(|cube| cube.doublings < MAX_DOUBLINGS) {
            None => Access::Neither,
            Some(cube) if !cube.counts_gammons() => Access::Jacoby,
            Some(Cube { owner: None, .. }) => Access::Both,
            Some(Cube { owner, .. }) if owner == Some(table.on_roll) => Access::Mover,
            Some(_) => Access::Other,
        };
        Self { board: table.board, access }
    }

    /// The next turn, after a play has left `board`.
    pub fn after(&self, board: &Board) -> Self {
        Self { board: board.turned(), access: self.access.turned() }
    }
}

pub struct Scratch {
    batches: Batches,
    plays: Plays,
    children: Vec<Child<Node>>,
}

impl Evaluator {
    /// A node at depth 0.
    pub fn estimate(&self, node: Node, scratch: &mut Scratch) -> Child<Node> {
        let (chances, stage) = self.chances(&node.board, &mut scratch.batches);
        let prospects = match node.access {
            Access::Neither => Prospects::cubeless(chances),
            access => Prospects::estimate(chances, &node.board, stage, access),
        };
        let worth = -prospects.equity(node.access);
        Child { node, figures: prospects.into(), worth, is_final: stage == Stage::Over }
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
        (best, mean_of_rolls(best.iter().zip(Dice::CHANCES)))
    }
}

/// The prospects before a roll, from the play of each roll and its chance.
pub fn mean_of_rolls<'a>(plays: impl Iterator<Item = (&'a Child<Node>, f32)>) -> Prospects {
    let mut mean = Figures::default();
    for (child, chance) in plays {
        let figures = Figures::from(Prospects::from(&child.figures).turned());
        mean.iter_mut().zip(figures).for_each(|(mean, figure)| *mean += chance * figure);
    }
    Prospects::from(&mean)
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
        mix(node.board.key() ^ node.access as u64)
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
        let count = scratch.plays.len();
        if screen && node.board.has_contact() {
            self.screen(&mut scratch.plays, &mut scratch.batches);
        }
        for index in 0..scratch.plays.len() {
            out.push(self.estimate(node.after(&scratch.plays[index].1), scratch));
        }
        count
    }

    fn back_up(&self, figures: &Figures) -> Figures {
        Prospects::from(figures).turned().into()
    }

    fn worth(&self, child: &Node, figures: &Figures) -> f32 {
        -Prospects::from(figures).equity(child.access)
    }

    fn bounds(&self, node: &Node) -> [f32; 2] {
        let most_lost = |side: &Side| match node.access {
            Access::Neither if side[OFF] > 0 => 1.0,
            Access::Neither if node.board.has_contact() => 3.0,
            Access::Neither => f32::from(side.points_lost()),
            _ => f32::INFINITY,
        };
        [-most_lost(&node.board.mover), most_lost(&node.board.other)]
    }
}
