//! Solves one slice, a ply at a time, backward from the ends of its games.
//!
//! Each position counts its moves that are still open. The first move into a lost position wins,
//! and the last one into a won position loses. A block pulls this news from the blocks that its
//! moves lead to, so it writes only to itself: nothing is locked, and its counts stay in the cache.

use plywood_core::cache::Work;
use plywood_core::simd::{Isa, Level, prefetch};
use plywood_core::{Error, dispatch};
use rayon::prelude::*;

use super::file::Tally;
use super::{Analysis, MAX_BLOCK, Smaller, Space, Value};

/// The share of a build's time that looking up the exits takes.
const EXITS_SHARE: f64 = 0.3;

const BLOCKS_IN_A_PIECE: usize = 1024;

/// So many moves are heard before they are counted.
const BACKLOG: usize = 1024;

/// Hears of moves whose values have just become known.
pub trait Resolver {
    /// One move from `entry` has. If it is not `legal`, nothing happens and `entry` may be anything;
    /// telling that here is faster than a branch that cannot be predicted.
    fn resolve_if(&mut self, legal: bool, entry: usize);
}

/// One thread's room for lists of entries.
struct Scratch {
    heard: [u16; BACKLOG],
    settled: [u16; MAX_BLOCK + 1],
}

impl Scratch {
    fn new() -> Box<Self> {
        Box::new(Self { heard: [0; BACKLOG], settled: [0; MAX_BLOCK + 1] })
    }
}

/// Resolves moves that all win, or all lose. It counts them in a loop of their own, since a count
/// whose place is still being worked out would hold up the loads of all later ones.
struct Counting<'a, const WINS: bool> {
    /// The open moves of each entry.
    open: &'a mut [u8],
    scratch: &'a mut Scratch,
    heard: usize,
    found: u16,
}

impl<const WINS: bool> Counting<'_, WINS> {
    #[inline(always)]
    fn count(&mut self) {
        for &entry in &self.scratch.heard[..std::mem::take(&mut self.heard)] {
            let open = &mut self.open[usize::from(entry)];
            let is_settled = if WINS { *open != 0 } else { *open == 1 };
            *open = if WINS { 0 } else { open.saturating_sub(1) };
            self.scratch.settled[usize::from(self.found)] = entry;
            self.found += u16::from(is_settled);
        }
    }
}

impl<const WINS: bool> Resolver for Counting<'_, WINS> {
    #[inline(always)]
    fn resolve_if(&mut self, legal: bool, entry: usize) {
        if self.heard >= BACKLOG {
            self.count();
        }
        self.scratch.heard[self.heard] = entry as u16;
        self.heard += usize::from(legal);
    }
}

struct Block<'a, S: Space> {
    index: usize,
    /// The best exit of each open position, and the value of each settled one.
    values: &'a mut [Value],
    open: &'a mut [u8],
    unsettled: usize,
    has_exit: [bool; 256],
    links: Vec<(u32, S::Link)>,
}

impl<S: Space> Analysis for S {
    type Position = S::Position;

    fn solve(
        &self,
        smaller: Smaller,
        stored: &mut [Value],
        work: &Work<'_>,
    ) -> Result<Tally, Error> {
        solve(self, smaller, stored, work)
    }

    fn stretches(&self) -> Vec<usize> {
        (0..self.blocks()).map(|block| self.size(block)).collect()
    }

    fn position_in(&self, block: usize, entry: usize) -> Option<S::Position> {
        self.position(block, entry)
    }
}

