//! A pruning table for any goal and any moves: the cubes near the goal, found a layer at a time.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use plywood_core::dispatch;
use plywood_core::simd::{Isa, Level, prefetch};
use plywood_search::ida::Budget;

use super::goal::Goal;
use super::mask::Mask;
use super::move_set::MoveSet;
use crate::cube::Cube;

/// The low bits of a slot hold the distance plus one, and the others a hash of what the mask shows.
const DISTANCE_BITS: u64 = 63;

/// The greatest distance that a slot holds.
pub const LONGEST: u32 = DISTANCE_BITS as u32 - 1;

/// A cube in its layer, and at most four slots.
const BYTES_A_CUBE: usize = size_of::<Cube>() + 4 * size_of::<u64>();

/// Parents whose children's slots are fetched together.
const BATCH: usize = 16;

pub struct Distances {
    mask: Mask,
    moves: Vec<(Cube, usize)>,
    slots: Vec<u64>,
    /// One cube for each look, by distance. The last layer is still being filled.
    layers: Vec<Vec<Cube>>,
    count: usize,
}

impl Distances {
    pub fn new(goal: &Goal, moves: &MoveSet) -> Self {
        let cost = |&mv| (*Cube::of_move(mv), moves.metric.cost(mv) as usize);
        let moves = moves.moves().iter().map(cost).collect();
        let mut table =
            Self { mask: goal.mask, moves, slots: vec![0; 64], layers: vec![Vec::new()], count: 0 };
        for end in &goal.ends {
            table.insert(end, hash(&goal.mask.sees(end)));
        }
        table.layers.push(Vec::new());
        table
    }

    /// All cubes within this distance are known.
    #[inline(always)]
    pub fn depth(&self) -> u32 {
        self.layers.len() as u32 - 2
    }

    pub fn layers(&self) -> &[Vec<Cube>] {
        &self.layers[..self.layers.len() - 1]
    }

    /// The moves that the next layer takes to find.
    pub fn work_ahead(&self) -> usize {
        self.moves
            .iter()
            .map(|(_, cost)| {
                self.layers().len().checked_sub(*cost).map_or(0, |from| self.layers[from].len())
            })
            .sum()
    }

    /// Starts to fetch a cube's slot, and gives the hash for [`bound`](Self::bound).
    #[inline(always)]
    pub fn locate(&self, isa: impl Isa, cube: &Cube) -> u64 {
        let hash = hash(&self.mask.apply(isa, cube));
        prefetch(&self.slots[self.first_slot(hash)]);
        hash
    }

    /// The distance if it is known, and otherwise the least that it can be.
    #[inline(always)]
    pub fn bound(&self, hash: u64) -> u32 {
        match self.slots[self.slot(hash)] {
            0 => self.depth() + 1,
            found => (found & DISTANCE_BITS) as u32 - 1,
        }
    }

    /// Whether there is room for another layer.
    pub fn fits(&self, room: &AtomicUsize) -> bool {
        self.depth() < LONGEST && self.bytes_ahead() <= room.load(Relaxed)
    }

    /// A quarter of the moves, or more, lead to cubes that are known.
    fn bytes_ahead(&self) -> usize {
        (self.work_ahead() * 3 / 4).saturating_mul(BYTES_A_CUBE)
    }

    /// Adds a layer if about that many bytes are left in `room`, and takes them. A spent budget
    /// leaves the layer for the next call.
    pub fn deepen(&mut self, room: &AtomicUsize, budget: &Budget<'_>) -> bool {
        let (before, most) = (self.count, self.bytes_ahead());
        let take = || room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(most));
        if !self.fits(room) || take().is_err() {
            return false;
        }
        let is_done = dispatch!(Level::current(), isa => isa.run(#[inline(always)] || self.fill_layer(isa, budget)));
        room.fetch_add(most.saturating_sub((self.count - before) * BYTES_A_CUBE), Relaxed);
        self.layers.extend(is_done.then(Vec::new));
        is_done
    }

    #[inline(always)]
    fn fill_layer(&mut self, isa: impl Isa, budget: &Budget<'_>) -> bool {
        let (distance, mut children) = (self.layers.len() - 1, Vec::new());
        for cost in 1..=distance.min(4) {
            for first in (0..self.layers[distance - cost].len()).step_by(BATCH) {
                if first % (256 * BATCH) == 0 && budget.is_spent() {
                    return false;
                }
                for parent in self.layers[distance - cost][first..].iter().take(BATCH) {
                    for (mv, _) in self.moves.iter().filter(|mv| mv.1 == cost) {
                        let child = crate::kernel::compose(isa, parent, mv);
                        children.push((child, self.locate(isa, &child)));
                    }
                }
                for (child, hash) in children.drain(..) {
                    self.insert(&child, hash);
                }
            }
        }
        true
    }

    #[inline(always)]
    fn insert(&mut self, cube: &Cube, hash: u64) {
        let (slot, distance) = (self.slot(hash), self.layers.len() - 1);
        if self.slots[slot] == 0 {
            self.slots[slot] = hash | (distance as u64 + 1);
            self.layers[distance].push(*cube);
            self.count += 1;
            if 2 * self.count > self.slots.len() {
                self.widen();
            }
        }
    }

    #[cold]
    fn widen(&mut self) {
        let wider = vec![0; 2 * self.slots.len()];
        for entry in
            std::mem::replace(&mut self.slots, wider).into_iter().filter(|&entry| entry != 0)
        {
            let slot = self.slot(entry & !DISTANCE_BITS);
            self.slots[slot] = entry;
        }
    }

    #[inline(always)]
    fn first_slot(&self, hash: u64) -> usize {
        (hash >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    /// The slot that has this hash, or else the empty one where it belongs.
    #[inline(always)]
    fn slot(&self, hash: u64) -> usize {
        let mut slot = self.first_slot(hash);
        while self.slots[slot] != 0 && self.slots[slot] & !DISTANCE_BITS != hash {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }
}

/// Among ten million cubes, two share their 58 bits in one table of several thousand.
#[inline(always)]
fn hash(look: &Cube) -> u64 {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let [a, b, c, d]: [u64; 4] = bytemuck::cast(*look);
    // No piece uses the two highest bits of its byte, so the last word fits between the others'.
    let centres = (d & 0x0303_0303_0303_0303) << 6;
    let (edges, corners) =
        (fold(a ^ centres ^ ODD, b ^ ODD.rotate_left(21)), c ^ (d & 0x0C0C_0C0C_0C0C_0C0C) << 4);
    fold(fold(edges ^ corners, ODD), ODD) & !DISTANCE_BITS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::moves::Metric;

    fn counts(mask: &str, moves: &str) -> Vec<usize> {
        let mut table = Distances::new(
            &Goal::new(Mask::named(mask), &[]),
            &MoveSet::named(moves, Metric::Face),
        );
        while table.work_ahead() > 0 {
            assert!(table.deepen(&AtomicUsize::new(usize::MAX / 2), &Budget::default()));
        }
        table.layers().iter().map(Vec::len).filter(|&count| count > 0).collect()
    }

    #[test]
    fn layers_have_their_published_sizes() {
        let cross = [1, 15, 158, 1394, 9809, 46_381, 97_254, 34_966, 102];
        assert_eq!(counts("D-edges", "U R F D L B"), cross);
        assert_eq!(counts("edges:oriented", "U R F D L B"), [1, 2, 25, 202, 620, 900, 285, 13]);
        let small = [1, 9, 54, 321, 1847, 9992, 50_136, 227_536, 870_072, 1_887_748, 623_800, 2644];
        assert_eq!(counts("corners", "U R F"), small);
    }
}
