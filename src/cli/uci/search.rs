//! One search, and its `info` lines.

use std::collections::HashSet;

use plywood_arena::outside::engine::Dialect;
use plywood_chess::{Chess, Move, Position};
use plywood_core::perft::Perft;
use plywood_core::threads::STACK_BYTES;
use plywood_core::{
    History, Limits, Notation, Position as _, Report, Request, Score, Search, Signals,
};

use crate::cli::protocol::go::Go;
use crate::cli::protocol::{best_move, info, remark, say_or_stop};

/// The nodes spent on a move to play, when `go mate` has found no mate.
const NODES_WITHOUT_MATE: u64 = 20_000;

pub struct Task<'a> {
    pub history: History<Position>,
    pub go: Go<Move>,
    pub lines: usize,
    pub shows_chances: bool,
    pub threads: usize,
    pub signals: &'a Signals,
}

impl Task<'_> {
    /// Does what `go` has asked for, and returns the last line of the answer.
    pub fn run(&self, engine: &mut dyn Search<Position>) -> String {
        match self.go.perft {
            Some(depth) => self.perft(depth).unwrap_or_else(|error| remark(Dialect::Uci, error)),
            None => self.search(engine),
        }
    }

    /// Searches, and returns the `bestmove` line.
    fn search(&self, engine: &mut dyn Search<Position>) -> String {
        let root = self.history.position();
        let mut request = Request::new(self.go.limits.clone(), self.signals);
        (request.lines, request.only) = (self.lines, self.go.only.clone());
        let mut said = HashSet::new();
        let mut tell = |report: &Report<Move>| {
            let fault = report.fault.iter().map(|fault| format!("error: {fault}"));
            for text in
                fault.chain(report.warnings.clone()).filter(|text| said.insert(text.clone()))
            {
                say_or_stop(remark(Dialect::Uci, text), self.signals);
            }
            self.tell(report);
        };
        let mut report = engine.search(&self.history, &request, &mut tell);
        if report.lines.is_empty() && root.count_moves() > 0 {
            let text = format!("there is no mate in {} or fewer moves", report.depth.div_ceil(2));
            say_or_stop(remark(Dialect::Uci, text), self.signals);
            request.limits = Limits::nodes(NODES_WITHOUT_MATE);
            report = engine.search(&self.history, &request, &mut |_| {});
        }
        tell(&report);
        if report.lines.is_empty() {
            let score = if root.in_check() { "mate 0" } else { "cp 0" };
            say_or_stop(format_args!("info depth 0 score {score}"), self.signals);
        }
        best_move(&report.lines.first().map(|line| write_moves(root, &line.pv)).unwrap_or_default())
    }

    fn tell(&self, report: &Report<Move>) {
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
            let pv = write_moves(self.history.position(), &line.pv);
            say_or_stop(info(report, rank, &(score + &wdl), &pv), self.signals);
        }
    }

    /// The count below each move, and their sum, laid out as other engines do.
    fn perft(&self, depth: u32) -> anyhow::Result<String> {
        if depth == 0 {
            return Ok("\nNodes searched: 1\n".to_owned());
        }
        let (root, perft) = (self.history.position(), Perft::new(0, self.signals)?);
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
