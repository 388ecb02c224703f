//! The search that proves: it finds a solution of one length, or shows that there is none.
//!
//! It follows the ideas of Rokicki's nxopt. A cube and its inverse are equally far from solved, so
//! each node has six bounds: two sides, along three axes. If a bound equals the moves that remain,
//! the *last* move cannot be on that axis, as such a move brings the table no closer. The last
//! move of a cube is the first of its inverse, so this narrows the choice on the other side. Each
//! node goes on from whichever end of the solution has fewer choices.

mod brood;
mod node;

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Mutex, PoisonError};

use plywood_core::dispatch;
use plywood_core::simd::{Isa, Level};
use plywood_search::ida::{self, Budget, Space};

use self::brood::{Brood, Scratch};
use self::node::{Bounds, NEAR, Node};
use super::axes::{Axes, Views};
use super::best::Best;
use super::listing::is_direct;
use crate::cube::Cube;
use crate::geometry::Shuffle;
use crate::tables::Cosets;
use crate::turn::{Trail, Turn, TurnSet};
use crate::ways::MOST_WAYS;

/// From this length on, it pays to look for symmetry in the cube.
const SYMMETRY_PAYS: u32 = 14;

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
        let (mut roots, depth) = match openings {
            Some(pairs) => (pairs.iter().map(|pair| self.root(cube, pair)).collect(), length - 2),
            None => (vec![self.root(cube, &[])], length),
        };
        roots.retain(|root| root.bound() <= depth);
        roots.iter_mut().for_each(|root| *root = root.narrowest(depth));
        ida::iterate(self, &roots, depth, threads, budget, |leaves| {
            let solved = leaves.iter().find(|leaf| leaf.views[NEAR][0] == Cube::SOLVED);
            solved.map_or(Continue(()), |leaf| {
                best.offer(leaf.solution());
                Break(())
            })
        })
    }

    /// The solutions of `length` moves, among which some are the same but for their order.
    /// It breaks if the budget is spent, or if they are too many.
    pub fn list(
        &self,
        cube: &Cube,
        length: u32,
        threads: usize,
        budget: &Budget<'_>,
    ) -> (Vec<Vec<Turn>>, ControlFlow<()>) {
        let root = Some(self.root(cube, &[])).filter(|root| root.bound() <= length);
        let (root, found) = (root.map(|root| root.narrowest(length)), Mutex::new(Vec::new()));
        let flow = ida::iterate(self, root.as_slice(), length, threads, budget, |leaves| {
            for leaf in leaves.iter().filter(|leaf| leaf.views[NEAR][0] == Cube::SOLVED) {
                let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
                found.extend(Some(leaf.solution()).filter(|turns| is_direct(turns)));
                if found.len() > 4 * MOST_WAYS {
                    return Break(());
                }
            }
            Continue(())
        });
        (found.into_inner().unwrap_or_else(PoisonError::into_inner), flow)
    }

    /// A lower bound on the length of any solution.
    pub fn bound(&self, cube: &Cube) -> u32 {
        self.root(cube, &[]).bound()
    }

    fn root(&self, cube: &Cube, opening: &[Turn]) -> Node {
        let cube = cube.after(opening);
        let views = [cube, cube.inverse()].map(|side| Axes::get().views(&side));
        let bounds = |side: Views| {
            let bound = |axis: usize| self.small.bound(&side[axis]);
            (0..3).fold(Bounds::default(), |bounds, axis| bounds.with(axis, bound(axis)))
        };
        let trail = opening.iter().fold(Trail::default(), |trail, &turn| trail.then(turn));
        Node {
            views,
            trails: [trail, Trail::default()],
            // An opening stands for its mirror images too, so opposite faces may come in any order.
            next: [TurnSet::other_faces(opening.last().copied()), TurnSet::ALL],
            bounds: views.map(bounds),
            near_is_inverse: false,
        }
    }

    /// The table that tells most when so many moves remain. Where it can rule nothing out yet, its
    /// bounds are still handed down.
    #[inline(always)]
    fn table(&self, remaining: u32) -> Cosets<'_> {
        self.large.filter(|large| remaining >= large.packing.floor.into()).unwrap_or(self.small)
    }
}

impl Space for Exact<'_> {
    type Node = Node;
    type Scratch = Scratch;

    fn expand(
        &self,
        parents: &[Node],
        remaining: u32,
        scratch: &mut Scratch,
        children: &mut Vec<Node>,
    ) -> u64 {
        dispatch!(Level::current(), isa => isa.run(
            #[inline(always)]
            || Brood::new(isa, parents, remaining).raise(self.table(remaining), scratch, children)
        ))
    }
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
