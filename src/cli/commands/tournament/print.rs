//! A tournament in the terminal: its progress, and its summary.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use indicatif::ProgressBar;
use plywood_arena::summary::Rows;
use plywood_arena::{Summary, Watcher};

use crate::columns;
use crate::output::{self, BOLD, FAINT};

/// A bar with the running score, or a spinner if the number of games is open.
pub struct Progress {
    bar: OnceLock<ProgressBar>,
    open_end: bool,
}

impl Progress {
    pub fn new(open_end: bool) -> Self {
        Self { bar: OnceLock::new(), open_end }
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
    summary.findings().iter().try_for_each(output::line)?;
    let endings: Vec<_> = summary
        .endings
        .iter()
        .map(|ending| format!("{} {}", ending.games, ending.reason))
        .collect();
    if !endings.is_empty() {
        output::line(format_args!("Endings: {}", endings.join(", ")))?;
    }
    folder.map_or(Ok(()), |folder| {
        output::line(format_args!(
            "{FAINT}Report: {}{FAINT:#}",
            folder.join("report.html").display()
        ))
    })
}

fn table(table: &Rows) -> io::Result<()> {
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
