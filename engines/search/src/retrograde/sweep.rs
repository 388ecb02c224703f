//! Solves a slice that is a plain list of positions, a ply at a time.
//!
//! Each pass finds the positions that have just been settled, and looks at their parents. The parent
//! of a loss is won. The parent of a win tries all its moves again, so nothing is counted, and a
//! position that symmetry reaches twice does no harm.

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

/// The positions of one slice, by their offsets. Whoever is to move in a finished game has not won it.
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

    /// Calls `visit` with each position from which a legal, quiet move leads to `position`.
    fn each_parent(&self, _position: &Self::Position, _visit: impl FnMut(Self::Position)) {}
}

/// The [`Analysis`] of a [`List`]. All its positions are stored.
pub struct Sweep<'a, I, L> {
    index: &'a I,
    slice: usize,
    list: L,
}

/// The offsets that a quiet move leads to and comes from.
type Edge = (u32, u32);

/// Where a move leads.
enum Target {
    Quiet(usize),
    /// Out of the slice, with this value for the mover.
    Exit(Value),
}

impl<'a, I: Index, L: List<Position = I::Position>> Sweep<'a, I, L> {
    /// For one slice of `index`.
    pub fn new(index: &'a I, slice: usize, list: L) -> Self {
        Self { index, slice, list }
    }

    fn target(&self, next: &I::Position, smaller: &Smaller) -> Target {
        match self.index.place(next) {
            Some((slice, Some(offset))) if slice == self.slice => Target::Quiet(offset),
            Some((slice, Some(offset))) => Target::Exit(smaller.values(slice)[offset].before()),
            _ => match next.outcome(&[]).map(|outcome| Exact::of_outcome(next, &outcome)) {
                Some(Exact::Draw) => Target::Exit(Value::DRAW),
                _ => Target::Exit(Value::LOST.before()),
            },
        }
    }

    /// What a position is worth by its exits alone: a draw, while a quiet move may yet do better.
    fn first_value(&self, offset: usize, smaller: &Smaller, edges: &mut Vec<Edge>) -> Value {
        let Some(position) = self.list.position(offset) else { return Value::NONE };
        let value = |&mv: &_| match self.target(&position.after(mv), smaller) {
            Target::Exit(value) => value,
            Target::Quiet(next) => {
                edges.extend((!L::UNDOES).then_some((next as u32, offset as u32)));
                Value::DRAW
            }
        };
        position.moves().iter().map(value).max().unwrap_or(Value::LOST)
    }

    /// The value of a position whose moves all lose, if no quiet one takes longer than `last_win`.
    fn loss(
        &self,
        position: &I::Position,
        last_win: Value,
        values: &[Value],
        smaller: &Smaller,
    ) -> Option<Value> {
        position.moves().iter().try_fold(Value::LOST, |best, &mv| {
            let value = match self.target(&position.after(mv), smaller) {
                Target::Quiet(next) => (values[next] >= last_win).then(|| values[next].before())?,
                Target::Exit(value) => (value < Value::DRAW).then_some(value)?,
            };
            Some(best.max(value))
        })
    }

    /// What follows for the parents of a position that has just been settled.
    fn news(
        &self,
        offset: usize,
        values: &[Value],
        edges: &[Edge],
        smaller: &Smaller,
    ) -> Vec<(usize, Value)> {
        let (value, mut news) = (values[offset], Vec::new());
        let mut tell = |parent: usize, position: &dyn Fn() -> Option<I::Position>| {
            if value < Value::DRAW && value.before() > values[parent] {
                news.push((parent, value.before()));
            } else if value > Value::DRAW && values[parent] == Value::DRAW {
                let loss =
                    position().and_then(|position| self.loss(&position, value, values, smaller));
                news.extend(loss.map(|loss| (parent, loss)));
            }
        };
        if !L::UNDOES {
            let first = edges.partition_point(|edge| (edge.0 as usize) < offset);
            for &(_, parent) in edges[first..].iter().take_while(|edge| edge.0 as usize == offset) {
                tell(parent as usize, &|| self.list.position(parent as usize));
            }
        } else if let Some(position) = self.list.position(offset) {
            self.list.each_parent(&position, |parent| {
                if let Some(offset) = self.index.offset(&parent) {
                    tell(offset, &|| Some(parent.clone()));
                }
            });
        }
        news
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
        let (total, mut edges) = (values.len() as f64, Vec::new());
        assert!(
            L::UNDOES || u32::try_from(values.len()).is_ok(),
            "a slice of {total} positions is too large"
        );
        for (start, batch) in (0..).step_by(BATCH).zip(values.chunks_mut(BATCH)) {
            let look = |(stretch, values): (usize, &mut [Value])| {
                let mut edges = Vec::new();
                for (offset, value) in (start + stretch * STRETCH..).zip(values) {
                    *value = self.first_value(offset, &smaller, &mut edges);
                }
                edges
            };
            edges.par_extend(batch.par_chunks_mut(STRETCH).enumerate().flat_map_iter(look));
            work.advance(FIRST_SHARE * batch.len() as f64 / total)?;
        }
        edges.par_sort_unstable();
        let mut longest = values.par_iter().filter_map(|value| value.plies()).max().unwrap_or(0);
        let mut done = FIRST_SHARE;
        for plies in 0..Value::MAX_PLIES {
            for start in (0..values.len()).step_by(BATCH) {
                let batch = bytemuck::cast_slice(&values[start..values.len().min(start + BATCH)]);
                let settled: Vec<_> =
                    memchr::memchr_iter(Value::ending_in(plies).0, batch).collect();
                let news = settled
                    .par_iter()
                    .flat_map_iter(|place| self.news(start + place, values, &edges, &smaller));
                for (offset, value) in news.collect::<Vec<_>>() {
                    (values[offset], longest) = (value, longest.max(value.plies().unwrap_or(0)));
                }
                let share = (1.0 - FIRST_SHARE) * settled.len() as f64 / total;
                done += share;
                work.advance(share)?;
            }
            if plies >= longest {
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
