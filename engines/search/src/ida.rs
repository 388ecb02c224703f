//! Iterative-deepening A*, for puzzles.
//!
//! A puzzle's lower bounds come from tables far larger than any cache, so a search that looks at
//! one node at a time mostly waits for memory. This one walks depth first through *batches* of
//! nodes, which lets a [`Space`] start many reads before it needs the first.
//!
//! The caller deepens: it calls [`iterate`] with one depth after another.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

use plywood_core::Signals;
use plywood_core::threads::lead_and_help;
use web_time::Instant;

/// The most parents that [`Space::expand`] is given at once.
pub const BATCH: usize = 32;

/// Threads share out at least this many subtrees each, so that all end at about the same time.
const TASKS_PER_THREAD: usize = 256;

/// Nodes between two looks at the budget.
const POLL_NODES: u64 = 4096;

/// A tree of move sequences, with a lower bound on the moves to a goal.
pub trait Space: Sync {
    /// A position, with the way that led to it.
    type Node: Copy + Send + Sync;
    /// Working memory that one thread keeps from call to call.
    type Scratch: Default;

    /// Adds each child of `parents` whose lower bound is at most `remaining`.
    /// Returns how many children it looked at.
    fn expand(
        &self,
        parents: &[Self::Node],
        remaining: u32,
        scratch: &mut Self::Scratch,
        children: &mut Vec<Self::Node>,
    ) -> u64;
}

/// Counts the nodes of a search, and knows when it must end.
#[derive(Debug, Default)]
pub struct Budget<'a> {
    signals: Option<&'a Signals>,
    deadline: Option<Instant>,
    most_nodes: Option<u64>,
    nodes: AtomicU64,
}

impl<'a> Budget<'a> {
    /// From now on the search ends at a stop signal, at `deadline`, or after `nodes` in all.
    pub fn limit(&mut self, signals: &'a Signals, deadline: Option<Instant>, nodes: Option<u64>) {
        (self.signals, self.deadline, self.most_nodes) = (Some(signals), deadline, nodes);
    }

    /// Sets the limit of nodes alone.
    pub fn limit_nodes(&mut self, nodes: u64) {
        self.most_nodes = Some(nodes);
    }

    /// Moves the deadline back.
    pub fn postpone(&mut self, time: Duration) {
        self.deadline = self.deadline.map(|deadline| deadline + time);
    }

    /// Adds the nodes of a search of another kind.
    pub fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// The nodes so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Whether a limit is reached.
    pub fn is_spent(&self) -> bool {
        self.signals.is_some_and(Signals::is_stopped)
            || self.most_nodes.is_some_and(|most| self.nodes() >= most)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// Shows `visit` every node `depth` moves below `roots` that the bounds let through.
///
/// It breaks if `visit` does or the budget is spent; else the iteration is complete.
/// On one thread the order is always the same.
pub fn iterate<S: Space>(
    space: &S,
    roots: &[S::Node],
    depth: u32,
    threads: usize,
    budget: &Budget<'_>,
    visit: impl Fn(&[S::Node]) -> ControlFlow<()> + Sync,
) -> ControlFlow<()> {
    let broken = AtomicBool::new(false);
    let walker = || Walker::new(space, budget, &broken, &visit);
    if threads <= 1 {
        return walker().walk(roots, depth);
    }
    let (tasks, depth) = walker().split(roots, depth, threads * TASKS_PER_THREAD);
    let next = AtomicUsize::new(0);
    let work = || {
        let mut walker = walker();
        while let Some(&task) = tasks.get(next.fetch_add(1, Relaxed)) {
            if walker.walk(&[task], depth).is_break() {
                return broken.store(true, Relaxed);
            }
        }
    };
    lead_and_help(work, 1..threads, |_| work());
    if broken.load(Relaxed) { Break(()) } else { Continue(()) }
}

/// One thread's part in an iteration.
struct Walker<'a, S: Space, V> {
    space: &'a S,
    budget: &'a Budget<'a>,
    broken: &'a AtomicBool,
    visit: &'a V,
    scratch: S::Scratch,
    spare_lists: Vec<Vec<S::Node>>,
    unreported: u64,
}

impl<'a, S: Space, V: Fn(&[S::Node]) -> ControlFlow<()>> Walker<'a, S, V> {
    fn new(space: &'a S, budget: &'a Budget<'a>, broken: &'a AtomicBool, visit: &'a V) -> Self {
        let scratch = S::Scratch::default();
        Self { space, budget, broken, visit, scratch, spare_lists: Vec::new(), unreported: 0 }
    }

