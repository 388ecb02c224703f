//! The keys of the game and of the current line, for the rules of repetition.

use plywood_core::{Outcome, Position};

const SLOTS: usize = 1 << 12;

pub(super) struct Path {
    keys: Vec<u64>,
    /// How many of the keys come before the root.
    played: usize,
    /// How many keys end in each value. Where none does, there is no need to look through them.
    counts: Box<[u32; SLOTS]>,
}

impl Default for Path {
    fn default() -> Self {
        Self { keys: Vec::new(), played: 0, counts: Box::new([0; SLOTS]) }
    }
}

impl Path {
    pub fn begin(&mut self, earlier: &[u64], root: u64) {
        while !self.keys.is_empty() {
            self.pop();
        }
        earlier.iter().chain([&root]).for_each(|&key| self.push(key));
        self.played = earlier.len();
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64) {
        self.keys.push(key);
        self.counts[key as usize % SLOTS] += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(key) = self.keys.pop() {
            self.counts[key as usize % SLOTS] -= 1;
        }
    }

    /// How the game ends at `position`. If the search is `selective`, a cycle within it is taken
    /// to go round again, where that draws.
    #[inline(always)]
    pub fn outcome(&self, position: &impl Position, key: u64, selective: bool) -> Option<Outcome> {
        if self.counts[key as usize % SLOTS] == 0 {
            position.outcome(&[])
        } else {
            self.outcome_of_repeat(position, key, selective)
        }
    }

    #[inline(never)]
    fn outcome_of_repeat(
        &self,
        position: &impl Position,
        key: u64,
        selective: bool,
    ) -> Option<Outcome> {
        position.outcome(&self.keys).or_else(|| {
            let is_cycle = selective && self.keys[self.played..].contains(&key);
            is_cycle.then(|| position.outcome(&[key; 2])).flatten().filter(Outcome::is_draw)
        })
    }
}
