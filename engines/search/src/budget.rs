//! Counting nodes and time against the limits of one search.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use plywood_core::{Limits, Signals};
use web_time::Instant;

use crate::clock::Allotment;

/// Nodes between two looks at the clock and the signals.
const NODES_PER_CHECK: u64 = 512;

/// The nodes that a meter may be held open for before it is overdue.
const HELD_NODES: u64 = 50_000;

/// The limits of one search, shared by its threads. Its time runs from when it is made.
#[derive(Debug)]
pub struct Budget<'a> {
    started: Instant,
    most_time: Duration,
    target_time: Option<Duration>,
    most_nodes: u64,
    signals: &'a Signals,
    nodes: AtomicU64,
    closed: AtomicBool,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    pub fn new(limits: &Limits, signals: &'a Signals) -> Self {
        let allotment = limits.clock.as_ref().map(Allotment::of);
        let most_time =
            limits.time.into_iter().chain(allotment.map(|allotment| allotment.most)).min();
        Self {
            started: Instant::now(),
            most_time: most_time.unwrap_or(Duration::MAX),
            target_time: allotment.map(|allotment| allotment.target),
            most_nodes: limits.nodes.unwrap_or(u64::MAX),
            signals,
            nodes: AtomicU64::new(0),
            closed: AtomicBool::new(false),
        }
    }

    /// A counter for one thread.
    pub fn meter(&self) -> Meter<'_> {
        Meter {
            budget: self,
            nodes: 0,
            added: 0,
            next_check: 1,
            deepest: 0,
            stopped: false,
            held_open: false,
        }
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The nodes of all threads, up to their last checks. A dropped meter has added all of its own.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Stops every thread.
    pub fn close(&self) {
        self.closed.store(true, Relaxed);
    }

    /// Whether a limit has been met, or a stop was asked for.
    pub fn is_spent(&self) -> bool {
        self.closed.load(Relaxed)
            || self.signals.is_stopped()
            || self.nodes() >= self.most_nodes
            || self.elapsed() >= self.most_time && !self.signals.is_pondering()
    }

    /// Whether work that comes before the search proper must end, and leave it half of the time.
    pub fn is_half_spent(&self) -> bool {
        let time = self.target_time.unwrap_or(Duration::MAX).min(self.most_time);
        self.signals.is_stopped() || self.elapsed() >= time / 2 && !self.signals.is_pondering()
    }

    /// `limits`, less the time that has passed.
    pub fn rest_of(&self, limits: &Limits) -> Limits {
        let (mut rest, elapsed) = (limits.clone(), self.elapsed());
        for time in
            rest.time.iter_mut().chain(rest.clock.as_mut().map(|clock| &mut clock.remaining))
        {
            *time = time.saturating_sub(elapsed);
        }
        rest
    }

    /// Whether a player on a clock has used `factor` times the time that it aims for.
    pub fn has_used_target(&self, factor: f64) -> bool {
        !self.signals.is_pondering()
            && self.target_time.is_some_and(|target| self.elapsed() >= target.mul_f64(factor))
    }
}

/// One thread's count of nodes, which tells it when to stop.
#[derive(Debug)]
pub struct Meter<'a> {
    budget: &'a Budget<'a>,
    nodes: u64,
    /// How many of `nodes` are in the budget's sum.
    added: u64,
    next_check: u64,
    deepest: usize,
    stopped: bool,
    held_open: bool,
}

impl Meter<'_> {
    /// Counts a node at `ply`.
    #[inline(always)]
    pub fn visit(&mut self, ply: usize) {
        self.nodes += 1;
        self.deepest = self.deepest.max(ply);
        if self.nodes >= self.next_check {
            self.check();
        }
    }

    /// Whether the search must unwind. Values returned from then on mean nothing.
    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// The budget that it draws on.
    pub fn budget(&self) -> &Budget<'_> {
        self.budget
    }

    /// This thread's nodes.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The deepest ply visited.
    pub fn deepest(&self) -> usize {
        self.deepest
    }

    /// While the meter is held open, it does not stop.
    pub fn hold_open(&mut self, held: bool) {
        self.held_open = held;
    }

    /// Whether it has been held open for long. No limit will stop the search, so it must cut itself short.
    #[inline(always)]
    pub fn is_overdue(&self) -> bool {
        self.held_open && self.nodes > HELD_NODES
    }

    /// Adds this thread's nodes to the budget's, and looks at the limits.
    #[cold]
    pub fn check(&mut self) {
        self.budget.nodes.fetch_add(self.nodes - self.added, Relaxed);
        self.added = self.nodes;
        self.stopped = !self.held_open && self.budget.is_spent();
        // Landing on the node limit exactly makes a search of one thread repeatable.
        let left = self.budget.most_nodes.saturating_sub(self.budget.nodes());
        self.next_check = self.nodes + left.clamp(1, NODES_PER_CHECK);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.nodes.fetch_add(self.nodes - self.added, Relaxed);
    }
}