    fn walk(&mut self, nodes: &[S::Node], depth: u32) -> ControlFlow<()> {
        let Some(remaining) = depth.checked_sub(1) else { return (self.visit)(nodes) };
        let mut children = self.spare_lists.pop().unwrap_or_default();
        for parents in nodes.chunks(BATCH) {
            children.clear();
            self.expand(parents, remaining, &mut children);
            self.poll()?;
            if !children.is_empty() {
                self.walk(&children, remaining)?;
            }
        }
        self.spare_lists.push(children);
        Continue(())
    }

    /// Goes down breadth first until there are `enough` nodes. Returns them and the depth left.
    fn split(&mut self, roots: &[S::Node], mut depth: u32, enough: usize) -> (Vec<S::Node>, u32) {
        let mut nodes = roots.to_vec();
        while depth > 0 && nodes.len() < enough {
            depth -= 1;
            for parents in std::mem::take(&mut nodes).chunks(BATCH) {
                self.expand(parents, depth, &mut nodes);
            }
        }
        (nodes, depth)
    }

    fn expand(&mut self, parents: &[S::Node], remaining: u32, children: &mut Vec<S::Node>) {
        self.unreported += self.space.expand(parents, remaining, &mut self.scratch, children);
    }

    fn poll(&mut self) -> ControlFlow<()> {
        if self.unreported < POLL_NODES {
            return Continue(());
        }
        self.budget.nodes.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
        if self.broken.load(Relaxed) || self.budget.is_spent() { Break(()) } else { Continue(()) }
    }
}

impl<S: Space, V> Drop for Walker<'_, S, V> {
    fn drop(&mut self) {
        self.budget.nodes.fetch_add(self.unreported, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Steps of 1 to the left or right, towards 0.
    struct NumberLine;

    impl Space for NumberLine {
        type Node = i32;
        type Scratch = ();

        fn expand(&self, parents: &[i32], remaining: u32, (): &mut (), out: &mut Vec<i32>) -> u64 {
            let children = parents.iter().flat_map(|at| [at - 1, at + 1]);
            out.extend(children.filter(|at| at.unsigned_abs() <= remaining));
            2 * parents.len() as u64
        }
    }

    #[test]
    fn any_number_of_threads_visits_each_path_once() {
        let nodes = [1, 2, 5].map(|threads| {
            let (paths, budget) = (AtomicUsize::new(0), Budget::default());
            let count = |leaves: &[i32]| {
                paths.fetch_add(leaves.len(), Relaxed);
                Continue(())
            };
            assert!(iterate(&NumberLine, &[4], 20, threads, &budget, count).is_continue());
            assert_eq!(paths.into_inner(), 125_970, "20 choose 8");
            budget.nodes()
        });
        assert_eq!(nodes, [nodes[0]; 3]);
    }

    #[test]
    fn the_visitor_or_the_budget_ends_a_search_that_is_too_long_to_finish() {
        let signals = Signals::new();
        for threads in [1, 3] {
            let mut budget = Budget::default();
            assert!(iterate(&NumberLine, &[0], 80, threads, &budget, |_| Break(())).is_break());
            budget.limit(&signals, None, Some(100_000));
            assert!(iterate(&NumberLine, &[0], 80, threads, &budget, |_| Continue(())).is_break());
            assert!((100_000..200_000).contains(&budget.nodes()));
        }
    }
}
