//! Counting move sequences on all cores, to check a move generator.

use rayon::prelude::*;

use crate::memory::Buckets;
use crate::random::mix;
use crate::{Error, Position, Signals, Turn};

/// Subtrees below this depth are counted faster than they are looked up.
const HASHED_DEPTH: u32 = 2;

/// Why there is no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Uncounted {
    /// The stop signal cut it short.
    #[error("interrupted before the count was complete")]
    Interrupted,
    /// It does not fit in 64 bits.
    #[error("the count is above {}, the most that perft can hold; ask for less depth", u64::MAX)]
    TooLarge,
}

/// Counts leaves on rayon's current pool.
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

    /// The leaves below each legal move, for a `depth` of at least 1. Their sum fits in 64 bits too.
    pub fn divide<P: Position>(
        &self,
        position: &P,
        depth: u32,
    ) -> Result<Vec<(P::Move, u64)>, Uncounted> {
        let depth = depth.saturating_sub(u32::from(position.turn() != Turn::Chance));
        let count = |&mv: &P::Move| Ok((mv, self.count(&position.after(mv), depth)?));
        // Subtrees differ widely in size, so each is a task that an idle thread can take.
        let counts: Vec<_> = position
            .perft_moves()
            .par_iter()
            .with_max_len(1)
            .map(count)
            .collect::<Result<_, _>>()?;
        counts.iter().try_fold(0, |sum, &(_, leaves)| add(sum, leaves))?;
        Ok(counts)
    }

    /// The leaves at `depth`.
    pub fn count<P: Position>(&self, position: &P, depth: u32) -> Result<u64, Uncounted> {
        let Some(table) = self.table.as_ref().filter(|_| depth >= HASHED_DEPTH) else {
            return self.expand(position, depth);
        };
        let key = position.perft_key() ^ mix(depth.into());
        if let Some(leaves) = table.get(key) {
            return Ok(leaves);
        }
        let leaves = self.expand(position, depth)?;
        table.set(key, leaves);
        Ok(leaves)
    }

    fn expand<P: Position>(&self, position: &P, depth: u32) -> Result<u64, Uncounted> {
        if depth > P::SERIAL_DEPTH {
            if self.signals.is_stopped() {
                return Err(Uncounted::Interrupted);
            }
            Ok(self.divide(position, depth)?.iter().map(|&(_, leaves)| leaves).sum())
        } else if self.table.is_some() && depth > HASHED_DEPTH && position.turn() != Turn::Chance {
            position
                .perft_moves()
                .iter()
                .try_fold(0, |sum, &mv| add(sum, self.count(&position.after(mv), depth - 1)?))
        } else {
            // This visits each position before the last ply, so no lifetime would see it overflow.
            Ok(position.count_leaves(depth))
        }
    }
}

fn add(sum: u64, leaves: u64) -> Result<u64, Uncounted> {
    sum.checked_add(leaves).ok_or(Uncounted::TooLarge)
}
