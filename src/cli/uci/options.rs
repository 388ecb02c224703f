//! The options, and the `setoption` command.

use std::ops::RangeInclusive;

use plywood_arena::outside::engine::Dialect;
use plywood_chess::ELO_RANGE;
use plywood_core::text::quoted;
use plywood_core::{Clock, EngineOptions, InputError};

use crate::cli::protocol::desk::{HASH, LINES, OVERHEAD_MILLIS, THREADS};
use crate::cli::protocol::{self, name_and_value};

const TABLE_PIECES: RangeInclusive<usize> = 0..=7;
const ELO: RangeInclusive<usize> = *ELO_RANGE.start() as usize..=*ELO_RANGE.end() as usize;
const USUAL_ELO: usize = 1500;
const BUILT_IN: &str = "<built-in>";

#[derive(Clone)]
pub struct Options {
    /// Without the book and the rating, which count only when they are switched on.
    engine: EngineOptions,
    book: Option<String>,
    uses_book: bool,
    elo: usize,
    limits_strength: bool,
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
            book: None,
            uses_book: false,
            elo: USUAL_ELO,
            limits_strength: false,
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
    /// What the engine is built with.
    pub fn engine(&self) -> EngineOptions {
        let book =
            self.book.clone().filter(|_| self.uses_book).map(|path| ("BookFile".to_owned(), path));
        let elo = self.limits_strength.then(|| ("UCI_Elo".to_owned(), self.elo.to_string()));
        let mut options = self.engine.clone();
        options.named.extend(book.into_iter().chain(elo));
        options
    }

    /// The `option` lines of the answer to `uci`.
    pub fn declarations() -> [String; 15] {
        let usual = Self::default();
        let spin = |name, default, range| protocol::spin(Dialect::Uci, name, default, &range);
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
            spin("SyzygyProbeLimit", *TABLE_PIECES.end(), TABLE_PIECES),
            "option name UCI_ShowWDL type check default false".to_owned(),
            "option name OwnBook type check default false".to_owned(),
            "option name BookFile type string default <empty>".to_owned(),
            "option name UCI_LimitStrength type check default false".to_owned(),
            spin("UCI_Elo", usual.elo, ELO),
        ]
    }

    /// Reads `name NAME [value VALUE]`.
    pub fn read_change(&self, arguments: &str) -> Result<Change, InputError> {
        let (name, value) = name_and_value(arguments)?;
        let number = |range| protocol::number(name, value, range);
        let switch = || {
            value.to_ascii_lowercase().parse::<bool>().map_err(|_| {
                InputError::new(format!("option {name} takes true or false, not {}", quoted(value)))
            })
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
            ["ownbook"] => options.uses_book = switch()?,
            ["bookfile"] => {
                options.book = Some(value.to_owned()).filter(|_| !["", "<empty>"].contains(&value));
                reloads = options.uses_book;
            }
            ["uci_limitstrength"] => options.limits_strength = switch()?,
            ["uci_elo"] => options.elo = number(ELO)?,
            [limit @ "syzygyprobelimit"] => {
                options.engine.named.retain(|(name, _)| name != limit);
                options.engine.named.push((limit.to_owned(), number(TABLE_PIECES)?.to_string()));
            }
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
