//! `plywood perft --against`, from one position or from each of a suite.

use std::sync::Mutex;

use plywood::Board;
use plywood_arena::outside::Patience;
use plywood_arena::outside::engine::Engine;
use plywood_core::epd::Operation;
use plywood_core::perft::Perft as Counter;
use plywood_core::text::printable;
use plywood_core::{Error, InputError, MAX_DEPTH};

use super::comparison::{Comparison, Conclusion, Disagreement, Finding};
use super::suite::{self, Checked, Verdict};
use crate::cli::args::Common;
use crate::cli::batch::{Batch, lock};
use crate::cli::exit::Exit;
use crate::cli::{board, interrupt, output};

pub fn run(
    root: &Board,
    counter: &Counter<'_>,
    depth: u32,
    command: &str,
    common: &Common,
) -> anyhow::Result<Exit> {
    let (engine, signals) = (&mut start(root, command)?, interrupt::catch());
    let spinner = output::progress_bar(None);
    let tell = |depth| spinner.set_message(format!("comparing at depth {depth}"));
    let mut found = Comparison { engine, command, root, counter, signals }.conclude(depth, tell)?;
    spinner.finish_and_clear();
    found.warnings.iter().for_each(output::warning);
    found.warnings.splice(..0, root.warnings().iter().cloned());
    output::answer(&found, common.json, || match &found.finding {
        Finding::Agreement { nodes, .. } => {
            format!("The engine agrees at depth {depth}: {} leaves", indicatif::HumanCount(*nodes))
        }
        Finding::Disagreement(fault) => {
            let board = board::describe(&root.at_state(fault.state.clone()));
            let heading =
                format!("The engine disagrees at depth {}, {}:\n", found.depth, way(fault));
            [vec![heading, board], faults(fault)].concat().join("\n")
        }
    })?;
    Ok(if found.agrees { Exit::Done } else { Exit::Failed })
}

/// What was found of a line: how the engine compares, or else that the line's own counts are wrong.
#[derive(serde::Serialize)]
#[serde(untagged)]
enum Line {
    Compared {
        ok: bool,
        #[serde(flatten)]
        conclusion: Conclusion,
    },
    Miscounted(Checked),
}

/// Compares down to each line's deepest count within `depth`. A line without counts is compared down to `depth`.
pub fn run_suite(
    board: &Board,
    counter: &Counter<'_>,
    depth: Option<u32>,
    command: &str,
    batch: &Batch<'_>,
) -> anyhow::Result<Exit> {
    let (idle, signals) = (Mutex::new(vec![start(board, command)?]), batch.signals);
    let most_depth = depth.unwrap_or(MAX_DEPTH);
    let read = |board: Board, operations: &[Operation]| {
        let mut counts = match depth {
            Some(_) => suite::stated_counts(operations)?,
            None => suite::expected_counts(operations)?,
        };
        counts.retain(|&(depth, _)| depth <= most_depth);
        Ok((board, counts))
    };
    let work = |root: &Board, counts: Vec<(u32, u64)>| {
        if let Some(wrong) = suite::check(root, counter, &counts)?.filter(|found| !found.is_ok()) {
            return Ok(Some(Line::Miscounted(wrong)));
        }
        let depth = counts.last().map_or(most_depth, |&(depth, _)| depth);
        let waiting = lock(&idle).pop();
        let mut engine = waiting.map_or_else(|| start(root, command), Ok)?;
        let conclusion = Comparison { engine: &mut engine, command, root, counter, signals }
            .conclude(depth, drop)?;
        lock(&idle).push(engine);
        Ok(Some(Line::Compared { ok: conclusion.agrees, conclusion }))
    };
    suite::report(board, most_depth, batch, read, work)
}

impl Verdict for Line {
    fn is_ok(&self) -> bool {
        matches!(self, Self::Compared { ok: true, .. })
    }

    fn describe(&self) -> String {
        let Conclusion { depth, finding, warnings, .. } = match self {
            Self::Compared { conclusion, .. } => conclusion,
            Self::Miscounted(checked) => {
                return format!("by Plywood's own count, {}", checked.describe());
            }
        };
        match finding {
            Finding::Agreement { position, nodes } => format!("{position}, depth {depth}: {nodes}"),
            Finding::Disagreement(fault) => {
                let place = format!("depth {depth}, {}: {}", way(fault), fault.position);
                [vec![place], faults(fault), warnings.clone()].concat().join("\n        ")
            }
        }
    }
}

fn start(board: &Board, command: &str) -> Result<Engine, Error> {
    if !board.game().speaks("uci") {
        let name = board.game().about().name;
        return Err(InputError::new(format!("no UCI engine plays {name}")).into());
    }
    Engine::start(command, Patience::new(Patience::USUAL, interrupt::catch()))
}

fn way(fault: &Disagreement) -> String {
    match fault.moves.as_slice() {
        [] => "in the first position".to_owned(),
        moves => format!("after {}", moves.join(" ")),
    }
}

fn faults(Disagreement { missing, extra, .. }: &Disagreement) -> Vec<String> {
    if missing.is_empty() && extra.is_empty() {
        let advice = "Its moves here are right, but its counts contradict each other. Suspect \
            its hash table, or how it takes a move back.";
        return vec![advice.to_owned()];
    }
    let kinds = [("missing", missing), ("extra", extra)].into_iter();
    let found = kinds.filter(|(_, moves)| !moves.is_empty());
    found.map(|(kind, moves)| format!("{kind}: {}", printable(&moves.join(" ")))).collect()
}
