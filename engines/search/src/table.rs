//! The hash table that all threads of a search share, without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plywood_core::Error;
use plywood_core::memory::Buckets;
use plywood_core::simd::prefetch;

use crate::value::{WIN, Window, is_decisive};

/// A bucket is three entries and a word of their checks: 32 bytes.
const ENTRIES: usize = 3;
const CHECK_BITS: usize = 64 / ENTRIES;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
const AGES: u8 = 32;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true value is this or more.
    Lower,
    /// The true value is this or less.
    Upper,
    /// This is the true value.
    Exact,
}

impl Bound {
    /// What a search of `window` has shown by returning `value`.
    #[inline(always)]
    pub fn of(value: i32, window: Window) -> Self {
        if value >= window.beta {
            Self::Lower
        } else if value <= window.alpha {
            Self::Upper
        } else {
            Self::Exact
        }
    }
}

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The best move, in a code of the caller's; 0 for none. Check it before use: keys can collide.
    pub best: u16,
    /// The value, with wins counted from the root.
    pub value: i32,
    /// The depth that was searched.
    pub depth: i32,
    /// What kind of value it is.
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_principal: bool,
}

impl Entry {
    /// Whether the true value is known to be at least `value`.
    #[inline(always)]
    pub fn is_at_least(&self, value: i32) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact) && self.value >= value
    }

    /// Whether the true value is known to be at most `value`.
    #[inline(always)]
    pub fn is_at_most(&self, value: i32) -> bool {
        matches!(self.bound, Bound::Upper | Bound::Exact) && self.value <= value
    }

    /// Whether it is a forced win or loss that takes more than `plies` from a node at `ply`.
    /// The key leaves out the counts of plies, so one of them may draw the game before that.
    #[inline(always)]
    pub fn outlasts(&self, ply: usize, plies: u16) -> bool {
        is_decisive(self.value) && WIN - self.value.abs() - ply as i32 > i32::from(plies)
    }

    /// Whether the entry puts the value outside `window`.
    #[inline(always)]
    pub fn settles(&self, window: Window) -> bool {
        self.is_at_least(window.beta) || self.is_at_most(window.alpha)
    }
}

/// An entry as it is stored. The depth is stored plus one, so that only an empty slot has none.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Packed {
    best: u16,
    value: i16,
    /// The key's lowest bits. The bucket's word of checks covers the next ones.
    tag: u16,
    depth: u8,
    /// The bound in two bits, `was_principal` in one, and the age in five.
    flags: u8,
}

/// A table of fixed size, in which deep and recent entries displace others.
#[derive(Debug)]
pub struct HashTable {
    buckets: Buckets<{ ENTRIES + 1 }>,
    age: u8,
    /// For how many searches the same positions have been one step from a draw by repetition.
    repeats_age: u8,
    repeated: Vec<u64>,
    used: bool,
}

impl HashTable {
    /// An empty table of `mib` MiB.
    pub fn new(mib: usize) -> Result<Self, Error> {
        Ok(Self {
            buckets: Buckets::new(mib)?,
            age: 0,
            repeats_age: AGES,
            repeated: Vec::new(),
            used: false,
        })
    }

    /// Marks all entries as those of an earlier search.
    pub(crate) fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
        self.used = true;
    }

    /// Takes the keys whose next occurrence draws. A forced win that was found without them may
    /// lead through one, so it is no longer given out.
    pub(crate) fn heed_repeats(&mut self, repeated: Vec<u64>) {
        let is_known = repeated.iter().all(|key| self.repeated.contains(key));
        self.repeats_age = if is_known { self.repeats_age.saturating_add(1) } else { 0 };
        self.repeated = repeated;
    }

    /// Empties the table.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            self.buckets.clear();
        }
        self.age = 0;
    }

    /// Starts to load the bucket of `key` into the cache.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.buckets.of_key(key));
    }

    /// The entry of `key`, for a node at `ply`.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let (_, found) = find(self.buckets.of_key(key), key)?;
        if is_decisive(found.value.into()) && self.searches_ago(found) > self.repeats_age {
            return None;
        }
        Some(Entry {
            best: found.best,
            value: shift_wins(found.value.into(), -(ply as i32)),
            depth: i32::from(found.depth) - 1,
            bound: [Bound::Lower, Bound::Upper, Bound::Exact][usize::from(found.flags & 3).min(2)],
            was_principal: found.flags & 4 != 0,
        })
    }

    /// Stores what a node at `ply` has found.
    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, entry: Entry) {
        let bucket = self.buckets.of_key(key);
        let mut packed = Packed {
            best: entry.best,
            value: shift_wins(entry.value, ply as i32) as i16,
            tag: key as u16,
            depth: (entry.depth + 1).clamp(1, 255) as u8,
            flags: entry.bound as u8 | u8::from(entry.was_principal) << 2 | self.age << 3,
        };
        let slot = match find(bucket, key) {
            Some((slot, old)) => {
                if packed.best == 0 {
                    packed.best = old.best;
                }
                let much_shallower = i32::from(packed.depth) + 3 < i32::from(old.depth);
                if much_shallower && entry.bound != Bound::Exact && self.searches_ago(old) == 0 {
                    packed = Packed { best: packed.best, ..old };
                }
                slot
            }
            None => self.least_useful(bucket),
        };
        let word: u64 = bytemuck::cast(packed);
        let others = bucket[ENTRIES].load(Relaxed) & !(CHECK_MASK << (slot * CHECK_BITS));
        bucket[slot].store(word, Relaxed);
        bucket[ENTRIES].store(others | check(key, word) << (slot * CHECK_BITS), Relaxed);
    }

    /// The share of entries that this search has written, in thousandths, from a sample.
    pub fn permille_full(&self) -> u32 {
        let sample =
            self.buckets.all().iter().flat_map(|bucket| &bucket[..ENTRIES]).take(1000).map(load);
        sample.filter(|&packed| packed.depth != 0 && self.searches_ago(packed) == 0).count() as u32
    }

    #[inline(always)]
    fn searches_ago(&self, packed: Packed) -> u8 {
        self.age.wrapping_sub(packed.flags >> 3) % AGES
    }

    #[inline(always)]
    fn least_useful(&self, bucket: &[AtomicU64; ENTRIES + 1]) -> usize {
        let worth = |slot: usize| {
            let packed = load(&bucket[slot]);
            if packed.depth == 0 {
                i32::MIN
            } else {
                i32::from(packed.depth) - 5 * i32::from(self.searches_ago(packed))
            }
        };
        (1..ENTRIES).fold(0, |least, slot| if worth(slot) < worth(least) { slot } else { least })
    }
}

