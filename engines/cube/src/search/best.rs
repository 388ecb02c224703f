//! The shortest solution so far, which all threads share.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::turn::{Turn, simplified};

pub struct Best {
    length: AtomicU32,
    turns: Mutex<Option<Vec<Turn>>>,
}

impl Best {
    /// No solution yet, and no interest in one of more than `most` moves.
    pub fn within(most: u32) -> Self {
        Self { length: AtomicU32::new(most + 1), turns: Mutex::new(None) }
    }

    /// The length to beat.
    pub fn length(&self) -> u32 {
        self.length.load(Relaxed)
    }

    pub fn turns(&self) -> Option<Vec<Turn>> {
        self.lock().clone()
    }

    /// Keeps a solution, if it is shorter.
    pub fn offer(&self, turns: Vec<Turn>) {
        let (turns, mut kept) = (simplified(turns), self.lock());
        if turns.len() < self.length() as usize {
            self.length.store(turns.len() as u32, Relaxed);
            *kept = Some(turns);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Vec<Turn>>> {
        self.turns.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
