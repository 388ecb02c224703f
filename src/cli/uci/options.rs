//! The options, and the `setoption` command.

use std::ops::RangeInclusive;

use plywood_core::memory::MAX_HASH_MIB;
use plywood_core::text::quoted;
use plywood_core::{Clock, EngineOptions, InputError, MAX_THREADS};

use super::split_at_word;

const HASH: RangeInclusive<usize> = 1..=MAX_HASH_MIB;
const THREADS: RangeInclusive<usize> = 1..=MAX_THREADS;
const LINES: RangeInclusive<usize> = 1..=256;
const OVERHEAD_MILLIS: RangeInclusive<usize> = 0..=10_000;
const BUILT_IN: &str = "<built-in>";

#[derive(Clone)]
pub struct Options {
    pub engine: EngineOptions,
    pub lines: usize,
    pub overhead_millis: usize,
    pub chess960: bool,
    pub shows_chances: bool,
}

impl Default for Options {
    fn default() -> Self {
        let overhead_millis = Clock::DEFAULT_OVERHEAD.as_millis() as usize;
        Self {
            engine: EngineOptions::default(),
            lines: 1,
            overhead_millis,
            chess960: false,
            shows_chances: false,
        }
    }
}

/// What a `setoption` asks for.
pub enum Change {
    /// It `reloads` files that are named again, since they may have been mended.
    Options {
        options: Options,
        reloads: bool,
    },
    ClearHash,
}

impl Options {
    /// The `option` lines of the answer to `uci`.
    pub fn declarations() -> [String; 10] {
        let usual = Self::default();
        let spin = |name, default, range: RangeInclusive<usize>| {
            format!(
                "option name {name} type spin default {default} min {} max {}",
                range.start(),
                range.end()
            )
        };
        [
            spin("Hash", usual.engine.hash_mib, HASH),
            spin("Threads", usual.engine.threads, THREADS),
            spin("MultiPV", usual.lines, LINES),
            spin("Move Overhead", usual.overhead_millis, OVERHEAD_MILLIS),
            "option name UCI_Chess960 type check default false".to_owned(),
            "option name Ponder type check default false".to_owned(),
            "option name Clear Hash type button".to_owned(),
            format!("option name EvalFile type string default {BUILT_IN}"),
            "option name SyzygyPath type string default <empty>".to_owned(),
            "option name UCI_ShowWDL type check default false".to_owned(),
        ]
    }

    /// Reads `name NAME [value VALUE]`.
    pub fn read_change(&self, arguments: &str) -> Result<Change, InputError> {
        let Some(("", rest)) = split_at_word(arguments, "name") else {
            return Err(InputError::new("expected `setoption name NAME value VALUE`"));
        };
        let (name, value) = split_at_word(rest, "value").unwrap_or((rest, ""));
        let refuse = |wanted: String| {
            InputError::new(format!("option {name} takes {wanted}, not {}", quoted(value)))
        };
        let number = |range: RangeInclusive<usize>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| {
                refuse(format!("a number from {} to {}", range.start(), range.end()))
            })
        };
        let switch = || {
            value
                .to_ascii_lowercase()
                .parse::<bool>()
                .map_err(|_| refuse("true or false".to_owned()))
        };
        let (mut options, mut reloads) = (self.clone(), false);
        match name.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["hash"] => options.engine.hash_mib = number(HASH)?,
            ["threads"] => options.engine.threads = number(THREADS)?,
            ["multipv"] => options.lines = number(LINES)?,
            ["move", "overhead"] => options.overhead_millis = number(OVERHEAD_MILLIS)?,
            ["uci_chess960"] => options.chess960 = switch()?,
            // It only tells that `go ponder` may come, for which the engine is always ready.
            ["ponder"] => drop(switch()?),
            ["clear", "hash"] => return Ok(Change::ClearHash),
            ["uci_showwdl"] => options.shows_chances = switch()?,
            [file @ ("evalfile" | "syzygypath")] => {
                options.engine.named.retain(|(name, _)| name != file);
                let is_given = !["", "<empty>", BUILT_IN].contains(&value);
                reloads = is_given;
                options.engine.named.extend(is_given.then(|| (file.to_owned(), value.to_owned())));
            }
            _ => return Err(InputError::new(format!("there is no option {}", quoted(name)))),
        }
        Ok(Change::Options { options, reloads })
    }
}
