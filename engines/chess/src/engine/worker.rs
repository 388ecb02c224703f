//! What one thread keeps between nodes, and the steps that every kind of node shares.

use std::sync::Arc;

use plywood_core::memory::Huge;
use plywood_core::simd::{Isa, Level};
use plywood_core::{History, Limits, dispatch};
use plywood_search::budget::Meter;
use plywood_search::deepening::{self, Task};
use plywood_search::table::{Entry, HashTable};
use plywood_search::value::{INFINITE, MAX_EVALUATION, MAX_PLY, is_decisive};
use plywood_search::variations::Variations;

use super::constants::Constants;
use super::history::{Histories, Placement, Previous, QuietSlot};
use crate::evaluation::{Accumulators, Cache, Network, share_of_lead};
use crate::rules::{Bitboard, Move, MoveKind, Position};

/// The evaluation of a position in check, which has none.
pub const NO_EVALUATION: i32 = -INFINITE;

/// The network's value, corrected by what earlier searches found.
#[derive(Clone, Copy)]
pub struct Evaluation {
    pub value: i32,
    /// The size of the correction. Where the network errs much, it is less safe to prune.
    pub doubt: i32,
}

/// What a node leaves for its descendants and siblings.
#[derive(Clone, Copy)]
pub struct Frame {
    pub evaluation: i32,
    /// The move that is being searched from here.
    pub played: Placement,
    /// Its history, if it is a quiet move of the main search.
    pub played_quiet: Option<QuietSlot>,
    /// The moves that were seen before it.
    pub tried: usize,
    /// The plies by which its search is cut short.
    pub reduction: i32,
    occupied: Bitboard,
    pub killer: Move,
    /// How many nodes of this ply have failed high since their grandparent was entered.
    pub cutoffs: u32,
}

impl Frame {
    const EMPTY: Self = Self {
        evaluation: NO_EVALUATION,
        played: Placement::NONE,
        played_quiet: None,
        tried: 0,
        reduction: 0,
        occupied: Bitboard::EMPTY,
        killer: Move::NONE,
        cutoffs: 0,
    };
}

/// Frames by ply. Some before the root and after the last ply are there and empty.
pub struct Frames([Frame; 256]);

impl Frames {
    /// The frame `offset` plies from `ply`.
    #[inline(always)]
    pub fn at(&mut self, ply: usize, offset: i8) -> &mut Frame {
        const { assert!(MAX_PLY + 8 < 256) };
        &mut self.0[usize::from((ply as u8).wrapping_add_signed(offset))]
    }

    /// The moves that led to `ply`, the last first.
    #[inline(always)]
    pub fn previous_moves(&mut self, ply: usize) -> Previous {
        [self.at(ply, -1).played, self.at(ply, -2).played, self.at(ply, -4).played]
    }
}

/// What a thread learns in a game. Together it fills two huge pages.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Memory {
    pub histories: Histories,
    values: Cache,
}

pub struct Worker {
    root: Option<Position>,
    /// The keys of the game and of the current line, without the current position's.
    keys: Vec<u64>,
    accumulators: Accumulators,
    /// The tables to probe in this search.
    #[cfg(feature = "os")]
    pub probing: Option<super::probing::Probing>,
    /// If training asks for them, the positions that the network has judged, with their values.
    #[cfg(feature = "train")]
    pub judged: Option<Vec<(Position, i32)>>,
    pub constants: Constants,
    pub frames: Frames,
    pub memory: Huge<Memory>,
    pub variations: Variations<Move>,
}

impl Worker {
    pub fn new(network: Arc<Network>, constants: Constants) -> Self {
        Self {
            constants,
            #[cfg(feature = "os")]
            probing: None,
            #[cfg(feature = "train")]
            judged: None,
            root: None,
            keys: Vec::new(),
            accumulators: Accumulators::new(network),
            frames: Frames([Frame::EMPTY; 256]),
            memory: Huge::zeroed(1),
            variations: Variations::default(),
        }
    }

    #[inline(always)]
    fn network_value(&mut self, isa: impl Isa, position: &Position) -> i32 {
        const MOST: i32 = MAX_EVALUATION / 2;
        i32::from(self.memory[0].values.value(
            position.hash(),
            #[inline(always)]
            || {
                let value = self.accumulators.evaluate(isa, position).clamp(-MOST, MOST);
                #[cfg(feature = "train")]
                if let Some(judged) = &mut self.judged {
                    judged.push((position.clone(), value));
                }
                value as i16
            },
        ))
    }
}

impl deepening::Worker for Worker {
    type Position = Position;

    fn begin(&mut self, history: &History<Position>, _: &Limits) {
        let root = history.position();
        self.keys.clear();
        self.keys.extend_from_slice(history.earlier());
        self.frames.0.fill(Frame::EMPTY);
        dispatch!(Level::current(), isa => isa.run(#[inline(always)] || {
            self.accumulators.begin(isa, root);
            if !root.in_check() {
                self.frames.at(0, 0).evaluation = self.accumulators.evaluate(isa, root);
            }
        }));
        self.root = Some(root.clone());
    }

    fn search_move(&mut self, task: Task<Move>, table: &HashTable, meter: &mut Meter<'_>) -> i32 {
        let Some(root) = self.root.clone() else { return 0 };
        dispatch!(Level::current(), isa => {
            Searcher { isa, worker: self, table, meter, root_depth: task.depth }.search_root_move(&root, task)
        })
    }

    fn continuation(&self) -> &[Move] {
        self.variations.at(1)
    }

    fn clear(&mut self) {
        if self.root.take().is_some() {
            bytemuck::fill_zeroes(&mut self.memory);
        }
    }
}

