//! Lower bounds for any cube, from how its pieces are turned and which layers they are in.
//!
//! Turns of the top and bottom keep the solved layouts. So a bound holds for every way to come
//! within such turns of solved, which the exact search makes use of.
//!
//! A table holds the class of each layout of the corners, each symmetry's map of the edges, and
//! then its rows.

use plywood_core::Error;
use plywood_core::cache::Work;
use plywood_core::simd::{Isa, Scalar, prefetch};

use super::builder::Builder;
use super::coordinates::{Coordinate, CornerLayout, EdgeLayout, Layouts, OrderedEdgeLayout};
use super::packing::{Address, Packing};
use super::symmetry::{Classes, EdgeMap, LayoutMap, Member, OrderedLayoutMap, SYMMETRIES};
use crate::cube::Cube;
use crate::turn::TurnSet;

type Members = [Member; CornerLayout::COUNT];

/// What a table knows of the middle layer's edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    /// Which places hold them.
    Placed,
    /// Which is where.
    Ordered,
}

impl Edges {
    pub const fn columns(self) -> usize {
        [EdgeLayout::COUNT, OrderedEdgeLayout::COUNT][self as usize]
    }

    /// What a table holds before its rows.
    pub const fn index_bytes(self) -> usize {
        let map = [size_of::<LayoutMap>(), size_of::<OrderedLayoutMap>()][self as usize];
        size_of::<Members>() + SYMMETRIES * map
    }

    pub fn fill(
        self,
        bytes: &mut [u8],
        classes: &Classes,
        packing: Packing,
        work: &Work<'_>,
    ) -> Result<(), Error> {
        let (index, rows) = bytes.split_at_mut(self.index_bytes());
        assert_eq!(rows.len(), classes.examples.len() * packing.row_bytes());
        let (members, maps) = index.split_at_mut(size_of::<Members>());
        // Classes of the twist alone repeat for each choice of layers.
        for members in bytemuck::cast_slice_mut(members).chunks_mut(classes.members.len()) {
            members.copy_from_slice(&classes.members);
        }
        match self {
            Self::Placed => builder::<LayoutMap>(maps, classes).fill(rows, packing, work),
            Self::Ordered => builder::<OrderedLayoutMap>(maps, classes).fill(rows, packing, work),
        }
    }
}

fn builder<'a, M: EdgeMap>(maps: &'a mut [u8], classes: &'a Classes) -> Builder<'a, M> {
    let maps = bytemuck::from_bytes_mut(maps);
    M::fill_symmetries(maps);
    Builder::new(classes, maps, TurnSet::ALL)
}

#[derive(Clone, Copy)]
enum Maps<'a> {
    Placed(&'a [LayoutMap; SYMMETRIES]),
    Ordered(&'a [OrderedLayoutMap; SYMMETRIES]),
}

/// A table, ready to read.
#[derive(Clone, Copy)]
pub struct Cosets<'a> {
    members: &'a Members,
    maps: Maps<'a>,
    rows: &'a [u8],
    pub packing: Packing,
}

impl<'a> Cosets<'a> {
    pub(super) fn new(bytes: &'a [u8], edges: Edges, packing: Packing) -> Self {
        let (index, rows) = bytes.split_at(edges.index_bytes());
        let (members, maps) = index.split_at(size_of::<Members>());
        let maps = match edges {
            Edges::Placed => Maps::Placed(bytemuck::from_bytes(maps)),
            Edges::Ordered => Maps::Ordered(bytemuck::from_bytes(maps)),
        };
        Self { members: bytemuck::from_bytes(members), maps, rows, packing }
    }

    /// All that this table asks about a cube.
    #[inline(always)]
    pub fn layouts(&self, isa: impl Isa, cube: &Cube) -> Layouts {
        match self.maps {
            Maps::Placed(_) => Layouts::of(isa, cube),
            Maps::Ordered(_) => Layouts::ordered(isa, cube),
        }
    }

    /// A lower bound for one cube.
    pub fn bound(&self, cube: &Cube) -> u8 {
        let layouts = self.layouts(Scalar, cube);
        let address = match self.maps {
            Maps::Placed(maps) => self.locate(maps, layouts),
            Maps::Ordered(maps) => self.locate(maps, layouts),
        };
        self.packing.bound(self.rows, address)
    }

    /// The bounds that `lookups` wants.
    ///
    /// Each pass misses some cache, and a processor looks only so many instructions ahead.
    /// In loops this short, it has many of the misses in flight at once.
    #[inline(always)]
    pub fn read(self, lookups: &mut Lookups) -> impl Iterator<Item = u8> {
        let Lookups { wanted, addresses } = lookups;
        addresses.resize(addresses.len().max(wanted.len()), Address::default());
        let addresses = &mut addresses[..wanted.len()];
        let pairs = addresses.iter_mut().zip(&*wanted);
        match self.maps {
            Maps::Placed(maps) => {
                for (address, &layouts) in pairs {
                    *address = self.locate(maps, layouts)
                }
            }
            Maps::Ordered(maps) => {
                for (address, &layouts) in pairs {
                    *address = self.locate(maps, layouts)
                }
            }
        }
        addresses
            .iter()
            .for_each(|address| prefetch(self.rows.as_ptr().wrapping_add(address.byte())));
        addresses.iter().map(move |&address| self.packing.bound(self.rows, address))
    }

    #[inline(always)]
    fn locate(&self, maps: &[impl EdgeMap; SYMMETRIES], layouts: Layouts) -> Address {
        let member = self.members[layouts.corners as usize];
        self.packing.address(member.class(), maps[member.symmetry()].apply(layouts.edges))
    }
}

/// Many entries that are read together.
#[derive(Default)]
pub struct Lookups {
    pub wanted: Vec<Layouts>,
    addresses: Vec<Address>,
}
