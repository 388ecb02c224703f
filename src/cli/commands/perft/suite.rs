//! `plywood perft --suite`

use std::time::Instant;

use plywood_core::epd::Operation;
use plywood_core::perft::{Perft, Uncounted};
use plywood_core::text::quoted;
use plywood_core::{InputError, MAX_DEPTH};
use plywood_view::{AnyGame, AnyState};
use serde_json::json;

use crate::batch::Batch;
use crate::warned::Warned;
use crate::{Exit, output};

/// The deepest count of a line that agrees, or the first that does not.
pub struct Checked {
    pub position: String,
    pub depth: u32,
    pub nodes: u64,
    pub expected: u64,
    seconds: f64,
}

pub enum Verdict {
    Checked(Checked),
    /// Every count of the line lies deeper than `--depth`.
    Skipped,
    Interrupted,
}

pub fn run(
    game: &AnyGame,
    perft: &Perft<'_>,
    most_depth: u32,
    batch: &Batch<'_>,
) -> anyhow::Result<Exit> {
    let (mut passed, mut failed, mut skipped) = (0, 0, 0);
    let read = |line: &str, warnings: &mut _| {
        let (state, operations) = game.read_epd(line, warnings)?;
        let mut counts = expected_counts(&operations)?;
        counts.retain(|&(depth, _)| depth <= most_depth);
        Ok((state, counts))
    };
    let work = |Warned { value: (state, counts), warnings }: Warned<(_, Vec<_>)>| {
        Ok((check(&state, perft, &counts)?, warnings))
    };
    let exit = batch.run(read, work, |line, (verdict, warnings)| {
        match verdict {
            Verdict::Checked(checked) => {
                if checked.nodes == checked.expected {
                    passed += 1;
                } else {
                    failed += 1;
                    batch.fail(Exit::Failed);
                }
                print(line, &checked, &warnings, batch.json)?;
            }
            Verdict::Skipped => skipped += 1,
            Verdict::Interrupted => {}
        }
        Ok(())
    })?;
    let mut summary = json!({ "passed": passed, "failed": failed });
    let mut text = format!("{passed} passed, {failed} failed");
    if skipped > 0 {
        let positions = output::counted(skipped, "position");
        let warning =
            format!("{positions} had no count within --depth {most_depth}; those were not checked");
        output::warning(&warning);
        (summary["unchecked"], summary["warnings"]) = (skipped.into(), json!([warning]));
        text += &format!(", {skipped} unchecked");
    }
    if batch.json { output::json(&summary) } else { output::line(text) }?;
    Ok(if passed == 0 { exit.max(Exit::Failed) } else { exit })
}

/// Depths and their counts, the shallowest first. A misspelt one must not pass as unchecked.
pub fn expected_counts(operations: &[Operation]) -> Result<Vec<(u32, u64)>, InputError> {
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
    if counts.is_empty() {
        return Err(InputError::new("no counts follow the position; write them as ;D1 20 ;D2 400"));
    }
    counts.sort_unstable();
    Ok(counts)
}

pub fn check(
    state: &AnyState,
    perft: &Perft<'_>,
    counts: &[(u32, u64)],
) -> Result<Verdict, InputError> {
    let mut verdict = Verdict::Skipped;
    for &(depth, expected) in counts {
        let started = Instant::now();
        let nodes = match state.perft(perft, depth) {
            Ok(nodes) => nodes,
            Err(Uncounted::Interrupted) => return Ok(Verdict::Interrupted),
            Err(cause) => return Err(InputError::new(cause).at(format_args!("depth {depth}"))),
        };
        let seconds = started.elapsed().as_secs_f64();
        verdict = Verdict::Checked(Checked {
            position: state.position(),
            depth,
            nodes,
            expected,
            seconds,
        });
        if nodes != expected {
            break;
        }
    }
    Ok(verdict)
}

fn print(line: usize, checked: &Checked, warnings: &[String], json: bool) -> std::io::Result<()> {
    let Checked { position, depth, nodes, expected, seconds } = checked;
    if json {
        output::json(&json!({
            "line": line, "position": position, "depth": depth, "nodes": nodes, "seconds": seconds,
            "expected": expected, "ok": nodes == expected, "warnings": warnings,
        }))
    } else if nodes == expected {
        output::line(format_args!("ok      line {line}: {position}, depth {depth}: {nodes}"))
    } else {
        output::line(format_args!(
            "FAILED  line {line}: {position}, depth {depth}: {nodes}, expected {expected}"
        ))
    }
}
