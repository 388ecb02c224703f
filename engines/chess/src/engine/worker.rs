//! What one thread keeps between nodes, and the steps that every kind of node shares.

use std::sync::Arc;

use plywood_core::simd::{Isa, Level};
use plywood_core::{History, Limits, dispatch};
use plywood_search::budget::Meter;
use plywood_search::deepening::{self, Task};
use plywood_search::table::{Entry, Table};
use plywood_search::value::{INFINITE, MAX_EVALUATION, MAX_PLY};
use plywood_search::variations::Variations;

use super::history::{Histories, Placement};
use crate::evaluation::{Accumulators, Network};
use crate::syzygy::Tablebases;
use crate::{Move, Position};

/// The evaluation of a position in check, which has none.
pub const NO_EVALUATION: i32 = -INFINITE;

/// What a node leaves for its descendants and siblings.
#[derive(Clone, Copy)]
pub struct Frame {
    pub evaluation: i32,
    /// The move that is being searched from here.
    pub played: Placement,
    pub played_quiet: bool,
    pub killer: Move,
    /// How many nodes of this ply have failed high since their grandparent was entered.
    pub cutoffs: u32,
}

impl Frame {
    const EMPTY: Self = Self {
        evaluation: NO_EVALUATION,
        played: Placement::NONE,
        played_quiet: false,
        killer: Move::NONE,
        cutoffs: 0,
    };
}

/// Frames by ply. The two before the root, and the two after the last ply, are there and empty.
pub struct Frames([Frame; 256]);

impl Frames {
    /// The frame `offset` plies from `ply`.
    #[inline(always)]
    pub fn at(&mut self, ply: usize, offset: i8) -> &mut Frame {
        const { assert!(MAX_PLY + 4 < 256) };
        &mut self.0[usize::from((ply as u8).wrapping_add_signed(offset))]
    }

    /// The moves that led to `ply`, the last first.
    #[inline(always)]
    pub fn previous_moves(&mut self, ply: usize) -> [Placement; 2] {
        [self.at(ply, -1).played, self.at(ply, -2).played]
    }
}

pub struct Worker {
    root: Option<Position>,
    /// The keys of the game and of the current line, without the current position's.
    keys: Vec<u64>,
    accumulators: Accumulators,
    tables: Option<Arc<Tablebases>>,
    /// The tables to probe in this search. Where they cover the root, they would only hide mates.
    pub probed: Option<Arc<Tablebases>>,
    pub frames: Frames,
    pub histories: Box<Histories>,
    pub variations: Variations<Move>,
}

impl Worker {
    pub fn new(network: Arc<Network>, tables: Option<Arc<Tablebases>>) -> Self {
        Self {
            tables,
            probed: None,
            root: None,
            keys: Vec::new(),
            accumulators: Accumulators::new(network),
            frames: Frames([Frame::EMPTY; 256]),
            histories: Histories::new(),
            variations: Variations::default(),
        }
    }
}

impl deepening::Worker for Worker {
    type Position = Position;

    fn begin(&mut self, history: &History<Position>, _: &Limits) {
        let root = history.position();
        self.probed = self.tables.clone().filter(|tables| tables.rank(root).is_none());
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

    fn search_move(&mut self, task: Task<Move>, table: &Table, meter: &mut Meter<'_>) -> i32 {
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
            self.histories.clear();
        }
    }
}

/// A worker at work, compiled for one instruction set.
pub struct Searcher<'a, 'b, I> {
    pub isa: I,
    pub worker: &'a mut Worker,
    pub table: &'a Table,
    pub meter: &'a mut Meter<'b>,
    pub root_depth: i32,
}

impl<I: Isa> Searcher<'_, '_, I> {
    /// Makes a move on `next`, a copy of `position`. [`leave`](Self::leave) returns from it.
    #[inline(always)]
    pub fn enter(&mut self, position: &Position, mv: Move, next: &mut Position, ply: usize) {
        self.table.prefetch(position.likely_key_after(mv));
        next.make(mv);
        let frame = self.worker.frames.at(ply, 0);
        (frame.played, frame.played_quiet) = (Placement::of(position, mv), !position.is_noisy(mv));
        self.worker.accumulators.push(self.isa, position, mv, next);
        self.worker.keys.push(position.hash());
        self.meter.visit(ply + 1);
    }

    #[inline(always)]
    pub fn leave(&mut self) {
        self.worker.accumulators.pop();
        self.worker.keys.pop();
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

    #[inline(always)]
    pub fn evaluate(&self, position: &Position) -> i32 {
        const MOST: i32 = MAX_EVALUATION / 2;
        if position.in_check() {
            return NO_EVALUATION;
        }
        let raw = self.worker.accumulators.evaluate(self.isa, position).clamp(-MOST, MOST);
        // A lead is worth less as the fifty-move draw nears, which drives the winner to make progress.
        raw * (256 - position.quiet_plies().min(100) as i32) / 256
            + self.worker.histories.correction(position)
    }
}

/// The best guess at a value: the evaluation, unless the table has a bound beyond it.
#[inline(always)]
pub fn estimate(evaluation: i32, entry: Option<&Entry>) -> i32 {
    entry
        .filter(|entry| entry.is_at_least(evaluation) || entry.is_at_most(evaluation))
        .map_or(evaluation, |entry| entry.value)
}

/// The table's move, if it is legal here.
#[inline(always)]
pub fn hinted_move(position: &Position, entry: Option<&Entry>) -> Move {
    match entry.map(|entry| Move::from_bits(entry.best)) {
        Some(mv) if mv != Move::NONE && position.is_legal(mv) => mv,
        _ => Move::NONE,
    }
}
