//! What a finished part ends with: `shard.json` in a folder, or the last line of a batch.

use std::path::Path;

use plywood_core::files::write_atomically;
use plywood_core::text::Lines;
use plywood_core::{Error, InputError, Shard};
use plywood_view::ListEntry;
use serde::{Deserialize, Serialize};

use super::arguments::{Arguments, Grammar};

const VERSION: u32 = 1;
const FILE: &str = "shard.json";

#[derive(Clone, Serialize, Deserialize)]
pub struct Marker {
    pub shard: Shard,
    version: u32,
    pub arguments: Arguments,
    /// For a batch: the number of entries in the whole file, and their CRC-32.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<(u64, u32)>,
}

/// Counts and checksums the entries of a batch as they pass.
#[derive(Default)]
pub struct InputDigest {
    pub entries: u64,
    checksum: crc32fast::Hasher,
}

impl InputDigest {
    pub fn add(&mut self, entry: &ListEntry) {
        self.entries += 1;
        self.checksum.update(entry.text.as_deref().unwrap_or_default().as_bytes());
    }

    pub fn finish(self) -> (u64, u32) {
        (self.entries, self.checksum.finalize())
    }
}

impl Marker {
    /// The marker of this run.
    pub fn new(shard: Shard) -> Result<Self, InputError> {
        Ok(Self { shard, version: VERSION, arguments: Arguments::of_this_run()?, input: None })
    }

    pub fn of_input(self, digest: InputDigest) -> Self {
        Self { input: Some(digest.finish()), ..self }
    }

    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        write_atomically(&folder.join(FILE), |out| {
            writeln!(out, "{}", serde_json::to_string(self)?)
        })
    }

    /// The marker of a part, or none if it has not finished.
    pub fn of_part(part: &Path) -> Result<Option<Self>, InputError> {
        let path = if part.is_dir() { part.join(FILE) } else { part.to_owned() };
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

    pub fn is_of_same_job(&self, other: &Self, grammar: Grammar) -> bool {
        (self.shard.count(), self.input) == (other.shard.count(), other.input)
            && self.arguments.are_of_same_job(&other.arguments, grammar)
    }
}

/// The last line of a file that holds an entry, if it can be read.
pub(super) fn last_entry(path: &Path) -> Result<Option<String>, InputError> {
    Ok(Lines::open(path)?.entries().last().and_then(|line| line.text.ok()))
}
