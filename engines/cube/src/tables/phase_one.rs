//! The first phase's table, and the coordinates after each turn.

use bytemuck::{Pod, Zeroable};
use plywood_core::Error;
use plywood_core::cache::{Recipe, Spec, TableBytes, Work};

use super::coordinates::{Coordinate, EdgeLayout, FLIPS, Layouts, SLICES, Twist};
use super::coset::{Cosets, Edges};
use super::packing::{FULL_DENSITY, Form, Packing};
use super::symmetry::{Classes, EdgeMap, LayoutMap};
use crate::cube::Cube;
use crate::turn::Turn;

const VERSION: u32 = 1;
const TWIST_CLASSES: usize = 168;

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

/// The distance to the domino group: no piece is turned, and the middle layer has its own edges.
pub struct PhaseOne;

impl PhaseOne {
    const PACKING: Packing = Packing::new(EdgeLayout::COUNT, FULL_DENSITY, Form::FourBits, 10);

    #[inline(always)]
    pub fn view(table: &TableBytes) -> (&LayoutTurns, Cosets<'_>) {
        let (turns, rest) = table.split_at(size_of::<LayoutTurns>());
        (bytemuck::from_bytes(turns), Cosets::new(rest, Edges::Placed, Self::PACKING))
    }
}

impl Recipe for PhaseOne {
    fn spec(&self) -> Spec {
        let rows = TWIST_CLASSES * Self::PACKING.row_bytes();
        let bytes = size_of::<LayoutTurns>() + Edges::Placed.index_bytes() + rows;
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
        Edges::Placed.fill(rest, &Classes::of::<Twist>(), Self::PACKING, work)
    }
}
