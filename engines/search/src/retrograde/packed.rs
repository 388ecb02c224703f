//! The packed contents of a slice's table: the [`Tally`], the end of each page as 64 bits, and then
//! the pages. A page is a CRC-32 and a DEFLATE stream, so that a lookup reads and checks just one.

use std::ops::Range;

use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output,
    create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::decompress_slice_iter_to_slice;
use rayon::prelude::*;

use super::Value;
use super::file::{PAGE, Tally};

const END: usize = size_of::<u64>();
const EFFORT: i32 = 6;

/// So many pages are packed before they join the rest, which bounds their copies.
const PAGES_AT_ONCE: usize = 4096;

/// A page once it is inflated.
pub(super) type Page = [u8; PAGE];

/// What a table tells of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    /// Its value, in a byte.
    Distances,
    /// Its [result alone](Value::without_distance), in two bits.
    Results,
}

const RESULTS: [Value; 4] = [Value::NONE, Value::LOST, Value::DRAW, Value::ending_in(1)];

impl Detail {
    pub const fn values_in_a_page(self) -> usize {
        match self {
            Self::Distances => PAGE,
            Self::Results => 4 * PAGE,
        }
    }

    #[inline]
    pub fn value(self, page: &Page, place: usize) -> Value {
        match self {
            Self::Distances => Value(page[place]),
            Self::Results => RESULTS[usize::from(page[place / 4] >> (place % 4 * 2) & 3)],
        }
    }

    fn page_of(self, values: &[Value]) -> Page {
        let (mut page, mut last) = ([0; PAGE], Value::DRAW);
        for (place, &value) in values.iter().enumerate() {
            // Nobody asks for a position that cannot occur, and a repeat takes the least room.
            last = if value == Value::NONE { last } else { value };
            match self {
                Self::Distances => page[place] = last.0,
                Self::Results => {
                    let code = 1 + u8::from(last >= Value::DRAW) + u8::from(last > Value::DRAW);
                    page[place / 4] |= code << (place % 4 * 2);
                }
            }
        }
        page
    }
}

/// It leaves out short matches, which cost more here than their values would.
fn compressor() -> Box<CompressorOxide> {
    let strategy = CompressionStrategy::Filtered as i32;
    Box::new(CompressorOxide::new(create_comp_flags_from_zip_params(EFFORT, 0, strategy)))
}

fn deflate(compressor: &mut Box<CompressorOxide>, page: Page) -> Vec<u8> {
    let mut stream = Vec::new();
    compressor.reset();
    compress_to_output(compressor, &page, TDEFLFlush::Finish, |bytes| {
        stream.extend_from_slice(bytes);
        true
    });
    stream
}

pub(super) fn pack(values: &[Value], tally: Tally, detail: Detail) -> Vec<u8> {
    let size = detail.values_in_a_page();
    let (mut packed, mut next_end) = (bytemuck::bytes_of(&tally).to_vec(), size_of::<Tally>());
    packed.resize(next_end + END * values.len().div_ceil(size), 0);
    for batch in values.chunks(size * PAGES_AT_ONCE) {
        let pages = batch.par_chunks(size).map(|values| detail.page_of(values));
        for stream in pages.map_init(compressor, deflate).collect::<Vec<_>>() {
            packed.extend(crc32fast::hash(&stream).to_le_bytes());
            packed.extend(stream);
            let end = packed.len() as u64;
            packed[next_end..][..END].copy_from_slice(&end.to_le_bytes());
            next_end += END;
        }
    }
    packed
}

/// Where the ends of the page before this one, and of this one, are written.
pub(super) fn ends(page: usize) -> Range<usize> {
    let own = size_of::<Tally>() + END * page;
    own - END..own + END
}

/// Where one of so many pages lies, unless its ends are damaged.
pub(super) fn range(contents: &[u8], page: usize, pages: usize) -> Option<Range<usize>> {
    let &[before, own] = contents.get(ends(page))?.as_chunks::<END>().0 else { return None };
    let number = |bytes| usize::try_from(u64::from_le_bytes(bytes)).ok();
    let start = if page == 0 { size_of::<Tally>() + END * pages } else { number(before)? };
    Some(start..number(own)?).filter(|range| contents.get(range.clone()).is_some())
}

/// Inflates one of so many pages. None, if it is damaged.
pub(super) fn inflate(contents: &[u8], page: usize, pages: usize, out: &mut Page) -> Option<()> {
    let (checksum, stream) = contents[range(contents, page, pages)?].split_first_chunk()?;
    let is_intact = crc32fast::hash(stream).to_le_bytes() == *checksum;
    let mut inflate = || decompress_slice_iter_to_slice(out, [stream].into_iter(), false, true);
    (is_intact && inflate() == Ok(PAGE)).then_some(())
}

/// Sets all values of a table. None, if a page is damaged.
pub(super) fn unpack(contents: &[u8], detail: Detail, values: &mut [Value]) -> Option<()> {
    let size = detail.values_in_a_page();
    let pages = values.len().div_ceil(size);
    values.par_chunks_mut(size).enumerate().try_for_each(|(number, values)| {
        let mut page = [0; PAGE];
        inflate(contents, number, pages, &mut page)?;
        for (place, value) in values.iter_mut().enumerate() {
            *value = detail.value(&page, place);
        }
        Some(())
    })
}

#[cfg(test)]
mod tests {
    use plywood_core::random::mix;

    use super::*;

    #[test]
    fn values_come_back_and_no_damage_passes() {
        let value = |at: u64| Value::ending_in((mix(at / 900) % 200) as u8);
        let mut values: Vec<_> = (0..20_001).map(value).collect();
        values[4000..4200].fill(Value::DRAW);
        for detail in [Detail::Distances, Detail::Results] {
            if detail == Detail::Results {
                values.iter_mut().for_each(|value| *value = value.without_distance());
            }
            let (packed, mut found) = (pack(&values, Tally::default(), detail), values.clone());
            found.fill(Value::NONE);
            assert!(unpack(&packed, detail, &mut found).is_some() && found == values);
            for at in size_of::<Tally>()..packed.len() {
                let mut flipped = packed.clone();
                flipped[at] ^= 16;
                assert_eq!(unpack(&flipped, detail, &mut found), None, "{at}");
                assert_eq!(unpack(&packed[..at], detail, &mut found), None, "{at}");
            }
        }
    }
}
