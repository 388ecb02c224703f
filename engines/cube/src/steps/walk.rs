//! One iteration of the search: all sequences of one length that end at the goal, and not before.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use plywood_core::simd::Isa;
use plywood_search::ida::Budget;

use super::guide::Guide;
use crate::cube::Cube;
use crate::kernel::compose;
use crate::moves::Move;

/// Nodes between two looks at the budget.
const POLL_NODES: u64 = 1 << 14;

/// All turns of six faces, six pairs of layers and three slices.
const MOST_CHILDREN: usize = 45;

/// Hears of each solution: its moves on the cube, and those on its inverse.
pub type Found<'a> = &'a mut dyn FnMut([&[Move]; 2]) -> ControlFlow<()>;

pub struct Walk<'a, I> {
    isa: I,
    guide: &'a Guide,
    budget: &'a Budget<'a>,
    found: Found<'a>,
    sides: [Vec<Move>; 2],
    pub nodes: u64,
    polled: u64,
}

impl<'a, I: Isa> Walk<'a, I> {
    pub fn new(isa: I, guide: &'a Guide, budget: &'a Budget<'a>, found: Found<'a>) -> Self {
        Self { isa, guide, budget, found, sides: Default::default(), nodes: 0, polled: 0 }
    }

    /// Finds the solutions with so many moves on each side. Every sequence for the shorter side is
    /// tried, and the tables guide only the other.
    pub fn run(&mut self, cube: &Cube, lengths: [u32; 2]) -> ControlFlow<()> {
        let blind = usize::from(lengths[1] <= lengths[0]);
        let start = if blind == 1 { cube.inverse() } else { *cube };
        let ended = self.try_all(
            &start,
            blind,
            &self.guide.first_links,
            [lengths[blind], lengths[1 - blind]],
        );
        self.budget.count(self.nodes - std::mem::replace(&mut self.polled, self.nodes));
        ended
    }

    fn try_all(
        &mut self,
        cube: &Cube,
        side: usize,
        next: &[u16],
        [left, other]: [u32; 2],
    ) -> ControlFlow<()> {
        if left == 0 {
            let (guide, turned) = (self.guide, cube.inverse());
            self.nodes += 1;
            return match guide.whole.bound(guide.whole.locate(self.isa, &turned)) {
                0 if other == 0 => (self.found)([&[], &[]]),
                bound if bound == 0 || bound > other => self.poll(),
                _ => self.descend(&turned, 1 - side, &guide.first_links, other),
            };
        }
        for link in next
            .iter()
            .map(|&link| &self.guide.links[usize::from(link)])
            .filter(|link| link.cost <= left)
        {
            self.sides[side].push(link.mv);
            self.try_all(&cube.then(&link.cube), side, &link.next, [left - link.cost, other])?;
            self.sides[side].pop();
        }
        Continue(())
    }

    fn descend(&mut self, cube: &Cube, side: usize, next: &[u16], left: u32) -> ControlFlow<()> {
        self.isa.run(
            #[inline(always)]
            || {
                let (isa, guide) = (self.isa, self.guide);
                let mut children = ArrayVec::<_, MOST_CHILDREN>::new();
                for link in next.iter().map(|&link| &guide.links[usize::from(link)]) {
                    if link.cost <= left {
                        children
                            .push((link, guide.whole.locate(isa, &compose(isa, cube, &link.cube))));
                    }
                }
                self.nodes += children.len() as u64;
                for &(link, hash) in &children {
                    let (left, bound) = (left - link.cost, guide.whole.bound(hash));
                    if bound > left || bound == 0 && left > 0 {
                        continue;
                    }
                    let child = compose(isa, cube, &link.cube);
                    let mut is_hopeless = false;
                    for part in guide
                        .parts
                        .iter()
                        .filter(|part| part.depth() >= left && left > guide.whole.depth())
                    {
                        is_hopeless |= part.bound(part.locate(isa, &child)) > left;
                    }
                    self.sides[side].push(link.mv);
                    match left {
                        0 => (self.found)([&self.sides[0], &self.sides[1]])?,
                        _ if is_hopeless => {}
                        _ => self.descend(&child, side, &link.next, left)?,
                    }
                    self.sides[side].pop();
                }
                self.poll()
            },
        )
    }

    #[inline(always)]
    fn poll(&mut self) -> ControlFlow<()> {
        if self.nodes - self.polled < POLL_NODES {
            return Continue(());
        }
        self.budget.count(self.nodes - std::mem::replace(&mut self.polled, self.nodes));
        if self.budget.is_spent() { Break(()) } else { Continue(()) }
    }
}
