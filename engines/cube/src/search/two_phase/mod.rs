//! Kociemba's two-phase search, along three axes and on the inverse.
//!
//! It tries every first phase that has one length with its premoves, and keeps those that the
//! second phase can finish in fewer moves than the best solution so far.

mod phase_one;
mod phase_two;
mod premoves;

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use plywood_core::dispatch;
use plywood_core::simd::{Isa, Level};
use plywood_search::ida::{self, BATCH, Budget};

use self::phase_one::{Node, PhaseOne};
use self::phase_two::PhaseTwo;
use self::premoves::Premoves;
use super::axes::Axes;
use super::best::Best;
use crate::cube::Cube;
use crate::kernel::compose;
use crate::tables::{Address, Basic, Layouts, Lookups, Orders};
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
    uses_premoves: bool,
}

impl<'a> TwoPhase<'a> {
    pub fn new(tables: Basic<'a>, cube: &Cube, uses_premoves: bool) -> Self {
        let mut origins = ArrayVec::<Origin, 6>::new();
        for (cube, is_inverse) in [(*cube, false), (cube.inverse(), true)] {
            for (axis, cube) in Axes::get().views(&cube).into_iter().enumerate() {
                // A symmetric pattern looks the same from several sides.
                if origins.iter().all(|origin| origin.cube != cube) {
                    origins.push(Origin { cube, axis, is_inverse });
                }
            }
        }
        Self { tables, origins, uses_premoves }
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
        let most = if self.uses_premoves { Premoves::most_of(length) } else { 0 };
        // Short first phases are the quickest to find.
        (0..=most).rev().try_for_each(|before| {
            let (premoves, depth) = (Premoves::of_length(before), length - before);
            let round = Round {
                tables: self.tables,
                origins: &self.origins,
                premoves,
                length,
                best,
                budget,
            };
            let roots = dispatch!(Level::current(), isa => round.roots(isa, depth));
            ida::iterate(&PhaseOne(self.tables), &roots, depth, threads, budget, |leaves| {
                leaves.chunks(BATCH).try_for_each(|leaves| round.finish_all(leaves, enough))
            })
        })
    }
}

/// The search for one length of the premoves, and one of the first phase.
struct Round<'a> {
    tables: Basic<'a>,
    origins: &'a [Origin],
    premoves: &'a [Premoves],
    /// Of both together.
    length: u32,
    best: &'a Best,
    budget: &'a Budget<'a>,
}

impl Round<'_> {
    /// The beginnings that are within `depth` turns of the domino group.
    fn roots(&self, isa: impl Isa, depth: u32) -> Vec<Node> {
        let (mut lookups, origins) = (Lookups::default(), self.origins.len());
        isa.run(
            #[inline(always)]
            || {
                for premoves in self.premoves {
                    for origin in self.origins {
                        let cube = compose(isa, &premoves.cube, &origin.cube);
                        lookups.wanted.push(Layouts::of(isa, &cube).without_layers());
                    }
                }
            },
        );
        self.budget.count(lookups.wanted.len() as u64);
        let bounds = self.tables.phase_one.read(&mut lookups).enumerate();
        let near = Vec::from_iter(bounds.filter(|&(_, bound)| u32::from(bound) <= depth));
        near.iter()
            .map(|&(index, _)| Node::root(lookups.wanted[index], index % origins, index / origins))
            .collect()
    }

    /// The most turns that a second phase may take, if any is of use.
    fn room(&self) -> Option<u32> {
        self.best.length().checked_sub(self.length + 1)
    }

    fn finish_all(&self, leaves: &[Node], enough: u32) -> ControlFlow<()> {
        let Some(room) = self.room() else { return Break(()) };
        let hopeful = dispatch!(Level::current(), isa => self.hopeful(isa, leaves, room));
        hopeful.into_iter().try_for_each(|(leaf, orders, address)| {
            self.finish(leaf, orders, address);
            if self.best.length() <= enough { Break(()) } else { Continue(()) }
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
                    let moved = compose(isa, &self.origins[usize::from(leaf.origin)].cube, &moved);
                    let before = &self.premoves[usize::from(leaf.premoves)].cube;
                    let orders = Orders::of(&compose(isa, before, &moved));
                    if u32::from(table.rough_bound(orders)) <= room {
                        hopeful.push((leaf, orders, table.request(orders)));
                    }
                }
            },
        );
        hopeful
    }

    fn finish(&self, leaf: &Node, orders: Orders, address: Address) {
        let table = self.tables.phase_two;
        let least = u32::from(table.bound(address).max(table.rough_bound(orders)));
        let Some(room) = self.room().filter(|&room| room >= least) else { return };
        let first = TurnSet::other_faces(leaf.trail.backwards().next());
        if let Some(rest) = PhaseTwo(table).solve(orders, first, least..=room, self.budget) {
            self.best.offer(self.solution(leaf, rest));
        }
    }

    fn solution(&self, leaf: &Node, rest: Trail) -> Vec<Turn> {
        let Origin { axis, is_inverse, .. } = self.origins[usize::from(leaf.origin)];
        let seen = [leaf.trail, rest, self.premoves[usize::from(leaf.premoves)].trail]
            .map(Trail::to_vec)
            .concat();
        let turns: Vec<_> =
            seen.into_iter().map(|turn| Axes::get().real_turn(turn, axis)).collect();
        if is_inverse { inverted(&turns) } else { turns }
    }
}
