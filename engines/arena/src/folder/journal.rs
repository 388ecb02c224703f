//! `games.jsonl`: a line for each game, written as soon as it is over.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use plywood_core::files::write_atomically;
use plywood_core::{Error, InputError};
use rayon::prelude::*;

use super::truncate;
use crate::played::{FORMAT_VERSION, PlayedGame};

const GAMES_A_BATCH: usize = 64;
const BATCHES_AT_ONCE: usize = 32;

/// So much of a file is read at once, and then examined in parallel.
const BYTES_AT_ONCE: usize = 1 << 20;

/// No game comes near this. It keeps a file without line ends from filling the memory.
const LONGEST_LINE: u64 = 16 << 20;

pub struct Journal {
    path: PathBuf,
    file: File,
    length: u64,
    /// The length that it had when it was opened.
    inherited: u64,
    /// Where the line of each game lies, by its index.
    lines: BTreeMap<u64, Place>,
}

struct Place {
    start: u64,
    end: u64,
    checksum: u32,
}

/// A game as it will be stored.
pub struct Entry {
    index: u64,
    line: Vec<u8>,
}

impl Entry {
    pub fn of(game: &PlayedGame) -> Result<Self, Error> {
        let mut line = Vec::with_capacity(512 + 16 * game.moves.len());
        serde_json::to_writer(&mut line, game).map_err(|cause| Error::Failed(cause.to_string()))?;
        line.push(b'\n');
        Ok(Self { index: game.index, line })
    }
}

/// How the file ends.
enum Tail {
    Sound,
    NoLineEnd,
    Torn { line: usize },
}

/// The lines of some games that follow each other.
pub struct Batch(Vec<u8>);

impl Batch {
    pub fn games(&self) -> impl Iterator<Item = Result<PlayedGame, InputError>> {
        self.0.split_inclusive(|&byte| byte == b'\n').map(parse)
    }
}

impl Journal {
    /// Shows `examine` each game in the file, and `admit` what that finds, in the file's order.
    /// Only if all pass is a torn last line cut off.
    pub fn open<T: Send>(
        path: &Path,
        examine: impl Fn(&PlayedGame) -> Result<T, InputError> + Sync,
        admit: impl FnMut(T),
        warn: &dyn Fn(&str),
    ) -> Result<Self, Error> {
        let file = File::options().create(true).read(true).append(true).open(path);
        let file = file.map_err(|cause| Error::io("open", path, &cause))?;
        let mut journal = Self::of(path, file);
        let mended = match journal.load(examine, admit)? {
            Tail::Sound => Ok(()),
            Tail::NoLineEnd => journal.end_last_line(),
            Tail::Torn { line } => {
                warn(&format!("{}, line {line} was torn, and is dropped", path.display()));
                truncate(path, journal.length)
            }
        };
        mended.map_err(|cause| journal.failed("mend", &cause))?;
        Ok(Self { inherited: journal.length, ..journal })
    }

    /// Like [`open`](Self::open), for reading only. A torn last line is passed over.
    pub fn inspect<T: Send>(
        path: &Path,
        examine: impl Fn(&PlayedGame) -> Result<T, InputError> + Sync,
        admit: impl FnMut(T),
    ) -> Result<Self, Error> {
        let file = File::open(path).map_err(|cause| Error::io("open", path, &cause))?;
        let mut journal = Self::of(path, file);
        journal.load(examine, admit).map(|_| journal)
    }

    fn of(path: &Path, file: File) -> Self {
        Self { path: path.to_owned(), file, length: 0, inherited: 0, lines: BTreeMap::new() }
    }

    fn end_last_line(&mut self) -> io::Result<()> {
        self.length += 1;
        self.file.write_all(b"\n")
    }

    pub fn indexes(&self) -> impl Iterator<Item = u64> {
        self.lines.keys().copied()
    }

    pub fn holds(&self, index: u64) -> bool {
        self.lines.contains_key(&index)
    }

    /// That of a game's line.
    pub fn checksum(&self, index: u64) -> u32 {
        self.lines.get(&index).map_or(0, |place| place.checksum)
    }

    /// Adds a game, whole or not at all.
    pub fn append(&mut self, Entry { index, line }: Entry) -> Result<(), Error> {
        if let Err(cause) = self.file.write_all(&line) {
            // If this fails as well, the next run finds a torn line.
            let _ = truncate(&self.path, self.length);
            return Err(self.failed("write", &cause));
        }
        let start = self.length;
        self.length += line.len() as u64;
        self.lines.insert(index, Place { start, end: self.length, checksum: checksum(&line) });
        Ok(())
    }

    /// Drops the games from this index on that other threads finished after the run was decided.
    /// What an earlier run stored always stays.
    pub fn close_at(mut self, cut: u64) -> Result<Self, Error> {
        let count = self.lines.len();
        self.lines.retain(|&index, line| index < cut || line.start < self.inherited);
        if self.lines.len() == count {
            return Ok(self);
        }
        let path = self.path.clone();
        // Windows replaces no file that is open, so the journal ends with the copying.
        write_atomically(&path, move |out| {
            let mut kept: Vec<_> = self.lines.values().collect();
            kept.sort_by_key(|line| line.start);
            kept.chunks(GAMES_A_BATCH).try_for_each(|lines| out.write_all(&self.read(lines)?.0))
        })?;
        Self::open(&path, |_| Ok(()), drop, &|_| {})
    }

