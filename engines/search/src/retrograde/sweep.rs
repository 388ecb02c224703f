//! Solves a slice that is a plain list of positions, a ply at a time.
//!
//! Each position holds the best that it is known to get, and counts its quiet moves that are still
//! open. A win is settled when the passes reach its length, and a loss if no move is open by then.

use plywood_core::cache::Work;
use plywood_core::solved::Exact;
use plywood_core::{Error, Position};
use rayon::prelude::*;

use super::analysis::too_long;
use super::file::Tally;
use super::{Analysis, Index, Smaller, Value};

/// The positions of one task.
const STRETCH: usize = 1 << 12;

/// The news of so many positions are gathered before they are written.
const BATCH: usize = 1 << 20;

/// The share of a build's time that the first look at each position takes.
const FIRST_SHARE: f64 = 0.5;

/// The positions of one slice, by their offsets. Whoever is to move in a finished game has not won
/// it, and no position has over 255 quiet moves.
pub trait List: Sync {
    /// The game's positions.
    type Position: Position;

    /// Whether the game can [take moves back](Self::each_parent). If not, each quiet move is kept in
    /// eight bytes, and a slice has at most 2³² positions.
    const UNDOES: bool = false;

    /// The position at an offset, unless it cannot occur or has another offset.
    fn position(&self, offset: usize) -> Option<Self::Position>;

    /// How many positions of the game the one at an offset stands for, by symmetry.
    fn weight(&self, offset: usize) -> u64;

    /// Calls `visit` once for each legal, quiet move that leads to an offset, with the one that it is from.
    fn each_parent(&self, _offset: usize, _visit: impl FnMut(usize)) {}
}

/// The [`Analysis`] of a [`List`]. All its positions are stored.
pub struct Sweep<'a, I, L> {
    index: &'a I,
    slice: usize,
    list: L,
}

/// The offsets that a quiet move leads to and comes from.
type Edge = (u32, u32);

impl<'a, I: Index, L: List<Position = I::Position>> Sweep<'a, I, L> {
    /// For one slice of `index`.
    pub fn new(index: &'a I, slice: usize, list: L) -> Self {
        Self { index, slice, list }
    }

    /// What a move out of the slice is worth to the mover.
    fn exit(&self, next: &I::Position, smaller: &Smaller) -> Value {
        match self.index.place(next) {
            Some((slice, Some(offset))) => smaller.values(slice)[offset].before(),
            _ => match next.outcome(&[]).map(|outcome| Exact::of_outcome(next, &outcome)) {
                Some(Exact::Draw) => Value::DRAW,
                _ => Value::LOST.before(),
            },
        }
    }

    /// The value of a position's best exit, and the number of its quiet moves.
    fn first_look(&self, offset: usize, smaller: &Smaller, edges: &mut Vec<Edge>) -> (Value, u8) {
        let Some(position) = self.list.position(offset) else { return (Value::NONE, 0) };
        let (mut moves, mut best, mut quiet) = (Default::default(), Value::LOST, 0);
        position.legal_moves(&mut moves);
        for &mv in moves.iter() {
            let next = position.after(mv);
            if self.index.slice_of(&next) != Some(self.slice) {
                best = best.max(self.exit(&next, smaller));
            } else if L::UNDOES {
                quiet += 1;
            } else if let Some(next) = self.index.offset(&next) {
                quiet += 1;
                edges.push((next as u32, offset as u32));
            }
        }
        (best, quiet)
    }

    /// Takes the first look at every position. It returns the edges in order, if they are kept.
    fn look_at_all(
        &self,
        smaller: Smaller,
        (values, open): (&mut [Value], &mut [u8]),
        work: &Work<'_>,
    ) -> Result<Vec<Edge>, Error> {
        let (total, mut edges) = (values.len(), Vec::new());
        assert!(L::UNDOES || u32::try_from(total).is_ok(), "{total} positions are too many");
        let batches = values.chunks_mut(BATCH).zip(open.chunks_mut(BATCH));
        for (start, (values, open)) in (0..).step_by(BATCH).zip(batches) {
            let look = |(stretch, (values, open)): (usize, (&mut [Value], &mut [u8]))| {
                let (first, mut edges) = (start + stretch * STRETCH, Vec::new());
                for (offset, (value, open)) in (first..).zip(values.iter_mut().zip(open)) {
                    (*value, *open) = self.first_look(offset, &smaller, &mut edges);
                }
                edges
            };
            let stretches = values.par_chunks_mut(STRETCH).zip(open.par_chunks_mut(STRETCH));
            edges.par_extend(stretches.enumerate().flat_map_iter(look));
            work.advance(FIRST_SHARE * values.len() as f64 / total as f64)?;
        }
        edges.par_sort_unstable();
        Ok(edges)
    }

