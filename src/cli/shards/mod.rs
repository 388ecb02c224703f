//! Jobs that are split over machines: what marks a finished part, and which parts belong together.

pub mod merge;
pub mod slurm;

use std::path::Path;

use plywood_core::files::write_atomically;
use plywood_core::text::Lines;
use plywood_core::{Error, InputError, Shard};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MARKER: &str = "shard.json";

/// The flags that may differ between the parts of one job.
const LOCAL_FLAGS: [&str; 4] = ["--shard", "--slurm", "--out", "--threads"];

/// A job that can be split.
#[derive(Clone, Copy)]
pub enum Job<'a> {
    /// One that fills a folder.
    Folder(&'a Path),
    /// One that prints a line for each entry of a file.
    Batch(&'a Path),
}

/// What a part ends with: `shard.json` in a folder, or the last line of a batch.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    shard: Shard,
    version: u32,
    arguments: Vec<String>,
    /// For a batch: the number of entries in the whole file, and their CRC-32.
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<(u64, u32)>,
}

impl Marker {
    /// The marker of this run.
    pub fn new(shard: Shard) -> Result<Self, InputError> {
        Ok(Self { shard, version: VERSION, arguments: arguments()?, input: None })
    }

    pub fn of_input(self, entries: u64, checksum: u32) -> Self {
        Self { input: Some((entries, checksum)), ..self }
    }

    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        write_atomically(&folder.join(MARKER), |out| {
            writeln!(out, "{}", serde_json::to_string(self)?)
        })
    }

    /// The marker of a part, or none if it has not finished.
    fn of_part(part: &Path) -> Result<Option<Self>, InputError> {
        let path = if part.is_dir() { part.join(MARKER) } else { part.to_owned() };
        if part.is_dir() && !path.exists() {
            return Ok(None);
        }
        let marker = last_entry(&path)?.and_then(|line| serde_json::from_str::<Self>(&line).ok());
        match marker {
            Some(Self { version, .. }) if version > VERSION => {
                Err(InputError::new(format!("format version {version} needs a newer Plywood"))
                    .at(path.display()))
            }
            marker => Ok(marker),
        }
    }

    /// The `--file` of a batch.
    fn input_path(&self) -> Option<&Path> {
        let joined = self.arguments.iter().find_map(|word| word.strip_prefix("--file="));
        let apart = || self.arguments.iter().skip_while(|word| *word != "--file").nth(1);
        joined.or_else(|| apart().map(String::as_str)).map(Path::new)
    }

    fn is_of_same_job(&self, other: &Self) -> bool {
        (self.shard.count(), &self.arguments, self.input)
            == (other.shard.count(), &other.arguments, other.input)
    }
}

/// The last line of a file that holds an entry, if it can be read.
fn last_entry(path: &Path) -> Result<Option<String>, InputError> {
    Ok(Lines::open(path)?.entries().last().and_then(|line| line.text.ok()))
}

/// The arguments of this run that all its parts share.
fn arguments() -> Result<Vec<String>, InputError> {
    let all =
        std::env::args_os().skip(1).map(|word| word.into_string().ok()).collect::<Option<Vec<_>>>();
    let all = all.ok_or(InputError::new("the arguments of a job in shards must be UTF-8"))?;
    let mut kept = without(&all, &LOCAL_FLAGS);
    kept.retain(|word| word != "--json" && word != "--force");
    Ok(kept)
}

/// The arguments less these flags and their values.
fn without(arguments: &[String], flags: &[&str]) -> Vec<String> {
    let (mut words, mut kept) = (arguments.iter().peekable(), Vec::new());
    while let Some(word) = words.next() {
        match word.split_once('=') {
            Some((flag, _)) if flags.contains(&flag) => {}
            _ if flags.contains(&word.as_str()) => {
                _ = words.next_if(|value| !value.starts_with("--"))
            }
            _ => kept.push(word.clone()),
        }
    }
    kept
}
