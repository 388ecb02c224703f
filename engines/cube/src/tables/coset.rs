//! Lower bounds for any cube, from how its pieces are turned and which layers they are in.
//!
//! Turns of the top and bottom keep the solved layouts. So a bound holds for every way to come
//! within such turns of solved, which the exact search makes use of.

use bytemuck::{Pod, Zeroable};
use plywood_core::cache::{Recipe, Spec, TableBytes, Work};
use plywood_core::simd::prefetch;
use plywood_core::{Error, InputError};

use super::builder::Builder;
use super::coordinates::{Coordinate, CornerLayout, EdgeLayout, FLIPS, Layouts, SLICES, Twist};
use super::packing::{Address, FULL_DENSITY, Packing};
use super::symmetry::{Classes, EdgeMap, LayoutMap, Member, SYMMETRIES};
use crate::cube::Cube;
use crate::turn::{Turn, TurnSet};

const VERSION: u32 = 1;
const TWIST_CLASSES: usize = 168;
const LAYOUT_CLASSES: usize = 9930;

/// What a table holds before its rows.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Index {
    members: [Member; CornerLayout::COUNT],
    symmetries: [LayoutMap; SYMMETRIES],
}

/// The coordinates after each turn, with all turns of one value side by side.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LayoutTurns {
    by_slice: [[u32; Turn::COUNT]; SLICES],
    by_flip: [[u16; Turn::COUNT]; FLIPS],
    twists: [[u16; Turn::COUNT]; Twist::COUNT],
}

impl LayoutTurns {
    /// The layouts after any turn. Of the corners, they hold only the twist.
    #[inline(always)]
    pub fn successors(&self, layouts: Layouts) -> impl Fn(Turn) -> Layouts {
        let twists = &self.twists[layouts.corners as usize];
        let by_slice = &self.by_slice[layouts.edges as usize / FLIPS];
        let by_flip = &self.by_flip[layouts.edges as usize % FLIPS];
        move |turn| Layouts {
            corners: twists[turn.index()].into(),
            edges: by_slice[turn.index()] ^ u32::from(by_flip[turn.index()]),
        }
    }
}

/// A table, ready to read.
#[derive(Clone, Copy)]
pub struct Cosets<'a> {
    index: &'a Index,
    rows: &'a [u8],
    pub packing: Packing,
}

impl<'a> Cosets<'a> {
    fn new(bytes: &'a [u8], packing: Packing) -> Self {
        let (index, rows) = bytes.split_at(size_of::<Index>());
        Self { index: bytemuck::from_bytes(index), rows, packing }
    }

    /// A lower bound for one cube.
    pub fn bound(&self, layouts: Layouts) -> u8 {
        self.packing.bound(self.rows, self.locate(layouts))
    }

    /// The bounds that `lookups` wants.
    ///
    /// Each pass misses some cache, and a processor looks only so many instructions ahead.
    /// In loops this short, it has many of the misses in flight at once.
    #[inline(always)]
    pub fn read(&self, lookups: &mut Lookups) -> impl Iterator<Item = u8> {
        let Lookups { wanted, addresses } = lookups;
        addresses.clear();
        addresses.extend(wanted.iter().map(|&layouts| self.locate(layouts)));
        addresses.iter().for_each(|address| prefetch(&self.rows[address.byte()]));
        addresses.iter().map(|&address| self.packing.bound(self.rows, address))
    }

    #[inline(always)]
    fn locate(&self, layouts: Layouts) -> Address {
        let member = self.index.members[layouts.corners as usize];
        let column = self.index.symmetries[member.symmetry()].apply(layouts.edges);
        self.packing.address(member.class(), column)
    }
}

/// Many entries that are read together.
#[derive(Default)]
pub struct Lookups {
    pub wanted: Vec<Layouts>,
    addresses: Vec<Address>,
}

fn fill(
    bytes: &mut [u8],
    classes: &Classes,
    packing: Packing,
    work: &Work<'_>,
) -> Result<(), Error> {
    let (index, rows) = bytes.split_at_mut(size_of::<Index>());
    assert_eq!(rows.len(), classes.examples.len() * packing.row_bytes());
    let index: &mut Index = bytemuck::from_bytes_mut(index);
    // Classes of the twist alone repeat for each choice of layers.
    for members in index.members.chunks_mut(classes.members.len()) {
        members.copy_from_slice(&classes.members);
    }
    LayoutMap::fill_symmetries(&mut index.symmetries);
    Builder::new(classes, &index.symmetries, TurnSet::ALL).fill(rows, packing, work)
}

