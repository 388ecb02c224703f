//! The product of two matrices, in strips that stay in the registers.

use plywood_core::simd::{Isa, prefetch};

use super::{Block, blocks_in_registers, multiply_add};

/// A matrix, by how far apart its rows and its columns lie.
#[derive(Clone, Copy)]
pub struct Strided<'a, T> {
    items: &'a [T],
    down: usize,
    across: usize,
}

impl<'a, T> Strided<'a, T> {
    /// Rows of this length, one after the other.
    pub fn rows(items: &'a [T], length: usize) -> Self {
        Self { items, down: length, across: 1 }
    }

    /// Columns of this length, one after the other.
    pub fn columns(items: &'a [T], length: usize) -> Self {
        Self { items, down: 1, across: length }
    }

    fn holds(&self, rows: usize, columns: usize) -> bool {
        (rows - 1) * self.down + (columns - 1) * self.across < self.items.len()
    }
}

/// Sets `out`, which has rows of `width` blocks, to `left * right`, or `ADDS` that to it. `left` has
/// `inner` columns. It is fastest if `right` lies column by column.
#[inline(never)]
pub fn product<const ADDS: bool>(
    isa: impl Isa,
    out: &mut [Block],
    width: usize,
    left: Strided<'_, f32>,
    right: Strided<'_, Block>,
    inner: usize,
) {
    let rows = out.len() / width;
    assert!(rows * inner > 0 && left.holds(rows, inner) && right.holds(inner, width));
    isa.run(
        #[inline(always)]
        || {
            // Strips of even height, since a low one would wait for its own sums.
            let tallest = (blocks_in_registers(isa) * 3 / 2).min(12);
            let strips = rows.div_ceil(tallest);
            let (low, taller_strips) = (rows / strips, rows % strips);
            for column in 0..width {
                let mut first = 0;
                for height in (0..strips).map(|strip| low + usize::from(strip < taller_strips)) {
                    let strip = Strip { left, right, inner, width, first, column };
                    macro_rules! by_height {
                        ($($rows:literal),+) => {match height {
                            // SAFETY: the strip lies within `rows` and `width`, as asserted above.
                            $($rows if $rows <= tallest => unsafe { strip.find::<$rows, ADDS>(isa, out) },)+
                            _ => unreachable!("no strip is taller"),
                        }};
                    }
                    by_height!(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
                    first += height;
                }
            }
        },
    );
}

/// Some rows from `first` on, in one column of blocks.
struct Strip<'a> {
    left: Strided<'a, f32>,
    right: Strided<'a, Block>,
    inner: usize,
    width: usize,
    first: usize,
    column: usize,
}

impl Strip<'_> {
    /// # Safety
    ///
    /// `left` must hold `ROWS` rows from `first` on, and `right` the column, both `inner` long.
    #[inline(always)]
    unsafe fn find<const ROWS: usize, const ADDS: bool>(&self, isa: impl Isa, out: &mut [Block]) {
        let Self { left, right, inner, width, first, column } = *self;
        let place = |row: usize| (first + row) * width + column;
        let mut sums = [Block::ZERO; ROWS];
        for (row, sum) in sums.iter_mut().enumerate().filter(|_| ADDS) {
            *sum = out[place(row)];
        }
        let factors = left.items.as_ptr().wrapping_add(first * left.down);
        let blocks = right.items.as_ptr().wrapping_add(column * right.across);
        for step in 0..inner {
            let block = blocks.wrapping_add(step * right.down);
            prefetch(block.wrapping_add(right.across));
            for (row, sum) in sums.iter_mut().enumerate() {
                let factor = factors.wrapping_add(row * left.down + step * left.across);
                // SAFETY: both are within their matrices, by the caller's promise.
                let (block, factor) = unsafe { (*block, *factor) };
                *sum = multiply_add(isa, *sum, block, factor);
            }
        }
        for (row, sum) in sums.into_iter().enumerate() {
            out[place(row)] = sum;
        }
    }
}
