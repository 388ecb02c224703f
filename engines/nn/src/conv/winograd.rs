//! Winograd's way to convolve by 3x3: a tile of the board is spread out so that each of its places
//! needs one product of matrices, and the products are folded back. That saves up to 3 in 4 multiplications.

use bytemuck::cast_slice;
use plywood_core::simd::Isa;

use crate::float::{Block, LANES, Strided, multiply_add, product};

/// Tiles that read `WIDE` points in a line, and give `NARROW`.
pub trait Tile<const WIDE: usize, const NARROW: usize> {
    /// How much each place has of the three weights in a line.
    const SHARES: [[f32; 3]; WIDE];

    fn spread(isa: impl Isa, line: [Block; WIDE]) -> [Block; WIDE];

    fn fold(isa: impl Isa, line: [Block; WIDE]) -> [Block; NARROW];
}

/// By the values of a polynomial at 0, 1, -1, 2 and infinity.
pub struct Three;

/// The same, and at -2.
pub struct Four;

/// `first + factor * second + ...`
macro_rules! blend {
    ($isa:expr, $first:expr $(, $factor:literal * $next:expr)+) => {{
        let sum = $first;
        $(let sum = multiply_add($isa, sum, $next, $factor);)+
        sum
    }};
}

impl Tile<5, 3> for Three {
    const SHARES: [[f32; 3]; 5] = [
        [-0.5, 0.0, 0.0],
        [0.5, 0.5, 0.5],
        [-1.0 / 6.0, 1.0 / 6.0, -1.0 / 6.0],
        [1.0 / 6.0, 1.0 / 3.0, 2.0 / 3.0],
        [0.0, 0.0, 1.0],
    ];

    #[inline(always)]
    fn spread(isa: impl Isa, [a, b, c, d, e]: [Block; 5]) -> [Block; 5] {
        let (odd, even) = (blend!(isa, d, -1.0 * b), blend!(isa, a, -1.0 * c));
        [
            blend!(isa, b, -1.0 * d, -2.0 * even),
            blend!(isa, c, -1.0 * d, 2.0 * b),
            blend!(isa, d, 2.0 * b, -3.0 * c),
            odd,
            blend!(isa, e, -1.0 * c, -2.0 * odd),
        ]
    }

    #[inline(always)]
    fn fold(isa: impl Isa, [a, b, c, d, e]: [Block; 5]) -> [Block; 3] {
        let even = blend!(isa, b, 1.0 * c);
        [
            blend!(isa, even, 1.0 * a, 1.0 * d),
            blend!(isa, b, -1.0 * c, 2.0 * d),
            blend!(isa, even, 4.0 * d, 1.0 * e),
        ]
    }
}

impl Tile<6, 4> for Four {
    const SHARES: [[f32; 3]; 6] = [
        [0.25, 0.0, 0.0],
        [-1.0 / 6.0, -1.0 / 6.0, -1.0 / 6.0],
        [-1.0 / 6.0, 1.0 / 6.0, -1.0 / 6.0],
        [1.0 / 24.0, 1.0 / 12.0, 1.0 / 6.0],
        [1.0 / 24.0, -1.0 / 12.0, 1.0 / 6.0],
        [0.0, 0.0, 1.0],
    ];

    #[inline(always)]
    fn spread(isa: impl Isa, [a, b, c, d, e, f]: [Block; 6]) -> [Block; 6] {
        let (even, odd) = (blend!(isa, e, -4.0 * c), blend!(isa, d, -4.0 * b));
        let (far_even, far_odd) = (blend!(isa, e, -1.0 * c), blend!(isa, d, -1.0 * b));
        [
            blend!(isa, e, 4.0 * a, -5.0 * c),
            blend!(isa, even, 1.0 * odd),
            blend!(isa, even, -1.0 * odd),
            blend!(isa, far_even, 2.0 * far_odd),
            blend!(isa, far_even, -2.0 * far_odd),
            blend!(isa, f, 4.0 * b, -5.0 * d),
        ]
    }

    #[inline(always)]
    fn fold(isa: impl Isa, [a, b, c, d, e, f]: [Block; 6]) -> [Block; 4] {
        let (even, odd) = (blend!(isa, b, 1.0 * c), blend!(isa, b, -1.0 * c));
        let (far_even, far_odd) = (blend!(isa, d, 1.0 * e), blend!(isa, d, -1.0 * e));
        [
            blend!(isa, a, 1.0 * even, 1.0 * far_even),
            blend!(isa, odd, 2.0 * far_odd),
            blend!(isa, even, 4.0 * far_even),
            blend!(isa, odd, 8.0 * far_odd, 1.0 * f),
        ]
    }
}