/// Sets the values of the first blocks in `stored`.
fn solve<S: Space>(
    space: &S,
    smaller: Smaller,
    stored: &mut [Value],
    work: &Work<'_>,
) -> Result<Tally, Error> {
    let (sizes, advance) = (space.stretches(), |share| work.advance(share));
    let total: usize = sizes.iter().sum();
    let mut unstored = work.zeroed(total - stored.len())?;
    let mut values = divide([stored, bytemuck::cast_slice_mut(&mut unstored)], &sizes);
    let level = Level::current();
    values.par_iter_mut().with_max_len(BLOCKS_IN_A_PIECE).enumerate().try_for_each(|(block, best)| {
        dispatch!(level, isa => isa.run(#[inline(always)] || space.exits(isa, block, &smaller, best)));
        advance(EXITS_SHARE * best.len() as f64 / total as f64)
    })?;
    // The smaller tables and the counts are never in memory together.
    drop(smaller);
    let mut counts = work.zeroed(total)?;
    let mut unused = &mut *counts;
    let counts: Vec<_> = sizes.iter().filter_map(|&size| unused.split_off_mut(..size)).collect();
    let mut blocks: Vec<_> = (values.into_par_iter().zip(counts).with_max_len(BLOCKS_IN_A_PIECE).enumerate())
        .map(|(index, (values, open))| dispatch!(level, isa => isa.run(#[inline(always)] || Block::new(isa, space, index, values, open))))
        .collect();
    let share_of = |positions: usize| (1.0 - EXITS_SHARE) * positions as f64 / total as f64;
    propagate(space, &mut blocks, &|settled| advance(share_of(settled)))?;
    advance(share_of(blocks.iter().map(|block| block.unsettled).sum()))?;
    Ok(blocks.into_par_iter().map(|block| block.finish(space)).reduce(Tally::default, Tally::join))
}

fn divide<'a>(mut parts: [&'a mut [Value]; 2], sizes: &[usize]) -> Vec<&'a mut [Value]> {
    let take = |&size: &usize| {
        assert!(size <= MAX_BLOCK, "a block of {size} positions is too large");
        let part = &mut parts[usize::from(parts[0].is_empty())];
        part.split_off_mut(..size).expect("the stored positions end with a block")
    };
    sizes.iter().map(take).collect()
}

fn propagate<S: Space>(
    space: &S,
    blocks: &mut [Block<'_, S>],
    count_settled: &dyn Fn(usize) -> Result<(), Error>,
) -> Result<(), Error> {
    let level = Level::current();
    let mut reached: Vec<Vec<S::Part>> = vec![Vec::new(); blocks.len()];
    let is_due =
        |block: &Block<'_, S>, plies| block.has_exit[usize::from(Value::ending_in(plies).0)];
    let last_exit =
        (0..=Value::MAX_PLIES + 1).rfind(|&plies| blocks.iter().any(|block| is_due(block, plies)));
    for plies in 0..=Value::MAX_PLIES {
        let value = Value::ending_in(plies);
        let step = |scratch: &mut Box<_>, block: &mut Block<'_, S>| {
            dispatch!(level, isa => if value > Value::DRAW {
                isa.run(#[inline(always)] || block.step::<true>(isa, space, value, &reached, scratch))
            } else {
                isa.run(#[inline(always)] || block.step::<false>(isa, space, value, &reached, scratch))
            })
        };
        // The work lies unevenly, so the pieces must stay small to the end.
        let pieces = blocks.par_iter_mut().with_max_len(BLOCKS_IN_A_PIECE);
        let news: Vec<_> = pieces.map_init(Scratch::new, step).collect();
        let settled = news.par_iter().map(Vec::len).sum();
        std::mem::replace(&mut reached, news).into_par_iter().for_each(drop);
        count_settled(settled)?;
        if settled == 0 && Some(plies) >= last_exit {
            return Ok(());
        }
    }
    Err(too_long())
}

pub(super) fn too_long() -> Error {
    Error::Failed(format!("a table cannot hold games of over {} plies", Value::MAX_PLIES))
}

impl<'a, S: Space> Block<'a, S> {
    #[inline(always)]
    fn new(
        isa: impl Isa,
        space: &S,
        index: usize,
        values: &'a mut [Value],
        open: &'a mut [u8],
    ) -> Self {
        space.count_quiet(isa, index, open);
        let mut has_exit = [false; 256];
        // The best exit stands for all of them, as one more move.
        for (open, exit) in open.iter_mut().zip(&*values) {
            *open += u8::from(*exit != Value::NONE);
            has_exit[usize::from(exit.0)] = true;
        }
        let unsettled = open.iter().filter(|&&open| open != 0).count();
        Self { index, values, open, unsettled, has_exit, links: space.links(index) }
    }

    /// Settles the positions that have `value`, from those that were `reached` a ply before.
    #[inline(always)]
    fn step<const WINS: bool>(
        &mut self,
        isa: impl Isa,
        space: &S,
        value: Value,
        reached: &[Vec<S::Part>],
        scratch: &mut Scratch,
    ) -> Vec<S::Part> {
        if self.unsettled == 0 {
            return Vec::new();
        }
        let mut counting = Counting::<WINS> { open: self.open, scratch, heard: 0, found: 0 };
        if self.has_exit[usize::from(value.0)] {
            for entry in memchr::memchr_iter(value.0, bytemuck::cast_slice(self.values)) {
                counting.resolve_if(true, entry);
            }
        }
        // The news lie all over the memory, so they are sent for together.
        for &(target, _) in &self.links {
            prefetch(reached[target as usize].as_ptr());
        }
        for &(target, link) in &self.links {
            let reached = &reached[target as usize];
            if !reached.is_empty() {
                space.undo(isa, self.index, link, reached, &mut counting);
            }
        }
        counting.count();
        let entries = &counting.scratch.settled[..counting.found.into()];
        self.unsettled -= entries.len();
        for &entry in entries {
            self.values[usize::from(entry)] = value;
        }
        let mut parts = Vec::with_capacity(entries.len());
        if !entries.is_empty() {
            space.parts(isa, self.index, entries, &mut parts);
        }
        parts
    }

    /// What is still open is drawn.
    fn finish(self, space: &S) -> Tally {
        for (value, &open) in self.values.iter_mut().zip(&*self.open) {
            *value = if open == 0 { *value } else { Value::DRAW };
        }
        Tally::of(self.values, space.weight(self.index))
    }
}
