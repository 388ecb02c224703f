//! Numbers that each describe one side of a cube, such as how its corners are twisted.
//!
//! A coordinate after a turn depends only on that coordinate before it, so tables can follow it.

use plywood_core::bits::extract;
use plywood_core::simd::{Isa, Scalar};

use crate::cube::{Cube, Piece, balance};
use crate::kernel::bit_plane;

/// A number from 0 to `COUNT - 1`.
pub trait Coordinate {
    const COUNT: usize;

    fn of(cube: &Cube) -> usize;

    /// Some cube with this value. Turns may not be able to reach it.
    fn example(value: usize) -> Cube;
}

/// How the corners are twisted.
pub struct Twist;

/// [`Twist`], and which four places hold the corners of the bottom layer.
pub struct CornerLayout;

/// Which four places hold the edges of the middle layer, times 2048, plus how edges are flipped.
pub struct EdgeLayout;

/// [`EdgeLayout`] times 24, plus the order in which the middle layer's edges come.
pub struct OrderedEdgeLayout;

/// The order of the corners.
pub struct CornerOrder;

/// The order of the top and bottom edges, while none of them is in the middle layer.
pub struct EdgeOrder;

/// The order of the middle layer's edges, while all of them are in it.
pub struct SliceOrder;

pub const FLIP_BITS: usize = 11;
pub const FLIPS: usize = 1 << FLIP_BITS;
pub const SLICES: usize = 495;

/// Seven bits, read as a number in base 3.
static TERNARY: [u16; 128] = {
    let mut values = [0; 128];
    let mut bits = 1;
    while bits < 128 {
        values[bits] = 3 * values[bits / 2] + bits as u16 % 2;
        bits += 1;
    }
    values
};

static LAYER_RANKS: [u16; 128] = ranks_of_four();
static SLICE_RANKS: [u16; 2048] = ranks_of_four();

/// The [`rank`] of four pieces, by the lowest bit of each home, and above those the next bit of each.
static SLICE_ORDERS: [u8; 256] = {
    let (mut ranks, mut bits) = ([0; 256], 0);
    while bits < 256 {
        let [a, b, c, d] = [bits & 0x11, bits >> 1 & 0x11, bits >> 2 & 0x11, bits >> 3 & 0x11];
        let first = (a > b) as u8 + (a > c) as u8 + (a > d) as u8;
        ranks[bits] = 6 * first + 2 * ((b > c) as u8 + (b > d) as u8) + (c > d) as u8;
        bits += 1;
    }
    ranks
};

/// Numbers the sets of four places. The last place is left out of the index, as it follows.
const fn ranks_of_four<const N: usize>() -> [u16; N] {
    let mut ranks = [0; N];
    let (mut set, mut rank) = (0, 0);
    while set < 2 * N {
        if set.count_ones() == 4 {
            ranks[set % N] = rank;
            rank += 1;
        }
        set += 1;
    }
    ranks
}

/// Puts the last four pieces in the set of places with this rank, and the others in the rest.
fn place_last_four(pieces: &mut [Piece], rank: usize) {
    let set = (0u32..).filter(|set| set.count_ones() == 4).nth(rank).unwrap_or(0);
    let mut next = [0, pieces.len() - 4];
    for (place, piece) in pieces.iter_mut().enumerate() {
        let home = &mut next[(set >> place & 1) as usize];
        *piece = Piece::new(*home, piece.orientation());
        *home += 1;
    }
}

fn orient(pieces: &mut [Piece], sides: usize, mut digits: usize) {
    for piece in pieces.iter_mut() {
        *piece = Piece::new(piece.home(), digits % sides);
        digits /= sides;
    }
    balance(pieces, sides);
}

/// A [`CornerLayout`] and an [`EdgeLayout`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Layouts {
    pub corners: u32,
    pub edges: u32,
}

impl Layouts {
    #[inline(always)]
    pub fn of(isa: impl Isa, cube: &Cube) -> Self {
        let corners = |plane: u32| (plane >> 16) as usize % 128;
        let edges = |plane: u32| plane % FLIPS as u32;
        let turned_once = bit_plane::<3>(isa, cube);
        let turned_twice = bit_plane::<2>(isa, cube);
        // Corners 4 to 7 are those of the bottom, and edges 8 to 11 those of the middle layer.
        let layer = LAYER_RANKS[corners(bit_plane::<5>(isa, cube))];
        let slice = SLICE_RANKS[edges(bit_plane::<4>(isa, cube)) as usize];
        let twist = TERNARY[corners(turned_once)] + 2 * TERNARY[corners(turned_twice)];
        Self {
            corners: u32::from(layer) * Twist::COUNT as u32 + u32::from(twist),
            edges: u32::from(slice) << FLIP_BITS | edges(turned_once),
        }
    }

