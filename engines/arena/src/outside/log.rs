//! The file with every line to and from each outside program.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use plywood_core::text::{MAX_LINE_BYTES, printable};
use plywood_core::{Error, InputError};

use crate::locked;

const HEADING: &str =
    "# Plywood's log: > to a program, < from it, ! its standard error, - an event\n";

/// An open log. Its clones write to the same file.
#[derive(Clone, Debug)]
pub struct Log(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    path: PathBuf,
    file: Mutex<File>,
    programs: AtomicU64,
    failure: OnceLock<io::Error>,
}

impl Log {
    /// Begins a log, or goes on with an earlier one. Any other file is replaced only by `force`.
    pub fn open(path: &Path, force: bool) -> Result<Self, Error> {
        let failed = |cause| Error::io("write", path, &cause);
        let refuse = |cause| Err(InputError::new(format!("{} {cause}", path.display())).into());
        let mut top = Vec::new();
        if path.is_dir() {
            return refuse("is a folder; name a file");
        } else if path.is_file() {
            let read = |file: File| file.take(HEADING.len() as u64).read_to_end(&mut top);
            File::open(path).and_then(read).map_err(failed)?;
        }
        let is_log = top == HEADING.as_bytes();
        if !is_log && !top.is_empty() {
            if !force {
                return refuse("is not a log; choose another name, or give --force to replace it");
            }
            File::create(path).map_err(failed)?;
        }
        let mut file = File::options().create(true).append(true).open(path).map_err(failed)?;
        file.write_all(if is_log { "" } else { HEADING }.as_bytes()).map_err(failed)?;
        Ok(Self(Arc::new(Shared {
            path: path.to_owned(),
            file: Mutex::new(file),
            programs: AtomicU64::new(0),
            failure: OnceLock::new(),
        })))
    }

    /// Fails if a line could not be written.
    pub fn check(&self) -> Result<(), Error> {
        self.0.failure.get().map_or(Ok(()), |cause| Err(Error::io("write", &self.0.path, cause)))
    }

    /// The lines of one more program, which a number tells from the others of its name.
    pub(crate) fn channel(&self, name: &str) -> Channel {
        let number = self.0.programs.fetch_add(1, Relaxed) + 1;
        Channel { log: self.clone(), label: format!("{}[{number}]", printable(name)) }
    }
}

/// One program's part of a log.
#[derive(Clone)]
pub struct Channel {
    log: Log,
    label: String,
}

impl Channel {
    pub const SENT: char = '>';
    pub const HEARD: char = '<';
    pub const ERRORS: char = '!';
    pub const EVENT: char = '-';

    pub fn write(&self, mark: char, lines: &str) {
        // The time is taken under the lock, so that it never runs backward in the file.
        let mut file = locked(&self.log.0.file);
        let (now, label) = (jiff::Timestamp::now(), &self.label);
        let entry = |line| format!("{now:.6} {label} {mark} {}\n", printable(line));
        if let Err(cause) = file.write_all(lines.lines().map(entry).collect::<String>().as_bytes())
        {
            self.log.0.failure.get_or_init(|| cause);
        }
    }

    /// For output that arrives in blocks, which need not end with a line.
    pub fn stream(&self, mark: char) -> Stream {
        Stream { channel: self.clone(), mark, unended: Vec::new() }
    }
}

pub struct Stream {
    channel: Channel,
    mark: char,
    unended: Vec<u8>,
}

impl Stream {
    pub fn add(&mut self, block: &[u8]) {
        let whole = block.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        if whole > 0 || self.unended.len() > MAX_LINE_BYTES {
            self.unended.extend(&block[..whole]);
            self.flush();
        }
        self.unended.extend(&block[whole..]);
    }

    fn flush(&mut self) {
        self.channel.write(self.mark, &String::from_utf8_lossy(&self.unended));
        self.unended.clear();
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.flush();
    }
}
