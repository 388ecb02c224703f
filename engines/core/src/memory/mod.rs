//! Large zeroed tables that threads share.
#![allow(unsafe_code)]

mod huge;
mod pages;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use huge::Huge;
pub use pages::Pages;

use crate::{Error, InputError};

/// The largest hash table, in MiB.
pub const MAX_HASH_MIB: usize = 1 << 20;

/// Zeroed bytes, which go back to the system whole when they are dropped.
pub fn zeroed(bytes: usize) -> Result<Pages, Error> {
    Pages::new(bytes).map_err(|cause| {
        Error::Failed(format!("cannot get {} MiB of memory ({cause})", bytes >> 20))
    })
}

/// Buckets of `N` atomic words, all zero at first. A page costs nothing until it is touched.
#[derive(Debug)]
pub struct Buckets<const N: usize> {
    pages: Pages,
}

impl<const N: usize> Buckets<N> {
    /// As many buckets as fit in `mib` MiB.
    pub fn new(mib: usize) -> Result<Self, Error> {
        if !(1..=MAX_HASH_MIB).contains(&mib) {
            let range = format!("a hash table takes 1 to {MAX_HASH_MIB} MiB, not {mib}");
            return Err(InputError::new(range).into());
        }
        let pages = Pages::new(mib.saturating_mul(1 << 20)).map_err(|cause| {
            Error::Failed(format!(
                "cannot get {mib} MiB for the hash table ({cause}); ask for less"
            ))
        })?;
        Ok(Self { pages })
    }

    /// All the buckets.
    #[inline(always)]
    pub fn all(&self) -> &[[AtomicU64; N]] {
        let count = self.pages.length() / size_of::<[AtomicU64; N]>();
        // SAFETY: the pages are private, writable, aligned to 64 and live as long as `self`.
        // Any bits are valid atomics, and all shared access goes through them.
        unsafe { std::slice::from_raw_parts(self.pages.start().cast(), count) }
    }

    /// The bucket that the high bits of `key` pick.
    #[inline(always)]
    pub fn of_key(&self, key: u64) -> &[AtomicU64; N] {
        let all = self.all();
        &all[((u128::from(key) * all.len() as u128) >> 64) as usize]
    }

    /// Sets every word to zero.
    pub fn clear(&mut self) {
        self.pages.fill(0);
    }
}

/// A word for each whole key. Beside the word stands the key XOR the word, so an entry torn by two
/// writers matches nothing.
impl Buckets<2> {
    /// The word of `key`, unless another key has taken its bucket.
    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<u64> {
        let [check, stored] = self.of_key(key);
        let word = stored.load(Relaxed);
        (check.load(Relaxed) ^ word == key).then_some(word)
    }

    /// Stores the word of `key`, in place of whatever its bucket held.
    #[inline(always)]
    pub fn set(&self, key: u64, word: u64) {
        let [check, stored] = self.of_key(key);
        stored.store(word, Relaxed);
        check.store(key ^ word, Relaxed);
    }
}
