//! Lower bounds within the domino group, where only the order of the pieces is left to solve.

use bytemuck::{Pod, Zeroable};
use plywood_core::Error;
use plywood_core::cache::{Recipe, Spec, TableBytes, Work};

use super::builder::Builder;
use super::coordinates::{Coordinate, CornerOrder, EdgeOrder, SliceOrder};
use super::packing::{Address, FULL_DENSITY, Form, Packing};
use super::symmetry::{Classes, EdgeMap, Member, OrderMap, SYMMETRIES};
use crate::cube::Cube;
use crate::turn::{Turn, TurnSet};

const VERSION: u32 = 1;
const CORNER_CLASSES: usize = 2768;
const TURNS: usize = 10;
const PACKING: Packing = Packing::new(EdgeOrder::COUNT, FULL_DENSITY / 2, Form::FourBits, 13);

/// The order of all pieces. Solved is 0 in each part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orders {
    corners: u16,
    edges: u16,
    slice: u16,
}

impl Orders {
    #[inline(always)]
    pub fn of(cube: &Cube) -> Self {
        Self {
            corners: CornerOrder::of(cube) as u16,
            edges: EdgeOrder::of(cube) as u16,
            slice: SliceOrder::of(cube) as u16,
        }
    }
}

/// What the table holds before its rows.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Index {
    members: [Member; CornerOrder::COUNT],
    symmetries: [OrderMap; SYMMETRIES],
    corner_turns: [[u16; TURNS]; CornerOrder::COUNT],
    edge_turns: [[u16; TURNS]; EdgeOrder::COUNT],
    slice_turns: [[u16; TURNS]; SliceOrder::COUNT],
    corner_and_slice_distances: [[u8; SliceOrder::COUNT]; CornerOrder::COUNT],
}

impl Index {
    #[inline(always)]
    fn after(&self, orders: Orders, turn: Turn) -> Orders {
        const SLOTS: [u8; Turn::COUNT] = [0, 1, 2, 0, 3, 0, 0, 4, 0, 5, 6, 7, 0, 8, 0, 0, 9, 0];
        let slot = usize::from(SLOTS[turn.index()]);
        Orders {
            corners: self.corner_turns[usize::from(orders.corners)][slot],
            edges: self.edge_turns[usize::from(orders.edges)][slot],
            slice: self.slice_turns[usize::from(orders.slice)][slot],
        }
    }

    fn fill_corner_and_slice_distances(&mut self) {
        self.corner_and_slice_distances.as_flattened_mut().fill(u8::MAX);
        let mut queue = std::collections::VecDeque::from([(Orders::default(), 0)]);
        self.corner_and_slice_distances[0][0] = 0;
        while let Some((orders, distance)) = queue.pop_front() {
            for turn in TurnSet::DOMINO {
                let next = self.after(orders, turn);
                let row = &mut self.corner_and_slice_distances[usize::from(next.corners)];
                if row[usize::from(next.slice)] == u8::MAX {
                    row[usize::from(next.slice)] = distance + 1;
                    queue.push_back((next, distance + 1));
                }
            }
        }
    }
}

fn fill_turns<C: Coordinate>(rows: &mut [[u16; TURNS]]) {
    for (value, row) in rows.iter_mut().enumerate() {
        let cube: Cube = C::example(value);
        for (to, turn) in row.iter_mut().zip(TurnSet::DOMINO) {
            *to = C::of(&cube.turned(turn)) as u16;
        }
    }
}

/// The table, ready to read.
#[derive(Clone, Copy)]
pub struct Domino<'a> {
    index: &'a Index,
    rows: &'a [u8],
}

impl Domino<'_> {
    #[inline(always)]
    pub fn after(&self, orders: Orders, turn: Turn) -> Orders {
        self.index.after(orders, turn)
    }

    /// A bound from the corners and the middle layer, which is quick to read.
    #[inline(always)]
    pub fn rough_bound(&self, orders: Orders) -> u8 {
        self.index.corner_and_slice_distances[usize::from(orders.corners)]
            [usize::from(orders.slice)]
    }

    /// Finds the entry for the corners and the other edges, and starts to read it.
    #[inline(always)]
    pub fn request(&self, orders: Orders) -> Address {
        let member = self.index.members[usize::from(orders.corners)];
        let column = self.index.symmetries[member.symmetry()].apply(orders.edges.into());
        let address = PACKING.address(member.class(), column);
        plywood_core::simd::prefetch(&self.rows[address.byte()]);
        address
    }

    #[inline(always)]
    pub fn bound(&self, address: Address) -> u8 {
        PACKING.bound(self.rows, address)
    }
}

/// The distance to solved, by turns of the domino group.
pub struct PhaseTwo;

impl PhaseTwo {
    pub fn view(table: &TableBytes) -> Domino<'_> {
        let (index, rows) = table.split_at(size_of::<Index>());
        Domino { index: bytemuck::from_bytes(index), rows }
    }
}

impl Recipe for PhaseTwo {
    fn spec(&self) -> Spec {
        let bytes = size_of::<Index>() + CORNER_CLASSES * PACKING.row_bytes();
        Spec::new("cube-phase2", "the fast and optimal methods", VERSION, bytes)
    }

    fn fill(&self, bytes: &mut [u8], work: &Work<'_>) -> Result<(), Error> {
        let (index, rows) = bytes.split_at_mut(size_of::<Index>());
        let index: &mut Index = bytemuck::from_bytes_mut(index);
        let classes = Classes::of::<CornerOrder>();
        assert_eq!(classes.examples.len(), CORNER_CLASSES);
        index.members.copy_from_slice(&classes.members);
        OrderMap::fill_symmetries(&mut index.symmetries);
        fill_turns::<CornerOrder>(&mut index.corner_turns);
        fill_turns::<EdgeOrder>(&mut index.edge_turns);
        fill_turns::<SliceOrder>(&mut index.slice_turns);
        index.fill_corner_and_slice_distances();
        Builder::new(&classes, &index.symmetries, TurnSet::DOMINO).fill(rows, PACKING, work)
    }
}