/// Whether tiles of three cover a board with fewer products than tiles of four.
pub fn suits_three(side: usize) -> bool {
    5 * side.div_ceil(3) < 6 * side.div_ceil(4)
}

/// For each place of a tile, a matrix with a row for each tile.
#[derive(Default)]
pub struct Spread {
    blocks: Vec<Block>,
    width: usize,
    tiles: usize,
    /// From one matrix to the next. It is odd, or they would all share a few lines of the cache.
    stride: usize,
}

impl Spread {
    fn reshape(&mut self, places: usize, tiles: usize, width: usize) {
        (self.width, self.tiles, self.stride) = (width, tiles, (tiles * width) | 1);
        self.blocks.resize(self.blocks.len().max(places * self.stride), Block::ZERO);
    }

    fn matrix(&self, place: usize) -> &[Block] {
        &self.blocks[place * self.stride..][..self.tiles * self.width]
    }

    /// Takes the tiles of a board that lie `step` apart and begin `margin` off it, by `line`.
    #[inline(always)]
    fn fill<const FROM: usize, const TO: usize>(
        &mut self,
        (board, side): (&[Block], usize),
        [step, margin]: [usize; 2],
        line: impl Fn([Block; FROM]) -> [Block; TO] + Copy,
    ) {
        let (width, across) = (board.len() / (side * side), side.div_ceil(step));
        self.reshape(TO * TO, across * across, width);
        let (blocks, stride) = (&mut self.blocks[..], self.stride);
        for tile in 0..across * across {
            let [top, left] =
                [tile / across, tile % across].map(|at| (at * step).wrapping_sub(margin));
            for column in 0..width {
                both_ways(
                    #[inline(always)]
                    |y, x| match (top.wrapping_add(y), left.wrapping_add(x)) {
                        (y, x) if y < side && x < side => board[(y * side + x) * width + column],
                        _ => Block::ZERO,
                    },
                    line,
                    #[inline(always)]
                    |y, x, block| blocks[(y * TO + x) * stride + tile * width + column] = block,
                );
            }
        }
    }
}

/// Applies `line` along the rows of a square, and then along its columns.
#[inline(always)]
fn both_ways<const FROM: usize, const TO: usize>(
    load: impl Fn(usize, usize) -> Block,
    line: impl Fn([Block; FROM]) -> [Block; TO],
    mut store: impl FnMut(usize, usize, Block),
) {
    let (mut halfway, mut blocks) = ([[Block::ZERO; TO]; FROM], [Block::ZERO; FROM]);
    for (y, halfway) in halfway.iter_mut().enumerate() {
        for (x, block) in blocks.iter_mut().enumerate() {
            *block = load(y, x);
        }
        *halfway = line(blocks);
    }
    for x in 0..TO {
        for (block, halfway) in blocks.iter_mut().zip(&halfway) {
            *block = halfway[x];
        }
        for (y, &block) in line(blocks).iter().enumerate() {
            store(y, x, block);
        }
    }
}

/// The sums of a line by each row of factors.
#[inline(always)]
fn mix<const FROM: usize, const TO: usize>(
    isa: impl Isa,
    line: [Block; FROM],
    factor: impl Fn(usize, usize) -> f32,
) -> [Block; TO] {
    let mut sums = [Block::ZERO; TO];
    for (to, sum) in sums.iter_mut().enumerate() {
        for (from, &block) in line.iter().enumerate() {
            *sum = multiply_add(isa, *sum, block, factor(to, from));
        }
    }
    sums
}

/// A kernel's weights as a matrix for each place of a tile, column by column.
#[inline(always)]
pub fn pack<const WIDE: usize, const NARROW: usize, T: Tile<WIDE, NARROW>>(
    isa: impl Isa,
    weights: &[Block],
    inputs: usize,
) -> Vec<Block> {
    let (matrix, width) = (weights.len() / 9, weights.len() / 9 / inputs);
    let mut packed = vec![Block::ZERO; WIDE * WIDE * matrix];
    for column in 0..width {
        for input in 0..inputs {
            both_ways::<3, WIDE>(
                #[inline(always)]
                |y, x| weights[(y * 3 + x) * matrix + input * width + column],
                #[inline(always)]
                |line| mix(isa, line, |place, tap| T::SHARES[place][tap]),
                #[inline(always)]
                |y, x, block| packed[(y * WIDE + x) * matrix + column * inputs + input] = block,
            );
        }
    }
    packed
}

