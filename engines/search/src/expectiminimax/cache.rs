//! The figures of nodes that have been searched, shared by all threads.

use std::sync::atomic::Ordering::Relaxed;

use plywood_core::Error;
use plywood_core::memory::Buckets;
use plywood_core::random::mix;

use super::Figures;

/// An entry is six words of figures, and the key XOR those, so a torn one matches nothing.
pub struct Cache {
    buckets: Buckets<7>,
    era: u64,
}

impl Cache {
    pub fn new(mib: usize) -> Result<Self, Error> {
        Ok(Self { buckets: Buckets::new(mib)?, era: 0 })
    }

    /// Changes every key, which costs less than a short game does.
    pub fn forget(&mut self) {
        self.era += 1;
    }

    pub fn get(&self, key: u64, depth: u32) -> Option<Figures> {
        let (place, check) = self.keys(key, depth);
        let [stored, words @ ..] =
            self.buckets.of_key(place).each_ref().map(|word| word.load(Relaxed));
        (checksum(check, words) == stored).then(|| bytemuck::cast(words))
    }

    pub fn set(&self, key: u64, depth: u32, figures: Figures) {
        let ((place, check), words) = (self.keys(key, depth), bytemuck::cast(figures));
        let [stored, rest @ ..] = self.buckets.of_key(place);
        rest.iter().zip(words).for_each(|(slot, word)| slot.store(word, Relaxed));
        stored.store(checksum(check, words), Relaxed);
    }

    /// The place does not depend on the era, so that neither do collisions and node counts.
    fn keys(&self, key: u64, depth: u32) -> (u64, u64) {
        let place = key ^ mix(depth.into());
        (place, place ^ mix(!self.era))
    }
}

fn checksum(key: u64, words: [u64; 6]) -> u64 {
    words.into_iter().fold(key, |sum, word| sum.rotate_left(7) ^ word)
}
