//! The plain contents of a slice's table: a byte for each stored position, then the [`Tally`], then a
//! CRC-32 for each page of values, so that a lookup can check just what it reads.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use super::Value;

/// Raised whenever the layout of these contents changes.
pub(super) const VERSION: u32 = 1;

pub(super) const PAGE: usize = 4096;
const CHECKSUM: usize = size_of::<u32>();

/// The size of a table of so many values.
pub(super) const fn bytes(stored: usize) -> usize {
    stored + size_of::<Tally>() + stored.div_ceil(PAGE) * CHECKSUM
}

/// Fills in what follows the values.
pub(super) fn seal(contents: &mut [u8], stored: usize, tally: Tally) {
    let (values, rest) = contents.split_at_mut(stored);
    let (counts, checksums) = rest.split_at_mut(size_of::<Tally>());
    counts.copy_from_slice(bytemuck::bytes_of(&tally));
    values.par_chunks(PAGE).zip(checksums.par_chunks_mut(CHECKSUM)).for_each(|(page, checksum)| {
        checksum.copy_from_slice(&crc32fast::hash(page).to_le_bytes());
    });
}

/// Where the page that holds the value at `offset` lies, and where its checksum does.
pub(super) fn page_and_checksum(stored: usize, offset: usize) -> [Range<usize>; 2] {
    let page = offset / PAGE;
    let checksum = stored + size_of::<Tally>() + page * CHECKSUM;
    [page * PAGE..stored.min((page + 1) * PAGE), checksum..checksum + CHECKSUM]
}

/// Whether the page that holds the value at `offset` matches its checksum.
pub(super) fn is_intact(contents: &[u8], stored: usize, offset: usize) -> bool {
    let [page, checksum] = page_and_checksum(stored, offset);
    crc32fast::hash(&contents[page]).to_le_bytes() == contents[checksum]
}

/// How the positions of a slice end for the side to move, with all their mirror images.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The plies of the longest decided game.
    pub longest: u64,
}

impl Tally {
    /// It follows the values of a plain table, and begins a packed one.
    pub fn read(contents: &[u8], stored: usize) -> Self {
        let start = if contents.len() == bytes(stored) { stored } else { 0 };
        contents
            .get(start..start + size_of::<Self>())
            .map(bytemuck::pod_read_unaligned)
            .unwrap_or_default()
    }

    pub fn of(values: &[Value], weight: u64) -> Self {
        let count = |holds: fn(Value) -> bool| {
            // Sums of 16 bits keep the vectors short, and hold a block.
            weight * u64::from(values.iter().map(|&value| u16::from(holds(value))).sum::<u16>())
        };
        let slowest_win = values.iter().map(|value| value.0.wrapping_sub(Value::DRAW.0 + 1)).min();
        let slowest_win = slowest_win.map(|above| Value(above.wrapping_add(Value::DRAW.0 + 1)));
        let losses = values.iter().map(|&value| if value < Value::DRAW { value.0 } else { 0 });
        let slowest = slowest_win.into_iter().chain(losses.max().map(Value));
        Self {
            wins: count(|value| value > Value::DRAW),
            draws: count(|value| value == Value::DRAW),
            losses: count(|value| value < Value::DRAW && value != Value::NONE),
            longest: slowest.filter_map(Value::plies).max().unwrap_or(0).into(),
        }
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            longest: self.longest.max(other.longest),
        }
    }
}
