//! Where each position lies in the tables.
//!
//! A slice is the numbers of men of the two sides, whatever their colours. The *major* side has at
//! least as many as the *minor*. A block is the side to move and the major men, up to symmetry, and
//! an entry is the rank of the minor men among the points that are left.

use std::sync::OnceLock;

use plywood_core::bits::{SetMap, extract};
use plywood_core::simd::{Isa, Scalar};
use plywood_search::retrograde::subsets::{self, Ranker};
use plywood_search::retrograde::{Analysis, Index, Slice};

use super::space::MillsSpace;
use super::symmetry::Symmetries;
use crate::position::{Position, Rules, Variant};

/// With fewer men than this, a side has lost.
pub const FEWEST: usize = 3;

pub struct MillsIndex {
    pub rules: Rules,
    pub symmetries: Symmetries,
    /// By the number of men.
    classes: Vec<OnceLock<Classes>>,
    rankers: Vec<OnceLock<Box<Ranker>>>,
}

/// The sets of one size, up to symmetry.
pub struct Classes {
    pub sets: Vec<u32>,
    /// By all but the lowest byte of a set, the first class that is not below it.
    first: Vec<u32>,
}

impl Classes {
    fn new(sets: Vec<u32>) -> Self {
        let mut first = Vec::new();
        for (class, set) in (0..).zip(&sets) {
            first.resize(first.len().max((set >> 8) as usize + 1), class);
        }
        first.push(sets.len() as u32);
        Self { sets, first }
    }

    /// The class of a set that is its own least image.
    #[inline(always)]
    pub fn find(&self, least: u32) -> usize {
        let [start, end] = [0, 1].map(|next| self.first[(least >> 8) as usize + next] as usize);
        start + self.sets[start..end].partition_point(|&set| set < least)
    }
}

/// A block, as the positions that are symmetric to its own find it.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub slice: usize,
    pub start: usize,
    pub ranker: &'a Ranker,
    symmetry: &'a SetMap<u32, 3>,
    free: u32,
}

impl Row<'_> {
    /// Minor men, turned as the block is and numbered among its free points.
    #[inline(always)]
    pub fn pack(&self, isa: impl Isa, minor: u32) -> u32 {
        extract(isa, self.symmetry.of(minor), self.free)
    }

    #[inline(always)]
    pub fn offset(&self, isa: impl Isa, minor: u32) -> usize {
        self.start + self.ranker.rank(self.pack(isa, minor))
    }
}

const fn slice_number(major: usize, minor: usize) -> usize {
    subsets::count(major - FEWEST + 1, 2) + minor - FEWEST
}

impl MillsIndex {
    pub fn new(rules: Rules) -> Self {
        let sizes = 0..=rules.men;
        Self {
            rules,
            symmetries: Symmetries::new(rules.board),
            classes: sizes.clone().map(|_| OnceLock::new()).collect(),
            rankers: sizes.map(|_| OnceLock::new()).collect(),
        }
    }

    #[inline(always)]
    pub fn classes(&self, men: usize) -> &Classes {
        self.classes[men].get_or_init(|| Classes::new(self.symmetries.least_sets(men)))
    }

    #[inline(always)]
    pub fn ranker(&self, men: usize) -> &Ranker {
        self.rankers[men].get_or_init(|| Box::new(Ranker::new(men)))
    }

    /// The points that the major men leave free.
    #[inline(always)]
    pub fn free_points(&self, major: usize) -> usize {
        self.rules.board.points.count_ones() as usize - major
    }

    /// The block of the `major` men against so many `minor` ones.
    #[inline(always)]
    pub fn row(&self, major: u32, minor: usize, minor_moves: bool) -> Row<'_> {
        let (men, (least, symmetry)) = (major.count_ones() as usize, self.symmetries.least(major));
        let classes = self.classes(men);
        let block = classes.find(least) + usize::from(minor_moves) * classes.sets.len();
        Row {
            slice: slice_number(men, minor),
            start: block * subsets::count(self.free_points(men), minor),
            ranker: self.ranker(minor),
            symmetry: self.symmetries.map(symmetry),
            free: self.rules.board.points & !least,
        }
    }

    /// The slice and the offset of the mover's and the opponent's men.
    #[inline(always)]
    pub fn locate(&self, isa: impl Isa, men: [u32; 2]) -> (usize, usize) {
        let minor_moves = men[0].count_ones() < men[1].count_ones();
        let (major, minor) = (men[usize::from(minor_moves)], men[usize::from(!minor_moves)]);
        let row = self.row(major, minor.count_ones() as usize, minor_moves);
        (row.slice, row.offset(isa, minor))
    }

    fn material(&self, slice: usize) -> (usize, usize) {
        let major = (FEWEST..).take_while(|&major| slice_number(major, FEWEST) <= slice).last();
        let major = major.unwrap_or(FEWEST);
        (major, FEWEST + slice - slice_number(major, FEWEST))
    }
}

impl Index for MillsIndex {
    type Position = Position;

    const SCOPE: &'static str = "positions with no men in hand";

    fn family(&self) -> String {
        let variant = if self.rules.variant == Variant::Six { "six" } else { "nine" };
        format!("mills-{variant}{}", if self.rules.flying { "" } else { "-no-flying" })
    }

    fn slices(&self) -> usize {
        slice_number(usize::from(self.rules.men) + 1, FEWEST)
    }

    fn slice(&self, slice: usize) -> Slice {
        let (major, minor) = self.material(slice);
        let half = self.classes(major).sets.len() * subsets::count(self.free_points(major), minor);
        let mut needs = Vec::new();
        needs.extend((minor > FEWEST).then(|| slice_number(major, minor - 1)));
        needs.extend((major > minor).then(|| slice_number(major - 1, minor)));
        Slice {
            name: format!("{major}-{minor}"),
            material: format!("{major} men against {minor}"),
            needs,
            positions: 2 * half,
            // With equal men, the mover counts as the major side.
            stored: if major == minor { half } else { 2 * half },
        }
    }

    fn slice_of(&self, position: &Position) -> Option<usize> {
        let [own, other] = position.men.map(|men| men.count_ones() as usize);
        let (major, minor) = (own.max(other), own.min(other));
        let is_held =
            position.in_hand == [0; 2] && minor >= FEWEST && major <= self.rules.men.into();
        is_held.then(|| slice_number(major, minor))
    }

    fn offset(&self, position: &Position) -> Option<usize> {
        Some(self.locate(Scalar, position.men).1)
    }

    /// Once its men are placed, Lasker's game is that of nine with one more man.
    fn annex(&self, slice: usize) -> Option<&'static str> {
        (self.material(slice).0 > 9).then_some("lasker")
    }

    fn space(&self, slice: usize) -> impl Analysis<Position = Position> {
        let (major, minor) = self.material(slice);
        MillsSpace::new(self, major, minor)
    }
}
