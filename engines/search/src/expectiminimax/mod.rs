//! Expectiminimax, for two sides that take turns to roll and then to choose.
//!
//! A node is a position before the roll. Its value at depth 0 is the model's estimate, and each
//! further ply takes the mean over the rolls of the best choice. Star1 leaves a node once the rolls
//! that remain cannot bring its mean back into the window.

mod cache;
#[cfg(test)]
mod tests;
mod walk;

use plywood_core::{EngineOptions, Error, MAX_DEPTH};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::budget::Budget;
use cache::Cache;
use walk::{Cut, Walk, Window};

/// Numbers that are averaged together, such as the chances of each result.
pub type Figures = [f32; 12];

/// What the search asks of a game. Figures are seen by the side that is about to roll.
pub trait Model: Sync {
    /// A position before the roll.
    type Node: Copy + Send + Sync;
    /// What one thread keeps between calls of [`children`](Self::children).
    type Scratch;

    /// New scratch space.
    fn scratch(&self) -> Self::Scratch;

    /// The chance of each roll.
    fn rolls(&self) -> &[f32];

    /// A hash of a node.
    fn key(&self, node: &Self::Node) -> u64;

    /// Fills the empty list with the choices after a roll, at least one, and returns the number of
    /// positions that it looked at. With `screen`, it may leave out those that are plainly bad.
    fn children(
        &self,
        node: &Self::Node,
        roll: usize,
        screen: bool,
        scratch: &mut Self::Scratch,
        out: &mut Vec<Child<Self::Node>>,
    ) -> usize;

    /// The figures of a child for the side that chose it, after any choice that comes before its roll.
    fn back_up(&self, child: &Self::Node, figures: &Figures) -> Figures;

    /// What the side that chose `child` maximises, from the child's own figures.
    fn worth(&self, child: &Self::Node, figures: &Figures) -> f32;

    /// The least and the most that any choice at `node` can be worth. Finite bounds allow pruning,
    /// and promise that the node's own worth is minus the mean of those of its best choices.
    fn bounds(&self, node: &Self::Node) -> [f32; 2];
}

/// A choice, with an estimate of where it leads.
#[derive(Clone, Copy, Debug)]
pub struct Child<N> {
    /// The position, with the other side to roll.
    pub node: N,
    /// Its figures.
    pub figures: Figures,
    /// See [`Model::worth`].
    pub worth: f32,
    /// Whether the game is over.
    pub is_final: bool,
}

/// The choices at the root that go on to depths 1, 2, 3 and beyond: how many, and how far behind.
const ROOT_FILTERS: [(usize, f32); 4] = [(10, 0.16), (6, 0.06), (4, 0.03), (3, 0.015)];

/// The search.
///
/// Its filters deepen only the most promising choices at the root, and below the root only the one
/// with the best estimate. Without them it returns the exact value of the tree.
pub struct Expectiminimax<M> {
    model: M,
    filters: bool,
    cache: Cache,
    pool: Option<ThreadPool>,
}

/// A choice at the root: its place in the caller's list, and what is known of it.
pub type Ranked<M> = (usize, Child<<M as Model>::Node>);

impl<M: Model> Expectiminimax<M> {
    /// A search with the threads and the memory of `options`.
    pub fn new(model: M, filters: bool, options: &EngineOptions) -> Result<Self, Error> {
        let pool = || ThreadPoolBuilder::new().num_threads(options.threads).build();
        let pool = (options.threads > 1).then(pool).transpose();
        let pool = pool.map_err(|cause| Error::Failed(format!("cannot start threads: {cause}")))?;
        Ok(Self { model, filters, cache: Cache::new(options.hash_mib)?, pool })
    }

    /// The game that it searches.
    pub fn model(&self) -> &M {
        &self.model
    }

    /// Forgets all earlier searches.
    pub fn reset(&mut self) {
        self.cache.forget();
    }

    /// The results of `job` for each number below `count`, on the search's threads.
    pub fn map<T: Send>(&self, count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        match &self.pool {
            Some(pool) => {
                pool.install(|| (0..count).into_par_iter().with_max_len(1).map(&job).collect())
            }
            None => (0..count).map(job).collect(),
        }
    }

    /// Deepens `choices` until `depth` or the end of the budget, and tells `progress` of each depth.
    /// Returns the best `lines` of them, best first, and the depth that they all reached.
    pub fn rank(
        &self,
        choices: &[Child<M::Node>],
        lines: usize,
        depth: Option<u32>,
        budget: &Budget<'_>,
        progress: &mut dyn FnMut(&[Ranked<M>], u32),
    ) -> (Vec<Ranked<M>>, u32) {
        let (lines, last) = (lines.clamp(1, choices.len().max(1)), depth.unwrap_or(MAX_DEPTH));
        let mut ranked: Vec<_> = choices.iter().copied().enumerate().collect();
        let mut reached = 0;
        loop {
            ranked.sort_by(|a, b| b.1.worth.total_cmp(&a.1.worth));
            progress(&ranked[..lines.min(ranked.len())], reached);
            // The next depth takes many times as long as all before it.
            let is_late = budget.is_spent() || budget.has_used_target(0.15);
            if reached >= last || is_late || ranked.iter().all(|(_, child)| child.is_final) {
                break;
            }
            let (most, margin) = self.filter(reached + 1);
            let floor = ranked[lines - 1].1.worth - margin;
            let close = ranked.iter().take_while(|(_, child)| child.worth >= floor).count();
            ranked.truncate(close.min(most.saturating_add(lines - 1)).max(lines));
            let margin = if reached + 1 == last { 0.0 } else { self.filter(reached + 2).1 };
            let Some(deeper) = self.deepen(&ranked, reached + 1, lines, margin, budget) else {
                break;
            };
            (ranked, reached) = (deeper, reached + 1);
        }
        ranked.truncate(lines);
        (ranked, reached)
    }

    fn filter(&self, depth: u32) -> (usize, f32) {
        let filter = ROOT_FILTERS[(depth as usize).min(ROOT_FILTERS.len()) - 1];
        if self.filters { filter } else { (usize::MAX, f32::INFINITY) }
    }

    /// The choices at `depth`, less any that prove to be more than `margin` behind the best `lines`.
    fn deepen(
        &self,
        ranked: &[Ranked<M>],
        depth: u32,
        lines: usize,
        margin: f32,
        budget: &Budget<'_>,
    ) -> Option<Vec<Ranked<M>>> {
        let search = |&(index, child): &Ranked<M>, floor: f32| {
            let window = Window { low: floor, high: f32::INFINITY };
            Walk::new(self, budget).deepen(child, depth, window).map(|child| (index, child))
        };
        if self.pool.is_some() {
            let all =
                self.map(ranked.len(), |index| search(&ranked[index], f32::NEG_INFINITY).ok());
            return all.into_iter().collect();
        }
        let mut deeper: Vec<Ranked<M>> = Vec::new();
        for choice in ranked {
            let floor =
                deeper.get(lines - 1).map_or(f32::NEG_INFINITY, |last| last.1.worth - margin);
            match search(choice, floor) {
                Ok(found) => {
                    let place = deeper.partition_point(|known| known.1.worth >= found.1.worth);
                    deeper.insert(place, found);
                }
                Err(Cut::Stopped) => return None,
                Err(Cut::Low | Cut::High) => {}
            }
        }
        Some(deeper)
    }
}
