//! Sets of squares, a bit each.

/// The places of the set bits of a `u32`, `u64` or `u128`, the lowest first.
#[inline(always)]
pub fn bits<T>(set: T) -> Bits<T> {
    Bits(set)
}

/// See [`bits`].
#[derive(Clone, Copy, Debug)]
pub struct Bits<T>(T);

macro_rules! iterate {
    ($($word:ty),+) => {$(
        impl Iterator for Bits<$word> {
            type Item = u8;

            #[inline(always)]
            fn next(&mut self) -> Option<u8> {
                if self.0 == 0 {
                    return None;
                }
                let lowest = self.0.trailing_zeros() as u8;
                self.0 &= self.0 - 1;
                Some(lowest)
            }
        }
    )+};
}

iterate!(u32, u64, u128);
