//! A tournament in the terminal: its progress, and its summary.

use std::io;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use plywood_arena::summary::Rows;
use plywood_arena::{Summary, Watcher};

use crate::cli::batch::lock;
use crate::cli::columns;
use crate::cli::output::{self, BOLD, FAINT};

/// Where there is no bar, the standing comes after so long, and then ever more rarely.
const FIRST_PAUSE: Duration = Duration::from_secs(5);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// A bar with the running score, or a spinner if the number of games is open. Off a terminal, a line
/// now and then.
pub struct Progress {
    bar: OnceLock<ProgressBar>,
    open_end: bool,
    /// The games between two lines, if they do not go by time.
    every: Option<u64>,
    last_line: Mutex<Option<LastLine>>,
}

struct LastLine {
    played: u64,
    time: Instant,
    pause: Duration,
}

impl Progress {
    pub fn new(open_end: bool, every: Option<u64>) -> Self {
        Self { bar: OnceLock::new(), open_end, every, last_line: Mutex::default() }
    }

    fn is_line_due(&self, played: u64, has_bar: bool) -> bool {
        let (mut last, time) = (lock(&self.last_line), Instant::now());
        let last = last.get_or_insert(LastLine { played, time, pause: FIRST_PAUSE });
        let is_due = match self.every {
            Some(games) => played.checked_div(games) > last.played.checked_div(games),
            None => !has_bar && time - last.time >= last.pause,
        };
        if is_due {
            *last = LastLine { played, time, pause: LONGEST_PAUSE.min(last.pause * 3 / 2) };
        }
        is_due
    }
}

impl Watcher for Progress {
    fn warn(&self, text: &str) {
        match self.bar.get() {
            Some(bar) => bar.suspend(|| output::warning(text)),
            None => output::warning(text),
        }
    }

    fn progress(&self, played: u64, planned: u64, score: &str) {
        let bar = self.bar.get_or_init(|| {
            let bar = output::progress_bar((!self.open_end).then_some(planned));
            // The games of an earlier run took none of this one's time.
            bar.set_position(played);
            bar.reset_eta();
            bar
        });
        if self.is_line_due(played, !bar.is_hidden()) {
            let total = if self.open_end { String::new() } else { format!(" of {planned}") };
            bar.suspend(|| output::note(format_args!("after {played}{total} games: {score}")));
        }
        bar.set_position(played);
        bar.set_message(if self.open_end {
            format!("{played} games  {score}")
        } else {
            score.into()
        });
    }
}

pub fn summary(summary: &Summary, folder: Option<&Path>) -> io::Result<()> {
    output::line(format_args!("{}\n", summary.setting))?;
    table(&summary.standings())?;
    summary.cross_table().as_ref().map(table).transpose()?;
    table(&summary.seat_table())?;
    summary.findings().iter().try_for_each(output::line)?;
    let endings: Vec<_> = summary
        .endings
        .iter()
        .map(|ending| format!("{} {}", ending.games, ending.reason))
        .collect();
    if !endings.is_empty() {
        output::line(format_args!("Endings: {}", endings.join(", ")))?;
    }
    report_in(folder)
}

pub fn report_in(folder: Option<&Path>) -> io::Result<()> {
    let Some(report) = folder.map(|folder| folder.join("report.html")) else { return Ok(()) };
    output::line(format_args!("{FAINT}Report: {}{FAINT:#}", report.display()))
}

pub fn table(table: &Rows) -> io::Result<()> {
    const NAME_COLUMN: usize = 1;
    let side = |column| if column == NAME_COLUMN { "{:<}" } else { "{:>}" };
    let layout: Vec<_> = (0..table.header.len()).map(side).collect();
    let lines =
        columns::align(&layout.join("  "), [&table.header].into_iter().chain(&table.rows).cloned());
    let Some((header, rows)) = lines.split_first() else { return Ok(()) };
    output::line(format_args!("{BOLD}{header}{BOLD:#}"))?;
    rows.iter().try_for_each(output::line)?;
    output::line("")
}
