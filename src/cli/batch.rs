//! Runs a job for each line of a file, in parallel, and prints the results in input order.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::IsTerminal;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::ProgressBar;
use plywood::Board;
use plywood_core::epd::{self, Operation};
use plywood_core::text::{Encoding, Lines, printable};
use plywood_core::{Error, ErrorKind, InputError, Setup, Shard, Signals};
use plywood_view::GameEntry;
use rayon::prelude::*;

use crate::cli::args::{Common, PositionArgs};
use crate::cli::exit::Exit;
use crate::cli::rules::overlaid;
use crate::cli::shards::{InputDigest, Marker};
use crate::cli::{interrupt, list_rules, output};

/// An input that may have no end is read for this long after standard output has closed.
const PATIENCE: Duration = Duration::from_secs(1);

/// A file of entries. The jobs run on rayon's pool.
pub struct Batch<'a> {
    pub path: &'a Path,
    pub json: bool,
    pub signals: &'a Signals,
    encoding: Option<Encoding>,
    /// What is left of the file once its rules have been read. A pipe cannot be opened again.
    rest: Mutex<Option<Lines>>,
    shard: Option<Shard>,
    purpose: Purpose,
    exit: Mutex<Exit>,
}

/// What the work is for, which tells what is left of it once standard output has closed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// What is printed. The entries are then only read, as far as the first bad one.
    Print,
    /// The exit code too. The work goes on to the first failure.
    Check,
    /// A file. All the work is done.
    File,
}

/// A line's number, its warnings, and its result unless nobody would read that.
type Finished<T> = (usize, Vec<String>, Result<Option<T>, Error>);

/// An answer, with the `id` of its entry if that has one.
#[derive(serde::Serialize)]
struct Named<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(flatten)]
    value: T,
}

#[derive(serde::Serialize)]
struct BadLine {
    line: usize,
    error: String,
}

impl<'a> Batch<'a> {
    pub fn new(path: &'a Path, purpose: Purpose, common: &Common) -> Self {
        let (signals, exit) = (interrupt::catch(), Mutex::new(Exit::Done));
        let Common { json, encoding, shard, .. } = *common;
        Self { path, json, signals, encoding, rest: Mutex::default(), shard, purpose, exit }
    }

    pub fn open(&self) -> Result<Lines, InputError> {
        Ok(Lines::open(self.path)?.in_encoding(self.encoding))
    }

    /// The rules of the file's positions: those that it states, as far as `given` has no others.
    pub fn setup(&self, game: &GameEntry, given: Setup) -> Result<Setup, InputError> {
        let mut lines = self.open()?;
        let stated = list_rules::read(&mut lines)
            .and_then(|stated| stated.check(game.about()).map(|()| stated));
        *lock(&self.rest) = Some(lines);
        Ok(overlaid(stated.map_err(|error| error.at(self.path.display()))?, given))
    }

    /// The start of the game under those rules.
    pub fn start(&self, game: &GameEntry, given: Setup) -> Result<Board, InputError> {
        game.open(&self.setup(game, given)?).map(Board::from)
    }

    /// Calls `work` with the position of each entry, and prints its answer: as JSON, or else as the
    /// text that `describe` gives. A bad line is reported, the rest still run, and the exit code
    /// tells of it.
    pub fn run_positions<T: Send + serde::Serialize>(
        &self,
        start: &Board,
        position: &PositionArgs,
        work: impl Fn(&Board) -> Result<T, Error> + Sync,
        describe: impl Fn(&Board, &T) -> String + Sync,
    ) -> anyhow::Result<Exit> {
        let read = |board: Board, operations: &[Operation]| {
            Ok((position.play_moves(&board)?, epd::id(operations)))
        };
        let answer = |board: &Board, id: Option<String>| {
            let value = work(board)?;
            if self.json {
                return Ok(serde_json::to_string(&Named { id, value }).map_err(InputError::new)?);
            }
            let text = describe(board, &value);
            let gap = if text.contains('\n') { '\n' } else { ' ' };
            Ok(id.map(|id| format!("{}:{gap}", printable(&id))).unwrap_or_default() + &text)
        };
        self.run(start, read, answer, |_, text| Ok(output::line(text)?))
    }