    /// Makes sure that the games are on the disk, and does `work` in the meantime.
    pub fn sync_during<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        std::thread::scope(|scope| {
            let syncing = scope.spawn(|| self.file.sync_data());
            let done = work();
            let synced = syncing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            synced.map_err(|cause| self.failed("write", &cause)).and(done)
        })
    }

    /// From now on only these games are read. The file keeps the others.
    pub fn keep_in_view(&mut self, is_kept: impl Fn(u64) -> bool) {
        self.lines.retain(|&index, _| is_kept(index));
    }

    /// Turns batches of games into text in parallel, and writes that in the order of the games.
    pub fn convert(
        &self,
        out: &mut dyn Write,
        convert: impl Fn(&Batch) -> Result<String, InputError> + Sync,
    ) -> io::Result<()> {
        let lines: Vec<_> = self.lines.values().collect();
        for window in lines.chunks(GAMES_A_BATCH * BATCHES_AT_ONCE) {
            let batches = window.chunks(GAMES_A_BATCH).map(|lines| self.read(lines));
            let batches = batches.collect::<io::Result<Vec<_>>>()?;
            let texts: Result<Vec<_>, _> = batches.par_iter().map(&convert).collect();
            for text in texts.map_err(|error| io::Error::other(error.at(self.path.display())))? {
                out.write_all(text.as_bytes())?;
            }
        }
        Ok(())
    }

    /// The games in order, a batch at a time.
    pub fn batches(&self) -> impl Iterator<Item = io::Result<Batch>> {
        let lines: Vec<_> = self.lines.values().collect();
        let read =
            move |first: usize| self.read(&lines[first..lines.len().min(first + GAMES_A_BATCH)]);
        (0..self.lines.len()).step_by(GAMES_A_BATCH).map(read)
    }

    fn read(&self, lines: &[&Place]) -> io::Result<Batch> {
        let (mut file, mut bytes) = (&self.file, Vec::new());
        for line in lines {
            let start = bytes.len();
            bytes.resize(start + (line.end - line.start) as usize, 0);
            file.seek(SeekFrom::Start(line.start))?;
            file.read_exact(&mut bytes[start..])?;
            bytes.extend((!bytes.ends_with(b"\n")).then_some(b'\n'));
        }
        Ok(Batch(bytes))
    }

    /// Reads up to the end of the last game.
    fn load<T: Send>(
        &mut self,
        examine: impl Fn(&PlayedGame) -> Result<T, InputError> + Sync,
        mut admit: impl FnMut(T),
    ) -> Result<Tail, Error> {
        let size = self.file.metadata().map_err(|cause| self.failed("read", &cause))?.len();
        let mut reader = BufReader::with_capacity(1 << 16, (&self.file).take(size));
        let (mut number, mut tail) = (0, Tail::Sound);
        let read = |line: &Vec<u8>| parse(line).map(|game| (game.index, examine(&game)));
        loop {
            let lines = read_lines(&mut reader).map_err(|cause| self.failed("read", &cause))?;
            if lines.is_empty() {
                return Ok(tail);
            }
            for (line, game) in lines.iter().zip(lines.par_iter().map(read).collect::<Vec<_>>()) {
                let (start, end) = (self.length, self.length + line.len() as u64);
                number += 1;
                let at_line =
                    |error: InputError| error.at(format!("{}, line {number}", self.path.display()));
                match game {
                    _ if line.trim_ascii().is_empty() => {}
                    Err(_) if end == size && is_torn(line) => {
                        return Ok(Tail::Torn { line: number });
                    }
                    Err(error) => return Err(at_line(error).into()),
                    Ok((index, _)) if self.lines.contains_key(&index) => {
                        let again = InputError::new(format!("game {} is there twice", index + 1));
                        return Err(at_line(again).into());
                    }
                    Ok((index, examined)) => {
                        admit(examined.map_err(at_line)?);
                        self.lines.insert(index, Place { start, end, checksum: checksum(line) });
                    }
                }
                self.length = end;
                tail = if line.ends_with(b"\n") { Tail::Sound } else { Tail::NoLineEnd };
            }
        }
    }

    pub fn failed(&self, action: &str, cause: &io::Error) -> Error {
        Error::io(action, &self.path, cause)
    }
}

fn checksum(line: &[u8]) -> u32 {
    crc32fast::hash(line.trim_ascii())
}

/// Some whole lines, or none at the end.
fn read_lines(reader: &mut impl BufRead) -> io::Result<Vec<Vec<u8>>> {
    let (mut lines, mut bytes) = (Vec::new(), 0);
    while bytes < BYTES_AT_ONCE {
        let mut line = Vec::new();
        match reader.take(LONGEST_LINE).read_until(b'\n', &mut line)? {
            0 => break,
            length => bytes += length,
        }
        lines.push(line);
    }
    Ok(lines)
}

/// Whole JSON that is no game of ours was not torn, and must not be thrown away.
fn is_torn(line: &[u8]) -> bool {
    serde_json::from_slice::<serde::de::IgnoredAny>(line).is_err()
}

fn parse(line: &[u8]) -> Result<PlayedGame, InputError> {
    let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
    let game: PlayedGame = serde_json::from_slice(line).map_err(|cause| {
        InputError::new(format!("this is no game ({cause}); delete the line to play it again"))
    })?;
    match game.version {
        FORMAT_VERSION => Ok(game),
        other => {
            Err(InputError::new(format!("the format version is {other}, not {FORMAT_VERSION}")))
        }
    }
}
