//! One part of a job that several machines share.

use std::fmt;
use std::str::FromStr;

use crate::InputError;
use crate::text::quoted;

/// Part `I/N`, counted from 1. The pieces of a job are dealt to the parts in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The most parts of one job.
    pub const MOST: u32 = 1000;

    /// Its number, from 1.
    pub const fn number(self) -> u32 {
        self.number
    }

    /// The number of parts.
    pub const fn count(self) -> u32 {
        self.count
    }

    /// Whether the piece with this index, from 0, is its own.
    pub const fn owns(self, piece: u64) -> bool {
        piece % self.count as u64 + 1 == self.number as u64
    }
}

impl FromStr for Shard {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let read = text.trim().split_once('/').and_then(|(number, count)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        });
        let is_sound =
            |shard: &Self| (1..=shard.count).contains(&shard.number) && shard.count <= Self::MOST;
        read.filter(is_sound).ok_or_else(|| {
            let most = Self::MOST;
            InputError::new(format!(
                "a shard is I/N, with 1 <= I <= N <= {most}, not {}",
                quoted(text)
            ))
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = InputError;

    fn try_from(text: String) -> Result<Self, InputError> {
        text.parse()
    }
}
