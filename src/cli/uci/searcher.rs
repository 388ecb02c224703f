//! The thread that searches, and its `info` lines.

use std::collections::HashSet;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use plywood_chess::{Chess, Move, Position};
use plywood_core::perft::Perft;
use plywood_core::threads::STACK_BYTES;
use plywood_core::{
    History, Limits, Notation, Position as _, Report, Request, Score, Search, Signals,
};

use super::go::Go;
use super::{Event, remark, say};

/// The nodes spent on a move to play, when `go mate` has found no mate.
const NODES_WITHOUT_MATE: u64 = 20_000;

pub type Engine = Box<dyn Search<Position>>;

pub struct Job {
    pub history: History<Position>,
    pub go: Go,
    pub lines: usize,
    pub shows_chances: bool,
    pub threads: usize,
    pub signals: Arc<Signals>,
}

pub struct Searcher {
    engine: Arc<Mutex<Engine>>,
    jobs: Sender<Job>,
}

impl Searcher {
    /// Starts the thread. It ends each job with an [`Event::Finished`].
    pub fn start(engine: Engine, events: Sender<Event>) -> std::io::Result<Self> {
        let (jobs, inbox) = mpsc::channel::<Job>();
        let searcher = Self { engine: Arc::new(Mutex::new(engine)), jobs };
        let engine = Arc::clone(&searcher.engine);
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            for job in inbox {
                let last_line = match job.go.perft {
                    Some(depth) => {
                        job.perft(depth).unwrap_or_else(|error| format!("info string {error}"))
                    }
                    None => {
                        job.search(engine.lock().unwrap_or_else(PoisonError::into_inner).as_mut())
                    }
                };
                // The session is gone only when the program is ending.
                let _ = events.send(Event::Finished(last_line));
            }
        })?;
        Ok(searcher)
    }

    pub fn submit(&self, job: Job) -> anyhow::Result<()> {
        self.jobs.send(job).map_err(|_| anyhow::anyhow!("the search thread has ended"))
    }

    /// The engine. This waits for any search to end.
    pub fn engine(&self) -> MutexGuard<'_, Engine> {
        self.engine.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Job {
    /// Searches, and returns the `bestmove` line.
    fn search(&self, engine: &mut dyn Search<Position>) -> String {
        let root = self.history.position();
        let mut request = Request::new(self.go.limits.clone(), &self.signals);
        (request.lines, request.only) = (self.lines, self.go.only.clone());
        let mut said = HashSet::new();
        let mut tell = |report: &Report<Move>| {
            let fault = report.fault.iter().map(|fault| format!("error: {fault}"));
            for text in
                fault.chain(report.warnings.clone()).filter(|text| said.insert(text.clone()))
            {
                self.stop_if_unheard(remark(text));
            }
            self.tell(report);
        };
        let mut report = engine.search(&self.history, &request, &mut tell);
        if report.lines.is_empty() && root.count_moves() > 0 {
            self.stop_if_unheard(remark(format_args!(
                "there is no mate in {} or fewer moves",
                report.depth.div_ceil(2)
            )));
            request.limits = Limits::nodes(NODES_WITHOUT_MATE);
            report = engine.search(&self.history, &request, &mut |_| {});
        }
        tell(&report);
        match report.lines.first().map(|line| write_moves(root, &line.pv)).as_deref() {
            Some([best, reply, ..]) => format!("bestmove {best} ponder {reply}"),
            Some([best]) => format!("bestmove {best}"),
            _ => format!(
                "info depth 0 score {}\nbestmove 0000",
                if root.in_check() { "mate 0" } else { "cp 0" }
            ),
        }
    }

    fn tell(&self, report: &Report<Move>) {
        let Report { depth, selective_depth, nodes, elapsed, hash_permille, .. } = *report;
        let (speed, millis) = (nodes as f64 / elapsed.as_secs_f64().max(1e-6), elapsed.as_millis());
        for (line, rank) in report.lines.iter().zip(1..) {
            let score = match line.score {
                Score::Mate(moves) => format!("mate {moves}"),
                Score::Cp(centipawns) => format!("cp {centipawns}"),
                _ => continue,
            };
            let chances = Chess::chances(self.history.position(), line.score);
            let wdl = chances.filter(|_| self.shows_chances).map_or(String::new(), |chances| {
                let [win, draw, loss] = [chances.win, chances.draw, chances.loss].map(|p| 1e3 * p);
                format!(" wdl {win:.0} {draw:.0} {loss:.0}")
            });
            let pv = write_moves(self.history.position(), &line.pv).join(" ");
            self.stop_if_unheard(say(format_args!(
                "info depth {depth} seldepth {selective_depth} multipv {rank} score {score}{wdl} nodes {nodes} \
                 nps {speed:.0} hashfull {hash_permille} time {millis} pv {pv}"
            )));
        }
    }

    fn stop_if_unheard(&self, written: std::io::Result<()>) {
        if written.is_err() {
            self.signals.stop();
        }
    }

    /// The count below each move, and their sum, laid out as other engines do.
    fn perft(&self, depth: u32) -> anyhow::Result<String> {
        if depth == 0 {
            return Ok("\nNodes searched: 1\n".to_owned());
        }
        let (root, perft) = (self.history.position(), Perft::new(0, &self.signals)?);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .stack_size(STACK_BYTES)
            .build()?;
        let counts = pool.install(|| perft.divide(root, depth))?;
        let mut lines: Vec<_> = counts
            .iter()
            .map(|&(mv, leaves)| format!("{}: {leaves}\n", root.write_move(mv)))
            .collect();
        lines.sort();
        Ok(format!(
            "{}\nNodes searched: {}\n",
            lines.concat(),
            counts.iter().map(|(_, leaves)| leaves).sum::<u64>()
        ))
    }
}

/// How a chess move is written in UCI depends on the variant alone, so the root can write them all.
fn write_moves(root: &Position, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|&mv| root.write_move(mv)).collect()
}
