//! Kociemba's two-phase search, along three axes and on the inverse.
//!
//! It tries every first phase of one length, and keeps those that the second phase can finish in
//! fewer moves than the best solution so far.

mod phase_one;
mod phase_two;

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use plywood_core::dispatch;
use plywood_core::simd::{Isa, Level};
use plywood_search::ida::{self, BATCH, Budget};

use self::phase_one::{Node, PhaseOne};
use self::phase_two::PhaseTwo;
use super::axes::Axes;
use super::best::Best;
use crate::cube::Cube;
use crate::kernel::compose;
use crate::tables::{Address, Basic, Orders};
use crate::turn::{Trail, Turn, TurnSet, inverted};

/// One of the six ways to look at the cube.
struct Origin {
    cube: Cube,
    axis: usize,
    is_inverse: bool,
}

pub struct TwoPhase<'a> {
    tables: Basic<'a>,
    origins: ArrayVec<Origin, 6>,
}

impl<'a> TwoPhase<'a> {
    pub fn new(tables: Basic<'a>, cube: &Cube) -> Self {
        let mut origins = ArrayVec::<Origin, 6>::new();
        for (cube, is_inverse) in [(*cube, false), (cube.inverse(), true)] {
            for (axis, cube) in Axes::get().views(&cube).into_iter().enumerate() {
                // A symmetric pattern looks the same from several sides.
                if origins.iter().all(|origin| origin.cube != cube) {
                    origins.push(Origin { cube, axis, is_inverse });
                }
            }
        }
        Self { tables, origins }
    }

    /// Tries the first phases of `length` turns. It breaks once `best` has at most `enough` moves.
    pub fn run(
        &self,
        length: u32,
        enough: u32,
        best: &Best,
        threads: usize,
        budget: &Budget<'_>,
    ) -> ControlFlow<()> {
        let space = PhaseOne(self.tables);
        let roots =
            self.origins.iter().enumerate().map(|(index, from)| Node::root(&from.cube, index));
        let roots: ArrayVec<_, 6> = roots
            .filter(|root| u32::from(self.tables.phase_one.bound(root.layouts)) <= length)
            .collect();
        ida::iterate(&space, &roots, length, threads, budget, |leaves| {
            leaves.chunks(BATCH).try_for_each(|leaves| {
                let Some(room) = best.length().checked_sub(length + 1) else { return Break(()) };
                let hopeful = dispatch!(Level::current(), isa => self.hopeful(isa, leaves, room));
                hopeful.into_iter().try_for_each(|(leaf, orders, address)| {
                    self.finish(leaf, length, orders, address, best, budget);
                    if best.length() <= enough { Break(()) } else { Continue(()) }
                })
            })
        })
    }

    /// The leaves that a quick look does not rule out for `room` more turns.
    fn hopeful<'n>(
        &self,
        isa: impl Isa,
        leaves: &'n [Node],
        room: u32,
    ) -> ArrayVec<(&'n Node, Orders, Address), BATCH> {
        let (table, turns) = (self.tables.phase_two, Cube::turns());
        let mut hopeful = ArrayVec::new();
        isa.run(
            #[inline(always)]
            || {
                for leaf in leaves {
                    let mut moved = Cube::SOLVED;
                    for turn in leaf.trail.backwards() {
                        moved = compose(isa, &turns[turn.index()], &moved);
                    }
                    let start = &self.origins[usize::from(leaf.origin)].cube;
                    let orders = Orders::of(&compose(isa, start, &moved));
                    if u32::from(table.rough_bound(orders)) <= room {
                        hopeful.push((leaf, orders, table.request(orders)));
                    }
                }
            },
        );
        hopeful
    }

    fn finish(
        &self,
        leaf: &Node,
        length: u32,
        orders: Orders,
        address: Address,
        best: &Best,
        budget: &Budget<'_>,
    ) {
        let table = self.tables.phase_two;
        let least = u32::from(table.bound(address).max(table.rough_bound(orders)));
        let Some(room) = best.length().checked_sub(length + 1).filter(|&room| room >= least) else {
            return;
        };
        let first = TurnSet::other_faces(leaf.trail.backwards().next());
        if let Some(rest) = PhaseTwo(table).solve(orders, first, least..=room, budget) {
            best.offer(self.solution(leaf, rest));
        }
    }

    fn solution(&self, leaf: &Node, rest: Trail) -> Vec<Turn> {
        let Origin { axis, is_inverse, .. } = self.origins[usize::from(leaf.origin)];
        let seen = [leaf.trail.to_vec(), rest.to_vec()].concat();
        let turns: Vec<_> =
            seen.into_iter().map(|turn| Axes::get().real_turn(turn, axis)).collect();
        if is_inverse { inverted(&turns) } else { turns }
    }
}
