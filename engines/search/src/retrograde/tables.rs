//! Looking values up.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use plywood_core::cache::{Cache, Check, Fault, Recipe, TableBytes};
use plywood_core::solved::{Exact, Solution, Unsolved};
use plywood_core::{Position, Signals};

use super::recipe::{SliceRecipe, spec};
use super::{Index, Value, file};

/// The [`Solution`] that an [`Index`] gives. Each table is opened when it is first needed.
pub struct Tables<I> {
    index: Arc<I>,
    cache: Cache,
    opened: Vec<OnceLock<Result<Opened, Unsolved>>>,
    builds: bool,
}

struct Opened {
    table: TableBytes,
    stored: usize,
    /// A bit for each page that has matched its checksum.
    checked: Vec<AtomicU64>,
}

impl<I: Index> Tables<I> {
    /// The tables that are in `cache`.
    pub fn new(index: I, cache: Cache) -> Self {
        let opened = (0..index.slices()).map(|_| OnceLock::new()).collect();
        Self { index: Arc::new(index), cache, opened, builds: false }
    }

    /// For a game of one slice, so small that even a lookup may wait for it to be built.
    pub fn on_the_spot(index: I, cache: Cache) -> Self {
        Self { builds: true, ..Self::new(index, cache) }
    }

    /// The index behind the tables.
    pub fn index(&self) -> &I {
        &self.index
    }

    /// The value at an offset of a slice.
    pub fn read(&self, slice: usize, offset: usize) -> Result<Value, Unsolved> {
        let Opened { table, stored, checked } = self.opened(slice)?;
        let page = offset / file::PAGE;
        let (word, bit) = (&checked[page / 64], 1 << (page % 64));
        if word.load(Relaxed) & bit == 0 {
            if !file::is_intact(table, *stored, offset) {
                let fault = Fault::Damaged("wrong checksum".to_owned());
                return Err(Unsolved::Unbuilt { table: spec(&*self.index, slice).name, fault });
            }
            word.fetch_or(bit, Relaxed);
        }
        Ok(Value(table[offset]))
    }

    fn opened(&self, slice: usize) -> Result<&Opened, Unsolved> {
        self.opened[slice].get_or_init(|| self.open(slice)).as_ref().map_err(Clone::clone)
    }

    fn open(&self, slice: usize) -> Result<Opened, Unsolved> {
        let spec = spec(&*self.index, slice);
        let table = if self.builds {
            let built = self.cache.load(&self.recipe(slice), &Signals::new());
            built.map_err(|cause| Fault::Damaged(cause.to_string()))
        } else {
            self.cache.open(&spec, Check::Header)
        };
        let table = table.map_err(|fault| Unsolved::Unbuilt { table: spec.name, fault })?;
        let stored = self.index.slice(slice).stored;
        let checked = (0..stored.div_ceil(64 * file::PAGE)).map(|_| AtomicU64::new(0)).collect();
        Ok(Opened { table, stored, checked })
    }

    fn recipe(&self, slice: usize) -> SliceRecipe<I> {
        SliceRecipe { index: Arc::clone(&self.index), cache: self.cache.clone(), slice }
    }
}

impl<I: Index> Solution<I::Position> for Tables<I> {
    fn tables(&self) -> Vec<Box<dyn Recipe>> {
        (0..self.index.slices()).map(|slice| Box::new(self.recipe(slice)) as _).collect()
    }

    fn probe(&self, position: &I::Position) -> Result<Exact, Unsolved> {
        value_of(&*self.index, position, &|slice, offset| self.read(slice, offset))
    }

    fn foresee(&self, positions: &mut dyn Iterator<Item = I::Position>) {
        let ask = |slice, offset| {
            let Opened { table, stored, .. } = self.opened(slice)?;
            file::page_and_checksum(*stored, offset)
                .into_iter()
                .for_each(|range| table.foresee(range));
            Ok(Value::DRAW)
        };
        // A fault shows when the position is probed.
        positions.for_each(|position| drop(value_of(&*self.index, &position, &ask)));
    }
}

/// The value of a position, from the values that `read` gives for a slice and an offset.
pub(super) fn value_of<I: Index>(
    index: &I,
    position: &I::Position,
    read: &impl Fn(usize, usize) -> Result<Value, Unsolved>,
) -> Result<Exact, Unsolved> {
    match index.slice_of(position) {
        Some(slice) => match index.offset(position) {
            Some(offset) => Ok(read(slice, offset)?.exact()),
            None => by_moves(index, position, read),
        },
        None if position.count_moves() == 0 => Ok(ended(position)),
        None => Err(Unsolved::Beyond(I::SCOPE)),
    }
}

/// The value of a position's best move.
pub(super) fn by_moves<I: Index>(
    index: &I,
    position: &I::Position,
    read: &impl Fn(usize, usize) -> Result<Value, Unsolved>,
) -> Result<Exact, Unsolved> {
    let mut best = None;
    for &mv in position.moves().iter() {
        best = best.max(Some(value_of(index, &position.after(mv), read)?.before()));
    }
    Ok(best.unwrap_or_else(|| ended(position)))
}

fn ended(position: &impl Position) -> Exact {
    position.outcome(&[]).map_or(Exact::Draw, |outcome| Exact::of_outcome(position, &outcome))
}
