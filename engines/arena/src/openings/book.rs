//! Openings from a file of positions, or of games.

use std::collections::{BTreeSet, BinaryHeap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use plywood_core::InputError;
use plywood_core::record::RecordFormat;
use plywood_core::text::Lines;
use plywood_view::{AnyGame, InputKind, ListEntry};

use super::Opening;
use crate::plan::OpeningSource;
use crate::seeds::{self, Purpose};

/// Repairs beyond this many are only counted.
const MOST_WARNINGS: usize = 5;

/// The openings that the tournament will reach. A book may hold millions more.
pub struct Book {
    /// In the order of play. Each is its start and its moves, a line each, to save memory.
    packed: Vec<Box<str>>,
    pub size: u64,
    /// The entries that lead to a position which no earlier one does. Only those are played.
    pub distinct: u64,
    pub checksum: u32,
    pub shuffled: bool,
    /// The options that any of its openings needs in an outside program.
    pub switches: BTreeSet<&'static str>,
}

/// An opening where it stands in its file.
struct Entry {
    line: usize,
    opening: Opening,
    warnings: Vec<String>,
}

impl Entry {
    fn finished(&self, reason: &str) -> InputError {
        let fix = if self.opening.moves.is_empty() { "" } else { "; cut it with --opening-plies" };
        InputError::new(format!("the game is already over ({reason}){fix}"))
    }
}

type Entries<'a> = Box<dyn Iterator<Item = Result<Entry, InputError>> + 'a>;

impl Book {
    /// Checks the whole file, and keeps the first `wanted`: in its order, or in that of a seed.
    pub fn read(
        game: &AnyGame,
        path: &Path,
        wish: &OpeningSource,
        order: Option<u64>,
        wanted: u64,
        warn: &dyn Fn(&str),
    ) -> Result<Self, InputError> {
        let in_file = |error: InputError| InputError::new(format!("{}, {error}", path.display()));
        let mut lines = Lines::open(path)?.in_encoding(wish.encoding);
        let entries =
            match game.record_format().filter(|&format| holds_games(path, format, &mut lines)) {
                Some(format) => games(format, lines, wish.plies),
                None => positions(game, lines),
            };
        let (mut kept, mut hasher) = (BinaryHeap::new(), crc32fast::Hasher::new());
        let (mut size, mut repairs, mut switches) = (0, 0, BTreeSet::new());
        let (mut reached, hashes) = (HashSet::new(), RandomState::new());
        let mut first_finished = None;
        for entry in entries {
            let mut entry = entry.map_err(in_file)?;
            let states = entry.opening.states(game);
            let (start, state) = states.map_err(|error| in_file(error.at_line(entry.line)))?;
            let finished = state.outcome().map(|outcome| entry.finished(outcome.reason()));
            entry.warnings.extend(finished.as_ref().map(|cause| format!("left out, as {cause}")));
            for warning in &entry.warnings {
                repairs += 1;
                if repairs <= MOST_WARNINGS {
                    warn(&format!("{}, line {}: {warning}", path.display(), entry.line));
                }
            }
            if let Some(cause) = finished {
                first_finished.get_or_insert(cause.at_line(entry.line));
                continue;
            }
            switches.extend(game.protocol_switches(&start));
            let packed = pack(entry.opening);
            hasher.update(packed.as_bytes());
            let rank = order.map_or(size, |seed| seeds::derive(seed, Purpose::BookOrder, size));
            if reached.insert(hashes.hash_one(state.position())) {
                kept.push((rank, packed));
            }
            if kept.len() as u64 > wanted {
                kept.pop();
            }
            size += 1;
        }
        if repairs > MOST_WARNINGS {
            warn(&format!("{}: {} more repairs", path.display(), repairs - MOST_WARNINGS));
        }
        if size == 0 {
            let empty = || InputError::new(format!("{} holds no openings", path.display()));
            return Err(first_finished.map_or_else(empty, in_file));
        }
        let packed = kept.into_sorted_vec().into_iter().map(|(_, packed)| packed).collect();
        let (distinct, checksum) = (reached.len() as u64, hasher.finalize());
        Ok(Self { packed, size, distinct, checksum, shuffled: order.is_some(), switches })
    }

    pub fn numbered(&self, number: u64) -> Opening {
        let mut lines = self.packed[(number % self.distinct) as usize].lines().map(String::from);
        Opening { start: lines.next().unwrap_or_default(), moves: lines.collect(), starter: None }
    }
}

fn pack(Opening { start, moves, .. }: Opening) -> Box<str> {
    std::iter::once(start).chain(moves).map(|line| line + "\n").collect::<String>().into()
}

/// By its name, or else by how it begins.
fn holds_games(path: &Path, format: &dyn RecordFormat, lines: &mut Lines) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(format.extension()))
        || InputKind::of(lines.peek()).is_record()
}

fn positions(game: &AnyGame, lines: Lines) -> Entries<'_> {
    Box::new(game.list(lines).map(|ListEntry { line, text, mut warnings, .. }| {
        let read = text.and_then(|text| game.read_epd(&text, &mut warnings));
        let (state, _) = read.map_err(|error| error.at_line(line))?;
        let opening = Opening { start: state.position(), moves: Vec::new(), starter: None };
        Ok(Entry { line, opening, warnings })
    }))
}

fn games(format: &dyn RecordFormat, lines: Lines, plies: Option<usize>) -> Entries<'_> {
    Box::new(format.read(lines).map(move |record| {
        let mut record = record?;
        let line = record.line.unwrap_or(1);
        if let Some(variant) = record.own_rules.variant {
            let cause = format!("the game is of another variant; give --variant {variant}");
            return Err(InputError::new(cause).at_line(line));
        }
        let own = record.own_rules.rules.iter().map(|(key, value)| {
            format!("it is played with its own {key} of {value}; --rule {key} gives another")
        });
        record.warnings.extend(own);
        let moves = record.moves.into_iter().take(plies.unwrap_or(usize::MAX));
        let moves = moves.map(|mv| mv.text).collect();
        let opening = Opening { start: record.start, moves, starter: None };
        Ok(Entry { line, opening, warnings: record.warnings })
    }))
}
