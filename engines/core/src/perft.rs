//! Counting move sequences on all cores, to check a move generator.

use rayon::prelude::*;

use crate::memory::Buckets;
use crate::random::mix;
use crate::{Error, Position, Signals, Turn};

/// Subtrees below this depth are counted faster than they are looked up.
const HASHED_DEPTH: u32 = 2;

/// Counts leaves on rayon's current pool. A count is `None` if the stop signal cut it short.
pub struct Perft<'a> {
    table: Option<Buckets<2>>,
    signals: &'a Signals,
}

impl<'a> Perft<'a> {
    /// A counter with a hash table of `hash_mib` MiB; 0 for none.
    pub fn new(hash_mib: usize, signals: &'a Signals) -> Result<Self, Error> {
        let table = (hash_mib > 0).then(|| Buckets::new(hash_mib)).transpose()?;
        Ok(Self { table, signals })
    }

    /// The leaves below each legal move, for a `depth` of at least 1.
    pub fn divide<P: Position>(&self, position: &P, depth: u32) -> Option<Vec<(P::Move, u64)>> {
        let depth = depth.saturating_sub(u32::from(position.turn() != Turn::Chance));
        let count = |&mv: &P::Move| Some((mv, self.count(&position.after(mv), depth)?));
        // Subtrees differ widely in size, so each is a task that an idle thread can take.
        position.perft_moves().par_iter().with_max_len(1).map(count).collect()
    }

    /// The leaves at `depth`.
    pub fn count<P: Position>(&self, position: &P, depth: u32) -> Option<u64> {
        let Some(table) = self.table.as_ref().filter(|_| depth >= HASHED_DEPTH) else {
            return self.expand(position, depth);
        };
        let key = position.perft_key() ^ mix(depth.into());
        if let Some(leaves) = table.get(key) {
            return Some(leaves);
        }
        let leaves = self.expand(position, depth)?;
        table.set(key, leaves);
        Some(leaves)
    }

    fn expand<P: Position>(&self, position: &P, depth: u32) -> Option<u64> {
        if depth > P::SERIAL_DEPTH {
            if self.signals.is_stopped() {
                return None;
            }
            Some(self.divide(position, depth)?.iter().map(|&(_, leaves)| leaves).sum())
        } else if self.table.is_some() && depth > HASHED_DEPTH && position.turn() != Turn::Chance {
            position
                .perft_moves()
                .iter()
                .map(|&mv| self.count(&position.after(mv), depth - 1))
                .sum()
        } else {
            Some(position.count_leaves(depth))
        }
    }
}
