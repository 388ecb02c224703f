//! Results to standard output; warnings, errors and progress to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// When standard output was found to have no reader.
static CLOSED: OnceLock<Instant> = OnceLock::new();

/// Standard output, on which a closed pipe is no error: a command goes on to write its files and
/// to find its exit code. One that could run for long asks [`is_closed`].
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        forgive_closed_pipe(io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        forgive_closed_pipe(io::stdout().flush())
    }
}

fn forgive_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    let Err(cause) = written else { return Ok(()) };
    if cause.kind() != io::ErrorKind::BrokenPipe {
        return Err(io::Error::other(format!("cannot write to standard output: {cause}")));
    }
    CLOSED.get_or_init(Instant::now);
    Ok(())
}

/// Whether nobody reads the results any more.
pub fn is_closed() -> bool {
    CLOSED.get().is_some()
}

/// For how long that has been so.
pub fn closed_for() -> Duration {
    CLOSED.get().map_or(Duration::ZERO, Instant::elapsed)
}

/// Prints a result on [`Stdout`], with its styles where they can be shown.
pub fn line(text: impl Display) -> io::Result<()> {
    forgive_closed_pipe(anstream::stdout().write_all(format!("{text}\n").as_bytes()))
}

pub fn json(value: &impl serde::Serialize) -> io::Result<()> {
    let mut bytes = serde_json::to_vec(value)?;
    bytes.push(b'\n');
    Stdout.write_all(&bytes)
}

/// Prints an answer as JSON, or else as the text that `describe` gives.
pub fn answer(
    value: &impl serde::Serialize,
    as_json: bool,
    describe: impl FnOnce() -> String,
) -> io::Result<()> {
    if as_json { json(value) } else { line(describe()) }
}

/// Words for the person at the keyboard, which are no part of the answer.
pub fn aside(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn note(text: impl Display) {
    labelled("note", AnsiColor::Cyan, text);
}

pub fn warning(text: impl Display) {
    labelled("warning", AnsiColor::Yellow, text);
}

pub fn error(text: impl Display) {
    labelled("error", AnsiColor::Red, text);
}

fn labelled(label: &str, colour: AnsiColor, text: impl Display) {
    let style = colour.on_default().bold();
    // With standard error gone, there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {text}");
}

pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// A bar, or a spinner if the total is unknown. It shows only on a terminal, and clears itself.
pub fn progress_bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), "{bar:30} {human_pos}/{human_len} {eta} left {wide_msg}")
        }
        None => (ProgressBar::new_spinner(), "{spinner} {elapsed} {wide_msg}"),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// `4865609 nodes in 0.01 s (612.05 million a second)`
pub fn rate(count: u64, what: &str, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs_f64();
    let rate = match count as f64 / seconds.max(1e-9) {
        rate @ ..1e5 => format!("{rate:.0}"),
        rate => format!("{:.2} million", rate / 1e6),
    };
    format!("{count} {what} in {seconds:.2} s ({rate} a second)")
}
