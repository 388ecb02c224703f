//! Finds the position in which another move generator goes wrong.

use std::time::Duration;

use plywood::{Board, Perft};
use plywood_arena::outside::Patience;
use plywood_arena::outside::engine::Engine;
use plywood_core::perft::Perft as Counter;
use plywood_core::text::quoted;
use plywood_core::{Error, InputError, Signals};
use plywood_view::AnyState;
use serde::Serialize;

use crate::cli::interrupt;

/// An engine that counts more slowly than this is taken to hang.
const SLOW_LEAVES_A_SECOND: u64 = 5000;

type Counts = Vec<(String, u64)>;

/// Where the walk has ended.
#[derive(Serialize)]
pub struct Disagreement {
    #[serde(skip)]
    pub state: AnyState,
    pub position: String,
    /// The way there from the first position.
    pub moves: Vec<String>,
    /// Legal moves that the engine does not list.
    pub missing: Vec<String>,
    /// Moves that it lists though they are illegal, or lists twice.
    pub extra: Vec<String>,
}

/// How the comparison has ended.
#[derive(Serialize)]
pub struct Conclusion {
    pub agrees: bool,
    pub depth: u32,
    #[serde(flatten)]
    pub finding: Finding,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Finding {
    Agreement { position: String, nodes: u64 },
    Disagreement(Disagreement),
}

pub struct Comparison<'a> {
    pub engine: &'a mut Engine,
    pub command: &'a str,
    pub root: &'a Board,
    pub counter: &'a Counter<'a>,
    pub signals: &'a Signals,
}

impl Comparison<'_> {
    /// Going one ply deeper at a time finds the nearest fault, and finds it sooner.
    pub fn conclude(mut self, depth: u32, tell: impl Fn(u32)) -> Result<Conclusion, Error> {
        let (root, warnings, mut nodes) = (self.root.state(), self.set_up()?, 1);
        for depth in 1..=depth {
            tell(depth);
            let counts = self.ours(root, depth)?;
            nodes = counts.iter().map(|(_, leaves)| leaves).sum();
            if let Some(finding) = self.walk(counts, depth)?.map(Finding::Disagreement) {
                return Ok(Conclusion { agrees: false, depth, finding, warnings });
            }
        }
        let finding = Finding::Agreement { position: root.position(), nodes };
        Ok(Conclusion { agrees: true, depth, finding, warnings })
    }

    /// Gives a warning for each option that the engine lacks.
    fn set_up(&mut self) -> Result<Vec<String>, Error> {
        let switches = self.root.game().protocol_switches(self.root.state());
        let begun = self.engine.new_game(switches, Patience::new(Patience::USUAL, self.signals));
        begun.map_err(|fault| failure(format!("{} {fault}", quoted(self.command))))?;
        let lacking = switches.iter().filter(|name| !self.engine.has_option(name));
        Ok(lacking
            .map(|name| format!("the position needs the option {name}, which the engine lacks"))
            .collect())
    }

    /// Follows the first move whose count differs, until the moves themselves do.
    fn walk(&mut self, mut ours: Counts, depth: u32) -> Result<Option<Disagreement>, Error> {
        let (mut state, mut moves) = (self.root.state().clone(), Vec::new());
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

    fn ours(&self, state: &AnyState, depth: u32) -> Result<Counts, Error> {
        let counted = Perft::new()
            .depth(depth)
            .divide(true)
            .with_counter(&self.root.at_state(state.clone()), self.counter)?;
        Ok(counted.value.divide.into_iter().flatten().collect())
    }

    /// The engine makes the moves itself, so that a fault in making them shows too.
    fn theirs(&mut self, moves: &[String], depth: u32, ours: &Counts) -> Result<Counts, Error> {
        let leaves: u64 = ours.iter().map(|(_, leaves)| leaves).sum();
        let time = Patience::USUAL + Duration::from_secs(leaves / SLOW_LEAVES_A_SECOND);
        let (start, name) = (self.root.state().position(), quoted(self.command));
        let counts = self.engine.divide(&start, moves, depth, Patience::new(time, self.signals));
        let counts = counts.map_err(|fault| {
            failure(format!(
                "{name} {fault} in `go perft {depth}` from {start} after [{}]",
                moves.join(" ")
            ))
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

/// An engine that Ctrl-C has called off is not at fault.
fn failure(cause: String) -> Error {
    if interrupt::catch().is_stopped() { Error::Interrupted(cause) } else { Error::Failed(cause) }
}
