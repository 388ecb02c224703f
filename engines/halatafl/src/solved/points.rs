//! The points, numbered for the tables: first the 17 of the *core*, then the 16 of the *rim*.
//!
//! The rim is the two outer points on each side of each arm. No symmetry mixes the two parts, so
//! the geese on the rim alone decide how a position is turned.

use plywood_core::bits::{SetMap, members};

use crate::board::CROSS;

pub const CORE: usize = 17;
pub const POINTS: usize = 33;
pub const CORE_MASK: u64 = (1 << CORE) - 1;

const RIM: u64 = 0x0014_1463_0063_1414;
pub const SYMMETRIES: usize = 8;

/// A set of rim points, up to symmetry.
#[derive(Clone, Copy, Default)]
pub struct Turned {
    pub class: u16,
    /// What turns the class's own set into this one.
    pub symmetry: u8,
}

pub struct Points {
    pub from_board: SetMap<u64, 7>,
    pub to_board: SetMap<u64, 5>,
    /// Each symmetry, and its inverse.
    turns: Vec<[SetMap<u64, 5>; 2]>,
    /// For each class, its rim points and how many images they have.
    pub classes: Vec<(u64, u64)>,
    by_rim: Vec<Turned>,
}

fn image(symmetry: usize, square: usize) -> usize {
    let flipped = |place, bit: usize| if symmetry & bit == 0 { place } else { 6 - place };
    let (file, rank) = (flipped(square % 8, 1), flipped(square / 8, 2));
    if symmetry & 4 == 0 { 8 * rank + file } else { 8 * file + rank }
}

impl Points {
    pub fn new() -> Self {
        let squares: Vec<_> = members(CROSS & !RIM).chain(members(RIM)).collect();
        let points_where = |holds: &dyn Fn(usize) -> bool| {
            (0..POINTS).map(|point| u64::from(holds(squares[point])) << point).sum::<u64>()
        };
        let turn = |symmetry| {
            [
                SetMap::new(POINTS, |point| {
                    points_where(&|to| image(symmetry, squares[point]) == to)
                }),
                SetMap::new(POINTS, |point| {
                    points_where(&|from| image(symmetry, from) == squares[point])
                }),
            ]
        };
        let mut points = Self {
            from_board: SetMap::new(56, |square| points_where(&|own| own == square)),
            to_board: SetMap::new(POINTS, |point| 1 << squares[point]),
            turns: (0..SYMMETRIES).map(turn).collect(),
            classes: Vec::new(),
            by_rim: Vec::new(),
        };
        points.sort_rims();
        points
    }

    fn sort_rims(&mut self) {
        let mut by_rim = vec![None; 1 << (POINTS - CORE)];
        for rim in 0..by_rim.len() {
            if by_rim[rim].is_some() {
                continue;
            }
            let (class, set, mut images) = (self.classes.len() as u16, (rim as u64) << CORE, 0);
            for (symmetry, [turn, _]) in (0..).zip(&self.turns) {
                by_rim[(turn.of(set) >> CORE) as usize].get_or_insert_with(|| {
                    images += 1;
                    Turned { class, symmetry }
                });
            }
            self.classes.push((set, images));
        }
        self.by_rim = by_rim.into_iter().flatten().collect();
    }

    /// How the rim of `geese` is turned.
    #[inline(always)]
    pub fn turned(&self, geese: u64) -> Turned {
        self.by_rim[(geese >> CORE) as usize]
    }

    /// From a class's own way round to that of `turned`.
    #[inline(always)]
    pub fn turn(&self, symmetry: u8) -> &SetMap<u64, 5> {
        &self.turns[usize::from(symmetry)][0]
    }

    /// From the way round of `turned` to its class's own.
    #[inline(always)]
    pub fn turn_back(&self, symmetry: u8) -> &SetMap<u64, 5> {
        &self.turns[usize::from(symmetry)][1]
    }
}
