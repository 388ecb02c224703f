//! The boards that a game has had, as hashes.

use std::collections::HashSet;
use std::sync::Arc;

use plywood_core::random::mix;

/// A list of up to this many is quicker to copy and to search than a set.
const MOST_RECENT: usize = 256;

/// Copies share all but the last boards, so that a move costs the same however long the game is.
#[derive(Clone, Debug, Default)]
pub struct Past {
    recent: Vec<u64>,
    older: Option<Arc<HashSet<u64>>>,
    /// A bit for each board, by a part of its hash, which spares most searches.
    sieve: [u64; 32],
    key: u64,
}

impl Past {
    pub fn push(&mut self, board: u64) {
        if self.recent.len() == MOST_RECENT {
            Arc::make_mut(self.older.get_or_insert_default()).extend(self.recent.drain(..));
        }
        self.recent.push(board);
        self.sieve[board as usize / 64 % 32] |= 1 << (board % 64);
        self.key = self.key.wrapping_add(mix(board));
    }

    pub fn contains(&self, board: u64) -> bool {
        let is_older = || self.older.as_ref().is_some_and(|set| set.contains(&board));
        self.sieve[board as usize / 64 % 32] >> (board % 64) & 1 == 1
            && (self.recent.contains(&board) || is_older())
    }

    /// A hash of all the boards, in any order.
    pub fn key(&self) -> u64 {
        self.key
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_remembers_all_of_its_own_boards_and_no_others() {
        let mut past = Past::default();
        (0..600).for_each(|board| past.push(board));
        let mut longer = past.clone();
        (600..1200).for_each(|board| longer.push(board));
        assert!(
            (0..1200).all(|board| longer.contains(board) && past.contains(board) == (board < 600))
        );
    }
}
