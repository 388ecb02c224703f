//! Sets of squares as the bits of a word.
#![allow(unsafe_code)]

use std::ops::BitXor;

use crate::simd::Isa;
#[cfg(any(test, target_arch = "x86_64"))]
use crate::simd::Level;

/// The members of a set, lowest first.
#[inline(always)]
pub fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// The [`members`] of a set, as the bytes that moves are made of.
#[inline(always)]
pub fn squares(set: impl Into<u64>) -> impl Iterator<Item = u8> {
    members(set.into()).map(|member| member as u8)
}

/// The bits of `set` that `mask` picks, packed together at the low end.
#[inline(always)]
pub fn extract(isa: impl Isa, set: u32, mask: u32) -> u32 {
    match isa.level() {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: both tokens prove BMI2.
        Level::Avx2(_) | Level::Avx512(_) => unsafe { std::arch::x86_64::_pext_u32(set, mask) },
        _ => members(mask.into()).enumerate().map(|(to, from)| (set >> from & 1) << to).sum(),
    }
}

/// The reverse of [`extract`].
#[inline(always)]
pub fn deposit(isa: impl Isa, packed: u32, mask: u32) -> u32 {
    match isa.level() {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: both tokens prove BMI2.
        Level::Avx2(_) | Level::Avx512(_) => unsafe { std::arch::x86_64::_pdep_u32(packed, mask) },
        _ => members(mask.into()).enumerate().map(|(from, to)| (packed >> from & 1) << to).sum(),
    }
}

/// Maps a set to the XOR of its members' images, with one lookup for each of `BYTES` bytes.
#[derive(Clone, Debug)]
pub struct SetMap<T, const BYTES: usize>([[T; 256]; BYTES]);

impl<T: Copy + Default + BitXor<Output = T>, const BYTES: usize> SetMap<T, BYTES> {
    /// The map in which each member below `members` has this image.
    pub fn new(members: usize, image: impl Fn(usize) -> T) -> Self {
        let mut tables = [[T::default(); 256]; BYTES];
        for member in 0..members {
            let (table, bit, image) = (&mut tables[member / 8], 1 << (member % 8), image(member));
            for lower in 0..bit {
                table[bit + lower] = table[lower] ^ image;
            }
        }
        Self(tables)
    }

    /// The image of a set.
    #[inline(always)]
    pub fn of(&self, set: impl Into<u64>) -> T {
        let bytes = set.into().to_le_bytes();
        (0..BYTES).fold(T::default(), |sum, at| sum ^ self.0[at][usize::from(bytes[at])])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dispatch;

    #[test]
    fn every_instruction_set_packs_alike() {
        for level in Level::available() {
            let (set, mask) = (0x8000_0A5F, 0xC000_0F03);
            assert_eq!(dispatch!(level, isa => extract(isa, set, mask)), 0b1010_1011);
            assert_eq!(dispatch!(level, isa => deposit(isa, 0b1010_1011, mask)), set & mask);
        }
    }

    #[test]
    fn a_map_of_members_carries_over_to_sets() {
        let reversed = SetMap::<u32, 3>::new(20, |member| 1 << (31 - member));
        assert_eq!(reversed.of(0xA_1234u32), 0xA_1234u32.reverse_bits());
    }
}
