//! Closes in on a cube's shortest solution from both sides.
//!
//! The two-phase search finds ever shorter solutions, and the exact search rules out ever longer
//! lengths. The fast and optimal methods differ in when they stop, and in how they share the time.

mod axes;
mod best;
mod exact;
pub mod listing;
mod two_phase;

use std::ops::ControlFlow::{self, Continue};
use std::time::Duration;

use plywood_core::{Error, Signals};
use plywood_search::ida::Budget;
use web_time::Instant;

use crate::cube::Cube;
use crate::tables::{Large, Tables};
use crate::turn::Turn;
use best::Best;
use exact::Exact;
use two_phase::TwoPhase;

/// No cube needs more moves than this.
pub const GODS_NUMBER: u32 = 20;

/// The longest that the two phases can be together: 12 and 18 moves.
const LONGEST: u32 = 30;

/// A cube this near to solved always gets its shortest solution.
const ALWAYS_PROVEN: u32 = 10;

/// Shorter searches are over before the large table could even be read.
const LARGE_TABLE_PAYS: u32 = 16;

/// Shorter searches are over before a thread could start.
const THREADS_PAY: u32 = 12;

/// What a search is after.
#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// Any solution within the length.
    First,
    /// Shorter ones, until a limit.
    Shorter,
    /// A proof, with this table.
    Shortest(Large),
}

/// What to look for, and how long.
///
/// The limits wait until there is a solution within [`GODS_NUMBER`].
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub aim: Aim,
    pub max_length: u32,
    pub threads: usize,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    /// The longest first phase to try, with its premoves.
    pub depth: Option<u32>,
    pub uses_premoves: bool,
}

impl Plan {
    pub const QUICK: Self = Self {
        aim: Aim::First,
        max_length: GODS_NUMBER,
        threads: 1,
        time: None,
        nodes: None,
        depth: None,
        uses_premoves: true,
    };
}

/// What a search knows of a cube.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// The best solution. It is longer than the plan allows if no such one was found.
    pub turns: Vec<Turn>,
    /// No solution is shorter than this.
    pub at_least: u32,
    /// The longest first phase that was tried.
    pub depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
}

/// Solves a cube. `known` is a solution that the result must not be longer than.
pub fn solve(
    tables: &Tables,
    cube: &Cube,
    known: Option<Vec<Turn>>,
    plan: Plan,
    signals: &Signals,
    progress: &mut dyn FnMut(&Findings),
) -> Result<Findings, Error> {
    if *cube == Cube::SOLVED {
        return Ok(Findings::default());
    }
    let basic = tables.basic(signals)?;
    let exact = Exact { small: basic.phase_one, large: None };
    let mut hunt = Hunt {
        started: Instant::now(),
        cube,
        plan,
        two_phase: TwoPhase::new(basic, cube, plan.uses_premoves),
        exact,
        best: Best::within(plan.max_length.clamp(GODS_NUMBER, LONGEST)),
        at_least: exact.bound(cube),
        depth: 0,
        budget: Budget::default(),
    };
    hunt.find_first();
    known.into_iter().for_each(|turns| hunt.best.offer(turns));
    hunt.budget.limit(signals, plan.time.map(|time| hunt.started + time), plan.nodes);
    while !hunt.is_over() {
        progress(&hunt.findings());
        if hunt.at_least > hunt.proof_horizon() {
            if hunt.try_next_depth(hunt.enough()).is_break() {
                break;
            }
        } else {
            match hunt.fetch_large_table(tables, signals) {
                Err(_) if signals.is_stopped() => break,
                fetched => fetched?,
            }
            let _ = hunt.try_next_length();
        }
    }
    Ok(hunt.findings())
}

struct Hunt<'a> {
    started: Instant,
    cube: &'a Cube,
    plan: Plan,
    two_phase: TwoPhase<'a>,
    exact: Exact<'a>,
    best: Best,
    at_least: u32,
    /// The length of the first phases to try next.
    depth: u32,
    budget: Budget<'a>,
}

impl<'a> Hunt<'a> {
    fn find_first(&mut self) {
        while self.at_least <= ALWAYS_PROVEN {
            if self.try_next_length().is_break() {
                return;
            }
        }
        let any = self.best.length() - 1;
        while self.try_next_depth(any).is_continue() {}
    }

    /// A solution this short ends the hunt.
    fn enough(&self) -> u32 {
        match self.plan.aim {
            Aim::First => self.plan.max_length.max(self.at_least),
            Aim::Shorter | Aim::Shortest(_) => self.at_least,
        }
    }

    fn is_over(&self) -> bool {
        self.best.length() <= self.enough()
            || self.at_least > self.plan.max_length
            || self.plan.depth.is_some_and(|most| self.depth > most)
            || self.budget.is_spent()
    }

    /// How far the exact search may run ahead. It then costs about as much as the next depth of
    /// the two-phase search, or far less where a proof is neither the aim nor within reach.
    fn proof_horizon(&self) -> u32 {
        let last_to_rule_out = self.plan.max_length.min(self.best.length() - 1);
        match self.plan.aim {
            Aim::Shortest(_) => self.depth + 4,
            _ if last_to_rule_out <= self.depth + 3 => last_to_rule_out,
            _ => self.depth,
        }
    }

    fn threads(&self, length: u32) -> usize {
        if length >= THREADS_PAY { self.plan.threads } else { 1 }
    }

    fn try_next_depth(&mut self, enough: u32) -> ControlFlow<()> {
        let threads = self.threads(self.depth);
        self.two_phase.run(self.depth, enough, &self.best, threads, &self.budget)?;
        self.depth += 1;
        Continue(())
    }

    fn try_next_length(&mut self) -> ControlFlow<()> {
        let threads = self.threads(self.at_least.saturating_sub(1));
        self.exact.run(self.cube, self.at_least, &self.best, threads, &self.budget)?;
        self.at_least += 1;
        Continue(())
    }

    /// The clock stands still meanwhile.
    fn fetch_large_table(&mut self, tables: &'a Tables, signals: &Signals) -> Result<(), Error> {
        if let (Aim::Shortest(size), LARGE_TABLE_PAYS..) = (self.plan.aim, self.at_least) {
            let paused = Instant::now();
            let loaded = tables.large(size, signals);
            let pause = paused.elapsed();
            self.started += pause;
            self.budget.postpone(pause);
            self.exact.large = Some(loaded?);
        }
        Ok(())
    }

    fn findings(&self) -> Findings {
        Findings {
            turns: self.best.turns().unwrap_or_default(),
            at_least: self.at_least,
            depth: self.depth.saturating_sub(1),
            nodes: self.budget.nodes(),
            elapsed: self.started.elapsed(),
        }
    }
}

#[cfg(test)]
mod tests;
