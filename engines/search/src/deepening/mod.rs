//! Iterative deepening on several threads over one hash table ("lazy SMP").

mod root;

use plywood_core::threads::lead_and_help;
use plywood_core::{
    EngineOptions, Error, History, InputError, Limits, MAX_DEPTH, MAX_THREADS, Position,
};
use plywood_core::{Report, Request, Score, Search, memory};

use crate::budget::{Budget, Meter};
use crate::table::HashTable;
use crate::value::{WIN, Window, is_decisive, win_at};
use root::Root;

/// About the most that a worker keeps.
const WORKER_BYTES: usize = 5 << 20;

/// One thread's search below the root. The driver deals with the root itself.
pub trait Worker: Send {
    /// The game's positions.
    type Position: Position;

    /// Takes the position of a new search.
    fn begin(&mut self, history: &History<Self::Position>, limits: &Limits);

    /// The value of a root move for the side that makes it; a bound if it is outside the window.
    fn search_move(
        &mut self,
        task: Task<MoveOf<Self>>,
        table: &HashTable,
        meter: &mut Meter<'_>,
    ) -> i32;

    /// The play expected after the last move whose value was inside its window.
    fn continuation(&self) -> &[MoveOf<Self>];

    /// Forgets all that earlier searches taught it.
    fn clear(&mut self);
}

/// The moves of a worker's game.
pub type MoveOf<W> = <<W as Worker>::Position as Position>::Move;

/// A root move to search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Task<M> {
    /// The move.
    pub mv: M,
    /// How many moves were searched before it. Only the first is expected to be inside the window.
    pub tried: usize,
    /// The plies to search, this move included.
    pub depth: i32,
    /// The values that matter.
    pub window: Window,
    /// How often in a row the root has come out above its window at this depth.
    pub fails_high: u32,
}

/// An engine made of one [`Worker`] for each thread.
pub struct Deepening<W> {
    workers: Vec<W>,
    table: HashTable,
}

impl<W: Worker> Deepening<W> {
    /// An engine with the threads and the hash table of `options`.
    pub fn new(options: &EngineOptions, new_worker: impl FnMut() -> W) -> Result<Self, Error> {
        if !(1..=MAX_THREADS).contains(&options.threads) {
            return Err(InputError::new(format!(
                "a search takes 1 to {MAX_THREADS} threads, not {}",
                options.threads
            ))
            .into());
        }
        // A worker's own allocations cannot fail gracefully, so ask for that much first.
        memory::zeroed(options.threads * WORKER_BYTES).map_err(|cause| {
            Error::Failed(format!("{cause} for {} threads; ask for fewer", options.threads))
        })?;
        let workers = std::iter::repeat_with(new_worker).take(options.threads).collect();
        Ok(Self { workers, table: HashTable::new(options.hash_mib)? })
    }

    /// The workers, to be set up between searches.
    pub fn workers_mut(&mut self) -> &mut [W] {
        &mut self.workers
    }
}

impl<W: Worker> Search<W::Position> for Deepening<W> {
    fn search(
        &mut self,
        history: &History<W::Position>,
        request: &Request<'_, MoveOf<W>>,
        progress: &mut dyn FnMut(&Report<MoveOf<W>>),
    ) -> Report<MoveOf<W>> {
        let budget = Budget::new(&request.limits, request.signals);
        let moves = request.root_moves(history.position());
        let Some((leader, helpers)) = self.workers.split_first_mut().filter(|_| !moves.is_empty())
        else {
            return Report::new(Vec::new(), 0, 0, budget.elapsed());
        };
        self.table.begin_search();
        self.table.heed_repeats(history.repeated_keys());
        let run = Run { history, limits: &request.limits, budget: &budget, table: &self.table };
        let root = Root::new(&moves, request.lines);
        let lead = || {
            let led = run.lead(leader, root.clone(), progress);
            budget.close();
            led
        };
        let (led, helped) = lead_and_help(lead, helpers, |worker| run.help(worker, root.clone()));
        let best = helped
            .into_iter()
            .fold(led, |best, other| if other.outranks(&best) { other } else { best });
        run.report(&best)
    }

    fn reset(&mut self, _seed: u64) {
        self.table.clear();
        self.workers.iter_mut().for_each(Worker::clear);
    }
}

/// What the threads of one search share.
struct Run<'a, P: Position> {
    history: &'a History<P>,
    limits: &'a Limits,
    budget: &'a Budget<'a>,
    table: &'a HashTable,
}

impl<P: Position> Run<'_, P> {
    fn last_depth(&self) -> u32 {
        let for_mate = self.limits.mate.map(|moves| moves.saturating_mul(2).saturating_sub(1));
        self.limits.depth.into_iter().chain(for_mate).min().unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    /// A helper only fills the table, unless it ends up deeper than the leader.
    fn help(
        &self,
        worker: &mut impl Worker<Position = P>,
        mut root: Root<P::Move>,
    ) -> Root<P::Move> {
        let mut meter = self.budget.meter();
        worker.begin(self.history, self.limits);
        while root.depth() < self.last_depth() && !meter.is_stopped() {
            root.deepen(worker, self.table, &mut meter);
        }
        root
    }

    /// The leader reports, and decides when the search is over.
    fn lead(
        &self,
        worker: &mut impl Worker<Position = P>,
        mut root: Root<P::Move>,
        progress: &mut dyn FnMut(&Report<P::Move>),
    ) -> Root<P::Move> {
        let mut meter = self.budget.meter();
        worker.begin(self.history, self.limits);
        loop {
            meter.hold_open(root.depth() == 0);
            root.deepen(worker, self.table, &mut meter);
            if meter.is_stopped() {
                return root;
            }
            meter.check();
            progress(&self.report(&root));
            if root.depth() >= self.last_depth() || self.budget.is_spent() || self.is_settled(&root)
            {
                return root;
            }
        }
    }

    /// Whether going deeper is not worth its time.
    fn is_settled(&self, root: &Root<P::Move>) -> bool {
        let mut values = root.values();
        if self.limits.mate.is_some() {
            // Quiescence can find a win past the last ply, while a shorter one is still unseen.
            return values.all(|value| value >= win_at(root.depth() as usize + 2));
        }
        // Reductions can hide a shorter win, so a win counts only once the depth is well past it.
        let is_certain =
            |value: i32| is_decisive(value) && root.depth() as i32 >= 3 * (WIN - value.abs()) + 8;
        let may_end_early = self.limits.depth.is_none() && !self.limits.is_unbounded();
        may_end_early && values.all(is_certain) || self.budget.has_used_target(root.time_factor())
    }

    fn report(&self, root: &Root<P::Move>) -> Report<P::Move> {
        let mut lines = root.lines();
        if let Some(most) = self.limits.mate {
            let is_in_time = |moves: i32| moves > 0 && moves.unsigned_abs() <= most;
            lines.retain(|line| matches!(line.score, Score::Mate(moves) if is_in_time(moves)));
        }
        let mut report =
            Report::new(lines, root.depth(), self.budget.nodes(), self.budget.elapsed());
        report.selective_depth = root.selective_depth();
        report.hash_permille = self.table.permille_full();
        report
    }
}