    /// The layouts with an [`OrderedEdgeLayout`].
    #[inline(always)]
    pub fn ordered(isa: impl Isa, cube: &Cube) -> Self {
        let places = bit_plane::<4>(isa, cube) & 0xFFF;
        let low = extract(isa, bit_plane::<7>(isa, cube), places);
        let high = extract(isa, bit_plane::<6>(isa, cube), places);
        let order = SLICE_ORDERS[(high << 4 | low) as usize % 256];
        let Self { corners, edges } = Self::of(isa, cube);
        Self { corners, edges: edges * SliceOrder::COUNT as u32 + u32::from(order) }
    }

    /// The layouts with only the twist of the corners.
    #[inline(always)]
    pub fn without_layers(self) -> Self {
        Self { corners: self.corners % Twist::COUNT as u32, ..self }
    }
}

impl Coordinate for Twist {
    const COUNT: usize = 2187;

    fn of(cube: &Cube) -> usize {
        CornerLayout::of(cube) % Self::COUNT
    }

    fn example(value: usize) -> Cube {
        let mut cube = Cube::SOLVED;
        orient(cube.corners_mut(), 3, value);
        cube
    }
}

impl Coordinate for CornerLayout {
    const COUNT: usize = 70 * Twist::COUNT;

    fn of(cube: &Cube) -> usize {
        Layouts::of(Scalar, cube).corners as usize
    }

    fn example(value: usize) -> Cube {
        let mut cube = Twist::example(value % Twist::COUNT);
        place_last_four(cube.corners_mut(), value / Twist::COUNT);
        cube
    }
}

impl Coordinate for EdgeLayout {
    const COUNT: usize = SLICES * FLIPS;

    fn of(cube: &Cube) -> usize {
        Layouts::of(Scalar, cube).edges as usize
    }

    fn example(value: usize) -> Cube {
        let mut cube = Cube::SOLVED;
        place_last_four(cube.edges_mut(), value / FLIPS);
        orient(cube.edges_mut(), 2, value % FLIPS);
        cube
    }
}

impl Coordinate for OrderedEdgeLayout {
    const COUNT: usize = SliceOrder::COUNT * EdgeLayout::COUNT;

    fn of(cube: &Cube) -> usize {
        Layouts::ordered(Scalar, cube).edges as usize
    }

    fn example(value: usize) -> Cube {
        let (layout, order) = (value / SliceOrder::COUNT, value % SliceOrder::COUNT);
        SliceOrder::example(order).then(&EdgeLayout::example(layout))
    }
}

/// The place of an order among all orders, in a dictionary. Homes run from `first` on.
#[inline(always)]
fn rank(pieces: &[Piece], first: usize) -> usize {
    // Nibble n counts the homes below n that have not come yet.
    let mut smaller = 0x7654_3210_u64;
    let mut rank = 0;
    for (place, piece) in pieces.iter().enumerate() {
        let shift = 4 * (piece.home() - first);
        rank = rank * (pieces.len() - place) + (smaller >> shift & 15) as usize;
        smaller = smaller.wrapping_sub(0x1111_1110 << shift);
    }
    rank
}

/// Puts pieces that are at home into the order with this rank.
fn arrange(pieces: &mut [Piece], rank: usize) {
    let mut orders: usize = (1..=pieces.len()).product();
    for place in 0..pieces.len() {
        let choices = pieces.len() - place;
        orders /= choices;
        pieces[place..=place + rank / orders % choices].rotate_right(1);
    }
}

macro_rules! order {
    ($name:ident, $count:literal, $pieces:ident, $pieces_mut:ident, $places:expr) => {
        impl Coordinate for $name {
            const COUNT: usize = $count;

            #[inline(always)]
            fn of(cube: &Cube) -> usize {
                rank(&cube.$pieces()[$places], $places.start)
            }

            fn example(value: usize) -> Cube {
                let mut cube = Cube::SOLVED;
                arrange(&mut cube.$pieces_mut()[$places], value);
                cube
            }
        }
    };
}

order!(CornerOrder, 40_320, corners, corners_mut, 0..8);
order!(EdgeOrder, 40_320, edges, edges_mut, 0..8);
order!(SliceOrder, 24, edges, edges_mut, 8..12);

#[cfg(test)]
mod tests {
    use super::*;

    fn round_trips<C: Coordinate>(step: usize) -> bool {
        (0..C::COUNT).step_by(step).all(|value| C::of(&C::example(value)) == value)
    }

    #[test]
    fn each_value_has_a_cube() {
        assert!(round_trips::<Twist>(1) && round_trips::<CornerLayout>(1));
        assert!(round_trips::<EdgeLayout>(101) && round_trips::<OrderedEdgeLayout>(2003));
        assert!(round_trips::<CornerOrder>(1) && round_trips::<EdgeOrder>(1));
        assert!(round_trips::<SliceOrder>(1));
    }
}
