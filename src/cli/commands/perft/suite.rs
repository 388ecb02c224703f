//! `plywood perft --suite`

use plywood::words::counted;
use plywood::{Board, LeafCount, Perft};
use plywood_core::epd::Operation;
use plywood_core::perft::Perft as Counter;
use plywood_core::text::quoted;
use plywood_core::{Error, InputError, MAX_DEPTH};
use serde::Serialize;

use crate::cli::batch::Batch;
use crate::cli::exit::Exit;
use crate::cli::output;

/// What was found of one line.
pub trait Verdict: Serialize + Send {
    fn is_ok(&self) -> bool;

    fn describe(&self) -> String;
}

/// The deepest count of a line that agrees, or the first that does not.
#[derive(Serialize)]
pub struct Checked {
    #[serde(flatten)]
    count: LeafCount,
    expected: u64,
    ok: bool,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct CheckedLine<'a, T> {
    line: usize,
    #[serde(flatten)]
    checked: &'a T,
}

#[derive(Default, Serialize)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    unchecked: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

impl Tally {
    pub fn add(&mut self, checked: &impl Verdict) {
        *if checked.is_ok() { &mut self.passed } else { &mut self.failed } += 1;
    }

    pub fn describe(&self) -> String {
        let unchecked = self.unchecked.map(|count| format!(", {count} unchecked"));
        format!("{} passed, {} failed{}", self.passed, self.failed, unchecked.unwrap_or_default())
    }
}

impl Verdict for Checked {
    fn is_ok(&self) -> bool {
        self.ok
    }

    fn describe(&self) -> String {
        let LeafCount { position, depth, nodes, .. } = &self.count;
        let expected =
            if self.ok { String::new() } else { format!(", expected {}", self.expected) };
        format!("{position}, depth {depth}: {nodes}{expected}")
    }
}

pub fn run(
    start: &Board,
    counter: &Counter<'_>,
    most_depth: u32,
    batch: &Batch<'_>,
) -> anyhow::Result<Exit> {
    let read = |board: Board, operations: &[Operation]| {
        let mut counts = expected_counts(operations)?;
        counts.retain(|&(depth, _)| depth <= most_depth);
        Ok((board, counts))
    };
    let work = |board: &Board, counts: Vec<_>| check(board, counter, &counts);
    report(start, most_depth, batch, read, work)
}

/// Prints what `work` finds of each line, and then the tally. It finds nothing if the line's counts are all too deep.
pub fn report<I, T: Verdict>(
    start: &Board,
    most_depth: u32,
    batch: &Batch<'_>,
    read: impl Fn(Board, &[Operation]) -> Result<(Board, I), InputError> + Sync,
    work: impl Fn(&Board, I) -> Result<Option<T>, Error> + Sync,
) -> anyhow::Result<Exit> {
    let mut tally = Tally::default();
    let exit = batch.run(start, read, work, |line, checked| {
        let Some(checked) = &checked else {
            *tally.unchecked.get_or_insert(0) += 1;
            return Ok(());
        };
        tally.add(checked);
        batch.fail(if checked.is_ok() { Exit::Done } else { Exit::Failed });
        let verdict = if checked.is_ok() { "ok    " } else { "FAILED" };
        let describe = || format!("{verdict}  line {line}: {}", checked.describe());
        Ok(output::answer(&CheckedLine { line, checked }, batch.json, describe)?)
    })?;
    tally.warnings.extend(tally.unchecked.map(|count| {
        let positions = counted(count, "position");
        format!("{positions} had no count within --depth {most_depth}; those were not checked")
    }));
    tally.warnings.iter().for_each(output::warning);
    output::answer(&tally, batch.json, || tally.describe())?;
    Ok(if tally.passed == 0 { exit.max(Exit::Failed) } else { exit })
}

/// The counts of a line that must have some.
pub fn expected_counts(operations: &[Operation]) -> Result<Vec<(u32, u64)>, InputError> {
    let missing = || InputError::new("no counts follow the position; write them as ;D1 20 ;D2 400");
    Some(stated_counts(operations)?).filter(|counts| !counts.is_empty()).ok_or_else(missing)
}

/// Depths and their counts, the shallowest first. A misspelt one must not pass as unchecked.
pub fn stated_counts(operations: &[Operation]) -> Result<Vec<(u32, u64)>, InputError> {
    let mut counts = Vec::new();
    for operation in operations {
        let opcode = operation.opcode.as_str();
        match opcode.strip_prefix(['D', 'd']).and_then(|depth| depth.parse().ok()) {
            Some(depth) if depth <= MAX_DEPTH => counts.push((depth, operation.number()?)),
            None if plywood_core::epd::is_known_opcode(opcode) => {}
            _ => {
                return Err(InputError::new(format!(
                    "{} is not a depth from D0 to D{MAX_DEPTH}",
                    quoted(opcode)
                )));
            }
        }
    }
    counts.sort_unstable();
    Ok(counts)
}

/// None, if there are no counts.
pub fn check(
    board: &Board,
    counter: &Counter<'_>,
    counts: &[(u32, u64)],
) -> Result<Option<Checked>, Error> {
    let mut checked = None;
    for &(depth, expected) in counts {
        let mut count = Perft::new().depth(depth).with_counter(board, counter)?.value;
        // The line can be found again only by all of its position.
        count.position = board.state().position();
        let ok = count.nodes == expected;
        checked = Some(Checked { count, expected, ok, warnings: board.warnings().to_vec() });
        if !ok {
            break;
        }
    }
    Ok(checked)
}
