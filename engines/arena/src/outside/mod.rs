//! Outside programs: starting them, talking to them, and ending them.

pub mod engine;
pub(crate) mod gnubg;
mod group_killer;
pub(crate) mod gtp;
mod log;
mod output;
pub(crate) mod paths;
mod process;
mod program;
mod transcript;

use std::fmt;
use std::path::Path;
use std::time::Duration;

use plywood_core::InputError;
use plywood_core::text::quoted;

pub use log::Log;
pub(crate) use process::Process;
pub(crate) use program::Program;

/// How a program is to be started.
#[derive(Clone, Copy, Default)]
pub(crate) struct Launch<'a> {
    pub command: &'a str,
    /// Its working folder, if that is not ours.
    pub dir: Option<&'a Path>,
    pub log: Option<&'a Log>,
    /// What the log calls it.
    pub name: &'a str,
    pub ponders: bool,
}

pub(crate) fn cannot_start(command: &str, cause: impl fmt::Display) -> InputError {
    InputError::new(format!("cannot start {}: {cause}", quoted(command)))
}

/// How an outside program failed to answer. As text, it follows the program's name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It ended, in this way.
    Crashed(String),
    /// It did not answer in this time.
    Hung(Duration),
    /// It printed without end.
    Flooded,
    /// It would not carry out this command, for this reason.
    Refused(String),
    /// It did no wrong: a file that it was given is damaged, so no game of it can count.
    BadFile(InputError),
    /// It did no wrong: the wait was called off.
    Interrupted,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crashed(how) => write!(f, "crashed ({how})"),
            Self::Hung(time) => write!(f, "gave no answer in {:.1} s", time.as_secs_f64()),
            Self::Flooded => f.write_str("flooded its output"),
            Self::Refused(what) => write!(f, "refused {what}"),
            Self::BadFile(cause) => write!(f, "cannot go on: {cause}"),
            Self::Interrupted => f.write_str("was interrupted"),
        }
    }
}

impl std::error::Error for Fault {}

/// How long to wait for an answer.
#[derive(Clone, Copy)]
pub struct Patience<'a> {
    time: Duration,
    called_off: &'a dyn CalledOff,
}

/// Tells a wait that it should end.
pub trait CalledOff {
    /// Whether it should end now.
    fn is_called(&self) -> bool;
}

impl CalledOff for plywood_core::Signals {
    fn is_called(&self) -> bool {
        self.is_stopped()
    }
}

impl<'a> Patience<'a> {
    /// The time that a program gets to start, or to get ready for a game.
    pub const USUAL: Duration = Duration::from_secs(10);

    /// Waits for `time` at most, and only while `called_off` says no.
    pub fn new(time: Duration, called_off: &'a dyn CalledOff) -> Self {
        Self { time, called_off }
    }
}

/// Reads lines as if an outside program of each kind had said them.
#[cfg(fuzzing)]
pub fn hear(text: &str) {
    for dialect in [engine::Dialect::Uci, engine::Dialect::Ugi, engine::Dialect::Hub] {
        let mut answer = engine::Answer::default();
        for line in text.lines() {
            answer.read(dialect, line);
            if let Some(option) = engine::Declared::read(dialect, line) {
                _ = (option.check(line), option.command(dialect, line), option.most());
            }
        }
    }
    text.lines().for_each(|line| _ = gnubg::read_hint(line));
}