/// Convolves a board by weights that are [packed](pack).
#[inline(always)]
pub fn convolve<const WIDE: usize, const NARROW: usize, T: Tile<WIDE, NARROW>>(
    isa: impl Isa,
    (board, side): (&[Block], usize),
    packed: &[Block],
    out: &mut [Block],
    [spread, products]: &mut [Spread; 2],
) {
    spread.fill(
        (board, side),
        [NARROW, 1],
        #[inline(always)]
        |line| T::spread(isa, line),
    );
    let (width, across) = (out.len() / (side * side), side.div_ceil(NARROW));
    let inputs = packed.len() / (WIDE * WIDE * width);
    products.reshape(WIDE * WIDE, spread.tiles, width);
    let (blocks, stride) = (&mut products.blocks[..], products.stride);
    for (place, weights) in packed.chunks_exact(inputs * width).enumerate() {
        let left = Strided::rows(cast_slice(spread.matrix(place)), spread.width * LANES);
        let out = &mut blocks[place * stride..][..spread.tiles * width];
        product::<false>(isa, out, width, left, Strided::columns(weights, inputs), inputs);
    }
    for tile in 0..across * across {
        let [top, left] = [tile / across, tile % across].map(|at| at * NARROW);
        for column in 0..width {
            both_ways(
                #[inline(always)]
                |y, x| blocks[(y * WIDE + x) * stride + tile * width + column],
                #[inline(always)]
                |line| T::fold(isa, line),
                #[inline(always)]
                |y, x, block| {
                    if top + y < side && left + x < side {
                        out[((top + y) * side + left + x) * width + column] = block;
                    }
                },
            );
        }
    }
}

/// The gradient of a kernel, which is summed over boards for each place of a tile of [`Four`].
#[cfg(feature = "train")]
pub mod gradient {
    use super::*;

    pub const PLACES: usize = 36;

    /// Adds that of a board, whose convolution has these slopes.
    #[inline(always)]
    pub fn add(
        isa: impl Isa,
        (board, side): (&[Block], usize),
        slopes: &[Block],
        sums: &mut [Block],
        [spread, unfolded]: &mut [Spread; 2],
    ) {
        spread.fill(
            (board, side),
            [4, 1],
            #[inline(always)]
            |line| Four::spread(isa, line),
        );
        unfolded.fill(
            (slopes, side),
            [4, 0],
            #[inline(always)]
            |line| unfold(isa, line),
        );
        for (place, sums) in sums.chunks_exact_mut(sums.len() / PLACES).enumerate() {
            let left = Strided::columns(cast_slice(spread.matrix(place)), spread.width * LANES);
            let right = Strided::rows(unfolded.matrix(place), unfolded.width);
            product::<true>(isa, sums, unfolded.width, left, right, spread.tiles);
        }
    }

    /// The transpose of [`Four::fold`].
    #[inline(always)]
    fn unfold(isa: impl Isa, [a, b, c, d]: [Block; 4]) -> [Block; 6] {
        let (even, odd) = (blend!(isa, a, 1.0 * c), blend!(isa, b, 1.0 * d));
        let (far_even, far_odd) = (blend!(isa, a, 4.0 * c), blend!(isa, b, 4.0 * d));
        [
            a,
            blend!(isa, even, 1.0 * odd),
            blend!(isa, even, -1.0 * odd),
            blend!(isa, far_even, 2.0 * far_odd),
            blend!(isa, far_even, -2.0 * far_odd),
            d,
        ]
    }

    /// From the sums of the places to those of the nine weights.
    #[inline(always)]
    pub fn gather(isa: impl Isa, sums: &[Block]) -> Vec<Block> {
        let matrix = sums.len() / PLACES;
        let mut gradient = vec![Block::ZERO; 9 * matrix];
        for index in 0..matrix {
            both_ways::<6, 3>(
                #[inline(always)]
                |y, x| sums[(y * 6 + x) * matrix + index],
                #[inline(always)]
                |line| mix(isa, line, |tap, place| Four::SHARES[place][tap]),
                #[inline(always)]
                |y, x, block| gradient[(y * 3 + x) * matrix + index] = block,
            );
        }
        gradient
    }
}
