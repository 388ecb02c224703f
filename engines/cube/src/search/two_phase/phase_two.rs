//! The second phase: solving within the domino group.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::OnceLock;

use plywood_search::ida::{self, Budget, Space};

use crate::tables::{Address, Domino, Orders};
use crate::turn::{Trail, TurnSet};

#[derive(Clone, Copy)]
pub struct Node {
    trail: Trail,
    orders: Orders,
    next: TurnSet,
}

pub struct PhaseTwo<'a>(pub Domino<'a>);

impl PhaseTwo<'_> {
    /// A shortest solution that starts with one of `first`, if its length is among `lengths`.
    pub fn solve(
        &self,
        orders: Orders,
        first: TurnSet,
        mut lengths: std::ops::RangeInclusive<u32>,
        budget: &Budget<'_>,
    ) -> Option<Trail> {
        let root = Node { trail: Trail::default(), orders, next: first };
        let found = OnceLock::new();
        let check =
            |leaves: &[Node]| match leaves.iter().find(|leaf| leaf.orders == Orders::default()) {
                Some(leaf) => {
                    found.get_or_init(|| leaf.trail);
                    Break(())
                }
                None => Continue(()),
            };
        let _ =
            lengths.try_for_each(|length| ida::iterate(self, &[root], length, 1, budget, check));
        found.into_inner()
    }
}

impl Space for PhaseTwo<'_> {
    type Node = Node;
    type Scratch = Vec<(Node, Address)>;

    fn expand(
        &self,
        parents: &[Node],
        remaining: u32,
        pending: &mut Self::Scratch,
        children: &mut Vec<Node>,
    ) -> u64 {
        let (table, mut nodes) = (self.0, 0);
        for parent in parents {
            for turn in parent.next.within(TurnSet::DOMINO) {
                nodes += 1;
                let orders = table.after(parent.orders, turn);
                if u32::from(table.rough_bound(orders)) <= remaining {
                    let (trail, next) = (parent.trail.then(turn), TurnSet::after(turn));
                    pending.push((Node { trail, orders, next }, table.request(orders)));
                }
            }
        }
        let near = pending.drain(..).filter(|&(_, at)| u32::from(table.bound(at)) <= remaining);
        children.extend(near.map(|(node, _)| node));
        nodes
    }
}
