//! Reads a file from front to back. Past its end there is nothing, and never a panic.

use std::ops::Range;

pub struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    /// Passes over `count` items of `size` bytes, and tells where they lie.
    pub fn span(&mut self, count: u64, size: u64) -> Option<Range<usize>> {
        let end = self.at.checked_add(count.checked_mul(size)?.try_into().ok()?)?;
        (end <= self.bytes.len()).then(|| std::mem::replace(&mut self.at, end)..end)
    }

    /// The next `count` items of `N` bytes.
    pub fn items<const N: usize>(&mut self, count: usize) -> Option<&'a [[u8; N]]> {
        Some(self.bytes[self.span(count as u64, N as u64)?].as_chunks().0)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.items(1)?.first().copied()
    }

    pub fn u8(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn align(&mut self, multiple: usize) {
        self.at = self.at.next_multiple_of(multiple);
    }
}
