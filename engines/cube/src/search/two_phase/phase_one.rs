//! The first phase: every way into the domino group, of one length.

use plywood_search::ida::Space;

use crate::tables::{Basic, Layouts, Lookups};
use crate::turn::{Trail, Turn, TurnSet};

/// Leaving the group and coming back takes this many turns, unless it could be done within it.
const SHORTEST_DETOUR: u32 = 5;

#[derive(Clone, Copy)]
pub struct Node {
    pub trail: Trail,
    pub layouts: Layouts,
    next: TurnSet,
    /// Its root, as one of the ways to look at the cube and one of the premoves.
    pub origin: u8,
    pub premoves: u16,
}

impl Node {
    #[inline(always)]
    pub fn root(layouts: Layouts, origin: usize, premoves: usize) -> Self {
        Self {
            trail: Trail::default(),
            layouts,
            next: TurnSet::ALL,
            origin: origin as u8,
            premoves: premoves as u16,
        }
    }
}

#[derive(Default)]
pub struct Scratch {
    /// Each child, as its parent and its turn.
    steps: Vec<(u8, Turn)>,
    lookups: Lookups,
}

pub struct PhaseOne<'a>(pub Basic<'a>);

impl Space for PhaseOne<'_> {
    type Node = Node;
    type Scratch = Scratch;

    fn expand(
        &self,
        parents: &[Node],
        remaining: u32,
        Scratch { steps, lookups }: &mut Scratch,
        children: &mut Vec<Node>,
    ) -> u64 {
        let Basic { turns, phase_one, .. } = self.0;
        // A last turn that stays within the group belongs to the second phase.
        let useful =
            if remaining == 0 { TurnSet::ALL.without(TurnSet::DOMINO) } else { TurnSet::ALL };
        let mut count = 0;
        steps.resize(parents.len() * Turn::COUNT, Default::default());
        lookups.wanted.resize(steps.len(), Layouts::default());
        for (index, parent) in parents.iter().enumerate() {
            let after = turns.successors(parent.layouts);
            for turn in parent.next.within(useful) {
                (steps[count], lookups.wanted[count]) = ((index as u8, turn), after(turn));
                count += 1;
            }
        }
        lookups.wanted.truncate(count);
        // Few children pass, and no branch predictor can tell which.
        let wanted = u32::from((1..SHORTEST_DETOUR).contains(&remaining))..remaining + 1;
        let mut kept = 0;
        for (index, bound) in phase_one.read(lookups).enumerate() {
            steps[kept] = steps[index];
            kept += usize::from(wanted.contains(&bound.into()));
        }
        children.extend(steps[..kept].iter().map(|&(parent, turn)| {
            let parent = parents[usize::from(parent)];
            let layouts = turns.successors(parent.layouts)(turn);
            Node { trail: parent.trail.then(turn), layouts, next: TurnSet::after(turn), ..parent }
        }));
        count as u64
    }
}
