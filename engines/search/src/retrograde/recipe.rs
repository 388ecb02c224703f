//! A slice as a table of the cache: how it is built, packed and verified.

use std::sync::Arc;

use plywood_core::cache::{Cache, Check, Fault, Recipe, Spec, Work};
use plywood_core::memory::Pages;
use plywood_core::random::mix;
use plywood_core::solved::{Exact, Unsolved};
use plywood_core::{Error, Notation};
use rayon::prelude::*;

use super::file::{self, Tally};
use super::packed::{self, Detail};
use super::tables::{by_moves, value_of};
use super::{Analysis, Index, Value};

pub(super) struct SliceRecipe<I> {
    pub index: Arc<I>,
    pub cache: Cache,
    pub slice: usize,
    pub detail: Detail,
}

/// All that it takes to find and open a table.
pub(super) fn spec<I: Index>(index: &I, number: usize, detail: Detail) -> Spec {
    let (family, annex, slice) = (index.family(), index.annex(number), index.slice(number));
    let (mark, sixteenths) = if detail == Detail::Results { ("-wdl", 2) } else { ("", 10) };
    let (name, bytes) = (format!("{family}{mark}-{}", slice.name), file::bytes(slice.stored));
    let mut spec = Spec::new(name, &slice.material, file::VERSION, bytes);
    spec.packed_bytes = Some(bytes / 16 * sixteenths);
    spec.memory = (slice.positions as f64 * I::BYTES_A_POSITION) as usize;
    spec.least_memory = Some((slice.positions as f64 * I::FIXED_BYTES_A_POSITION) as usize);
    spec.core_seconds = slice.positions as f64 * I::SECONDS_A_POSITION;
    spec.on_request = annex.is_some() || detail == Detail::Results;
    spec.family = Some(annex.into_iter().fold(family, |family, annex| family + "-" + annex) + mark);
    spec
}

/// The tables that the exits of a slice lead to, checked in full and unpacked.
#[derive(Debug)]
pub struct Smaller(Vec<Option<Pages>>);

impl Smaller {
    /// The values of a slice by their [offsets](super::Index::offset).
    ///
    /// # Panics
    /// If the slice is not among the [needs](super::Slice::needs) of the one at hand.
    #[inline(always)]
    pub fn values(&self, slice: usize) -> &[Value] {
        bytemuck::cast_slice(self.0[slice].as_deref().expect("the slice is among the needs"))
    }
}

/// Sets `values` to those of a table in either form.
fn unpack(contents: &[u8], detail: Detail, values: &mut [u8]) -> Result<(), Fault> {
    if contents.len() == file::bytes(values.len()) {
        values.copy_from_slice(&contents[..values.len()]);
        return Ok(());
    }
    let unpacked = packed::unpack(contents, detail, bytemuck::cast_slice_mut(values));
    unpacked.ok_or_else(|| Fault::Damaged("wrong checksum".to_owned()))
}

impl<I: Index> SliceRecipe<I> {
    fn stored(&self) -> usize {
        self.index.slice(self.slice).stored
    }

    fn smaller(&self, work: &Work<'_>) -> Result<Smaller, Error> {
        let open = |slice| {
            let spec = spec(&*self.index, slice, self.detail);
            let unbuilt = |fault| {
                Error::Failed(Unsolved::Unbuilt { table: spec.name.clone(), fault }.to_string())
            };
            let table = self.cache.open(&spec, Check::Contents).map_err(unbuilt)?;
            let mut values = work.zeroed(self.index.slice(slice).stored)?;
            unpack(&table, self.detail, &mut values).map_err(unbuilt)?;
            work.advance(0.0).map(|()| values)
        };
        let needs = self.index.slice(self.slice).needs;
        let tables =
            (0..self.slice).map(|slice| needs.contains(&slice).then(|| open(slice)).transpose());
        Ok(Smaller(tables.collect::<Result<_, _>>()?))
    }

    /// Takes the values of the table with distances, if this one has none and that one is there.
    fn copy_values(&self, values: &mut [u8]) -> Option<Tally> {
        (self.detail == Detail::Results).then_some(())?;
        let spec = spec(&*self.index, self.slice, Detail::Distances);
        let table = self.cache.open(&spec, Check::Contents).ok()?;
        if unpack(&table, Detail::Distances, values).is_err() {
            values.fill(0);
            return None;
        }
        Some(Tally::read(&table, values.len()))
    }

