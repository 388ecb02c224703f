//! Looking values up.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use plywood_core::cache::{Cache, Check, Fault, Recipe};
use plywood_core::solved::{Exact, Solution, Unsolved};
use plywood_core::{Position, Signals};

use super::packed::Detail;
use super::reader::Reader;
use super::recipe::{SliceRecipe, spec};
use super::{Index, Value};

/// The [`Solution`] that an [`Index`] gives. Each table is opened when it is first needed.
pub struct Tables<I> {
    index: Arc<I>,
    cache: Cache,
    detail: Detail,
    opened: Vec<OnceLock<Result<Reader, Unsolved>>>,
    builds: bool,
    results: Option<Box<Self>>,
}

impl<I: Index> Tables<I> {
    /// The tables that are in `cache`.
    pub fn new(index: I, cache: Cache) -> Self {
        let tables = Self::of(Arc::new(index), cache, Detail::Distances);
        Self { results: Some(Box::new(tables.results())), ..tables }
    }

    /// For a game of one slice, so small that even a lookup may wait for it to be built.
    pub fn on_the_spot(index: I, cache: Cache) -> Self {
        Self { builds: true, ..Self::of(Arc::new(index), cache, Detail::Distances) }
    }

    /// The set [without distances](Solution::without_distances).
    #[must_use]
    pub fn results(&self) -> Self {
        Self::of(Arc::clone(&self.index), self.cache.clone(), Detail::Results)
    }

    fn of(index: Arc<I>, cache: Cache, detail: Detail) -> Self {
        let opened = (0..index.slices()).map(|_| OnceLock::new()).collect();
        Self { index, cache, detail, opened, builds: false, results: None }
    }

    /// The index behind the tables.
    pub fn index(&self) -> &I {
        &self.index
    }

    /// The value at an offset of a slice.
    pub fn read(&self, slice: usize, offset: usize) -> Result<Value, Unsolved> {
        self.opened(slice)?.read(offset).ok_or_else(|| Unsolved::Unbuilt {
            table: spec(&*self.index, slice, self.detail).name,
            fault: Fault::Damaged("wrong checksum".to_owned()),
        })
    }

    fn opened(&self, slice: usize) -> Result<&Reader, Unsolved> {
        self.opened[slice].get_or_init(|| self.open(slice)).as_ref().map_err(Clone::clone)
    }

    fn open(&self, slice: usize) -> Result<Reader, Unsolved> {
        let spec = spec(&*self.index, slice, self.detail);
        let table = if self.builds {
            let built = self.cache.load(&self.recipe(slice), &Signals::new());
            built.map_err(|cause| Fault::Damaged(cause.to_string()))
        } else {
            self.cache.open(&spec, Check::Header)
        };
        let table = table.map_err(|fault| Unsolved::Unbuilt { table: spec.name, fault })?;
        Ok(Reader::new(table, self.index.slice(slice).stored, self.detail))
    }

    fn recipe(&self, slice: usize) -> SliceRecipe<I> {
        let (index, cache) = (Arc::clone(&self.index), self.cache.clone());
        SliceRecipe { index, cache, slice, detail: self.detail }
    }
}

impl<I: Index> Solution<I::Position> for Tables<I> {
    fn tables(&self) -> Vec<Box<dyn Recipe>> {
        let own = (0..self.index.slices()).map(|slice| Box::new(self.recipe(slice)) as _);
        own.chain(self.results.iter().flat_map(|results| results.tables())).collect()
    }

    fn probe(&self, position: &I::Position) -> Result<Exact, Unsolved> {
        value_of(&*self.index, position, &|slice, offset| self.read(slice, offset))
    }

    fn foresee(&self, positions: &mut dyn Iterator<Item = I::Position>) {
        let wanted = RefCell::new(Vec::new());
        let ask = |slice, offset| {
            let reader = self.opened(slice)?;
            reader.foresee_entry(offset);
            wanted.borrow_mut().push((reader, offset));
            Ok(Value::DRAW)
        };
        // A fault shows when the position is probed.
        positions.for_each(|position| drop(value_of(&*self.index, &position, &ask)));
        wanted.take().into_iter().for_each(|(reader, offset)| reader.foresee_page(offset));
    }

    fn without_distances(&self) -> Option<&dyn Solution<I::Position>> {
        Some(self.results.as_deref()?)
    }
}

/// The value of a position, from the values that `read` gives for a slice and an offset.
pub(super) fn value_of<I: Index>(
    index: &I,
    position: &I::Position,
    read: &impl Fn(usize, usize) -> Result<Value, Unsolved>,
) -> Result<Exact, Unsolved> {
    match index.place(position) {
        Some((slice, Some(offset))) => Ok(read(slice, offset)?.exact()),
        Some(_) => by_moves(index, position, read),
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
