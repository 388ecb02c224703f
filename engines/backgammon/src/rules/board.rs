//! Where the checkers are.

use std::ops::{Index, IndexMut};

use plywood_core::random::mix;

pub const CHECKERS: u8 = 15;
/// Each side counts its own way: from the bar, through the points 24 to 1, to the tray.
pub const BAR: u8 = 25;
pub const OFF: u8 = 0;
/// The tray, the points and the bar.
pub const PLACES: usize = BAR as usize + 1;
/// The highest point of a home board.
pub const HOME: u8 = 6;
/// The points, in a set of places.
pub const POINTS: u32 = (1 << BAR) - 2;

/// A point as the other side counts it.
pub const fn opposite(point: u8) -> u8 {
    BAR - point
}

/// A set of places as the other side counts them.
#[inline(always)]
pub const fn mirrored(places: u32) -> u32 {
    places.reverse_bits() >> (31 - BAR)
}

/// The highest place of a set, or [`OFF`].
#[inline(always)]
pub const fn highest(places: u32) -> u8 {
    (places | 1).ilog2() as u8
}

/// The checkers of one side in each place. It is padded to the size of a vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Side(pub [u8; 32]);

impl Side {
    /// A side with these checkers in play, and the rest borne off.
    pub fn with(stacks: impl IntoIterator<Item = (u8, u8)>) -> Self {
        let mut side = Self::default();
        side[OFF] = CHECKERS;
        for (place, count) in stacks {
            side[place] += count;
            side[OFF] -= count;
        }
        side
    }

    /// The set of places, but for the tray, with at least `count` checkers.
    #[inline(always)]
    pub fn holding(&self, count: u8) -> u32 {
        const ONES: u64 = 0x0101_0101_0101_0101;
        let mut places = 0;
        for (index, &bytes) in self.0.as_chunks().0.iter().enumerate() {
            let enough = ((u64::from_le_bytes(bytes) + ONES * u64::from(16 - count)) >> 4) & ONES;
            // The product gathers a bit of each byte in the top one.
            places |= ((enough.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32) << (8 * index);
        }
        places & !1
    }

    /// The place of the last checker.
    #[inline(always)]
    pub fn rearmost(&self) -> u8 {
        highest(self.holding(1))
    }

    /// The pips that it takes to bring every checker to `point` or beyond.
    #[inline(always)]
    pub fn pips_to(&self, point: u8) -> u16 {
        let pips =
            |place: usize| u16::from(self.0[place]) * (place as u16).saturating_sub(point.into());
        (0..32).map(pips).sum()
    }

    #[inline(always)]
    pub fn pips(&self) -> u16 {
        self.pips_to(OFF)
    }

    #[inline(always)]
    pub fn has_finished(&self) -> bool {
        self[OFF] == CHECKERS
    }

    /// The points that this side loses if the other has just borne off its last checker.
    pub fn points_lost(&self) -> u8 {
        match self[OFF] {
            0 if self.rearmost() >= opposite(HOME) => 3,
            0 => 2,
            _ => 1,
        }
    }
}

impl Index<u8> for Side {
    type Output = u8;

    #[inline(always)]
    fn index(&self, place: u8) -> &u8 {
        &self.0[usize::from(place) % 32]
    }
}

impl IndexMut<u8> for Side {
    #[inline(always)]
    fn index_mut(&mut self, place: u8) -> &mut u8 {
        &mut self.0[usize::from(place) % 32]
    }
}

/// Both sides, as the one on roll sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub mover: Side,
    pub other: Side,
}

impl Board {
    pub fn start() -> Self {
        let side = Side::with([(24, 2), (13, 5), (8, 3), (6, 5)]);
        Self { mover: side, other: side }
    }

    /// The same checkers with the other side on roll.
    #[inline(always)]
    #[must_use]
    pub fn turned(&self) -> Self {
        Self { mover: self.other, other: self.mover }
    }

    /// Moves one of the mover's checkers, and tells whether it hit.
    #[inline(always)]
    pub fn carry(&mut self, from: u8, to: u8) -> bool {
        self.mover[from] -= 1;
        self.mover[to] += 1;
        let hits = to != OFF && self.other[opposite(to)] == 1;
        if hits {
            self.other[opposite(to)] = 0;
            self.other[BAR] += 1;
        }
        hits
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.mover.has_finished() || self.other.has_finished()
    }

    /// Whether a checker has still to pass one of the other side.
    #[inline(always)]
    pub fn has_contact(&self) -> bool {
        self.mover.rearmost() + self.other.rearmost() > BAR
    }

    pub fn key(&self) -> u64 {
        let words = self.mover.0.as_chunks().0.iter().zip(self.other.0.as_chunks().0);
        words.fold(0, |key, (&own, &other)| {
            mix(key ^ u64::from_le_bytes(own) ^ u64::from_le_bytes(other) << 4)
        })
    }
}
