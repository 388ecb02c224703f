//! A node of the exact search: a cube and its inverse, with the moves made at both ends.

use crate::search::axes::Views;
use crate::turn::{Trail, Turn, TurnSet, inverted};

/// The side whose next move is chosen, and the other one.
pub const NEAR: usize = 0;
pub const FAR: usize = 1;

/// A lower bound along each axis, in four bits each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Bounds(u16);

impl Bounds {
    #[inline(always)]
    pub fn all(bound: u8) -> Self {
        Self(u16::from(bound) * 0x111)
    }

    /// Sets a bound that was 0.
    #[inline(always)]
    pub fn with(self, axis: usize, bound: u8) -> Self {
        Self(self.0 | u16::from(bound) << (4 * axis))
    }

    #[inline(always)]
    pub fn along(self, axis: usize) -> u8 {
        (self.0 >> (4 * axis) & 15) as u8
    }
}

/// Each array has the near side first.
#[derive(Clone, Copy)]
pub struct Node {
    pub views: [Views; 2],
    pub trails: [Trail; 2],
    /// What may follow each trail.
    pub next: [TurnSet; 2],
    pub bounds: [Bounds; 2],
    pub near_is_inverse: bool,
}

impl Node {
    /// The first moves of `side` that its trail and the other side's bounds allow.
    #[inline(always)]
    pub fn choices(&self, side: usize, remaining: u32) -> TurnSet {
        let is_tight = |&axis: &usize| u32::from(self.bounds[1 - side].along(axis)) >= remaining;
        (0..3).filter(is_tight).map(TurnSet::of_axis).fold(self.next[side], TurnSet::without)
    }

    /// The same node, with the side that has fewer choices near.
    #[inline(always)]
    pub fn narrowest(mut self, remaining: u32) -> Self {
        if self.choices(FAR, remaining).len() < self.choices(NEAR, remaining).len() {
            self.views.reverse();
            self.trails.reverse();
            self.next.reverse();
            self.bounds.reverse();
            self.near_is_inverse ^= true;
        }
        self
    }

    /// The greatest of its bounds.
    pub fn bound(&self) -> u32 {
        let all = self.bounds.iter().flat_map(|side| (0..3).map(|axis| side.along(axis)));
        all.max().unwrap_or(0).into()
    }

    pub fn solution(&self) -> Vec<Turn> {
        let direct = usize::from(self.near_is_inverse);
        [self.trails[direct].to_vec(), inverted(&self.trails[1 - direct].to_vec())].concat()
    }
}
