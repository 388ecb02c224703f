//! Monte Carlo tree search with RAVE, on one tree that threads share and that moves inherit.
//!
//! A node, in limits and reports, is one playout.

mod choice;
mod constants;
mod ownership;
mod playout;
mod priors;
mod shapes;
mod tactics;
mod tree;
mod walker;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use plywood_core::random::{Generator, generators};
use plywood_core::threads::lead_and_help;
use plywood_core::{EngineOptions, Error, History, Position as _, Report, Request, Search};
use plywood_search::budget::Budget;
use plywood_search::mcts::most_playouts;

use crate::rules::position::{Move, Position};
use choice::Choice;
pub use constants::Constants;
use ownership::Ownership;
use playout::Playout;
use priors::Prior;
use tree::{ROOT, Tally, Tree};
use walker::{Walker, candidates};

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// A clock is spread over a horizon that suits chess. Go has a move to come for every few empty points.
const EMPTY_POINTS_AT_USUAL_PACE: f64 = 70.0;

pub struct Engine {
    tree: Tree,
    constants: Constants,
    /// The position at the root, if the tree may serve another search.
    root: Option<Position>,
    generators: Vec<Generator>,
}

impl Engine {
    pub fn new(options: &EngineOptions) -> Result<Self, Error> {
        options.check_names_beside(&[], &Constants::USUAL.list())?;
        let constants = Constants::USUAL.with(options)?;
        std::sync::LazyLock::force(&shapes::SHAPES);
        let generators = generators(options.seed, options.threads.max(1));
        Ok(Self { tree: Tree::new(options.hash_mib)?, constants, root: None, generators })
    }

    /// The node of the last search that `position` has reached, by two moves at most.
    fn heir(&self, position: &Position) -> Option<usize> {
        let root = self
            .root
            .as_ref()
            .filter(|root| (root.size(), root.komi) == (position.size(), position.komi))?;
        let follow = |plies: usize| {
            let (mut node, mut reached) = (ROOT, root.clone());
            for &mv in position.recent[..plies].iter().rev() {
                node = self.tree.children(node).find(|&child| self.tree.mv(child) == mv)?;
                reached.play(mv);
            }
            (reached.key() == position.key()).then_some(node)
        };
        (0..=2).find_map(follow)
    }

    /// Gives the root the moves that may be chosen, and keeps what is known of them.
    fn prepare(&mut self, position: &Position, only: &[Move]) {
        let legal = position.moves();
        let is_sound = |&node: &usize| {
            let tree = &self.tree;
            tree.tally(node).games() < Tally::MOST_GAMES / 2
                && tree.children(node).all(|child| legal.contains(&tree.mv(child)))
        };
        match self.heir(position).filter(|_| only.is_empty()).filter(is_sound) {
            Some(node) => self.tree.keep(node),
            None => self.tree.clear(),
        }
        self.root = only.is_empty().then(|| position.clone());
        self.tree.expand(ROOT, 0, || {
            let mut moves = candidates(&Playout::new(position), &self.constants);
            moves.retain(|(mv, _)| legal.contains(mv));
            let prior = |&mv: &Move| {
                moves.iter().copied().find(|known| known.0 == mv).unwrap_or((mv, Prior::EVEN))
            };
            if only.is_empty() {
                moves
            } else {
                legal.iter().filter(|mv| only.contains(mv)).map(prior).collect()
            }
        });
    }
}

impl Search<Position> for Engine {
    fn search(
        &mut self,
        history: &History<Position>,
        request: &Request<'_, Move>,
        progress: &mut dyn FnMut(&Report<Move>),
    ) -> Report<Move> {
        let (position, budget) =
            (history.position(), Budget::new(&request.limits, request.signals));
        if position.is_over() || request.limits.mate.is_some() {
            return Report::new(Vec::new(), 0, 0, budget.elapsed());
        }
        self.prepare(position, &request.only);
        let (tree, constants, playouts) = (&self.tree, self.constants, AtomicU64::new(0));
        let most = most_playouts(&request.limits).clamp(1, Tally::MOST_GAMES / 2);
        let has_periods = request.limits.clock.is_some_and(|clock| clock.moves_to_go.is_some());
        let pace = if has_periods {
            1.0
        } else {
            (EMPTY_POINTS_AT_USUAL_PACE / position.board.empties().len() as f64).min(1.0)
        };
        let takes_another = || {
            let is_late = budget.is_spent() || budget.has_used_target(pace);
            playouts
                .fetch_update(Relaxed, Relaxed, |done| {
                    (done == 0 || done < most && !is_late).then_some(done + 1)
                })
                .is_ok()
        };
        let report = |ownership: &Ownership| {
            Choice { tree, position, ownership }.report(
                request.lines,
                playouts.load(Relaxed),
                budget.elapsed(),
            )
        };
        let work = |rng: &mut Generator, after_each: &mut dyn FnMut(&Ownership)| {
            let mut walker = Walker::new(tree, constants, position, rng);
            while takes_another() {
                walker.walk();
                after_each(&walker.ownership);
            }
            walker.ownership
        };
        let (own, others) = self.generators.split_first_mut().expect("there is a thread");
        let mut next_report = BETWEEN_REPORTS;
        let mut report_when_due = |ownership: &Ownership| {
            if budget.elapsed() > next_report {
                next_report += BETWEEN_REPORTS;
                progress(&report(ownership));
            }
        };
        let (mut ownership, helped) =
            lead_and_help(|| work(own, &mut report_when_due), others, |rng| work(rng, &mut |_| {}));
        helped.iter().for_each(|other| ownership.merge(other, &position.board));
        report(&ownership)
    }

    fn reset(&mut self, seed: u64) {
        self.root = None;
        self.generators = generators(seed, self.generators.len());
    }
}
