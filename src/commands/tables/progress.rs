//! Shows work on tables, whichever command set it off.

use std::sync::{LazyLock, Mutex, PoisonError};

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use plywood_core::cache::{self, Event};

use crate::output;

const STEPS: u64 = 1000;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
static CURRENT: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// From now on a build draws a bar, and the cache's warnings are printed.
pub fn show_progress() {
    cache::observe(show);
}

/// Lets `bar` share the terminal with the bars of builds.
pub fn beside_builds(bar: ProgressBar) -> ProgressBar {
    BARS.add(bar)
}

fn show(event: Event<'_>) {
    let mut current = CURRENT.lock().unwrap_or_else(PoisonError::into_inner);
    match event {
        Event::Waiting { table } => {
            current.get_or_insert_with(|| {
                let message = format!("waiting while another run builds table {table}");
                beside_builds(output::progress_bar(None)).with_message(message)
            });
        }
        Event::Building { table, done } => {
            let bar = current.get_or_insert_with(|| building(table));
            bar.set_position((done * STEPS as f64) as u64);
        }
        Event::Finished { .. } => *current = None,
        Event::Warning(text) => BARS.suspend(|| output::warning(text)),
        _ => {}
    }
}

fn building(table: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>2}% {eta} left {wide_msg}");
    beside_builds(output::progress_bar(Some(STEPS)))
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(format!("building table {table}"))
}
