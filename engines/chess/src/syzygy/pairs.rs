//! The compressed values of one part of a table.
//!
//! A *symbol* stands for one value, or for a pair of other symbols. Blocks of a fixed size hold
//! symbols in a canonical Huffman code. Each block's number of values is listed, and *signposts*
//! tell where the middle of each stretch of indexes lies.

use std::ops::Range;

use super::reader::Reader;

/// The right half of a symbol that is a value.
const NO_SYMBOL: u16 = 0xFFF;
/// A symbol has 256 values at most, so one that nests deeper contains itself.
const DEEPEST: u32 = 256;
/// The bits that one read of eight bytes gives at any offset.
const LONGEST_CODE: u8 = 56;

#[derive(Clone, Copy)]
struct Symbol {
    /// The value, if there is no right half.
    left: u16,
    right: u16,
    values: u16,
}

/// The codes of one length.
struct Codes {
    bits: u32,
    /// The least of them, in the highest bits. Longer codes are less.
    least: u64,
    first_symbol: u16,
}

pub struct Pairs {
    block_bits: u8,
    stretch_bits: u8,
    block_count: u32,
    /// The list of the blocks' lengths goes on for so many more.
    padding: u8,
    codes: Vec<Codes>,
    symbols: Vec<Symbol>,
    signposts: Range<usize>,
    lengths: Range<usize>,
    blocks: Range<usize>,
}

impl Pairs {
    /// Reads the code. The three lists come later in the file.
    pub fn parse(reader: &mut Reader<'_>) -> Option<Self> {
        let [block_bits, stretch_bits, padding] = reader.array()?;
        let (block_count, [longest, shortest]) = (reader.u32()?, reader.array()?);
        let is_sane = block_bits < 32 && (1..32).contains(&stretch_bits);
        (is_sane && (1..=longest).contains(&shortest) && longest <= LONGEST_CODE).then_some(())?;
        let codes = codes(shortest.into(), reader.items(usize::from(longest - shortest) + 1)?)?;
        let count = reader.u16()?;
        let symbols = symbols(reader.items(count.into())?)?;
        reader.span((count % 2).into(), 1)?;
        let (signposts, lengths, blocks) = Default::default();
        Some(Self {
            block_bits,
            stretch_bits,
            block_count,
            padding,
            codes,
            symbols,
            signposts,
            lengths,
            blocks,
        })
    }

    pub fn find_signposts(&mut self, reader: &mut Reader<'_>, indexes: u64) -> Option<()> {
        self.signposts = reader.span(indexes.div_ceil(1 << self.stretch_bits), 6)?;
        Some(())
    }

    pub fn find_lengths(&mut self, reader: &mut Reader<'_>) -> Option<()> {
        self.lengths = reader.span(u64::from(self.block_count) + u64::from(self.padding), 2)?;
        Some(())
    }

    pub fn find_blocks(&mut self, reader: &mut Reader<'_>) -> Option<()> {
        reader.align(64);
        self.blocks = reader.span(self.block_count.into(), 1 << self.block_bits)?;
        Some(())
    }

    /// The value at `index`.
    pub fn value(&self, file: &[u8], index: u64) -> Option<u16> {
        let (block, mut skip) = self.locate(file, index)?;
        // The last code may be read with bytes of what follows, the checksum at least.
        let start = self.blocks.start + (block << self.block_bits);
        let bytes = file.get(start..start + (1 << self.block_bits) + 8)?;
        let mut bit = 0;
        let mut symbol = loop {
            let window = u64::from_be_bytes(*bytes.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let codes = self.codes.iter().find(|codes| window >= codes.least)?;
            let rank = (window - codes.least) >> (64 - codes.bits);
            let symbol = self.symbols.get(usize::from(codes.first_symbol) + rank as usize)?;
            if skip < symbol.values {
                break symbol;
            }
            skip -= symbol.values;
            bit += codes.bits as usize;
        };
        while symbol.right != NO_SYMBOL {
            let left = self.symbols.get(usize::from(symbol.left))?;
            symbol = if skip < left.values {
                left
            } else {
                skip -= left.values;
                self.symbols.get(usize::from(symbol.right))?
            };
        }
        Some(symbol.left)
    }

    /// The block of an index, and the number of values before it there.
    fn locate(&self, file: &[u8], index: u64) -> Option<(usize, u16)> {
        let stretch = 1 << self.stretch_bits;
        let signposts = file.get(self.signposts.clone())?.as_chunks::<6>().0;
        let mut signpost = Reader::new(signposts.get(usize::try_from(index / stretch).ok()?)?);
        let mut block = signpost.u32()? as usize;
        let mut skip = i64::from(signpost.u16()?) + (index % stretch) as i64 - (stretch / 2) as i64;
        let lengths = file.get(self.lengths.clone())?.as_chunks().0;
        let length = |block: usize| Some(i64::from(u16::from_le_bytes(*lengths.get(block)?)) + 1);
        while skip < 0 {
            block = block.checked_sub(1)?;
            skip += length(block)?;
        }
        while skip >= length(block)? {
            skip -= length(block)?;
            block += 1;
        }
        (block < self.block_count as usize).then_some((block, skip as u16))
    }
}

/// The code, from the first symbol of each length. Symbols are numbered from the longest codes up.
fn codes(shortest: u32, first_symbols: &[[u8; 2]]) -> Option<Vec<Codes>> {
    let mut codes: Vec<Codes> = Vec::new();
    let mut least = 0;
    for (index, &bytes) in first_symbols.iter().enumerate().rev() {
        let (bits, first_symbol) = (shortest + index as u32, u16::from_le_bytes(bytes));
        if let Some(longer) = codes.last() {
            least = (least + u64::from(first_symbol.checked_sub(longer.first_symbol)?)) / 2;
        }
        codes.push(Codes { bits, least: least << (64 - bits), first_symbol });
    }
    codes.reverse();
    Some(codes)
}

/// The symbols from their two halves of 12 bits, if none contains itself.
fn symbols(halves: &[[u8; 3]]) -> Option<Vec<Symbol>> {
    let unpack = |&[low, middle, high]: &[u8; 3]| {
        let both = u32::from_le_bytes([low, middle, high, 0]);
        Symbol { left: both as u16 & 0xFFF, right: (both >> 12) as u16, values: 0 }
    };
    let mut symbols: Vec<_> = halves.iter().map(unpack).collect();
    for symbol in 0..symbols.len() {
        count_values(&mut symbols, symbol, 0)?;
    }
    Some(symbols)
}

fn count_values(symbols: &mut [Symbol], symbol: usize, depth: u32) -> Option<u16> {
    let Symbol { left, right, values } = *symbols.get(symbol).filter(|_| depth <= DEEPEST)?;
    let mut count = |half: u16| count_values(symbols, half.into(), depth + 1);
    let values = match values {
        0 if right == NO_SYMBOL => 1,
        0 => count(left)?.checked_add(count(right)?)?,
        known => known,
    };
    symbols[symbol].values = values;
    Some(values)
}
