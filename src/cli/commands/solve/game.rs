//! `plywood solve` for a game: the exact value of a position, and of each move.

use plywood::tables::MissingTable;
use plywood::words::{self, capitalised};
use plywood::{Board, ExactValue, ValueLookup, Warned};
use plywood_core::cache::Cache;
use plywood_core::{Error, InputError, Signals};
use plywood_view::Verdict;

use crate::cli::commands::tables::{Cost, OverallBar, within};
use crate::cli::output::{BOLD, FAINT};
use crate::cli::{board, columns};

/// Looks values up, and builds the tables that are missing if they are small.
pub struct GameSolver<'a> {
    pub lookup: ValueLookup,
    /// The flags that set the rules, for the command that builds large tables.
    pub rule_flags: String,
    pub memory_mib: Option<usize>,
    pub signals: &'a Signals,
}

impl GameSolver<'_> {
    pub fn solve(&self, board: &Board) -> Result<Warned<ExactValue>, Error> {
        self.lookup.value(board, self.signals, &|missing| self.build(missing, board.game().cache()))
    }

    fn build(&self, missing: &MissingTable<'_>, cache: &Cache) -> Result<(), Error> {
        let cost = Cost(missing.unbuilt.iter().collect());
        if !cost.is_small() {
            let (MissingTable { name, fault, .. }, flags) = (missing, &self.rule_flags);
            let family = missing.unbuilt.last().and_then(|spec| spec.family.as_ref());
            let all = family.map(|family| {
                format!(
                    ". A position may need more; `plywood tables build {family}{flags}` builds all"
                )
            });
            let place = cache.folder().map(|folder| {
                format!(
                    ". It was looked for in {}; PLYWOOD_CACHE names another folder",
                    folder.display()
                )
            });
            return Err(Error::Failed(format!(
                "table {name} is {fault}. Run `plywood tables build {name}{flags}`, which builds {cost}{}{}",
                all.unwrap_or_default(),
                place.unwrap_or_default()
            )));
        }
        cost.check(self.memory_mib, cache)?;
        let _bar = OverallBar::begin(&cost);
        missing.build_in(&within(cache.clone(), self.memory_mib), self.signals)
    }
}

fn in_words(&Verdict { value, is_proven, .. }: &Verdict) -> String {
    if is_proven {
        return words::exact(value);
    }
    format!("{}, unless repetition or a count of plies draws", value.name())
}

pub fn on_one_line(ExactValue { position, verdict, .. }: &ExactValue) -> String {
    let best_moves = if verdict.is_proven { &verdict.moves } else { &verdict.unproven };
    let best = best_moves.first().map(|(mv, _)| format!(", by {}", mv.display()));
    format!("{position}  {}{}", in_words(verdict), best.unwrap_or_default())
}

pub fn in_full(board: &Board, solved: &ExactValue) -> Result<String, InputError> {
    let Verdict { moves, unproven, line, .. } = &solved.verdict;
    let mut lines = vec![board::describe(board)];
    if moves.is_empty() && unproven.is_empty() {
        return Ok(lines.concat());
    }
    let (mover, value) = (capitalised(solved.to_move), in_words(&solved.verdict));
    lines.push(format!("\nWith perfect play, for {mover}: {BOLD}{value}{BOLD:#}"));
    let rows = moves.chunk_by(|a, b| a.1 == b.1).map(|equals| {
        let names: Vec<_> = equals.iter().map(|(mv, _)| mv.display()).collect();
        [words::exact(equals[0].1), names.join(", ")]
    });
    lines.extend(columns::align("  {:<}  {:<}", rows));
    for (mv, value) in unproven {
        let (value, mv) = (value.name(), mv.display());
        lines.push(format!("  {FAINT}not proven: {value} or draw{FAINT:#}  {mv}"));
    }
    if !line.is_empty() {
        lines.push(format!("\nBest play: {}", board.state().display_line(line)?));
    }
    Ok(lines.join("\n"))
}
