//! How distances are squeezed into a table.

/// A density at which each column has a cell to itself.
pub const FULL_DENSITY: usize = 2048;

/// The shape of a table's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packing {
    /// The cells in a row.
    cells: usize,
    /// Cells for every [`FULL_DENSITY`] columns. Columns that share a cell keep their least distance.
    density: usize,
    /// The bits of a cell: 2 or 4.
    bits: usize,
    /// The greatest distance that is stored. It stands for all beyond it too.
    pub deepest: u8,
    /// Distances up to this one are all stored as 0.
    pub floor: u8,
}

impl Packing {
    pub const fn new(columns: usize, density: usize, bits: usize, deepest: u8) -> Self {
        let floor = deepest.saturating_sub((1 << bits) - 1);
        Self { cells: columns * density / FULL_DENSITY, density, bits, deepest, floor }
    }

    pub const fn cells(&self) -> usize {
        self.cells
    }

    pub const fn row_bytes(&self) -> usize {
        self.cells * self.bits / 8
    }

    /// The cell of a column within its row.
    #[inline(always)]
    pub const fn cell(&self, column: u32) -> usize {
        column as usize * self.density / FULL_DENSITY
    }

    #[inline(always)]
    pub const fn address(&self, row: usize, column: u32) -> Address {
        Address((row * self.cells + self.cell(column)) as u64 * self.bits as u64)
    }

    /// A lower bound on the distance at an address.
    #[inline(always)]
    pub fn bound(&self, table: &[u8], address: Address) -> u8 {
        let value = table[address.byte()] >> (address.0 % 8) & ((1 << self.bits) - 1);
        if value == 0 { 0 } else { value + self.floor }
    }

    /// Stores a row, given the distance of each cell.
    pub fn pack(&self, distances: &[u8], row: &mut [u8]) {
        match self.bits {
            2 => self.pack_by::<4>(distances, row),
            _ => self.pack_by::<2>(distances, row),
        }
    }

    fn pack_by<const PER_BYTE: usize>(&self, distances: &[u8], row: &mut [u8]) {
        for (byte, cells) in row.iter_mut().zip(distances.as_chunks::<PER_BYTE>().0) {
            let push =
                |byte: u8, cell: &u8| byte << (8 / PER_BYTE) | cell.saturating_sub(self.floor);
            *byte = cells.iter().rev().fold(0, push);
        }
    }
}

/// Where a cell starts, in bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Address(u64);

impl Address {
    #[inline(always)]
    pub const fn byte(self) -> usize {
        (self.0 / 8) as usize
    }
}
