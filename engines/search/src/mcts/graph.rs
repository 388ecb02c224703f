//! The positions that have been judged, and the moves between them. Lines that transpose share a node.
//!
//! A node's worth is found anew from its children at each visit, each weighted by how often this
//! node chose it. So a child that other parents have visited counts no more than it should.

use std::collections::HashMap;

use plywood_core::random::mix;
use plywood_core::{Seat, Turn};

use super::guide::{Branch, Manner, Worth};

const ROOT: u32 = 0;

/// The most playouts of one search, and the most that it inherits, so that no count overflows.
pub const MOST_VISITS: u32 = 1 << 30;

/// A later search finds its root within so many plies of the last one's.
const MOST_PLIES_TO_HEIR: usize = 4;

/// From about so many visits on, a node explores more and more.
const VISITS_TO_WIDEN: f32 = 2000.0;

/// A move can be chosen over the most visited one if it has this share of its visits.
const RIVAL_SHARE: f32 = 0.2;

struct Edge<M> {
    mv: M,
    prior: f32,
    visits: u32,
    /// The threads that are on their way down it.
    pending: u16,
    child: Option<u32>,
}

/// A position. It has no edges if the game is over.
pub struct Node<M> {
    turn: Turn,
    /// The mean of the guide's own judgements of it, and their number.
    own: Worth,
    judgements: u32,
    worth: Worth,
    visits: u32,
    edges: Box<[Edge<M>]>,
}

impl<M: Copy> Node<M> {
    pub fn new(turn: Turn, own: Worth, priors: &mut [(M, f32)]) -> Self {
        priors.sort_by(|a, b| b.1.total_cmp(&a.1));
        let edge = |&(mv, prior)| Edge { mv, prior, visits: 0, pending: 0, child: None };
        Self {
            turn,
            own,
            judgements: 1,
            worth: own,
            visits: 1,
            edges: priors.iter().map(edge).collect(),
        }
    }

    /// With the room that the list of nodes and their index keep for growing.
    fn bytes(&self) -> usize {
        2 * (size_of::<Self>() + size_of::<(u64, u32)>()) + size_of_val(&*self.edges)
    }
}

/// The way down of one playout.
pub struct Walk<M> {
    /// Each node, with the index of the edge that it took.
    steps: Vec<(u32, usize)>,
    pub moves: Vec<M>,
}

impl<M> Walk<M> {
    pub const NONE: Self = Self { steps: Vec::new(), moves: Vec::new() };
}

/// Where a walk has ended.
pub enum End {
    /// At a node that needs no more judging.
    Known,
    /// At a move that leads to no node yet.
    New,
    /// At a node that has no room to grow.
    Full(u32),
}

pub struct Graph<M> {
    nodes: Vec<Node<M>>,
    /// By a position's key and its ply, so that no line runs in a circle.
    index: HashMap<u64, u32>,
    root_ply: usize,
    bytes: usize,
    most_bytes: usize,
}

