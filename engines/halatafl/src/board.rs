//! The cross as bits: a byte for each rank, with a1 as bit 0. The eighth file stays empty.

pub(crate) const CROSS: u64 = 0x001C_1C7F_7F7F_1C1C;

/// The nine points from c1 to e3.
pub(crate) const PEN: u64 = 0x001C_1C1C;

/// The points that diagonal lines run through, on a board that has them.
pub(crate) const ON_DIAGONALS: u64 = CROSS & 0xAA55_AA55_AA55_AA55;

/// What a step adds to a point's number. The last four are diagonal.
pub(crate) const DIRECTIONS: [i8; 8] = [-8, -1, 1, 8, -9, -7, 7, 9];

/// Each point moved by `offset`. Some may land outside the cross.
#[inline(always)]
pub(crate) const fn shift(points: u64, offset: i8) -> u64 {
    points.rotate_left(offset as u32 % 64)
}

/// Whether a direction leads toward rank 7.
#[inline(always)]
pub(crate) const fn is_retreat(offset: i8) -> bool {
    offset > 1
}
