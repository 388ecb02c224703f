//! What another thread can tell a running search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Flags that a job polls. Any number of jobs may share them.
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
}

impl Signals {
    /// Signals that say nothing yet.
    pub const fn new() -> Self {
        Self { stopped: AtomicBool::new(false), pondering: AtomicBool::new(false) }
    }

    /// Asks for the best result so far.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// While a search ponders, it runs on the opponent's time, and its time limits wait.
    pub fn set_pondering(&self, pondering: bool) {
        self.pondering.store(pondering, Relaxed);
    }

    /// Whether time limits wait.
    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }
}
