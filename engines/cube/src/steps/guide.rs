//! The tables for one goal, which grow for as long as that saves more than it costs.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use plywood_search::ida::Budget;

use super::distances::Distances;
use super::goal::Goal;
use super::move_set::{Link, MoveSet};
use crate::cube::Kind;

/// The whole goal's table grows if its next layer takes no more moves than this many times the
/// nodes so far. The next length would take more.
const WHOLE_PAYS: u64 = 3;

/// A table for one kind of pieces helps only if it is the deeper one, so it gets this part of the nodes.
const PART_SHARE: u64 = 4;

pub struct Guide {
    pub links: Vec<Link>,
    pub first_links: Vec<u16>,
    pub whole: Distances,
    /// For the corners and for the edges, if both matter.
    pub parts: Vec<Distances>,
    /// The nodes of all searches that it has guided.
    pub nodes: AtomicU64,
}

impl Guide {
    pub fn new(goal: &Goal, moves: &MoveSet) -> Self {
        let ((links, first_links), kinds) = (moves.links(), [Kind::Corner, Kind::Edge]);
        let has_parts = kinds.iter().all(|&kind| goal.mask.heeds(kind));
        let parts = kinds
            .iter()
            .filter(|_| has_parts)
            .map(|&kind| Distances::new(&goal.only(&[kind, Kind::Centre]), moves));
        Self {
            links,
            first_links,
            whole: Distances::new(goal, moves),
            parts: parts.collect(),
            nodes: AtomicU64::new(0),
        }
    }

    /// Whether [`prepare`](Self::prepare) would do anything.
    pub fn would_grow(&self, length: u32, room: &AtomicUsize) -> bool {
        let mut tables = std::iter::once(&self.whole).chain(&self.parts).enumerate();
        tables.any(|(index, table)| pays(table, self.allowance(index), length) && table.fits(room))
    }

    /// Grows for a search of `length` moves.
    pub fn prepare(&mut self, length: u32, room: &AtomicUsize, budget: &Budget<'_>) {
        let allowances = [0, 1, 2].map(|index| self.allowance(index));
        for (table, allowance) in
            std::iter::once(&mut self.whole).chain(&mut self.parts).zip(allowances)
        {
            while pays(table, allowance, length) && table.deepen(room, budget) {}
        }
    }

    /// The moves that a new layer may take, in the whole goal's table and then in each part's.
    fn allowance(&self, table: usize) -> u64 {
        let nodes = self.nodes.load(Relaxed);
        if table == 0 { WHOLE_PAYS * nodes } else { nodes / PART_SHARE }
    }
}

fn pays(table: &Distances, allowance: u64, length: u32) -> bool {
    table.depth() < length && table.work_ahead() as u64 <= allowance
}
