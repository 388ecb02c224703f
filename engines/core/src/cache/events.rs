//! How a program hears of work on tables, wherever in an engine it starts.

use std::fmt::Display;
use std::sync::OnceLock;

/// Something that a user would like to know.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Another process is building a table that this one needs.
    Waiting {
        /// The table's name.
        table: &'a str,
    },
    /// A build has come this far.
    Building {
        /// The table's name.
        table: &'a str,
        /// The share that is done, from 0 to 1.
        done: f64,
    },
    /// A wait or a build is over, however it ended.
    Finished {
        /// The table's name.
        table: &'a str,
    },
    /// Something went wrong, and the work goes on.
    Warning(&'a str),
}

static OBSERVER: OnceLock<fn(Event<'_>)> = OnceLock::new();

/// Sends the events of every cache in this process to `observer`. The first call counts.
pub fn observe(observer: fn(Event<'_>)) {
    OBSERVER.get_or_init(|| observer);
}

pub(super) fn send(event: Event<'_>) {
    if let Some(observer) = OBSERVER.get() {
        observer(event);
    }
}

/// Tells the observer of something that went wrong with a table.
pub fn warn(text: impl Display) {
    send(Event::Warning(&text.to_string()));
}
