//! The search that proves: it finds a solution of one length, or shows that there is none.
//!
//! It follows the ideas of Rokicki's nxopt. A cube and its inverse are equally far from solved, so
//! each node has six bounds: two sides, along three axes. If a bound equals the moves that remain,
//! the *last* move cannot be on that axis, as such a move brings the table no closer. The last
//! move of a cube is the first of its inverse, so this narrows the choice on the other side. Each
//! node goes on from whichever end of the solution has fewer choices.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use plywood_core::dispatch;
use plywood_core::simd::{Isa, Level, Scalar};
use plywood_search::ida::{self, Budget, Space};

use super::axes::{Axes, Views};
use super::best::Best;
use crate::cube::Cube;
use crate::geometry::Shuffle;
use crate::kernel::compose;
use crate::tables::{Address, Cosets, layouts};
use crate::turn::{Trail, Turn, TurnSet, inverted};

/// From this length on, it pays to look for symmetry in the cube.
const SYMMETRY_PAYS: u32 = 14;

/// The side whose next move is chosen, and the other one.
const NEAR: usize = 0;
const FAR: usize = 1;

/// Each array has the near side first.
#[derive(Clone, Copy)]
pub struct Node {
    views: [Views; 2],
    trails: [Trail; 2],
    /// What may follow each trail.
    next: [TurnSet; 2],
    bounds: [[u8; 3]; 2],
    near_is_inverse: bool,
}

impl Node {
    /// The first moves of `side` that its trail and the other side's bounds allow.
    #[inline(always)]
    fn choices(&self, side: usize, remaining: u32) -> TurnSet {
        let mut choices = self.next[side];
        for (axis, &bound) in self.bounds[1 - side].iter().enumerate() {
            if u32::from(bound) >= remaining {
                choices = choices.without(TurnSet::of_axis(axis));
            }
        }
        choices
    }

    /// The same node, with the side that has fewer choices near.
    #[inline(always)]
    fn narrowest(mut self, remaining: u32) -> Self {
        if self.choices(FAR, remaining).len() < self.choices(NEAR, remaining).len() {
            self.views.reverse();
            self.trails.reverse();
            self.next.reverse();
            self.bounds.reverse();
            self.near_is_inverse ^= true;
        }
        self
    }

    fn solution(&self) -> Vec<Turn> {
        let direct = usize::from(self.near_is_inverse);
        [self.trails[direct].to_vec(), inverted(&self.trails[1 - direct].to_vec())].concat()
    }
}

/// A child that has not yet failed a bound. Most do, so it is small.
#[derive(Clone, Copy)]
pub struct Candidate {
    address: Address,
    bounds: [[u8; 3]; 2],
    parent: u8,
    turn: Turn,
}

#[derive(Clone, Copy)]
pub struct Exact<'a> {
    /// It has exact distances near the goal, where the large table has none.
    pub small: Cosets<'a>,
    pub large: Option<Cosets<'a>>,
}

impl Exact<'_> {
    /// Looks for a solution of `length` moves, given that none is shorter.
    /// It breaks if it finds one, or if the budget is spent.
    pub fn run(
        &self,
        cube: &Cube,
        length: u32,
        best: &Best,
        threads: usize,
        budget: &Budget<'_>,
    ) -> ControlFlow<()> {
        let openings = (length >= SYMMETRY_PAYS).then(|| distinct_openings(cube)).flatten();
        let (roots, depth) = match openings {
            Some(pairs) => (
                pairs.iter().filter_map(|pair| self.root(cube, pair, length - 2)).collect(),
                length - 2,
            ),
            None => (Vec::from_iter(self.root(cube, &[], length)), length),
        };
        ida::iterate(self, &roots, depth, threads, budget, |leaves| {
            let solved = leaves.iter().find(|leaf| leaf.views[NEAR][0] == Cube::SOLVED);
            solved.map_or(Continue(()), |leaf| {
                best.offer(leaf.solution());
                Break(())
            })
        })
    }

    /// A lower bound on the length of any solution.
    pub fn bound(&self, cube: &Cube) -> u32 {
        self.bounds(&sides(cube)).as_flattened().iter().copied().max().unwrap_or(0).into()
    }

    fn bounds(&self, views: &[Views; 2]) -> [[u8; 3]; 2] {
        let request = |view| {
            let (corners, edges) = layouts(Scalar, &view);
            self.small.request(corners, edges)
        };
        views.map(|side| side.map(request)).map(|side| side.map(|at| self.small.bound(at)))
    }

    fn root(&self, cube: &Cube, opening: &[Turn], remaining: u32) -> Option<Node> {
        let views = sides(&cube.after(opening));
        let trail = opening.iter().fold(Trail::default(), |trail, &turn| trail.then(turn));
        // An opening stands for its mirror images too, so opposite faces may come in any order.
        let same_face = opening.last().map(|last| TurnSet::of_face(last.face()));
        let next = same_face.map_or(TurnSet::ALL, |same| TurnSet::ALL.without(same));
        let root = Node {
            views,
            trails: [trail, Trail::default()],
            next: [next, TurnSet::ALL],
            bounds: self.bounds(&views),
            near_is_inverse: false,
        };
        let is_near = root.bounds.as_flattened().iter().all(|&bound| u32::from(bound) <= remaining);
        is_near.then(|| root.narrowest(remaining))
    }

    /// The table that tells most when so many moves remain, if any tells something.
    #[inline(always)]
    fn table(&self, remaining: u32) -> Option<Cosets<'_>> {
        let large = self.large.filter(|large| remaining >= large.packing.floor.into());
        Some(large.unwrap_or(self.small)).filter(|table| remaining <= table.packing.deepest.into())
    }

    #[inline(always)]
    fn expand_with(
        &self,
        isa: impl Isa,
        parents: &[Node],
        remaining: u32,
        candidates: &mut Vec<Candidate>,
        children: &mut Vec<Node>,
    ) -> u64 {
        candidates.clear();
        for (index, parent) in parents.iter().enumerate() {
            candidates.extend(parent.choices(NEAR, remaining + 1).map(|turn| {
                // On the far side the turn comes first, and leaves the bound of its axis as it is.
                let (mut bounds, axis) = ([[0; 3]; 2], turn.face().axis());
                bounds[FAR][axis] = parent.bounds[FAR][axis];
                Candidate { address: Address::default(), bounds, parent: index as u8, turn }
            }));
        }
        let nodes = candidates.len() as u64;
        let brood = Brood { isa, parents, turns: &Axes::get().turns, remaining };
        if let Some(table) = self.table(remaining) {
            // The near side's bounds are within one of the parent's, which passed. So the far
            // side's two new ones rule out more, and go first.
            brood.sift::<FAR, 1>(table, candidates);
            brood.sift::<FAR, 2>(table, candidates);
            brood.sift::<NEAR, 0>(table, candidates);
            brood.sift::<NEAR, 1>(table, candidates);
            brood.sift::<NEAR, 2>(table, candidates);
        }
        for candidate in &*candidates {
            children.push(brood.child(candidate));
        }
        nodes
    }
}

