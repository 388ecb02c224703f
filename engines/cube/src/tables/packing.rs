//! How distances are squeezed into a table.

use crate::kernel::lowest_bits;

/// A density at which each column has a cell to itself.
pub const FULL_DENSITY: usize = 2048;

/// The cells in a word of a [`Form::Sieve`], and those that share one of its last eight bits.
const SIEVE_CELLS: usize = 56;
const SIEVE_GROUP: usize = SIEVE_CELLS / 8;

/// How the cells are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    FourBits,
    TwoBits,
    /// One bit: whether the cell is nearer than the deepest distance. A search asks little else.
    /// Few cells are two moves nearer, so a group of them shares a bit that tells so.
    Sieve,
}

impl Form {
    /// Those in 64 bits.
    pub const fn cells_a_word(self) -> usize {
        [16, 32, SIEVE_CELLS][self as usize]
    }

    /// The distances that it tells apart.
    const fn distances(self) -> u8 {
        [16, 4, 3][self as usize]
    }
}

/// The shape of a table's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packing {
    /// The cells in a row.
    cells: usize,
    /// Cells for every [`FULL_DENSITY`] columns. Columns that share a cell keep their least distance.
    density: usize,
    form: Form,
    /// The greatest distance that is stored. It stands for all beyond it too.
    pub deepest: u8,
    /// Distances up to this one are all read as 0.
    pub floor: u8,
}

impl Packing {
    pub const fn new(columns: usize, density: usize, form: Form, deepest: u8) -> Self {
        let cells = (columns as u64 * density as u64 / FULL_DENSITY as u64) as usize;
        let cells = match form {
            Form::Sieve => cells.next_multiple_of(SIEVE_CELLS),
            _ => cells,
        };
        Self { cells, density, form, deepest, floor: deepest.saturating_sub(form.distances() - 1) }
    }

    pub const fn cells(&self) -> usize {
        self.cells
    }

    pub const fn row_bytes(&self) -> usize {
        self.cells * 8 / self.form.cells_a_word()
    }

    /// The cell of a column within its row.
    #[inline(always)]
    pub const fn cell(&self, column: u32) -> usize {
        (column as u64 * self.density as u64 / FULL_DENSITY as u64) as usize
    }

    #[inline(always)]
    pub const fn address(&self, row: usize, column: u32) -> Address {
        let cell = row as u64 * self.cells as u64 + self.cell(column) as u64;
        Address(match self.form {
            Form::FourBits => 4 * cell,
            Form::TwoBits => 2 * cell,
            Form::Sieve => cell + cell / SIEVE_CELLS as u64 * 8,
        })
    }

    /// A lower bound on the distance at an address.
    #[inline(always)]
    pub fn bound(&self, table: &[u8], address: Address) -> u8 {
        let bits = table[address.byte()] >> (address.0 % 8);
        let value = match self.form {
            Form::FourBits => bits & 15,
            Form::TwoBits => bits & 3,
            Form::Sieve => {
                let group = table[address.byte() | 7] >> (address.0 as usize % 64 / SIEVE_GROUP);
                2 - (bits & 1) - (bits & group & 1)
            }
        };
        if value == 0 { 0 } else { value + self.floor }
    }

    /// Stores a row, given the distance of each cell.
    pub fn pack(&self, distances: &[u8], row: &mut [u8]) {
        match self.form {
            Form::FourBits => self.pack_by::<2>(distances, row),
            Form::TwoBits => self.pack_by::<4>(distances, row),
            Form::Sieve => {
                for (word, cells) in row.as_chunks_mut().0.iter_mut().zip(distances.as_chunks().0) {
                    *word = self.sieve_word(cells);
                }
            }
        }
    }

    fn pack_by<const PER_BYTE: usize>(&self, distances: &[u8], row: &mut [u8]) {
        for (byte, cells) in row.iter_mut().zip(distances.as_chunks::<PER_BYTE>().0) {
            let push =
                |byte: u8, cell: &u8| byte << (8 / PER_BYTE) | cell.saturating_sub(self.floor);
            *byte = cells.iter().rev().fold(0, push);
        }
    }

    fn sieve_word(&self, cells: &[u8; SIEVE_CELLS]) -> [u8; 8] {
        let within = |distance: u8| {
            let is_within = cells.map(|cell| u8::from(cell <= distance));
            is_within
                .as_chunks()
                .0
                .iter()
                .rev()
                .fold(0, |bits, &eight| bits << 8 | u64::from(lowest_bits(eight)))
        };
        let (mut word, nearest) = (within(self.deepest - 1).to_le_bytes(), within(self.floor));
        let has_any =
            |group| u8::from(nearest >> (SIEVE_GROUP * group) & ((1 << SIEVE_GROUP) - 1) != 0);
        word[7] = lowest_bits(std::array::from_fn(has_any));
        word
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
