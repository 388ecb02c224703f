//! Principal variation search for any game of two sides without chance.
//!
//! Even seats play against odd ones, so teams fit, and a side may move twice in a row.

use std::cmp::Reverse;

use plywood_core::{EngineOptions, Error, History, Limits, Outcome, Position, Turn};

use crate::budget::Meter;
use crate::deepening::{Deepening, Task, Worker};
use crate::table::{Bound, Entry, Table};
use crate::value::{INFINITE, MAX_EVALUATION, MAX_PLY, Window, is_decisive, nudge, win_at};
use crate::variations::Variations;

const HISTORY_SLOTS: usize = 1 << 16;
const HISTORY_LIMIT: i32 = 1 << 14;

/// What alpha-beta needs to know beyond the rules.
pub trait Evaluator<P: Position>: Clone + Send {
    /// The value for the side to move, in hundredths of a man.
    fn evaluate(&mut self, position: &P) -> i32;

    /// What a move wins at once. A move that gains is tried early, and also past the last ply.
    fn gain(&self, position: &P, mv: P::Move) -> i32;

    /// A number that stays with a move from one position to the next, such as its two squares.
    fn move_index(&self, mv: P::Move) -> u16;
}

/// Whether the search may overlook things for the sake of depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    /// It returns the minimax value. The hash table takes a value to be the position's own, so a
    /// draw by repetition or by a count within the horizon is the one thing that can disturb this.
    Sound,
    /// It also reduces late moves, cuts nodes that are far ahead, and reuses deeper values.
    Selective,
}

/// An engine that searches with `evaluator`. A search for a [mate](Limits::mate) is always sound.
pub fn engine<P: Position, E: Evaluator<P>>(
    evaluator: E,
    pruning: Pruning,
    options: &EngineOptions,
) -> Result<Deepening<AlphaBeta<P, E>>, Error> {
    Deepening::new(options, || AlphaBeta {
        evaluator: evaluator.clone(),
        pruning,
        selective: false,
        root: None,
        keys: Vec::new(),
        history: vec![[0; 2]; HISTORY_SLOTS],
        ordered: Vec::new(),
        variations: Variations::default(),
    })
}

/// One thread of the search.
pub struct AlphaBeta<P: Position, E> {
    evaluator: E,
    pruning: Pruning,
    selective: bool,
    root: Option<P>,
    /// The keys of the game and of the current path.
    keys: Vec<u64>,
    /// How often each side's quiet moves have caused a cutoff, by their index.
    history: Vec<[i16; 2]>,
    /// The moves of every node on the path, each node's in the order of trying.
    ordered: Vec<Candidate<P::Move>>,
    variations: Variations<P::Move>,
}

#[derive(Clone, Copy)]
struct Candidate<M> {
    mv: M,
    /// Its place in the list of legal moves, from 1, which is what the table stores.
    code: u16,
    quiet: bool,
    promise: i32,
}

impl<P: Position, E: Evaluator<P>> Worker for AlphaBeta<P, E> {
    type Position = P;

    fn begin(&mut self, history: &History<P>, limits: &Limits) {
        self.selective = self.pruning == Pruning::Selective && limits.mate.is_none();
        self.root = Some(history.position().clone());
        self.keys = history.earlier().to_vec();
    }

    fn search_move(&mut self, task: Task<P::Move>, table: &Table, meter: &mut Meter<'_>) -> i32 {
        let Some(root) = self.root.clone() else { return 0 };
        let node = Node { position: &root, ply: 0, depth: task.depth, window: task.window };
        Searcher { worker: self, table, meter }.search_move(node, task.mv, task.tried, 0)
    }

    fn continuation(&self) -> &[P::Move] {
        self.variations.at(1)
    }

    fn clear(&mut self) {
        self.history.fill([0; 2]);
    }
}

struct Node<'p, P> {
    position: &'p P,
    ply: usize,
    depth: i32,
    window: Window,
}

struct Searcher<'a, 'b, P: Position, E> {
    worker: &'a mut AlphaBeta<P, E>,
    table: &'a Table,
    meter: &'a mut Meter<'b>,
}

impl<P: Position, E: Evaluator<P>> Searcher<'_, '_, P, E> {
    fn search(&mut self, node: Node<'_, P>) -> i32 {
        let Node { position, ply, depth, window } = node;
        self.worker.variations.clear(ply);
        self.meter.visit(ply);
        if let Some(outcome) = position.outcome(&self.worker.keys) {
            return final_value(&outcome, side(position), ply);
        }
        if self.meter.is_stopped() || ply >= MAX_PLY {
            return 0;
        }
        let (selective, principal) = (self.worker.selective, window.beta - window.alpha > 1);
        let entry = if depth > 0 { self.table.probe(position.key(), ply) } else { None };
        if let Some(entry) = entry
            && !principal
            && (entry.depth == depth || selective && entry.depth > depth)
            && entry.settles(window)
        {
            return entry.value;
        }
        let may_cut = selective && !principal && depth <= 3 && !is_decisive(window.beta);
        let mut standing = -INFINITE;
        if depth <= 0 || may_cut {
            let evaluation =
                self.worker.evaluator.evaluate(position).clamp(-MAX_EVALUATION, MAX_EVALUATION);
            if evaluation - 120 * depth.max(0) >= window.beta {
                return evaluation;
            }
            standing = if depth <= 0 { evaluation } else { standing };
        }
        let first = self.order_moves(&node, entry.map_or(0, |entry| entry.best));
        let (value, best) = self.search_moves(node, first, standing);
        self.worker.ordered.truncate(first);
        if depth > 0 && !self.meter.is_stopped() {
            let entry = Entry {
                best,
                value,
                depth,
                bound: Bound::of(value, window),
                was_principal: principal,
            };
            self.table.store(position.key(), ply, entry);
        }
        value
    }

