//! What questions share: the settings of a search, their ranges, and the way to set them.

use std::fmt::Display;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::time::Duration;

use plywood_core::memory::MAX_HASH_MIB;
use plywood_core::{EngineOptions, ErrorKind, InputError, Limits, MAX_DEPTH, MAX_THREADS};
use serde_json::{Map, Value};

use crate::rules::as_pairs;

const YEAR_IN_SECONDS: u64 = 365 * 24 * 3600;

/// The engine of a question, and how long it may think. It ends at the first limit that it meets.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SearchSettings {
    /// Plies to look ahead.
    pub depth: Option<u32>,
    /// Positions to visit.
    pub nodes: Option<u64>,
    /// Time for each search. In JSON it is seconds.
    #[serde(with = "seconds")]
    pub time: Option<Duration>,
    /// Threads for the search.
    pub threads: Option<usize>,
    /// MiB for the hash table or the tree.
    pub hash: Option<usize>,
    /// The seed of any random choices.
    pub seed: u64,
    /// The engine's named options, such as `level` or `EvalFile`.
    pub options: Map<String, Value>,
}

impl SearchSettings {
    /// Sets a named option. Of names that differ only in case, the one that is set last counts.
    pub fn set_option(&mut self, name: &str, value: impl Display) {
        self.options.retain(|known, _| !known.eq_ignore_ascii_case(name));
        self.options.insert(name.to_owned(), value.to_string().into());
    }

    pub(crate) fn limits(&self) -> Result<Limits, InputError> {
        let mut limits = Limits::default();
        limits.depth = self.depth.map(checked_depth).transpose()?;
        (limits.time, limits.nodes) = (checked_time(self.time)?, self.nodes);
        Ok(limits)
    }

    /// The options of the engine, with a question's usual `threads` and `hash` where none are set.
    pub(crate) fn engine(&self, threads: usize, hash: usize) -> Result<EngineOptions, InputError> {
        let mut options = EngineOptions::default();
        options.threads = checked_threads(self.threads.unwrap_or(threads))?;
        options.hash_mib = within("hash", self.hash.unwrap_or(hash), 1..=MAX_HASH_MIB)?;
        (options.seed, options.named) = (self.seed, as_pairs(&self.options));
        Ok(options)
    }
}

/// The threads that this machine can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS)
}

pub(super) fn checked_depth(depth: u32) -> Result<u32, InputError> {
    within("depth", depth, 0..=MAX_DEPTH)
}

pub(crate) fn checked_threads(threads: usize) -> Result<usize, InputError> {
    within("threads", threads, 1..=if cfg!(target_family = "wasm") { 1 } else { MAX_THREADS })
}

pub(super) fn checked_time(time: Option<Duration>) -> Result<Option<Duration>, InputError> {
    within("time in seconds", time.unwrap_or_default().as_secs(), 0..=YEAR_IN_SECONDS).map(|_| time)
}

pub(crate) fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, InputError> {
    if range.contains(&value) {
        return Ok(value);
    }
    let cause = format!("{name} is {} to {}, not {value}", range.start(), range.end());
    Err(InputError::of(ErrorKind::Limit, cause))
}

/// An optional duration as a number of seconds.
pub(super) mod seconds {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub fn serialize<S: Serializer>(time: &Option<Duration>, out: S) -> Result<S::Ok, S::Error> {
        time.map(|time| time.as_secs_f64()).serialize(out)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<Option<Duration>, D::Error> {
        let seconds = Option::<f64>::deserialize(input)?;
        seconds.map(Duration::try_from_secs_f64).transpose().map_err(de::Error::custom)
    }
}

/// Gives a question `new`, and a method that sets each of these fields.
macro_rules! setters {
    ($($field:ident: $value:ty),*) => {
        /// The question with every default.
        pub fn new() -> Self {
            Self::default()
        }

        $(
            #[doc = concat!("Sets the field `", stringify!($field), "`.")]
            #[must_use]
            pub fn $field(mut self, $field: $value) -> Self {
                self.$field = $field.into();
                self
            }
        )*
    };
}

/// Gives a question a method that sets each of these fields, which are optional texts.
macro_rules! text_setters {
    ($($field:ident),*) => {$(
        #[doc = concat!("Sets the field `", stringify!($field), "`.")]
        #[must_use]
        pub fn $field(self, $field: &str) -> Self {
            Self { $field: Some($field.to_owned()), ..self }
        }
    )*};
}

/// Gives a question a method for each of the settings in its field `search`.
macro_rules! search_setters {
    () => {
        search_setters!(depth: u32, nodes: u64, time: std::time::Duration, threads: usize, hash: usize, seed: u64);

        /// Sets one of the engine's [named options](SearchSettings::options).
        #[must_use]
        pub fn option(mut self, name: &str, value: impl std::fmt::Display) -> Self {
            self.search.set_option(name, value);
            self
        }
    };
    ($($field:ident: $value:ty),*) => {$(
        #[doc = concat!("Sets [`SearchSettings::", stringify!($field), "`].")]
        #[must_use]
        pub fn $field(mut self, $field: $value) -> Self {
            self.search.$field = $field.into();
            self
        }
    )*};
}

pub(super) use {search_setters, setters, text_setters};
