//! The torus as bits: a byte for each rank, with the mover's near left corner as bit 0.
//!
//! Half a turn of the board keeps every square's colour, and makes Black's left White's. So both
//! sides play by the same code, each from its own view.

/// The dark squares.
pub(crate) const HEAVEN: u64 = 0xAA55_AA55_AA55_AA55;

/// A number of files to the right and of ranks ahead.
pub(crate) type Offset = (i8, i8);

/// A man may use the first two.
pub(crate) const DIRECTIONS: [Offset; 4] = [(-1, 1), (1, 1), (-1, -1), (1, -1)];

/// Each square moved by an offset, round the edges.
#[inline(always)]
pub(crate) const fn shift(squares: u64, (right, ahead): Offset) -> u64 {
    let files = right as u32 % 8;
    let wrapped = 0x0101_0101_0101_0101 * ((1 << files) - 1);
    let sideways = squares << files & !wrapped | squares >> (8 - files) & wrapped;
    sideways.rotate_left(ahead as u32 % 8 * 8)
}

/// One square moved by an offset.
#[inline(always)]
pub(crate) const fn beyond(square: u8, (right, ahead): Offset) -> u8 {
    square.wrapping_add_signed(right) & 7 | square.wrapping_add_signed(8 * ahead) & 56
}
