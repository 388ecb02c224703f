//! The 16 symmetries of the board: those of a square, each with the inner and outer squares swapped.

use std::ops::BitXor;

use plywood_core::bits::SetMap;
use plywood_search::retrograde::subsets;

use crate::board::Board;

const COUNT: usize = 16;

/// A set of points under each symmetry. Work on all of them takes a few vector instructions.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Images(pub [u32; COUNT]);

impl BitXor for Images {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|symmetry| self.0[symmetry] ^ other.0[symmetry]))
    }
}

pub struct Symmetries {
    points: usize,
    all: Box<SetMap<Images, 3>>,
    each: Vec<SetMap<u32, 3>>,
    inverses: [u8; COUNT],
}

impl Symmetries {
    pub fn new(board: Board) -> Self {
        let points = board.points.count_ones() as usize;
        let image = |symmetry: usize, point: usize| {
            let (turns, mirrors, swaps) = (symmetry & 3, symmetry & 4 != 0, symmetry & 8 != 0);
            let square = if swaps { points / 8 - 1 - point / 8 } else { point / 8 };
            let place = if mirrors { 8 - point % 8 } else { point % 8 };
            8 * square + (place + 2 * turns) % 8
        };
        let undoes =
            |first, second| (0..points).all(|point| image(second, image(first, point)) == point);
        Self {
            points,
            all: Box::new(SetMap::new(points, |point| {
                Images(std::array::from_fn(|symmetry| 1 << image(symmetry, point)))
            })),
            each: (0..COUNT)
                .map(|symmetry| SetMap::new(points, |point| 1 << image(symmetry, point)))
                .collect(),
            inverses: std::array::from_fn(|first| {
                (0..COUNT).take_while(|&second| !undoes(first, second)).count() as u8
            }),
        }
    }

    #[inline(always)]
    pub fn images(&self, men: u32) -> Images {
        self.all.of(men)
    }

    /// The least image of a set, and a symmetry that gives it.
    #[inline(always)]
    pub fn least(&self, men: u32) -> (u32, u8) {
        let numbered =
            self.images(men).0.into_iter().zip(0..).map(|(image, symmetry)| image << 4 | symmetry);
        let least = numbered.fold(u32::MAX, u32::min);
        (least >> 4, least as u8 & 15)
    }

    #[inline(always)]
    pub fn map(&self, symmetry: u8) -> &SetMap<u32, 3> {
        &self.each[usize::from(symmetry)]
    }

    pub fn inverse(&self, symmetry: u8) -> u8 {
        self.inverses[usize::from(symmetry)]
    }

    /// How many different images a set has.
    pub fn orbit(&self, men: u32) -> u64 {
        (COUNT / self.images(men).0.iter().filter(|&&image| image == men).count()) as u64
    }

    /// The sets of `size` points that are their own least images, in order.
    pub fn least_sets(&self, size: usize) -> Vec<u32> {
        let outer_points = self.points - 8;
        // Most sets fall out by their inner square alone, which saves a first lookup some time.
        let is_least =
            |inner: &u32| self.images(*inner).0[..COUNT / 2].iter().all(|image| image >= inner);
        let mut sets = Vec::new();
        for inner in (0..256).map(|inner| inner << outer_points).filter(is_least) {
            let Some(rest) = size.checked_sub(inner.count_ones() as usize) else { continue };
            let all = subsets::all(outer_points, rest).map(|outer| inner | outer as u32);
            sets.extend(all.filter(|men| {
                self.images(*men).0.iter().fold(true, |least, image| least & (image >= men))
            }));
        }
        sets
    }
}
