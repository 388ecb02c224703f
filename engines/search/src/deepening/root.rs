//! One thread's moves at the root: aspiration windows, several lines, and how settled the choice is.

use std::cmp::Reverse;

use plywood_core::{Line, Position};

use super::{Task, Worker};
use crate::budget::Meter;
use crate::table::HashTable;
use crate::value::{INFINITE, Window, is_decisive, to_score};

/// Shallower values swing too much to be worth a narrow window.
const ASPIRATION_DEPTH: u32 = 4;
const ASPIRATION_MARGIN: i32 = 14;

#[derive(Clone)]
struct RootMove<M> {
    /// The move and the play expected after it.
    pv: Vec<M>,
    value: i32,
    nodes: u64,
}

#[derive(Clone)]
pub(crate) struct Root<M> {
    /// Best first.
    moves: Vec<RootMove<M>>,
    lines: usize,
    depth: u32,
    selective_depth: u32,
    /// For how many depths the best move has stayed the same.
    steady_for: u32,
    /// How much the value fell at the last depth.
    fall: i32,
}

impl<M: Copy + Eq> Root<M> {
    /// The root of at least one move, at depth 0.
    pub fn new(moves: &[M], lines: usize) -> Self {
        let moves: Vec<_> =
            moves.iter().map(|&mv| RootMove { pv: vec![mv], value: 0, nodes: 0 }).collect();
        Self {
            lines: lines.clamp(1, moves.len()),
            moves,
            depth: 0,
            selective_depth: 0,
            steady_for: 0,
            fall: 0,
        }
    }

    /// The last depth that was completed.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    pub fn selective_depth(&self) -> u32 {
        self.selective_depth.max(self.depth)
    }

    pub fn values(&self) -> impl Iterator<Item = i32> {
        self.moves[..self.lines].iter().map(|root_move| root_move.value)
    }

    pub fn lines(&self) -> Vec<Line<M>> {
        self.moves[..self.lines]
            .iter()
            .map(|line| Line::new(to_score(line.value), line.pv.clone()))
            .collect()
    }

    /// Whether this thread's answer should replace the other's.
    pub fn outranks(&self, other: &Self) -> bool {
        self.depth > other.depth && self.moves[0].value >= other.moves[0].value
    }

    /// The multiple of its usual time that this move deserves: more while the choice is in doubt.
    pub fn time_factor(&self) -> f64 {
        if self.moves.len() == 1 {
            return 0.0;
        }
        let all_nodes: u64 = self.moves.iter().map(|root_move| root_move.nodes).sum();
        let effort_elsewhere = 1.0 - self.moves[0].nodes as f64 / all_nodes.max(1) as f64;
        let unsteadiness = 1.3 - 0.06 * f64::from(self.steady_for.min(8));
        let worry = 1.0 + f64::from(self.fall.clamp(-10, 40)) / 80.0;
        (0.42 + 2.3 * effort_elsewhere) * unsteadiness * worry
    }

    /// Searches one ply deeper. If the meter stops it, what it has found so far stands.
    pub fn deepen<W: Worker<Position: Position<Move = M>>>(
        &mut self,
        worker: &mut W,
        table: &HashTable,
        meter: &mut Meter<'_>,
    ) {
        let before = self.moves[..self.lines].to_vec();
        let complete = (self.lines > 1).then(|| self.moves.clone());
        for (line, earlier) in before.iter().enumerate() {
            self.aspire(line, earlier.value, worker, table, meter);
            if meter.is_stopped() {
                // Lines of different depths cannot be ranked against each other.
                if let Some(complete) = complete {
                    self.moves = complete;
                }
                return;
            }
        }
        self.moves[..self.lines].sort_by_key(|root_move| Reverse(root_move.value));
        self.steady_for =
            if self.moves[0].pv[0] == before[0].pv[0] { self.steady_for + 1 } else { 0 };
        self.fall = before[0].value - self.moves[0].value;
        self.selective_depth = meter.deepest() as u32;
        self.depth += 1;
    }

    /// Finds the best move from `line` on, widening a window around `guess` until its value is inside.
    fn aspire<W: Worker<Position: Position<Move = M>>>(
        &mut self,
        line: usize,
        guess: i32,
        worker: &mut W,
        table: &HashTable,
        meter: &mut Meter<'_>,
    ) {
        let narrow = self.depth >= ASPIRATION_DEPTH && !is_decisive(guess);
        let mut margin = if narrow { ASPIRATION_MARGIN + guess.abs() / 16 } else { 2 * INFINITE };
        let mut window =
            Window { alpha: (guess - margin).max(-INFINITE), beta: (guess + margin).min(INFINITE) };
        let mut fails_high = 0;
        loop {
            let value = self.search_moves(line, (window, fails_high), worker, table, meter);
            margin += margin / 2;
            fails_high = if value >= window.beta { fails_high + 1 } else { 0 };
            if meter.is_stopped() {
                return;
            } else if value <= window.alpha {
                window = Window {
                    alpha: (value - margin).max(-INFINITE),
                    beta: window.alpha.midpoint(window.beta) + 1,
                };
            } else if value >= window.beta {
                window.beta = (value + margin).min(INFINITE);
            } else {
                return;
            }
        }
    }

    /// Searches the moves from `line` on, and puts each that beats alpha in front of them.
    fn search_moves<W: Worker<Position: Position<Move = M>>>(
        &mut self,
        line: usize,
        (mut window, fails_high): (Window, u32),
        worker: &mut W,
        table: &HashTable,
        meter: &mut Meter<'_>,
    ) -> i32 {
        let (moves, depth) = (&mut self.moves[line..], self.depth as i32 + 1);
        let mut best = -INFINITE;
        for tried in 0..moves.len() {
            let (root_move, nodes_before) = (&mut moves[tried], meter.nodes());
            let value = worker.search_move(
                Task { mv: root_move.pv[0], tried, depth, window, fails_high },
                table,
                meter,
            );
            root_move.nodes += meter.nodes() - nodes_before;
            if meter.is_stopped() {
                break;
            }
            best = best.max(value);
            if value > window.alpha {
                root_move.value = value;
                // A move that fails high has no line of its own yet; the leader keeps its last one.
                if value < window.beta || tried > 0 {
                    root_move.pv.truncate(1);
                    root_move.pv.extend_from_slice(worker.continuation());
                }
                moves[..=tried].rotate_right(1);
                window.alpha = value;
            }
            if value >= window.beta {
                break;
            }
        }
        best
    }
}