impl<M: Copy + Eq> Graph<M> {
    pub fn new(most_bytes: usize) -> Self {
        Self { nodes: Vec::new(), index: HashMap::new(), root_ply: 0, bytes: 0, most_bytes }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.most_bytes);
    }

    pub fn permille_full(&self) -> u32 {
        (1000.0 * self.bytes as f64 / self.most_bytes as f64).min(1000.0) as u32
    }

    fn slot(&self, key: u64, plies: usize) -> u64 {
        mix(key).wrapping_add((self.root_ply + plies) as u64)
    }

    /// Makes this the root, and keeps all that is known below its moves.
    pub fn plant(&mut self, key: u64, mut root: Node<M>) {
        let heir = |plies| Some((plies, *self.index.get(&self.slot(key, plies))? as usize));
        let heir = (0..=MOST_PLIES_TO_HEIR).find_map(heir);
        if let Some((plies, heir)) = heir.filter(|&(_, heir)| self.nodes[heir].visits < MOST_VISITS)
        {
            self.root_ply += plies;
            for known in self.nodes[heir].edges.iter().filter(|known| known.child.is_some()) {
                if let Some(edge) = root.edges.iter_mut().find(|edge| edge.mv == known.mv) {
                    (edge.visits, edge.child) = (known.visits, known.child);
                }
            }
        }
        let mut old: Vec<_> =
            std::mem::replace(&mut self.nodes, vec![root]).into_iter().map(Some).collect();
        let (mut places, mut done) = (vec![None; old.len()], 0);
        while let Some(node) = self.nodes.get_mut(done) {
            let mut edges = std::mem::take(&mut node.edges);
            for child in edges.iter_mut().filter_map(|edge| edge.child.as_mut()) {
                let place = *places[*child as usize].get_or_insert(self.nodes.len() as u32);
                self.nodes.extend(old[*child as usize].take());
                *child = place;
            }
            self.nodes[done].edges = edges;
            done += 1;
        }
        self.index.retain(|_, node| places[*node as usize].map(|place| *node = place).is_some());
        self.index.insert(self.slot(key, 0), ROOT);
        self.bytes = self.nodes.iter().map(Node::bytes).sum();
        self.refresh(ROOT);
    }

    /// Walks down from the root, whose first `lines` moves are each tried before any is tried again.
    pub fn descend(&mut self, manner: &Manner, lines: usize, walk: &mut Walk<M>) -> End {
        walk.steps.clear();
        walk.moves.clear();
        let mut at = ROOT;
        loop {
            let node = &self.nodes[at as usize];
            let is_untried = |edge: &Edge<M>| edge.child.is_none() && edge.pending == 0;
            let first_try =
                node.edges.iter().take(if at == ROOT { lines } else { 0 }).position(is_untried);
            let may_grow = at == ROOT || self.bytes < self.most_bytes;
            let Some(index) = first_try.or_else(|| self.choose(node, manner, may_grow)) else {
                return if node.edges.is_empty() { End::Known } else { End::Full(at) };
            };
            let edge = &mut self.nodes[at as usize].edges[index];
            edge.pending += 1;
            walk.steps.push((at, index));
            walk.moves.push(edge.mv);
            let owed = edge.visits + u32::from(edge.pending);
            let Some(child) = edge.child else { return End::New };
            // Other lines have already found out more than this one is owed.
            if self.nodes[child as usize].visits >= owed {
                return End::Known;
            }
            at = child;
        }
    }

    fn choose(&self, node: &Node<M>, manner: &Manner, may_grow: bool) -> Option<usize> {
        let is_open = |edge: &Edge<M>| may_grow || edge.child.is_some();
        let Turn::Player(seat) = node.turn else {
            return rolled(node).filter(|&index| is_open(&node.edges[index]));
        };
        let tried: f32 =
            node.edges.iter().filter(|edge| edge.visits > 0).map(|edge| edge.prior).sum();
        let untried = manner.utility(&node.worth, seat) - manner.doubt * tried.sqrt();
        let visits = node.visits as f32;
        let reach = manner.exploration * visits.sqrt() * (1.0 + (visits / VISITS_TO_WIDEN).ln_1p());
        let promise = |edge: &Edge<M>| {
            let (done, begun) = (edge.visits as f32 + 1.0, f32::from(edge.pending));
            let utility = match edge.child.map(|child| &self.nodes[child as usize]) {
                Some(child) if is_won(child, manner, seat) => return f32::INFINITY,
                Some(child) => manner.utility(&child.worth, seat),
                None if edge.pending > 0 => return f32::MIN,
                None => untried,
            };
            // A playout that is under way counts as lost, which sends the other threads elsewhere.
            (utility * done + reach * edge.prior) / (done + begun)
        };
        let open = node.edges.iter().enumerate().rev().filter(|(_, edge)| is_open(edge));
        let best =
            open.map(|(index, edge)| (index, promise(edge))).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map(|(index, _)| index)
    }

    /// Leads the last move of a walk to the node of this key, if there is one.
    pub fn join(&mut self, walk: &Walk<M>, key: u64) -> bool {
        let (child, (parent, index)) =
            (self.index.get(&self.slot(key, walk.steps.len())), walk.steps[walk.steps.len() - 1]);
        self.nodes[parent as usize].edges[index].child = child.copied();
        child.is_some()
    }

    /// The same with a new node, unless another thread has been quicker.
    pub fn add(&mut self, walk: &Walk<M>, key: u64, node: Node<M>) {
        let place = self.nodes.len() as u32;
        if *self.index.entry(self.slot(key, walk.steps.len())).or_insert(place) == place {
            self.bytes += node.bytes();
            self.nodes.push(node);
        }
        self.join(walk, key);
    }

    /// Counts one more judgement of a node.
    pub fn reconsider(&mut self, at: u32, worth: &Worth) {
        let node = &mut self.nodes[at as usize];
        node.judgements += 1;
        node.own.approach(worth, 1.0 / node.judgements as f32);
        self.refresh(at);
    }

    /// Counts a walk's moves, and brings their nodes up to date.
    pub fn ascend(&mut self, walk: &Walk<M>) {
        for &(at, index) in walk.steps.iter().rev() {
            let edge = &mut self.nodes[at as usize].edges[index];
            (edge.visits, edge.pending) = (edge.visits + 1, edge.pending - 1);
            self.refresh(at);
        }
    }

    fn refresh(&mut self, at: u32) {
        let node = &self.nodes[at as usize];
        let (mut worth, mut visits) = (node.own, node.judgements);
        for (edge, child) in self.children(node) {
            visits += edge.visits;
            worth.approach(&child.worth, edge.visits as f32 / visits as f32);
        }
        let node = &mut self.nodes[at as usize];
        (node.worth, node.visits) = (worth, visits);
    }

    fn children<'a>(
        &'a self,
        node: &'a Node<M>,
    ) -> impl DoubleEndedIterator<Item = (&'a Edge<M>, &'a Node<M>)> {
        let visited = node.edges.iter().filter(|edge| edge.visits > 0);
        visited.filter_map(|edge| Some((edge, &self.nodes[edge.child? as usize])))
    }

    /// The root's moves that were tried, the best first. The most visited are the least owed to luck.
    pub fn branches(&self, manner: &Manner, seat: Seat) -> Vec<Branch<M>> {
        let branch = |(&Edge { mv, prior, visits, .. }, child): (&Edge<M>, &Node<M>)| Branch {
            mv,
            visits,
            worth: child.worth,
            utility: manner.utility(&child.worth, seat),
            prior,
            margin: if child.edges.is_empty() {
                0.0
            } else {
                manner.caution / (visits as f32).sqrt()
            },
        };
        let mut branches: Vec<_> = self.children(&self.nodes[ROOT as usize]).map(branch).collect();
        branches.sort_by(|a, b| {
            b.visits
                .cmp(&a.visits)
                .then(b.prior.total_cmp(&a.prior))
                .then(b.utility.total_cmp(&a.utility))
        });
        let least =
            (RIVAL_SHARE * branches.first().map_or(0, |first| first.visits) as f32).max(2.0);
        let is_rival = |&(place, it): &(usize, &Branch<M>)| {
            place == 0 || it.visits as f32 >= least || it.utility - it.margin >= 1.0
        };
        let rivals = branches.iter().enumerate().filter(is_rival).rev();
        let surest = rivals
            .max_by(|(_, a), (_, b)| (a.utility - a.margin).total_cmp(&(b.utility - b.margin)));
        if let Some((place, _)) = surest {
            branches[..=place].rotate_right(1);
        }
        branches
    }

    /// One of the root's moves, and the most visited replies.
    pub fn main_line(&self, first: M) -> impl Iterator<Item = M> {
        let first = self.children(&self.nodes[ROOT as usize]).find(|(edge, _)| edge.mv == first);
        let line = std::iter::successors(first, |(_, node)| {
            self.children(node).rev().max_by_key(|(edge, _)| edge.visits)
        });
        line.map(|(edge, _)| edge.mv)
    }
}

fn is_won<M>(node: &Node<M>, manner: &Manner, seat: Seat) -> bool {
    node.edges.is_empty() && manner.utility(&node.worth, seat) >= 1.0
}

/// A move of chance, by the weights. The node's state stands in for a generator.
fn rolled<M>(node: &Node<M>) -> Option<usize> {
    let bits = mix(u64::from(node.visits) << 32 | u64::from(node.worth.shares[0].to_bits())) >> 40;
    let total: f32 = node.edges.iter().map(|edge| edge.prior).sum();
    let mut ticket = total * bits as f32 / (1 << 24) as f32;
    let drawn = node.edges.iter().position(|edge| {
        ticket -= edge.prior;
        ticket < 0.0
    });
    drawn.or(node.edges.len().checked_sub(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ply_is_not_taken_for_a_piece_whose_key_is_mixed_from_the_same_number() {
        let graph = Graph::<u8>::new(1);
        assert_ne!(graph.slot(mix(3), 5), graph.slot(mix(5), 3));
    }
}
