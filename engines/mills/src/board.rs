//! The board as bits: a byte for each square, the outer one first, clockwise from its upper left.

use plywood_core::grid::Square;

/// The middle points of the squares' sides.
pub(crate) const MIDDLES: u32 = 0xAA_AAAA;
pub(crate) const CORNERS: u32 = 0x55_5555;
const ALL: u32 = MIDDLES | CORNERS;

/// Each point moved one step clockwise along its square.
#[inline(always)]
pub(crate) const fn clockwise(points: u32) -> u32 {
    points << 1 & 0xFE_FEFE | points >> 7 & 0x01_0101
}

#[inline(always)]
pub(crate) const fn anticlockwise(points: u32) -> u32 {
    points >> 1 & 0x7F_7F7F | points << 7 & 0x80_8080
}

/// Each point moved to the next square inward, and from the innermost to the outermost.
#[inline(always)]
const fn next_square(points: u32) -> u32 {
    (points << 8 | points >> 16) & ALL
}

/// Which points there are, and which lines join the squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub points: u32,
    /// The points on lines that run from square to square.
    pub spokes: u32,
}

/// The points at which a man would close a mill with two others, by where those two stand.
#[derive(Clone, Copy)]
pub(crate) struct Closers {
    /// Clockwise from a corner.
    pub ahead: u32,
    /// Anticlockwise from a corner.
    pub behind: u32,
    /// On both sides of a middle point.
    pub between: u32,
    /// On the other squares.
    pub across: u32,
}

impl Closers {
    #[inline(always)]
    pub const fn any(self) -> u32 {
        self.ahead | self.behind | self.between | self.across
    }
}

impl Board {
    pub const THREE_SQUARES: Self = Self { points: ALL, spokes: MIDDLES };
    pub const WITH_DIAGONALS: Self = Self { points: ALL, spokes: ALL };
    pub const TWO_SQUARES: Self = Self { points: 0xFFFF, spokes: MIDDLES & 0xFFFF };

    #[inline(always)]
    pub const fn closers(self, men: u32) -> Closers {
        let (before, after, outside) = (clockwise(men), anticlockwise(men), next_square(men));
        Closers {
            ahead: CORNERS & after & anticlockwise(after),
            behind: CORNERS & before & clockwise(before),
            between: MIDDLES & before & after,
            across: self.spokes & outside & next_square(outside),
        }
    }

    /// Those of `men` that stand in a mill.
    #[inline(always)]
    pub const fn in_mills(self, men: u32) -> u32 {
        men & self.closers(men).any()
    }

    /// The points one step from `points`: clockwise, anticlockwise, inward and outward.
    #[inline(always)]
    pub const fn steps(self, points: u32) -> [u32; 4] {
        let on_spokes = points & self.spokes;
        [clockwise(points), anticlockwise(points), on_spokes << 8 & self.points, on_spokes >> 8]
    }

    /// The files of the grid that names the points, and also its ranks.
    pub const fn size(self) -> u8 {
        self.points.count_ones() as u8 / 4 + 1
    }

    pub fn square(self, point: u8) -> Square {
        let (low, middle, high) = (point / 8, self.size() / 2, self.size() - 1 - point / 8);
        let files = [low, middle, high, high, high, middle, low, low];
        let place = usize::from(point % 8);
        Square::new(files[place], files[(place + 2) % 8])
    }
}