    fn as_held(&self, value: Exact) -> Exact {
        match (self.detail, value) {
            (Detail::Results, Exact::Win(_)) => Exact::Win(1),
            (Detail::Results, Exact::Loss(_)) => Exact::Loss(0),
            _ => value,
        }
    }
}

impl<I: Index> Recipe for SliceRecipe<I> {
    fn spec(&self) -> Spec {
        let (mut spec, slice) =
            (spec(&*self.index, self.slice, self.detail), self.index.slice(self.slice));
        // While the exits are looked up, the smaller tables lie beside the values.
        let smaller: usize = slice.needs.iter().map(|&need| self.index.slice(need).stored).sum();
        spec.memory = spec.memory.max(slice.positions + smaller);
        spec
    }

    fn needs(&self) -> Vec<String> {
        let needs = self.index.slice(self.slice).needs;
        needs.into_iter().map(|slice| spec(&*self.index, slice, self.detail).name).collect()
    }

    fn fill(&self, bytes: &mut [u8], work: &Work<'_>) -> Result<(), Error> {
        let stored = self.stored();
        let copied = self.copy_values(&mut bytes[..stored]);
        let values: &mut [Value] = bytemuck::cast_slice_mut(&mut bytes[..stored]);
        let mut tally = match copied {
            Some(tally) => work.advance(1.0).map(|()| tally)?,
            None => self.index.space(self.slice).solve(self.smaller(work)?, values, work)?,
        };
        if self.detail == Detail::Results {
            values.iter_mut().for_each(|value| *value = value.without_distance());
            tally.longest = 0;
        }
        file::seal(bytes, stored, tally);
        Ok(())
    }

    fn pack(&self, filled: &[u8]) -> Option<Vec<u8>> {
        let values = bytemuck::cast_slice(&filled[..self.stored()]);
        Some(packed::pack(values, Tally::read(filled, values.len()), self.detail))
    }

    /// A forward pass by the game's own rules.
    fn verify(&self, bytes: &[u8], one_in: u64, work: &Work<'_>) -> Result<(), Error> {
        let (index, stored) = (&*self.index, self.stored());
        let (space, smaller, mut own) =
            (index.space(self.slice), self.smaller(work)?, work.zeroed(stored)?);
        unpack(bytes, self.detail, &mut own)
            .map_err(|fault| Error::Failed(format!("it is {fault}")))?;
        let own: &[Value] = bytemuck::cast_slice(&own);
        let read = |slice, offset| {
            Ok(if slice == self.slice { own } else { smaller.values(slice) }[offset])
        };
        let ranges = space
            .stretches()
            .into_iter()
            .scan(0, |end, size| Some(std::mem::replace(end, *end + size)..*end));
        let ranges: Vec<_> = ranges.take_while(|range| range.start < stored).collect();
        ranges.into_par_iter().enumerate().try_for_each(|(stretch, range)| {
            let first = (mix(stretch as u64) % one_in) as usize;
            for entry in (first..range.len()).step_by(one_in as usize) {
                let Some(position) = space.position_in(stretch, entry) else { continue };
                let held = own[range.start + entry].exact();
                for derived in
                    [by_moves(index, &position, &read), value_of(index, &position, &read)]
                {
                    if derived.clone().map(|value| self.as_held(value)) != Ok(held) {
                        return Err(contradiction(&position, held, derived));
                    }
                }
            }
            work.advance(range.len() as f64 / stored as f64)
        })
    }

    fn facts(&self, bytes: &[u8]) -> Vec<(&'static str, u64)> {
        let Tally { wins, draws, losses, longest } = Tally::read(bytes, self.stored());
        let mut facts = vec![("wins", wins), ("draws", draws), ("losses", losses)];
        facts.extend((self.detail == Detail::Distances).then_some(("longest", longest)));
        facts
    }
}

fn contradiction(position: &impl Notation, held: Exact, derived: Result<Exact, Unsolved>) -> Error {
    let derived = derived.map_or_else(|cause| cause.to_string(), |value| format!("{value:?}"));
    let position = position.write_position();
    Error::Failed(format!("it holds {held:?} for {position}, and the moves give {derived}"))
}
