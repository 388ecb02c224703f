//! Several solutions of a whole cube, none of which is another one padded.

use std::collections::HashSet;

use plywood_core::{Error, Signals};
use plywood_search::ida::Budget;
use web_time::Instant;

use super::exact::Exact;
use super::{Aim, Findings, LARGE_TABLE_PAYS, Plan, THREADS_PAY, solve};
use crate::cube::Cube;
use crate::tables::Tables;
use crate::turn::{Turn, TurnSet, simplified};
use crate::ways::{self, MOST_WAYS, Way, Wish, too_many};

/// Without a proof to make, all solutions are listed up to the first length. If other first moves
/// then give too few, the list goes on to the second.
pub const QUICK_LENGTHS: [u32; 2] = [12, 14];

/// The nodes that one more solution is worth.
const NODES_FOR_ANOTHER: u64 = 2_000_000;

pub struct Listing<'a> {
    tables: &'a Tables,
    cube: &'a Cube,
    plan: Plan,
    signals: &'a Signals,
    pub budget: Budget<'a>,
    solutions: HashSet<Vec<Turn>>,
    /// All solutions that are shorter than this have been listed.
    next_length: u32,
}

impl<'a> Listing<'a> {
    /// No solution is shorter than `at_least`.
    pub fn new(
        tables: &'a Tables,
        cube: &'a Cube,
        at_least: u32,
        plan: Plan,
        signals: &'a Signals,
    ) -> Self {
        let mut budget = Budget::default();
        budget.limit(signals, plan.time.map(|time| Instant::now() + time), plan.nodes);
        Self {
            tables,
            cube,
            plan,
            signals,
            budget,
            solutions: HashSet::new(),
            next_length: at_least,
        }
    }

    /// The wished solutions, given the `best` one.
    pub fn finish(&mut self, best: &Findings, wish: &Wish) -> Result<ways::Findings, Error> {
        let is_proof = matches!(self.plan.aim, Aim::Shortest(_));
        self.list_up_to(if is_proof { self.plan.max_length } else { QUICK_LENGTHS[0] }, wish)?;
        self.offer(best.turns.clone());
        if !is_proof {
            self.try_other_openings(wish)?;
            self.list_up_to(QUICK_LENGTHS[1], wish)?;
        }
        let ways = self.in_order().iter().map(|turns| Way::of_turns(turns)).collect();
        let shortest = self.solutions.iter().map(|turns| turns.len() as u32).min();
        let at_least = self.next_length.min(shortest.unwrap_or(u32::MAX));
        Ok(ways::Findings { ways, at_least, is_cut_short: self.budget.is_spent() }.ranked(wish))
    }

    /// The solutions so far, in an order that does not depend on chance.
    pub fn in_order(&self) -> Vec<Vec<Turn>> {
        let mut solutions = Vec::from_iter(self.solutions.iter().cloned());
        solutions.sort_by_cached_key(|turns| Vec::from_iter(turns.iter().map(|turn| turn.index())));
        solutions
    }

    /// Lists one length after another, until the wish is met.
    pub fn list_up_to(&mut self, most: u32, wish: &Wish) -> Result<(), Error> {
        let small = self.tables.basic(self.signals)?.phase_one;
        while self.next_length <= most.min(self.plan.max_length)
            && !wish.is_met(self.solutions.len())
        {
            let large = match self.plan.aim {
                Aim::Shortest(size) if self.next_length >= LARGE_TABLE_PAYS => {
                    Some(self.tables.large(size, self.signals)?)
                }
                _ => None,
            };
            let threads = if self.next_length >= THREADS_PAY { self.plan.threads } else { 1 };
            let (found, flow) =
                Exact { small, large }.list(self.cube, self.next_length, threads, &self.budget);
            found.into_iter().for_each(|turns| self.offer(turns));
            if self.solutions.len() > MOST_WAYS && wish.lines.is_none() {
                return Err(too_many().into());
            } else if flow.is_break() {
                break;
            }
            self.next_length += 1;
        }
        Ok(())
    }

    fn try_other_openings(&mut self, wish: &Wish) -> Result<(), Error> {
        let pairs =
            TurnSet::ALL.flat_map(|first| TurnSet::after(first).map(move |next| vec![first, next]));
        for opening in TurnSet::ALL.map(|first| vec![first]).chain(pairs) {
            if wish.is_met(self.solutions.len()) || self.budget.is_spent() {
                break;
            }
            let max_length = self.plan.max_length.saturating_sub(opening.len() as u32);
            let plan = Plan { max_length, nodes: Some(NODES_FOR_ANOTHER), ..Plan::QUICK };
            let rest = solve(
                self.tables,
                &self.cube.after(&opening),
                None,
                plan,
                self.signals,
                &mut |_| {},
            )?;
            self.budget.count(rest.nodes);
            self.offer([opening, rest.turns].concat());
        }
        Ok(())
    }

    /// Keeps a solution in its usual order, unless it is too long or makes a detour.
    pub fn offer(&mut self, turns: Vec<Turn>) {
        if turns.len() <= self.plan.max_length as usize && is_direct(&turns) {
            self.solutions.insert(simplified(turns));
        }
    }
}

/// Whether no turns merge, and no run of them comes back to where it began.
pub fn is_direct(turns: &[Turn]) -> bool {
    let mut seen = HashSet::from([Cube::SOLVED]);
    let mut cubes = turns.iter().scan(Cube::SOLVED, |cube, &turn| {
        *cube = cube.turned(turn);
        Some(*cube)
    });
    simplified(turns.iter().copied()).len() == turns.len() && cubes.all(|cube| seen.insert(cube))
}
