//! Shows work on tables, whichever command set it off.

use std::ops::Range;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use plywood_core::cache::{self, Event};

use super::cost::Cost;
use crate::cli::output;

const STEPS: u64 = 100_000;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
static SHOWN: Mutex<Shown> =
    Mutex::new(Shown { current: None, whole: None, stretches: Vec::new() });

struct Shown {
    current: Option<ProgressBar>,
    /// The overall bar, and the stretch of it that each table takes.
    whole: Option<ProgressBar>,
    stretches: Vec<(String, Range<f64>)>,
}

fn shown() -> MutexGuard<'static, Shown> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on a build draws a bar, and the cache's warnings are printed.
pub fn show_progress() {
    cache::observe(show);
}

/// Lets `bar` share the terminal with the bars of builds.
pub fn beside_builds(bar: ProgressBar) -> ProgressBar {
    BARS.add(bar)
}

/// While it lives, a second bar shows how far the build of several tables has come.
pub struct OverallBar(());

impl OverallBar {
    pub fn begin(cost: &Cost<'_>) -> Self {
        let (total, mut done, mut shown) = (cost.core_seconds(), 0.0, shown());
        if cost.0.len() > 1 && total > 0.0 {
            for spec in &cost.0 {
                let start = done;
                done += spec.core_seconds / total;
                shown.stretches.push((spec.name.clone(), start..done));
            }
            shown.whole = Some(bar(format!("all {} tables", cost.0.len())));
        }
        Self(())
    }

    /// Clears the bars away while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        BARS.suspend(print)
    }
}

impl Drop for OverallBar {
    fn drop(&mut self) {
        let mut shown = shown();
        (shown.whole, shown.stretches) = (None, Vec::new());
    }
}

fn show(event: Event<'_>) {
    let Shown { current, whole, stretches } = &mut *shown();
    let set = |bar: &ProgressBar, done: f64| bar.set_position((done * STEPS as f64) as u64);
    match event {
        Event::Waiting { table } => {
            current.get_or_insert_with(|| {
                let message = format!("waiting while another run builds table {table}");
                beside_builds(output::progress_bar(None)).with_message(message)
            });
        }
        Event::Building { table, done } => {
            set(current.get_or_insert_with(|| bar(format!("table {table}"))), done);
            if let Some((whole, (_, stretch))) =
                whole.as_ref().zip(stretches.iter().find(|(name, _)| name == table))
            {
                set(whole, stretch.start + done * (stretch.end - stretch.start));
            }
        }
        Event::Finished { .. } => *current = None,
        Event::Warning(text) => BARS.suspend(|| output::warning(text)),
        _ => {}
    }
}

fn bar(message: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>2}% {eta} left {wide_msg}");
    beside_builds(output::progress_bar(Some(STEPS)))
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(message)
}
