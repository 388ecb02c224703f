//! `plywood perft --against`: finds the position in which another move generator goes wrong.

use std::time::Duration;

use anyhow::anyhow;
use plywood::Board;
use plywood_arena::outside::Patience;
use plywood_arena::outside::uci::Engine;
use plywood_core::perft::Perft;
use plywood_core::text::{printable, quoted};
use plywood_core::{InputError, Signals};
use plywood_view::AnyState;
use serde::Serialize;

use crate::args::Common;
use crate::exit::Exit;
use crate::{board, interrupt, output};

/// An engine that counts more slowly than this is taken to hang.
const SLOW_LEAVES_A_SECOND: u64 = 5000;

type Counts = Vec<(String, u64)>;

/// Where the walk has ended.
#[derive(Serialize)]
struct Disagreement {
    #[serde(skip)]
    state: AnyState,
    position: String,
    /// The way there from the first position.
    moves: Vec<String>,
    /// Legal moves that the engine does not list.
    missing: Vec<String>,
    /// Moves that it lists though they are illegal, or lists twice.
    extra: Vec<String>,
}

#[derive(Serialize)]
struct Agreement {
    position: String,
    nodes: u64,
}

/// How the comparison has ended.
#[derive(Serialize)]
struct Conclusion<'a, T> {
    agrees: bool,
    depth: u32,
    #[serde(flatten)]
    details: &'a T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

struct Comparison<'a> {
    engine: Engine,
    command: &'a str,
    root: &'a AnyState,
    perft: &'a Perft<'a>,
    signals: &'a Signals,
}

pub fn run(
    board: &Board,
    perft: &Perft<'_>,
    depth: u32,
    command: &str,
    common: &Common,
) -> anyhow::Result<Exit> {
    let (game, root, signals) = (board.game(), board.state(), interrupt::catch());
    if !game.speaks("uci") {
        return Err(InputError::new(format!("no UCI engine plays {}", game.about().name)).into());
    }
    let mut warnings = board.warnings().to_vec();
    let engine = start(command, game.protocol_switches(root), signals, &mut warnings)?;
    let mut comparison = Comparison { engine, command, root, perft, signals };
    let spinner = output::progress_bar(None);
    let mut nodes = 1;
    // Going one ply deeper at a time finds the nearest fault, and finds it sooner.
    for depth in 1..=depth {
        spinner.set_message(format!("comparing at depth {depth}"));
        let counts = comparison.ours(root, depth)?;
        nodes = counts.iter().map(|(_, leaves)| leaves).sum();
        if let Some(found) = comparison.walk(counts, depth)? {
            spinner.finish_and_clear();
            let conclusion = Conclusion { agrees: false, depth, details: &found, warnings };
            output::answer(&conclusion, common.json, || found.describe(board, depth))?;
            return Ok(Exit::Failed);
        }
    }
    spinner.finish_and_clear();
    let details = &Agreement { position: root.position(), nodes };
    output::answer(&Conclusion { agrees: true, depth, details, warnings }, common.json, || {
        format!("The engine agrees at depth {depth}: {} leaves", indicatif::HumanCount(nodes))
    })?;
    Ok(Exit::Done)
}

fn start(
    command: &str,
    switches: &'static [&'static str],
    signals: &Signals,
    warnings: &mut Vec<String>,
) -> anyhow::Result<Engine> {
    let patience = Patience::new(Patience::USUAL, signals);
    let mut engine = Engine::start(command, patience)?;
    if let Some(name) = switches.iter().find(|name| !engine.has_option(name)) {
        let warning = format!("the position needs the option {name}, which the engine lacks");
        output::warning(&warning);
        warnings.push(warning);
    }
    engine.new_game(switches, patience).map_err(|fault| anyhow!("{} {fault}", quoted(command)))?;
    Ok(engine)
}

impl Comparison<'_> {
    /// Follows the first move whose count differs, until the moves themselves do.
    fn walk(&mut self, mut ours: Counts, depth: u32) -> anyhow::Result<Option<Disagreement>> {
        let (mut state, mut moves) = (self.root.clone(), Vec::new());
        loop {
            let depth_left = depth - moves.len() as u32;
            let theirs = self.theirs(&moves, depth_left, &ours)?;
            if moves.is_empty() && ours == theirs {
                return Ok(None);
            }
            let (missing, extra) = (moves_beyond(&ours, &theirs), moves_beyond(&theirs, &ours));
            match ours.iter().zip(&theirs).find(|(our, their)| our != their) {
                Some(((mv, _), _)) if missing.is_empty() && extra.is_empty() && depth_left > 1 => {
                    state.play(mv)?;
                    moves.push(mv.clone());
                    ours = self.ours(&state, depth_left - 1)?;
                }
                _ => {
                    let position = state.position();
                    return Ok(Some(Disagreement { state, position, moves, missing, extra }));
                }
            }
        }
    }

    fn ours(&self, state: &AnyState, depth: u32) -> anyhow::Result<Counts> {
        Ok(state.divide(self.perft, depth)?)
    }

    /// The engine makes the moves itself, so that a fault in making them shows too.
    fn theirs(&mut self, moves: &[String], depth: u32, ours: &Counts) -> anyhow::Result<Counts> {
        let leaves: u64 = ours.iter().map(|(_, leaves)| leaves).sum();
        let time = Patience::USUAL + Duration::from_secs(leaves / SLOW_LEAVES_A_SECOND);
        let (start, name) = (self.root.position(), quoted(self.command));
        let counts = self.engine.divide(&start, moves, depth, Patience::new(time, self.signals));
        let counts = counts.map_err(|fault| {
            anyhow!("{name} {fault} in `go perft {depth}` from {start} after [{}]", moves.join(" "))
        })?;
        let mut counts =
            counts.ok_or_else(|| InputError::new(format!("{name} does not know `go perft`")))?;
        counts.sort();
        Ok(counts)
    }
}

/// The moves of `list` that are left when each of `other` has struck out one.
fn moves_beyond(list: &Counts, other: &Counts) -> Vec<String> {
    let mut left: Vec<_> = list.iter().map(|(mv, _)| mv.clone()).collect();
    for (mv, _) in other {
        if let Some(at) = left.iter().position(|listed| listed == mv) {
            left.remove(at);
        }
    }
    left
}

impl Disagreement {
    fn describe(&self, root: &Board, depth: u32) -> String {
        let way = match self.moves.as_slice() {
            [] => "in the first position".to_owned(),
            moves => format!("after {}", moves.join(" ")),
        };
        let board = board::describe(&root.at_state(self.state.clone()));
        let mut lines = vec![format!("The engine disagrees at depth {depth}, {way}:\n"), board];
        for (fault, moves) in [("missing", &self.missing), ("extra", &self.extra)] {
            if !moves.is_empty() {
                lines.push(format!("{fault}: {}", printable(&moves.join(" "))));
            }
        }
        if self.missing.is_empty() && self.extra.is_empty() {
            let advice = "Its moves here are right, but its counts contradict each other. Suspect \
                its hash table, or how it takes a move back.";
            lines.push(advice.to_owned());
        }
        lines.join("\n")
    }
}
