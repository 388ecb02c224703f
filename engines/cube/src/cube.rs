//! The cube as 20 pieces in one vector register.

use bytemuck::{Pod, Zeroable};
use plywood_core::random::{Generator, mix};
use rand::Rng;

use crate::geometry::{CORNERS, EDGES};
use crate::turn::Face;

/// A piece in some place: its home in the low four bits, and above them how it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Piece(u8);

impl Piece {
    /// The bits of a piece's home, and all of them.
    pub const CLASS_ALONE: Self = Self(0x0F);
    pub const ALL_BITS: Self = Self(0x3F);

    #[inline(always)]
    pub const fn new(home: usize, orientation: usize) -> Self {
        Self((home | orientation << 4) as u8)
    }

    #[inline(always)]
    pub const fn home(self) -> usize {
        self.0 as usize & 15
    }

    /// Which side of the place shows the piece's first face.
    #[inline(always)]
    pub const fn orientation(self) -> usize {
        self.0 as usize >> 4
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Edge,
    Corner,
    Centre,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Edge, Self::Corner, Self::Centre];

    pub const fn name(self) -> &'static str {
        ["edge", "corner", "centre"][self as usize]
    }

    pub const fn count(self) -> usize {
        [12, 8, 6][self as usize]
    }

    pub const fn sides(self) -> usize {
        [2, 3, 1][self as usize]
    }

    /// The faces that meet at one of its places.
    pub fn faces(self, place: usize) -> &'static [Face] {
        match self {
            Self::Edge => &EDGES[place],
            Self::Corner => &CORNERS[place],
            Self::Centre => &Face::ALL[place..=place],
        }
    }

    /// What the piece of one of its places has as its [home](Piece::home).
    pub const fn home(self, place: usize) -> usize {
        (self.first_byte() + place) % 16
    }

    const fn first_byte(self) -> usize {
        [0, 16, 24][self as usize]
    }
}

/// The piece in each place: the edges from byte 0, the corners from byte 16, and then the centres,
/// which only a cube [in the hand](crate::hand) moves. The spare bytes are pieces that never move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Cube([Piece; 32]);

impl Cube {
    pub const SOLVED: Self = {
        let mut pieces = [Piece(0); 32];
        let mut place = 0;
        while place < 32 {
            pieces[place] = Piece::new(place % 16, 0);
            place += 1;
        }
        Self(pieces)
    };

    /// Any of the cubes that turns can reach, each as likely as the others.
    pub fn random(rng: &mut Generator) -> Self {
        let mut cube = Self::SOLVED;
        scatter(cube.corners_mut(), 3, rng);
        scatter(cube.edges_mut(), 2, rng);
        if is_odd(cube.corners()) != is_odd(cube.edges()) {
            cube.edges_mut().swap(0, 1);
        }
        cube
    }

    pub fn edges(&self) -> &[Piece] {
        &self.0[..12]
    }

    pub fn corners(&self) -> &[Piece] {
        &self.0[16..24]
    }

    pub fn edges_mut(&mut self) -> &mut [Piece] {
        &mut self.0[..12]
    }

    pub fn corners_mut(&mut self) -> &mut [Piece] {
        &mut self.0[16..24]
    }

    pub fn of_kind(&self, kind: Kind) -> &[Piece] {
        &self.0[kind.first_byte()..][..kind.count()]
    }

    pub fn of_kind_mut(&mut self, kind: Kind) -> &mut [Piece] {
        &mut self.0[kind.first_byte()..][..kind.count()]
    }

    pub const fn filled(piece: Piece) -> Self {
        Self([piece; 32])
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = Self::SOLVED;
        invert(self.edges(), 2, inverse.edges_mut());
        invert(&self.0[16..30], 3, &mut inverse.0[16..30]);
        inverse
    }

    pub fn key(&self) -> u64 {
        bytemuck::cast::<_, [u64; 4]>(*self).into_iter().fold(0, |key, word| mix(key ^ word))
    }
}

/// Whether it takes an odd number of swaps to bring the pieces home.
pub fn is_odd(pieces: &[Piece]) -> bool {
    let passed = |(place, piece): (usize, &Piece)| {
        pieces[..place].iter().filter(|earlier| earlier.home() > piece.home()).count()
    };
    pieces.iter().enumerate().map(passed).sum::<usize>() % 2 == 1
}

/// What is left when the orientations of pieces with so many `sides` are added up.
pub fn excess_orientation(pieces: &[Piece], sides: usize) -> usize {
    pieces.iter().map(|piece| piece.orientation()).sum::<usize>() % sides
}

/// Turns the last piece so that the orientations add up, as on any real cube.
pub fn balance(pieces: &mut [Piece], sides: usize) {
    if let [others @ .., last] = pieces {
        *last = Piece::new(last.home(), (sides - excess_orientation(others, sides)) % sides);
    }
}

fn invert(pieces: &[Piece], sides: usize, inverse: &mut [Piece]) {
    for (place, piece) in pieces.iter().enumerate() {
        inverse[piece.home()] = Piece::new(place, (sides - piece.orientation()) % sides);
    }
}

fn scatter(pieces: &mut [Piece], sides: usize, rng: &mut Generator) {
    for place in 0..pieces.len() {
        pieces.swap(place, rng.random_range(place..pieces.len()));
        pieces[place] = Piece::new(pieces[place].home(), rng.random_range(0..sides));
    }
    balance(pieces, sides);
}