    /// A parent for each quiet move that leads to one of `children`.
    fn parents(&self, children: &[usize], edges: &[Edge]) -> Vec<usize> {
        let mut parents = Vec::new();
        for &child in children {
            if L::UNDOES {
                self.list.each_parent(child, |parent| parents.push(parent));
            } else {
                let first = edges.partition_point(|edge| (edge.0 as usize) < child);
                let kept = edges[first..].iter().take_while(|edge| edge.0 as usize == child);
                parents.extend(kept.map(|edge| edge.1 as usize));
            }
        }
        parents
    }

    /// Tells the parents of the positions that are settled at `value`. It returns whether any of
    /// them gained, and `progress` hears how many were settled.
    fn pass(
        &self,
        value: Value,
        (values, open): (&mut [Value], &mut [u8]),
        edges: &[Edge],
        mut progress: impl FnMut(usize) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let mut has_news = false;
        for start in (0..values.len()).step_by(BATCH) {
            let batch = bytemuck::cast_slice(&values[start..values.len().min(start + BATCH)]);
            let settled: Vec<_> = (memchr::memchr_iter(value.0, batch).map(|at| start + at))
                .filter(|&offset| value > Value::DRAW || open[offset] == 0)
                .collect();
            let parents = settled.par_chunks(STRETCH).map(|part| self.parents(part, edges));
            for parent in parents.collect::<Vec<_>>().into_iter().flatten() {
                has_news |= value.before() > values[parent];
                values[parent] = values[parent].max(value.before());
                open[parent] -= 1;
            }
            progress(settled.len())?;
        }
        Ok(has_news)
    }

    fn tally(&self, values: &[Value]) -> Tally {
        let held = values.par_iter().enumerate().filter(|(_, value)| **value != Value::NONE);
        let tallies = held.map(|(offset, &value)| Tally::of(&[value], self.list.weight(offset)));
        tallies.reduce(Tally::default, Tally::join)
    }
}

impl<I: Index, L: List<Position = I::Position>> Analysis for Sweep<'_, I, L> {
    type Position = I::Position;

    fn solve(
        &self,
        smaller: Smaller,
        values: &mut [Value],
        work: &Work<'_>,
    ) -> Result<Tally, Error> {
        let open = &mut work.zeroed(values.len())?[..values.len()];
        let edges = self.look_at_all(smaller, (values, open), work)?;
        let longest_exit = values.par_iter().filter_map(|value| value.plies()).max().unwrap_or(0);
        let (mut done, total) = (FIRST_SHARE, values.len() as f64);
        for plies in 0..Value::MAX_PLIES {
            let has_news =
                self.pass(Value::ending_in(plies), (values, open), &edges, |settled| {
                    let share = (1.0 - FIRST_SHARE) * settled as f64 / total;
                    done += share;
                    work.advance(share)
                })?;
            if plies >= longest_exit && !has_news {
                // A move that is still open leads to a draw.
                let undecided = values.par_iter_mut().zip(&*open).filter(|(_, open)| **open > 0);
                undecided.for_each(|(value, _)| *value = Value::DRAW.max(*value));
                return work.advance(1.0 - done).map(|()| self.tally(values));
            }
        }
        Err(too_long())
    }

    fn stretches(&self) -> Vec<usize> {
        let size = self.index.slice(self.slice).stored;
        (0..size).step_by(STRETCH).map(|start| STRETCH.min(size - start)).collect()
    }

    fn position_in(&self, stretch: usize, entry: usize) -> Option<I::Position> {
        self.list.position(stretch * STRETCH + entry)
    }
}
