//! The order in which a node's moves are tried.

use plywood_core::Position;

use super::Evaluator;
use super::node::side;
use crate::value::{MAX_PLY, nudge};

const INDICES: usize = 1 << 16;
const HISTORY_LIMIT: i32 = 1 << 14;

/// Twice as high as any quiet move.
const GAINING: i32 = 1 << 24;

/// What it adds to have caused the last cutoff at the same ply.
const KILLER: i32 = HISTORY_LIMIT / 2;

/// Most nodes end within this many moves, so only the moves after them are worth sorting.
const PICKED: usize = 6;

/// A move's rank in the upper half, and the complement of its place among the legal moves below.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate(i64);

impl Candidate {
    #[inline(always)]
    fn new(rank: i32, place: usize) -> Self {
        Self(i64::from(rank) << 32 | i64::from(!(place as u32)))
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        !(self.0 as u32) as usize
    }

    #[inline(always)]
    pub fn is_quiet(self) -> bool {
        self.0 >> 32 < (GAINING / 2).into()
    }
}

pub(super) struct Order {
    /// How often each side's quiet moves have caused a cutoff, by their index.
    history: Box<[[i16; INDICES]; 2]>,
    killers: [Option<u16>; MAX_PLY + 1],
    /// The candidates of every node on the path.
    stack: Vec<Candidate>,
}

impl Default for Order {
    fn default() -> Self {
        Self { history: bytemuck::zeroed_box(), killers: [None; MAX_PLY + 1], stack: Vec::new() }
    }
}

/// One node's part of the stack.
pub(super) struct Queue {
    first: usize,
    taken: usize,
}

impl Order {
    #[inline(always)]
    pub fn open(&self) -> Queue {
        Queue { first: self.stack.len(), taken: 0 }
    }

    #[inline(always)]
    pub fn close(&mut self, queue: Queue) {
        self.stack.truncate(queue.first);
    }

    /// Queues the moves that are `wanted`, by their place and by whether they gain.
    #[inline(always)]
    pub fn add<P: Position>(
        &mut self,
        evaluator: &impl Evaluator<P>,
        (position, ply): (&P, usize),
        moves: &[P::Move],
        wanted: impl Fn(usize, bool) -> bool,
    ) {
        let (history, killer) = (&self.history[side(position) % 2], self.killers[ply]);
        for (place, &mv) in moves.iter().enumerate() {
            let (gain, index) = (evaluator.gain(position, mv), evaluator.move_index(mv));
            if wanted(place, gain > 0) {
                let past = i32::from(history[usize::from(index)])
                    + KILLER * i32::from(killer == Some(index));
                let rank =
                    if gain > 0 { GAINING + 256 * gain } else { evaluator.promise(position, mv) };
                self.stack.push(Candidate::new(rank + past, place));
            }
        }
    }

    /// The best move that is left.
    #[inline(always)]
    pub fn next(&mut self, queue: &mut Queue) -> Option<Candidate> {
        let left = &mut self.stack[queue.first + queue.taken..];
        if queue.taken < PICKED {
            // The best so far stays in a register, and the loop needs no branch.
            let (front, others) = left.split_first_mut()?;
            let mut best = *front;
            for other in others {
                (best, *other) = (best.max(*other), best.min(*other));
            }
            *front = best;
        } else if queue.taken == PICKED {
            left.sort_unstable_by(|a, b| b.cmp(a));
        }
        queue.taken += 1;
        left.first().copied()
    }

    /// Raises the history of the move that cut off, and lowers that of those taken before it.
    #[inline(always)]
    pub fn reward(
        &mut self,
        queue: &Queue,
        cutter: usize,
        (side, ply, depth): (usize, usize, i32),
        index_at: impl Fn(usize) -> u16,
    ) {
        let bonus = (64 * depth * depth).min(HISTORY_LIMIT / 8);
        let history = &mut self.history[side % 2];
        let taken = self.stack[queue.first..].iter().take(queue.taken);
        for failed in taken.filter(|taken| taken.is_quiet() && taken.place() != cutter) {
            nudge(&mut history[usize::from(index_at(failed.place()))], -bonus, HISTORY_LIMIT);
        }
        nudge(&mut history[usize::from(index_at(cutter))], bonus, HISTORY_LIMIT);
        self.killers[ply] = Some(index_at(cutter));
    }
}