/// A worker at work, compiled for one instruction set.
pub struct Searcher<'a, 'b, I> {
    pub isa: I,
    pub worker: &'a mut Worker,
    pub table: &'a HashTable,
    pub meter: &'a mut Meter<'b>,
    pub root_depth: i32,
}

impl<I: Isa> Searcher<'_, '_, I> {
    /// Makes a move on `next`, a copy of `position`. [`leave`](Self::leave) returns from it.
    #[inline(always)]
    pub fn enter(&mut self, position: &Position, mv: Move, next: &mut Position, ply: usize) {
        let key = position.likely_key_after(mv);
        self.table.prefetch(key);
        self.worker.memory[0].values.prefetch(key);
        let placement = Placement::of(position, mv);
        self.worker.memory[0].histories.prefetch(self.worker.frames.at(ply, -1).played, placement);
        next.make(mv);
        let frame = self.worker.frames.at(ply, 0);
        (frame.played, frame.played_quiet) = (placement, None);
        frame.occupied = position.board().occupied();
        self.worker.accumulators.push(self.isa, position, mv, next);
        self.worker.keys.push(position.hash());
        self.meter.visit(ply + 1);
    }

    #[inline(always)]
    pub fn leave(&mut self) {
        self.worker.accumulators.pop();
        self.worker.keys.pop();
    }

    /// The hash table's entry, unless it has a mate that the fifty-move rule may forestall.
    #[inline(always)]
    pub fn probe(&self, position: &Position, ply: usize) -> Option<Entry> {
        let left = plywood_core::Position::counts(position).nearest();
        self.table.probe(position.hash(), ply).filter(|entry| !entry.outlasts(ply, left))
    }

    /// Whether the line ends here in a draw. A repetition inside the search is one at once, since
    /// whoever could avoid it has already chosen not to.
    #[inline(always)]
    pub fn is_drawn(&self, position: &Position, ply: usize) -> bool {
        if position.fifty_moves_passed() {
            return !position.is_checkmate();
        }
        let mut repetitions = position.repetitions(&self.worker.keys);
        repetitions.next().is_some_and(|ago| ago < ply || repetitions.next().is_some())
            || position.board().has_insufficient_material()
    }

    /// Whether the mover can go back to a position of the current line, and so is sure of a draw.
    #[inline(always)]
    pub fn can_repeat(&mut self, position: &Position, ply: usize) -> bool {
        let (occupied, keys) = (position.board().occupied(), &self.worker.keys);
        let furthest = (position.quiet_plies() as usize).min(ply.saturating_sub(1));
        (3..=furthest).step_by(2).any(|ago| {
            let changed = occupied ^ self.worker.frames.at(ply - ago, 0).occupied;
            let (from, to) = (changed & occupied, changed & !occupied);
            if from.len() != 1 || to.len() != 1 {
                return false;
            }
            let mv = Move::new(from.first(), to.first(), MoveKind::Plain);
            position.likely_key_after(mv) == keys[keys.len() - ago] && position.is_legal(mv)
        })
    }

    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> Evaluation {
        if position.in_check() {
            return Evaluation { value: NO_EVALUATION, doubt: 0 };
        }
        let raw = self.worker.network_value(self.isa, position);
        // A lead is worth less as the fifty-move draw nears, which drives the winner to make progress.
        let faded = raw * (256 - position.quiet_plies().min(100) as i32) / 256;
        let correction = self.worker.memory[0]
            .histories
            .correction(position, self.worker.frames.previous_moves(ply));
        let value = faded + correction;
        let ahead = if value > 0 { position.mover() } else { !position.mover() };
        Evaluation {
            value: value * share_of_lead(position.board(), ahead) / 16,
            doubt: correction.abs(),
        }
    }
}

/// The best guess at a value: the evaluation, unless the table has a bound beyond it.
#[inline(always)]
pub fn estimate(evaluation: i32, entry: Option<&Entry>) -> i32 {
    entry
        .filter(|entry| entry.is_at_least(evaluation) || entry.is_at_most(evaluation))
        .map_or(evaluation, |entry| entry.value)
}

/// A cutoff is seldom as large as it looks, and the less so the shallower its search.
#[inline(always)]
pub fn tempered(value: i32, beta: i32, depth: i32) -> i32 {
    let is_kept = value <= beta || is_decisive(value) || is_decisive(beta);
    if is_kept { value } else { (value * depth + beta) / (depth + 1) }
}

/// The table's move, if it is legal here.
#[inline(always)]
pub fn hinted_move(position: &Position, entry: Option<&Entry>) -> Move {
    match entry.map(|entry| Move::from_bits(entry.best)) {
        Some(mv) if mv != Move::NONE && position.is_legal(mv) => mv,
        _ => Move::NONE,
    }
}
