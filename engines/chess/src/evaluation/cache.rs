//! The network's latest values. A search meets a position again at each depth, and by other ways.

use plywood_core::simd::prefetch;

const SLOTS: usize = 1 << 17;

/// Each slot has a value, and the highest 16 bits of its key.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(4))]
pub struct Cache([(u16, i16); SLOTS]);

impl Cache {
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.0[key as usize % SLOTS]);
    }

    /// The value of `key`, which `evaluate` finds if it is not there.
    #[inline(always)]
    pub fn value(&mut self, key: u64, evaluate: impl FnOnce() -> i16) -> i16 {
        let (slot, tag) = (&mut self.0[key as usize % SLOTS], (key >> 48) as u16);
        if slot.0 != tag {
            *slot = (tag, evaluate());
        }
        slot.1
    }
}
