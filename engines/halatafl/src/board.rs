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

/// Each point with left and right swapped.
#[inline(always)]
pub(crate) const fn mirrored(points: u64) -> u64 {
    points.reverse_bits().swap_bytes() >> 1
}

/// Each point with its file and its rank swapped.
#[inline(always)]
pub(crate) fn transposed(mut points: u64) -> u64 {
    for (distance, lower) in [(28, 0xF0F0_F0F0), (14, 0xCCCC_0000_CCCC), (7, 0x00AA_00AA_00AA_00AA)]
    {
        let differing = (points ^ points >> distance) & lower;
        points ^= differing | differing << distance;
    }
    points
}

/// Whether a direction leads toward rank 7.
#[inline(always)]
pub(crate) const fn is_retreat(offset: i8) -> bool {
    offset > 1
}
