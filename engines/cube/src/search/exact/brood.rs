//! The inner loop of the exact search: the children of a batch of nodes, sifted by their bounds.

use plywood_core::simd::Isa;

use super::node::{Bounds, FAR, NEAR, Node};
use crate::cube::Cube;
use crate::kernel::compose;
use crate::search::axes::{Axes, Views};
use crate::tables::{Cosets, Layouts, Lookups};
use crate::turn::{Turn, TurnSet};

/// A child that has not yet failed a bound. Most do, so it is small.
#[derive(Clone, Copy)]
struct Candidate {
    bounds: [Bounds; 2],
    parent: u8,
    turn: Turn,
    axis: u8,
}

#[derive(Default)]
pub struct Scratch {
    candidates: Vec<Candidate>,
    lookups: Lookups,
}

pub struct Brood<'a, I> {
    isa: I,
    parents: &'a [Node],
    turns: &'a [Views; Turn::COUNT],
    /// The moves that remain after a child.
    remaining: u32,
}

impl<'a, I: Isa> Brood<'a, I> {
    #[inline(always)]
    pub fn new(isa: I, parents: &'a [Node], remaining: u32) -> Self {
        Self { isa, parents, turns: &Axes::get().turns, remaining }
    }

    /// Adds the children that `table` lets through, and returns how many there were at first.
    #[inline(always)]
    pub fn raise(&self, table: Cosets<'_>, scratch: &mut Scratch, out: &mut Vec<Node>) -> u64 {
        scratch.candidates.clear();
        for (index, parent) in self.parents.iter().enumerate() {
            scratch.candidates.extend(parent.choices(NEAR, self.remaining + 1).map(|turn| {
                // On the far side the turn comes first, and leaves the bound of its axis as it is.
                let axis = turn.face().axis();
                let inherited = Bounds::default().with(axis, parent.bounds[FAR].along(axis));
                let bounds = [Bounds::default(), inherited];
                Candidate { bounds, parent: index as u8, turn, axis: axis as u8 }
            }));
        }
        let nodes = scratch.candidates.len() as u64;
        // The near side's bounds are within one of the parent's, which passed. So the far
        // side's two new ones rule out more, and go first.
        self.sift::<FAR, 1>(table, scratch);
        self.sift::<FAR, 2>(table, scratch);
        self.sift::<NEAR, 0>(table, scratch);
        self.sift::<NEAR, 1>(table, scratch);
        self.sift::<NEAR, 2>(table, scratch);
        for candidate in &scratch.candidates {
            out.push(self.child(candidate));
        }
        nodes
    }

    /// Reads one bound of every candidate, `STEP` axes on from that of its turn, and drops those
    /// that fail.
    #[inline(always)]
    fn sift<const SIDE: usize, const STEP: usize>(&self, table: Cosets<'_>, scratch: &mut Scratch) {
        let Scratch { candidates, lookups } = scratch;
        let axis =
            |candidate: &Candidate| [0, 1, 2, 0, 1, 2][usize::from(candidate.axis % 4) + STEP];
        lookups.wanted.resize(candidates.len(), Layouts::default());
        for (candidate, wanted) in candidates.iter().zip(&mut lookups.wanted) {
            *wanted = table.layouts(self.isa, &self.view(candidate, SIDE, axis(candidate)));
        }
        // With all three bounds tight, no axis is left for the last move.
        let cornered = Bounds::all(self.remaining.max(1) as u8);
        let mut kept = 0;
        for (index, bound) in table.read(lookups).enumerate() {
            let mut candidate = candidates[index];
            candidate.bounds[SIDE] = candidate.bounds[SIDE].with(axis(&candidate), bound);
            candidates[kept] = candidate;
            kept += usize::from(
                (u32::from(bound) <= self.remaining) & (candidate.bounds[SIDE] != cornered),
            );
        }
        candidates.truncate(kept);
    }

    #[inline(always)]
    fn view(&self, candidate: &Candidate, side: usize, axis: usize) -> Cube {
        let before = &self.parents[usize::from(candidate.parent)].views[side][axis];
        match side {
            NEAR => compose(self.isa, before, &self.turns[candidate.turn.index()][axis]),
            _ => compose(self.isa, &self.turns[candidate.turn.inverse().index()][axis], before),
        }
    }

    #[inline(always)]
    fn child(&self, candidate: &Candidate) -> Node {
        let mut child = self.parents[usize::from(candidate.parent)];
        for side in [NEAR, FAR] {
            for axis in 0..3 {
                child.views[side][axis] = self.view(candidate, side, axis);
            }
        }
        child.trails[NEAR] = child.trails[NEAR].then(candidate.turn);
        child.next[NEAR] = TurnSet::after(candidate.turn);
        child.bounds = candidate.bounds;
        child.narrowest(self.remaining)
    }
}
