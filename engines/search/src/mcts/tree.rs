//! One thread's tree.

use std::ops::Range;

use plywood_core::random::{Generator, random_move};
use plywood_core::{History, Outcome, Position, Seat, Turn};
use rand::Rng;

use super::playout::{Playout, finish};

/// The weight of doubt against a move's mean, for shares between 0 and 1.
const EXPLORATION: f64 = std::f64::consts::FRAC_1_SQRT_2;

/// A move, and how it has fared for the seat that made it.
struct Node<M> {
    mv: M,
    wins_at_once: bool,
    children: Range<u32>,
    visits: u64,
    reward: f64,
}

pub(super) struct Tree<'a, P: Position> {
    root: &'a History<P>,
    /// The root's moves come first. The children of any node lie side by side.
    nodes: Vec<Node<P::Move>>,
    root_moves: u32,
    most_nodes: usize,
    playouts: u64,
    seats: usize,
    earlier: Vec<u64>,
    path: Vec<(usize, Seat)>,
}

impl<'a, P: Position> Tree<'a, P> {
    pub fn new(root: &'a History<P>, moves: &[P::Move], seats: usize, bytes: usize) -> Self {
        let mut tree = Self {
            root,
            nodes: Vec::new(),
            root_moves: moves.len() as u32,
            most_nodes: (bytes / size_of::<Node<P::Move>>()).clamp(moves.len(), u32::MAX as usize),
            playouts: 0,
            seats,
            earlier: root.earlier().to_vec(),
            path: Vec::new(),
        };
        tree.add_nodes(moves);
        tree
    }

    pub fn playouts(&self) -> u64 {
        self.playouts
    }

    pub fn permille_full(&self) -> u32 {
        (self.nodes.len() * 1000 / self.most_nodes) as u32
    }

    /// The visits and the summed reward of one of the root's moves.
    pub fn branch(&self, index: usize) -> (u64, f64) {
        (self.nodes[index].visits, self.nodes[index].reward)
    }

    pub fn wins_at_once(&self, index: usize) -> bool {
        self.nodes[index].wins_at_once
    }

    /// One of the root's moves, and the most visited replies.
    pub fn main_line(&self, index: usize) -> Vec<P::Move> {
        let favourite = |node: &&Node<P::Move>| {
            let tried = self.among(&node.children).iter().filter(|child| child.visits > 0);
            tried.max_by_key(|child| child.visits)
        };
        std::iter::successors(Some(&self.nodes[index]), favourite).map(|node| node.mv).collect()
    }

    /// Walks down to a leaf, plays on from there, and credits the result to each move of the walk.
    pub fn explore(&mut self, playout: &impl Playout<P>, rng: &mut Generator) {
        let outcome = self.descend(playout, rng);
        let outcome = outcome.unwrap_or_else(|| Outcome::draw(self.seats, "unfinished"));
        for (index, mover) in self.path.drain(..) {
            self.nodes[index].visits += 1;
            self.nodes[index].reward += outcome.scores()[mover.index()];
        }
        self.earlier.truncate(self.root.earlier().len());
        self.playouts += 1;
    }

    fn descend(&mut self, playout: &impl Playout<P>, rng: &mut Generator) -> Option<Outcome> {
        let mut position = self.root.position().clone();
        let (mut choices, mut visits) = (0..self.root_moves, self.playouts);
        loop {
            let (offset, mover) = match position.turn() {
                Turn::Player(seat) => (most_promising(self.among(&choices), visits, rng), seat),
                Turn::Chance => (rolled(self.among(&choices), &position, rng), Seat(0)),
            };
            let index = choices.start as usize + offset;
            let mv = self.nodes[index].mv;
            self.path.push((index, mover));
            self.earlier.push(position.key());
            position.play(mv);
            if let Some(outcome) = position.outcome(&self.earlier) {
                self.nodes[index].wins_at_once = outcome.scores()[mover.index()] >= 1.0;
                return Some(outcome);
            }
            visits = self.nodes[index].visits;
            // Most leaves are seen only once, so children wait for the second visit.
            if visits == 1 {
                self.nodes[index].children = self.add_nodes(&position.moves());
            }
            choices = self.nodes[index].children.clone();
            if choices.is_empty() {
                return finish(playout, position, mv, &mut self.earlier, rng);
            }
        }
    }

    fn among(&self, range: &Range<u32>) -> &[Node<P::Move>] {
        &self.nodes[range.start as usize..range.end as usize]
    }

    /// Adds a node for each move, or none if the tree is full.
    fn add_nodes(&mut self, moves: &[P::Move]) -> Range<u32> {
        let (first, end) = (self.nodes.len(), self.nodes.len() + moves.len());
        if end > self.most_nodes {
            return 0..0;
        }
        if end > self.nodes.capacity() {
            self.nodes.reserve_exact((end * 2).min(self.most_nodes) - first);
        }
        let node = |&mv| Node { mv, wins_at_once: false, children: 0..0, visits: 0, reward: 0.0 };
        self.nodes.extend(moves.iter().map(node));
        first as u32..end as u32
    }
}

/// A known win, else a move that has not been tried, else the highest upper confidence bound.
fn most_promising<M>(choices: &[Node<M>], visits: u64, rng: &mut Generator) -> usize {
    let log_visits = (visits.max(1) as f64).ln();
    let promise = |node: &Node<M>| match node.visits as f64 {
        _ if node.wins_at_once => f64::INFINITY,
        0.0 => f64::MAX,
        tries => node.reward / tries + EXPLORATION * (log_visits / tries).sqrt(),
    };
    // Starting anywhere keeps the order of the moves from breaking ties.
    let start = rng.random_range(0..choices.len());
    let promises = (start..choices.len()).chain(0..start).map(|at| (at, promise(&choices[at])));
    promises.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(at, _)| at)
}

fn rolled<P: Position>(choices: &[Node<P::Move>], position: &P, rng: &mut Generator) -> usize {
    let roll = random_move(position, rng);
    choices.iter().position(|node| Some(node.mv) == roll).unwrap_or(0)
}