/// The distance to the domino group: no piece is turned, and the middle layer has its own edges.
pub struct PhaseOne;

impl PhaseOne {
    const PACKING: Packing = Packing::new(EdgeLayout::COUNT, FULL_DENSITY, 4, 10);

    #[inline(always)]
    pub fn view(table: &TableBytes) -> (&LayoutTurns, Cosets<'_>) {
        let (turns, rest) = table.split_at(size_of::<LayoutTurns>());
        (bytemuck::from_bytes(turns), Cosets::new(rest, Self::PACKING))
    }
}

impl Recipe for PhaseOne {
    fn spec(&self) -> Spec {
        let rows = TWIST_CLASSES * Self::PACKING.row_bytes();
        let bytes = size_of::<LayoutTurns>() + size_of::<Index>() + rows;
        Spec::new("cube-phase1", "the fast and optimal methods", VERSION, bytes)
    }

    fn fill(&self, bytes: &mut [u8], work: &Work<'_>) -> Result<(), Error> {
        let (turns, rest) = bytes.split_at_mut(size_of::<LayoutTurns>());
        let turns: &mut LayoutTurns = bytemuck::from_bytes_mut(turns);
        let mut map = LayoutMap::zeroed();
        for (turn, change) in Cube::turns().iter().enumerate() {
            map.fill(|cube| cube.then(change));
            turns.by_slice.iter_mut().zip(map.by_slice).for_each(|(row, to)| row[turn] = to);
            turns.by_flip.iter_mut().zip(map.by_flip).for_each(|(row, to)| row[turn] = to);
            for (twist, row) in turns.twists.iter_mut().enumerate() {
                row[turn] = Twist::of(&Twist::example(twist).then(change)) as u16;
            }
        }
        fill(rest, &Classes::of::<Twist>(), Self::PACKING, work)
    }
}

/// The optimal method's table, in one of its sizes. It also knows the layers of the corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Large {
    mib: usize,
    packing: Packing,
}

impl Large {
    const DEFAULT_MIB: usize = 1024;

    /// A cell has room for four distances. In a small table nearly every cell is shared with
    /// some entry within 10 moves, so its four start one move sooner.
    pub const SIZES: [Self; 7] = [
        Self::new(32, 10),
        Self::new(64, 10),
        Self::new(128, 10),
        Self::new(256, 10),
        Self::new(512, 11),
        Self::new(1024, 11),
        Self::new(2432, 11),
    ];

    /// The densest table that fits in `mib`, with rows of whole bytes.
    const fn new(mib: usize, deepest: u8) -> Self {
        let room = ((mib as u64) << 20) - size_of::<Index>() as u64;
        let density = (room / (LAYOUT_CLASSES * SLICES) as u64) as usize * 4;
        let density = if density < FULL_DENSITY { density } else { FULL_DENSITY };
        Self { mib, packing: Packing::new(EdgeLayout::COUNT, density, 2, deepest) }
    }

    /// The largest table that fits in `mib`.
    pub fn within(mib: Option<usize>) -> Result<Self, InputError> {
        let mib = mib.unwrap_or(Self::DEFAULT_MIB);
        Self::SIZES.into_iter().rfind(|size| size.mib <= mib).ok_or_else(|| {
            let least = Self::SIZES[0].mib;
            InputError::new(format!("--memory is {mib} MiB, and the smallest table takes {least}"))
        })
    }

    pub fn view(self, table: &TableBytes) -> Cosets<'_> {
        Cosets::new(table, self.packing)
    }
}

impl Recipe for Large {
    fn spec(&self) -> Spec {
        let bytes = size_of::<Index>() + LAYOUT_CLASSES * self.packing.row_bytes();
        let purpose = format!("the optimal method with --memory {}", self.mib);
        let mut spec = Spec::new(format!("cube-optimal-{}", self.mib), &purpose, VERSION, bytes);
        spec.on_request = true;
        spec
    }

    fn fill(&self, bytes: &mut [u8], work: &Work<'_>) -> Result<(), Error> {
        fill(bytes, &Classes::of::<CornerLayout>(), self.packing, work)
    }
}