    /// The same where `read` takes what the work needs from each entry's board and operations, and
    /// `print` is given the line's number and the result.
    pub fn run<I, T: Send>(
        &self,
        start: &Board,
        read: impl Fn(Board, &[Operation]) -> Result<(Board, I), InputError> + Sync,
        work: impl Fn(&Board, I) -> Result<T, Error> + Sync,
        print: impl FnMut(usize, T) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<Exit> {
        let mut digest = InputDigest::default();
        let lines = lock(&self.rest).take().map_or_else(|| self.open(), Ok)?;
        let entries = start.game().list(lines).filter(|entry| {
            digest.add(entry);
            self.shard.is_none_or(|shard| shard.owns(digest.entries - 1))
        });
        let parts = self.shard.map_or(1, Shard::count).into();
        let total = self.total(|lines| start.game().list(lines).count());
        let bar = output::progress_bar(total.map(|total| total.div_ceil(parts)));
        let entries = entries.map(|entry| (entry.line, Ok(entry)));
        let read = |entry| {
            let (board, operations) = start.at_entry(entry)?;
            read(board, &operations)
        };
        let exit = self.run_on(entries, "positions", bar, read, work, print)?;
        if let Some(shard) = self.shard.filter(|_| self.json && !self.signals.is_stopped()) {
            output::json(&Marker::new(shard)?.of_input(digest))?;
        }
        Ok(exit)
    }

    /// The same for entries of any kind, each with the number of its first line.
    pub fn run_on<E: Send, I, T: Send>(
        &self,
        entries: impl Iterator<Item = (usize, Result<E, InputError>)> + Send,
        kind: &str,
        bar: ProgressBar,
        read: impl Fn(E) -> Result<(Board, I), InputError> + Sync,
        work: impl Fn(&Board, I) -> Result<T, Error> + Sync,
        print: impl FnMut(usize, T) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<Exit> {
        let in_order = InOrder {
            waiting: BTreeMap::new(),
            printed: 0,
            unfinished: 0,
            batch: self,
            bar,
            print,
        };
        let (in_order, mut is_cut_off) = (Mutex::new(in_order), false);
        let wanted = |_: &_| {
            is_cut_off = self.is_cut_off();
            !is_cut_off && !self.signals.is_stopped()
        };
        entries.take_while(wanted).enumerate().fuse().par_bridge().try_for_each(
            |(index, (number, entry))| {
                let (warnings, result) = match entry.and_then(&read) {
                    Err(error) => (Vec::new(), Err(error.into())),
                    Ok(_) if self.purpose == Purpose::Print && output::is_closed() => {
                        (Vec::new(), Ok(None))
                    }
                    Ok((board, rest)) => (board.warnings().to_vec(), work(&board, rest).map(Some)),
                };
                lock(&in_order).accept(index, (number, warnings, result))
            },
        )?;
        let InOrder { printed, unfinished, bar, .. } =
            in_order.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (printed, exit) = (printed - unfinished, *lock(&self.exit));
        drop(bar);
        if self.signals.is_stopped() {
            output::error(format_args!(
                "interrupted after {printed} entries of {}",
                self.path.display()
            ));
            return Ok(exit.max(Exit::Failed));
        }
        if printed == 0 && self.shard.is_none() {
            return Err(InputError::new(format!("{} holds no {kind}", self.path.display())).into());
        }
        Ok(if is_cut_off && exit == Exit::Done { Exit::CutOff } else { exit })
    }

    /// Makes the exit code at least this bad.
    pub fn fail(&self, exit: Exit) {
        let mut worst = lock(&self.exit);
        *worst = exit.max(*worst);
    }

    fn is_cut_off(&self) -> bool {
        let may_be_endless = || output::closed_for() > PATIENCE && !self.path.is_file();
        output::is_closed()
            && self.purpose != Purpose::File
            && (*lock(&self.exit) != Exit::Done || may_be_endless())
    }

    /// Tells of a line that gave no result.
    pub fn report_fault(&self, line: usize, error: &impl Display) -> std::io::Result<()> {
        output::error(format_args!("{}, line {line}: {error}", self.path.display()));
        if self.json {
            output::json(&BadLine { line, error: error.to_string() })?;
        }
        Ok(())
    }

    /// The total for a progress bar, if one would show. A pipe can be read only once, so it has none.
    pub fn total(&self, count: impl FnOnce(Lines) -> usize) -> Option<u64> {
        let is_countable = std::io::stderr().is_terminal() && self.path.is_file();
        let lines = is_countable.then(|| self.open())?.ok()?;
        Some(count(lines) as u64)
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct InOrder<'a, T, F> {
    waiting: BTreeMap<usize, Finished<T>>,
    printed: usize,
    /// Those among the printed that a signal cut short.
    unfinished: usize,
    batch: &'a Batch<'a>,
    bar: ProgressBar,
    print: F,
}

impl<T, F: FnMut(usize, T) -> anyhow::Result<()>> InOrder<'_, T, F> {
    fn accept(&mut self, index: usize, finished: Finished<T>) -> anyhow::Result<()> {
        self.bar.inc(1);
        self.waiting.insert(index, finished);
        while let Some(next) = self.waiting.remove(&self.printed) {
            self.printed += 1;
            self.bar.clone().suspend(|| self.report(next))?;
        }
        Ok(())
    }

    fn report(&mut self, (number, warnings, result): Finished<T>) -> anyhow::Result<()> {
        let place = format_args!("{}, line {number}", self.batch.path.display());
        for warning in warnings {
            output::warning(format_args!("{place}: {warning}"));
        }
        let error = match result {
            Ok(Some(value)) => return (self.print)(number, value),
            Ok(None) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                self.unfinished += 1;
                return Ok(());
            }
            Err(error) => error,
        };
        self.batch.fail(Exit::of_kind(error.kind()));
        Ok(self.batch.report_fault(number, &error)?)
    }
}
