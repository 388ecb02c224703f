//! The best line from each ply of the current path.

use crate::value::MAX_PLY;

/// Principal variations, built from the leaves up.
#[derive(Clone, Debug)]
pub struct Variations<M> {
    from_ply: Vec<Vec<M>>,
}

impl<M: Copy> Default for Variations<M> {
    fn default() -> Self {
        Self { from_ply: vec![Vec::new(); MAX_PLY + 2] }
    }
}

impl<M: Copy> Variations<M> {
    /// Forgets the line of a node that is being entered.
    #[inline(always)]
    pub fn clear(&mut self, ply: usize) {
        self.from_ply[ply].clear();
    }

    /// The line at `ply` becomes `best`, followed by the line that its child found.
    pub fn extend(&mut self, ply: usize, best: M) {
        let (above, below) = self.from_ply.split_at_mut(ply + 1);
        above[ply].clear();
        above[ply].push(best);
        above[ply].extend_from_slice(&below[0]);
    }

    /// The line at `ply`.
    pub fn at(&self, ply: usize) -> &[M] {
        &self.from_ply[ply]
    }
}
