//! The first phase: every way into the domino group, of one length.

use plywood_search::ida::Space;

use crate::cube::Cube;
use crate::tables::{Address, Basic, Coordinate, EdgeLayout, FLIPS, Twist};
use crate::turn::{Trail, Turn, TurnSet};

/// Leaving the group and coming back takes this many turns, unless it could be done within it.
const SHORTEST_DETOUR: u32 = 5;

#[derive(Clone, Copy)]
pub struct Node {
    pub trail: Trail,
    edges: u32,
    next: TurnSet,
    twist: u16,
    /// Which root it comes from.
    pub origin: u8,
}

impl Node {
    pub fn root(cube: &Cube, origin: usize) -> Self {
        Self {
            trail: Trail::default(),
            edges: EdgeLayout::of(cube) as u32,
            next: TurnSet::ALL,
            twist: Twist::of(cube) as u16,
            origin: origin as u8,
        }
    }
}

/// A child whose bound is on its way from memory.
pub struct Pending {
    address: Address,
    parent: u8,
    turn: Turn,
}

pub struct PhaseOne<'a>(pub Basic<'a>);

impl PhaseOne<'_> {
    pub fn bound(&self, node: &Node) -> u32 {
        let table = self.0.phase_one;
        table.bound(table.request(node.twist.into(), node.edges)).into()
    }

    /// The twist and the edges after any turn.
    #[inline(always)]
    fn successors(&self, node: &Node) -> impl Fn(Turn) -> (u16, u32) {
        let twists = &self.0.turns.twists[usize::from(node.twist)];
        let by_slice = &self.0.turns.by_slice[node.edges as usize / FLIPS];
        let by_flip = &self.0.turns.by_flip[node.edges as usize % FLIPS];
        move |turn| {
            (twists[turn.index()], by_slice[turn.index()] ^ u32::from(by_flip[turn.index()]))
        }
    }
}

impl Space for PhaseOne<'_> {
    type Node = Node;
    type Scratch = Vec<Pending>;

    fn expand(
        &self,
        parents: &[Node],
        remaining: u32,
        pending: &mut Vec<Pending>,
        children: &mut Vec<Node>,
    ) -> u64 {
        let table = self.0.phase_one;
        // A last turn that stays within the group belongs to the second phase.
        let useful =
            if remaining == 0 { TurnSet::ALL.without(TurnSet::DOMINO) } else { TurnSet::ALL };
        pending.clear();
        for (parent, node) in parents.iter().enumerate() {
            let after = self.successors(node);
            pending.extend(node.next.within(useful).map(|turn| {
                let (twist, edges) = after(turn);
                Pending { address: table.request(twist.into(), edges), parent: parent as u8, turn }
            }));
        }
        let least = u32::from((1..SHORTEST_DETOUR).contains(&remaining));
        for &Pending { address, parent, turn } in &*pending {
            if (least..=remaining).contains(&table.bound(address).into()) {
                let parent = &parents[usize::from(parent)];
                let (twist, edges) = self.successors(parent)(turn);
                let (trail, next) = (parent.trail.then(turn), TurnSet::after(turn));
                children.push(Node { trail, edges, next, twist, origin: parent.origin });
            }
        }
        pending.len() as u64
    }
}