    /// Appends the node's moves to `ordered`, and returns where they begin.
    fn order_moves(&mut self, node: &Node<'_, P>, hinted: u16) -> usize {
        let AlphaBeta { evaluator, history, ordered, .. } = &mut *self.worker;
        let first = ordered.len();
        for (&mv, code) in node.position.moves().iter().zip(1..=u16::MAX) {
            let gain = evaluator.gain(node.position, mv);
            let promise = match gain {
                _ if code == hinted => i32::MAX,
                1.. => HISTORY_LIMIT.saturating_add(gain),
                _ if node.depth <= 0 => continue,
                _ => history[usize::from(evaluator.move_index(mv))][side(node.position)].into(),
            };
            ordered.push(Candidate { mv, code, quiet: gain <= 0, promise });
        }
        ordered[first..]
            .sort_unstable_by_key(|candidate| (Reverse(candidate.promise), candidate.code));
        first
    }

    /// The best value, at least `standing`, and the code of its move.
    fn search_moves(&mut self, mut node: Node<'_, P>, first: usize, standing: i32) -> (i32, u16) {
        let (mut best_value, mut best) = (standing, 0);
        for tried in 0..self.worker.ordered.len() - first {
            node.window.alpha = node.window.alpha.max(best_value);
            let Candidate { mv, code, quiet, .. } = self.worker.ordered[first + tried];
            let is_late = self.worker.selective && quiet && node.depth >= 3 && tried >= 2;
            let reduction =
                if is_late { 1 + (node.depth.ilog2() * tried.ilog2()) as i32 / 5 } else { 0 };
            let value =
                self.search_move(Node { ..node }, mv, tried, reduction.min(node.depth - 2).max(0));
            if self.meter.is_stopped() {
                break;
            }
            best_value = best_value.max(value);
            if value > node.window.alpha {
                best = code;
                self.worker.variations.extend(node.ply, mv);
            }
            if value >= node.window.beta {
                self.reward(&node, first, first + tried);
                break;
            }
        }
        (best_value, best)
    }

    /// Searches the first move fully. A later one must first show, cheaply, that it beats alpha.
    fn search_move(&mut self, node: Node<'_, P>, mv: P::Move, tried: usize, reduction: i32) -> i32 {
        let Node { position, ply, depth, window } = node;
        let next = position.after(mv);
        self.worker.keys.push(position.key());
        let mut search = |depth, window: Window| {
            let child = |window| Node { position: &next, ply: ply + 1, depth, window };
            if side(&next) == side(position) {
                self.search(child(window))
            } else {
                -self.search(child(window.flipped()))
            }
        };
        let probe = Window::above(window.alpha);
        let mut value = search(depth - 1 - reduction, if tried == 0 { window } else { probe });
        if value > window.alpha && reduction > 0 {
            value = search(depth - 1, probe);
        }
        if tried > 0 && value > window.alpha && value < window.beta {
            value = search(depth - 1, window);
        }
        self.worker.keys.pop();
        value
    }

    /// Raises the history of the move that cut off, and lowers that of the quiet ones before it.
    fn reward(&mut self, node: &Node<'_, P>, first: usize, cutter: usize) {
        let AlphaBeta { evaluator, history, ordered, .. } = &mut *self.worker;
        if !ordered[cutter].quiet {
            return;
        }
        let bonus = (32 * node.depth * node.depth).min(HISTORY_LIMIT / 8);
        for index in (first..=cutter).filter(|&index| ordered[index].quiet) {
            let score = &mut history[usize::from(evaluator.move_index(ordered[index].mv))]
                [side(node.position)];
            nudge(score, if index == cutter { bonus } else { -bonus }, HISTORY_LIMIT);
        }
    }
}

fn side(position: &impl Position) -> usize {
    match position.turn() {
        Turn::Player(seat) => seat.index() % 2,
        Turn::Chance => 0,
    }
}

fn final_value(outcome: &Outcome, side: usize, ply: usize) -> i32 {
    let share_of = |side: usize| outcome.scores().iter().skip(side).step_by(2).sum::<f64>();
    share_of(side).total_cmp(&share_of(1 - side)) as i32 * win_at(ply)
}