#[inline(always)]
fn load(word: &AtomicU64) -> Packed {
    bytemuck::cast(word.load(Relaxed))
}

/// The check covers the entry too, so one that two threads tore between them matches no key.
#[inline(always)]
fn check(key: u64, word: u64) -> u64 {
    (key >> 16 ^ word.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - CHECK_BITS)) & CHECK_MASK
}

#[inline(always)]
fn find(bucket: &[AtomicU64; ENTRIES + 1], key: u64) -> Option<(usize, Packed)> {
    for (slot, word) in bucket[..ENTRIES].iter().enumerate() {
        let packed = load(word);
        let stored_check = || bucket[ENTRIES].load(Relaxed) >> (slot * CHECK_BITS) & CHECK_MASK;
        if packed.tag == key as u16
            && packed.depth != 0
            && stored_check() == check(key, bytemuck::cast(packed))
        {
            return Some((slot, packed));
        }
    }
    None
}

/// A stored win is counted from its own position, so that it holds at any distance from the root.
#[inline(always)]
fn shift_wins(value: i32, plies: i32) -> i32 {
    if is_decisive(value) { value + value.signum() * plies } else { value }
}

#[cfg(test)]
mod tests {
    use plywood_core::random::mix;

    use super::*;
    use crate::value::win_at;

    const ENTRY: Entry =
        Entry { best: 77, value: -12, depth: 9, bound: Bound::Lower, was_principal: true };

    #[test]
    fn an_entry_comes_back_until_the_table_is_cleared() {
        let mut table = HashTable::new(1).unwrap();
        table.begin_search();
        table.store(mix(1), 0, ENTRY);
        assert_eq!((table.probe(mix(1), 0), table.probe(mix(1) ^ 1, 0)), (Some(ENTRY), None));
        table.clear();
        assert_eq!(table.probe(mix(1), 0), None);
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let table = HashTable::new(1).unwrap();
        table.store(5, 4, Entry { value: -win_at(10), ..ENTRY });
        assert_eq!(table.probe(5, 2).unwrap().value, -win_at(8));
    }

    #[test]
    fn a_win_is_not_trusted_past_a_count_or_a_new_repetition() {
        let (mut table, win) = (HashTable::new(1).unwrap(), Entry { value: win_at(9), ..ENTRY });
        assert_eq!(
            [win.outlasts(2, 6), win.outlasts(2, 7), ENTRY.outlasts(2, 0)],
            [true, false, false]
        );
        table.store(1, 0, win);
        table.store(2, 0, ENTRY);
        for (repeated, is_trusted) in [(vec![], true), (vec![7], false), (vec![7], false)] {
            table.begin_search();
            table.heed_repeats(repeated);
            assert_eq!((table.probe(1, 0).is_some(), table.probe(2, 0)), (is_trusted, Some(ENTRY)));
        }
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = HashTable::new(1).unwrap();
        for (key, depth) in [(1, 8), (2, 3), (3, 6), (4, 1)] {
            table.store(key, 0, Entry { depth, ..ENTRY });
        }
        assert_eq!(
            [1, 2, 3, 4].map(|key| table.probe(key, 0).is_some()),
            [true, false, true, true]
        );
    }
}
