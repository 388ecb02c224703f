//! `plywood annotate` for a puzzle: a person's solution beside the shortest ways.

use std::path::Path;

use plywood::words::{capitalised, counted};
use plywood::{Board, ReviewSolution, Warned, Watch};
use plywood_core::puzzle::{Reconstruction, ReviewedStage};
use plywood_core::{Error, ErrorKind, InputError};

use crate::cli::args::Common;
use crate::cli::output::{BOLD, FAINT};
use crate::cli::{interrupt, output};

/// No solution needs more.
const MOST_LINES: usize = 5000;

/// A puzzle's moves may also come as a game's do, and are then judged one by one.
pub fn is_record(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "jsonl" || extension == "json")
}

pub fn review(start: &Board, path: &Path, common: &Common) -> anyhow::Result<()> {
    let placed = |error: InputError| error.at(path.display());
    let (mut lines, mut text) = (common.open(path)?, String::new());
    for line in lines.by_ref() {
        if line.number > MOST_LINES {
            let cause = format!("a solution has {MOST_LINES} lines at most");
            return Err(placed(InputError::of(ErrorKind::Limit, cause)).into());
        }
        text += &line.text.map_err(|error| placed(error.at_line(line.number)))?;
        text.push('\n');
    }
    let reviewed = match start.ask_with(&ReviewSolution::new(&text), Watch::new(interrupt::catch()))
    {
        Err(Error::Input(error)) => return Err(placed(error).into()),
        reviewed => reviewed?,
    };
    let reviewed =
        Warned { warnings: [lines.take_warnings(), reviewed.warnings].concat(), ..reviewed };
    Ok(output::answer(&reviewed, common.json, || in_full(&reviewed))?)
}

fn in_full(reviewed: &Reconstruction) -> String {
    let Reconstruction { method, metric, stages, rest, .. } = reviewed;
    let spare: u32 =
        stages.iter().filter_map(|stage| stage.length.checked_sub(stage.shortest_length?)).sum();
    let rest = if rest.is_empty() {
        String::new()
    } else {
        format!("{BOLD}After that{BOLD:#}\n  {rest}\n")
    };
    let (stages, moves) =
        (String::from_iter(stages.iter().map(stage)), counted(reviewed.length as usize, "move"));
    format!(
        "{stages}{rest}{method}, {moves} in {metric}; the shortest ways through its stages are {spare} shorter in all"
    )
}

fn stage(stage: &ReviewedStage) -> String {
    let ReviewedStage { name, moves, length, move_set, .. } = stage;
    let lines = match (&stage.shortest, stage.shortest_length) {
        _ if *length == 0 => "  skipped\n".to_owned(),
        (Some(shortest), Some(least)) if least < *length => {
            let kind = if stage.optimal { "the shortest" } else { "shorter" };
            format!(
                "  {length:>2}  {moves}\n  {least:>2}  {shortest} {FAINT}// {kind} in {move_set}{FAINT:#}\n"
            )
        }
        _ if stage.optimal => {
            format!("  {length:>2}  {moves} {FAINT}// none in {move_set} is shorter{FAINT:#}\n")
        }
        _ => format!("  {length:>2}  {moves} {FAINT}// no shorter way was found{FAINT:#}\n"),
    };
    format!("{BOLD}{}{BOLD:#}\n{lines}", capitalised(name))
}
