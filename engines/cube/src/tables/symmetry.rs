//! Shrinks a table by the 16 symmetries that keep the up-down axis.
//!
//! A table has a row for each class of corners, and a column for each value of the edges. To look
//! a cube up, find the symmetry that makes its corners the example of their class, and put its
//! edges through the same one.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use super::coordinates::{
    Coordinate, EdgeLayout, EdgeOrder, FLIP_BITS, FLIPS, OrderedEdgeLayout, SLICES, SliceOrder,
};
use crate::cube::Cube;
use crate::geometry::Shuffle;

pub const SYMMETRIES: usize = 16;

fn symmetry(index: usize) -> &'static Shuffle {
    &Shuffle::symmetries()[index]
}

/// The symmetry that undoes another.
pub fn inverse_of(index: usize) -> usize {
    let places = std::array::from_fn(|sticker| sticker);
    let moved = symmetry(index).apply(&places);
    (0..SYMMETRIES).find(|&other| symmetry(other).apply(&moved) == places).unwrap_or(index)
}

/// A class, and the symmetry that leads to its example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Member(u32);

impl Member {
    #[inline(always)]
    pub fn class(self) -> usize {
        self.0 as usize / SYMMETRIES
    }

    #[inline(always)]
    pub fn symmetry(self) -> usize {
        self.0 as usize % SYMMETRIES
    }
}

/// The values of a coordinate, sorted into classes.
pub struct Classes {
    pub examples: Vec<Cube>,
    pub members: Vec<Member>,
    coordinate: fn(&Cube) -> usize,
}

impl Classes {
    pub fn of<C: Coordinate>() -> Self {
        let inverses: [usize; SYMMETRIES] = std::array::from_fn(inverse_of);
        let mut examples = Vec::new();
        let mut members = vec![None; C::COUNT];
        for value in 0..C::COUNT {
            if members[value].is_some() {
                continue;
            }
            let example = C::example(value);
            for (index, back) in inverses.into_iter().enumerate() {
                members[C::of(&example.seen_through(symmetry(index)))]
                    .get_or_insert(Member((examples.len() * SYMMETRIES + back) as u32));
            }
            examples.push(example);
        }
        Self { examples, members: members.into_iter().flatten().collect(), coordinate: C::of }
    }

    pub fn member(&self, cube: &Cube) -> Member {
        self.members[(self.coordinate)(cube)]
    }
}

/// What a change to the cube does to the coordinate of its edges.
pub trait EdgeMap: Pod + Send + Sync {
    type Edges: Coordinate;

    fn fill(&mut self, change: impl Fn(&Cube) -> Cube);

    fn apply(&self, edges: u32) -> u32;

    fn fill_symmetries(maps: &mut [Self; SYMMETRIES]) {
        let each = maps.par_iter_mut().enumerate();
        each.for_each(|(index, map)| map.fill(|cube| cube.seen_through(symmetry(index))));
    }
}

/// A change moves the flips about, and then adds flips that depend only on where the middle
/// layer's edges are. So a map of a million values is the XOR of two small ones.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LayoutMap {
    pub by_slice: [u32; SLICES.next_power_of_two()],
    pub by_flip: [u16; FLIPS],
}

impl EdgeMap for LayoutMap {
    type Edges = EdgeLayout;

    fn fill(&mut self, change: impl Fn(&Cube) -> Cube) {
        let image = |edges| EdgeLayout::of(&change(&EdgeLayout::example(edges))) as u32;
        for slice in 0..SLICES {
            self.by_slice[slice] = image(slice * FLIPS);
        }
        for flip in 0..FLIPS {
            self.by_flip[flip] = (image(flip) ^ self.by_slice[0]) as u16;
        }
    }

    #[inline(always)]
    fn apply(&self, edges: u32) -> u32 {
        let slice = (edges >> FLIP_BITS) as usize % self.by_slice.len();
        self.by_slice[slice] ^ u32::from(self.by_flip[edges as usize % FLIPS])
    }
}

/// A change reorders the middle layer's edges in one of 24 ways, by where they are.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct OrderedLayoutMap {
    layouts: LayoutMap,
    /// What becomes of the first order tells the ways apart.
    ways: [u8; SLICES.next_power_of_two()],
    orders: [[u8; SliceOrder::COUNT]; SliceOrder::COUNT],
}

impl EdgeMap for OrderedLayoutMap {
    type Edges = OrderedEdgeLayout;

    fn fill(&mut self, change: impl Fn(&Cube) -> Cube) {
        self.layouts.fill(&change);
        let image = |slice: usize, order: usize| {
            let example = OrderedEdgeLayout::example(slice * FLIPS * SliceOrder::COUNT + order);
            (OrderedEdgeLayout::of(&change(&example)) % SliceOrder::COUNT) as u8
        };
        for slice in 0..SLICES {
            let way = image(slice, 0);
            if !self.ways[..slice].contains(&way) {
                self.orders[usize::from(way)] = std::array::from_fn(|order| image(slice, order));
            }
            self.ways[slice] = way;
        }
    }

    #[inline(always)]
    fn apply(&self, edges: u32) -> u32 {
        const ORDERS: u32 = SliceOrder::COUNT as u32;
        let (layout, order) = (edges / ORDERS, edges % ORDERS);
        let way = self.ways[(layout >> FLIP_BITS) as usize % self.ways.len()];
        self.layouts.apply(layout) * ORDERS
            + u32::from(self.orders[usize::from(way)][order as usize])
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct OrderMap([u16; EdgeOrder::COUNT]);

impl EdgeMap for OrderMap {
    type Edges = EdgeOrder;

    fn fill(&mut self, change: impl Fn(&Cube) -> Cube) {
        for (edges, image) in self.0.iter_mut().enumerate() {
            *image = EdgeOrder::of(&change(&EdgeOrder::example(edges))) as u16;
        }
    }

    #[inline(always)]
    fn apply(&self, edges: u32) -> u32 {
        self.0[edges as usize].into()
    }
}
