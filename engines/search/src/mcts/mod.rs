//! Monte Carlo tree search by PUCT, for any game: with dice or without, and for any number of seats.
//!
//! Each seat picks what is best for itself, led by a [`Guide`]. All threads share one tree, and the
//! next search inherits it. A node, in [`Limits`] and reports, is one playout.

mod graph;
mod guide;
mod playout;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use plywood_core::memory::MAX_HASH_MIB;
use plywood_core::threads::lead_and_help;
use plywood_core::{
    EngineOptions, History, InputError, Limits, Line, Position, Report, Request, Search, Seat,
    Support, Turn,
};

use crate::budget::Budget;

use graph::{End, Graph, MOST_VISITS, Node, Walk};
pub use guide::{Branch, Guide, Manner, Priors, Worth};
pub use playout::RandomPlayouts;

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// The search.
pub struct Mcts<P: Position, G> {
    graph: Mutex<Graph<P::Move>>,
    /// One for each thread.
    guides: Vec<G>,
}

impl<P: Position, G: Guide<P>> Mcts<P, G> {
    /// A search with the threads, the memory and the seed of `options`.
    pub fn new(guide: impl Fn() -> G, options: &EngineOptions) -> Result<Self, InputError> {
        let mib = options.hash_mib;
        if !(1..=MAX_HASH_MIB).contains(&mib) {
            return Err(InputError::new(format!(
                "a tree takes 1 to {MAX_HASH_MIB} MiB, not {mib}"
            )));
        }
        let guides = (0..options.threads.max(1)).map(|_| guide()).collect();
        let mut search =
            Self { graph: Mutex::new(Graph::new(mib.saturating_mul(1 << 20))), guides };
        search.reset(options.seed);
        Ok(search)
    }
}

impl<P: Position, G: Guide<P>> Search<P> for Mcts<P, G> {
    fn search(
        &mut self,
        history: &History<P>,
        request: &Request<'_, P::Move>,
        progress: &mut dyn FnMut(&Report<P::Move>),
    ) -> Report<P::Move> {
        // Playouts are counted here, since each line is owed one.
        let mut limits = request.limits.clone();
        limits.nodes = None;
        let (root, budget) = (history.position(), Budget::new(&limits, request.signals));
        let moves = request.root_moves(root);
        // It proves nothing, and so finds no mate.
        if moves.is_empty() || request.limits.mate.is_some() {
            return Report::new(Vec::new(), 0, 0, budget.elapsed());
        }
        let (lead, helpers) = self.guides.split_first_mut().expect("there is a thread");
        let mut priors = Vec::new();
        let (worth, manner) = lead.begin(history, &moves, &mut priors);
        let lines = request.lines.clamp(1, priors.len());
        let most_playouts = most_playouts(&request.limits, G::PLAYOUTS_A_PLY).max(lines as u64);
        let job = Job {
            graph: &self.graph,
            history,
            budget,
            manner,
            lines,
            most_playouts,
            playouts: AtomicU64::new(0),
        };
        job.graph().plant(lead.key(root), Node::new(root.turn(), worth, &mut priors));

        let mut next_report = BETWEEN_REPORTS;
        let mut report_when_due = |guide: &G| {
            if job.budget.elapsed() > next_report {
                next_report = job.budget.elapsed() + BETWEEN_REPORTS;
                progress(&job.report(guide));
            }
        };
        lead_and_help(
            || job.work(lead, &mut report_when_due),
            helpers,
            |guide| job.work(guide, &mut |_| {}),
        );
        job.report(lead)
    }

    fn reset(&mut self, seed: u64) {
        self.graph.get_mut().unwrap_or_else(PoisonError::into_inner).clear();
        (0..).zip(&mut self.guides).for_each(|(thread, guide)| guide.reset(seed, thread));
    }
}

/// What the threads of one search share.
struct Job<'a, P: Position> {
    graph: &'a Mutex<Graph<P::Move>>,
    history: &'a History<P>,
    budget: Budget<'a>,
    manner: Manner,
    lines: usize,
    most_playouts: u64,
    playouts: AtomicU64,
}

impl<P: Position> Job<'_, P> {
    fn graph(&self) -> MutexGuard<'_, Graph<P::Move>> {
        self.graph.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn takes_another(&self) -> bool {
        let is_late = self.budget.is_spent() || self.budget.has_used_target(self.manner.pace);
        let next = |done| (done == 0 || done < self.most_playouts && !is_late).then_some(done + 1);
        self.playouts.fetch_update(Relaxed, Relaxed, next).is_ok()
    }

    /// The tree is locked only to walk it, and never while a position is judged.
    fn work<G: Guide<P>>(&self, guide: &mut G, after_each: &mut dyn FnMut(&G)) {
        let (mut walk, mut priors, mut earlier) =
            (Walk::NONE, Vec::new(), self.history.earlier().to_vec());
        while self.takes_another() {
            let end = self.graph().descend(&self.manner, self.lines, &mut walk);
            priors.clear();
            match end {
                End::Known => {}
                End::New => {
                    let position = self.reach(&walk, &mut earlier);
                    let key = guide.key(&position);
                    if !self.graph().join(&walk, key) {
                        let ending = guide.ending(&position, &earlier);
                        let worth = ending
                            .unwrap_or_else(|| guide.judge(&position, &mut earlier, &mut priors));
                        let node = Node::new(position.turn(), worth, &mut priors);
                        self.graph().add(&walk, key, node);
                    }
                }
                End::Full(node) => {
                    let worth =
                        guide.judge(&self.reach(&walk, &mut earlier), &mut earlier, &mut priors);
                    self.graph().reconsider(node, &worth);
                }
            }
            self.graph().ascend(&walk);
            after_each(guide);
        }
    }

    /// The position at the end of a walk. `earlier` gets the keys of those before it.
    fn reach(&self, walk: &Walk<P::Move>, earlier: &mut Vec<u64>) -> P {
        let mut position = self.history.position().clone();
        earlier.truncate(self.history.earlier().len());
        for &mv in &walk.moves {
            earlier.push(position.key());
            position.play(mv);
        }
        position
    }

    fn report(&self, guide: &impl Guide<P>) -> Report<P::Move> {
        let (graph, root) = (self.graph(), self.history.position());
        let seat = if let Turn::Player(seat) = root.turn() { seat } else { Seat(0) };
        let mut branches = graph.branches(&self.manner, seat);
        let insights = guide.conclude(root, &mut branches);
        let line = |&Branch { mv, visits, worth, prior, margin, .. }: &Branch<P::Move>| {
            // A move may be legal only on another way to its node.
            let mut position = root.clone();
            let plays =
                |mv: &P::Move| position.moves().contains(mv).then(|| position.play(*mv)).is_some();
            let mut line = Line::new(
                guide.score(&worth, seat),
                graph.main_line(mv).take_while(plays).collect(),
            );
            let least_share = (worth.shares[seat.index()] - margin).max(0.0).into();
            line.support = Some(Support { visits, prior: prior.into(), least_share });
            line
        };
        let lines: Vec<_> = branches.iter().take(self.lines).map(line).collect();
        let depth = lines.first().map_or(0, |line| line.pv.len() as u32);
        let mut report =
            Report::new(lines, depth, self.playouts.load(Relaxed), self.budget.elapsed());
        (report.hash_permille, report.insights) = (graph.permille_full(), insights);
        report
    }
}

fn most_playouts(limits: &Limits, a_ply: u64) -> u64 {
    let by_depth = limits.depth.map(|plies| u64::from(plies) * a_ply);
    by_depth.into_iter().chain(limits.nodes).fold(MOST_VISITS.into(), u64::min)
}