impl Space for Exact<'_> {
    type Node = Node;
    type Scratch = Vec<Candidate>;

    fn expand(
        &self,
        parents: &[Node],
        remaining: u32,
        candidates: &mut Vec<Candidate>,
        children: &mut Vec<Node>,
    ) -> u64 {
        dispatch!(Level::current(), isa => isa.run(
            #[inline(always)]
            || self.expand_with(isa, parents, remaining, candidates, children)
        ))
    }
}

/// The children of one batch of parents.
struct Brood<'a, I> {
    isa: I,
    parents: &'a [Node],
    turns: &'a [Views; Turn::COUNT],
    remaining: u32,
}

impl<I: Isa> Brood<'_, I> {
    #[inline(always)]
    fn view(&self, candidate: &Candidate, side: usize, axis: usize) -> Cube {
        let before = &self.parents[usize::from(candidate.parent)].views[side][axis];
        match side {
            NEAR => compose(self.isa, before, &self.turns[candidate.turn.index()][axis]),
            _ => compose(self.isa, &self.turns[candidate.turn.inverse().index()][axis], before),
        }
    }

    /// Reads one bound of every candidate, `STEP` axes on from that of its turn, and drops those
    /// that fail. All reads are started before the first is needed.
    #[inline(always)]
    fn sift<const SIDE: usize, const STEP: usize>(
        &self,
        table: Cosets<'_>,
        candidates: &mut Vec<Candidate>,
    ) {
        let axis = |candidate: &Candidate| (candidate.turn.index() / 3 + STEP) % 3;
        for candidate in candidates.iter_mut() {
            let (corners, edges) = layouts(self.isa, &self.view(candidate, SIDE, axis(candidate)));
            candidate.address = table.request(corners, edges);
        }
        let mut kept = 0;
        for index in 0..candidates.len() {
            let candidate = candidates[index];
            let bound = table.bound(candidate.address);
            let is_tight = |bound: u8| u32::from(bound) >= self.remaining.max(1);
            // With all three bounds tight, no axis is left for the last move.
            let tight = candidate.bounds[SIDE].map(|earlier| u8::from(is_tight(earlier)));
            let is_cornered = STEP == 2 && is_tight(bound) & (tight.iter().sum::<u8>() == 2);
            candidates[kept] = candidate;
            candidates[kept].bounds[SIDE][axis(&candidate)] = bound;
            kept += usize::from((u32::from(bound) <= self.remaining) & !is_cornered);
        }
        candidates.truncate(kept);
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

fn sides(cube: &Cube) -> [Views; 2] {
    [Axes::get().views(cube), Axes::get().views(&cube.inverse())]
}

/// If the cube is symmetric, one pair of first moves out of each set that lead to mirror images.
fn distinct_openings(cube: &Cube) -> Option<Vec<[Turn; 2]>> {
    let keeps = |symmetry: &&Shuffle| cube.seen_through(symmetry) == *cube;
    let symmetries: Vec<_> = Shuffle::symmetries().iter().filter(keeps).collect();
    let mut seen = HashSet::new();
    let is_new = |pair: &[Turn; 2]| {
        let after = cube.after(pair);
        seen.insert(symmetries.iter().map(|symmetry| after.seen_through(symmetry)).min())
    };
    let pairs = TurnSet::ALL.flat_map(|first| TurnSet::after(first).map(move |next| [first, next]));
    (symmetries.len() > 1).then(|| pairs.filter(is_new).collect())
}
