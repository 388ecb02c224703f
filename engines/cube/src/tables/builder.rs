//! Fills a table of distances, a row at a time.
//!
//! A breadth-first search lists the entries at each distance, for as long as they are few. The
//! last two distances hold nearly all entries, so they are never listed: they are one and two
//! turns from the last list. Each row draws on its neighbours' lists and writes only to itself,
//! so the work stays in the processor's cache and needs no locks.

use plywood_core::Error;
use plywood_core::cache::Work;
use rayon::prelude::*;

use super::coordinates::Coordinate;
use super::packing::Packing;
use super::symmetry::{Classes, EdgeMap, SYMMETRIES, inverse_of};
use crate::cube::Cube;
use crate::turn::TurnSet;

/// About how much of the time goes to the lists.
const LISTING_SHARE: f64 = 0.15;

/// For each row, its columns at one distance.
type Layer = Vec<Vec<u32>>;

/// One or two turns, and the way back from them.
struct Word<M> {
    cube: Cube,
    undo: Box<M>,
}

pub struct Builder<'a, M> {
    classes: &'a Classes,
    /// For each symmetry, the map that undoes it.
    undo_symmetry: [&'a M; SYMMETRIES],
    singles: Vec<Word<M>>,
    pairs: Vec<Word<M>>,
}

impl<'a, M: EdgeMap> Builder<'a, M> {
    pub fn new(classes: &'a Classes, symmetries: &'a [M; SYMMETRIES], turns: TurnSet) -> Self {
        let pairs = turns.flat_map(|first| {
            let seconds = turns.within(TurnSet::after(first));
            seconds.map(move |second| Cube::SOLVED.after(&[first, second]))
        });
        Self {
            classes,
            undo_symmetry: std::array::from_fn(|index| &symmetries[inverse_of(index)]),
            singles: words(turns.map(|turn| Cube::SOLVED.turned(turn)).collect()),
            pairs: words(pairs.collect()),
        }
    }

    pub fn fill(&self, table: &mut [u8], packing: Packing, work: &Work<'_>) -> Result<(), Error> {
        let listed = packing.deepest - 3;
        let layers = self.layers(listed, work)?;
        let last = &layers[usize::from(listed)];
        let share = (1.0 - LISTING_SHARE) / self.classes.examples.len() as f64;
        let rows = table.par_chunks_mut(packing.row_bytes()).enumerate();
        rows.try_for_each_init(Vec::new, |cells, (row, bytes)| {
            cells.clear();
            cells.resize(packing.cells(), packing.deepest);
            let cells = cells.as_mut_slice();
            // From far to near, so that the least distance is the one that stays.
            for (words, distance) in [(&self.pairs, listed + 2), (&self.singles, listed + 1)] {
                self.gather(row, words, last, |column| cells[packing.cell(column)] = distance);
            }
            for (distance, layer) in layers.iter().enumerate().rev() {
                layer[row].iter().for_each(|&column| cells[packing.cell(column)] = distance as u8);
            }
            packing.pack(cells, bytes);
            work.advance(share)
        })
    }

    /// The entries at each distance from 0 to `deepest`.
    fn layers(&self, deepest: u8, work: &Work<'_>) -> Result<Vec<Layer>, Error> {
        let mut solved = vec![Vec::new(); self.classes.examples.len()];
        solved[self.classes.member(&Cube::SOLVED).class()].push(M::Edges::of(&Cube::SOLVED) as u32);
        let mut layers = vec![solved];
        for _ in 0..deepest {
            let rows = (0..self.classes.examples.len()).into_par_iter();
            let no_marks = || vec![0; M::Edges::COUNT.div_ceil(64)];
            let next = rows.map_init(no_marks, |marks, row| self.next_in_row(row, &layers, marks));
            layers.push(next.collect());
            work.advance(LISTING_SHARE / f64::from(deepest))?;
        }
        Ok(layers)
    }

    /// The columns of a row that are one turn beyond all `layers`. It leaves `marks` clear.
    fn next_in_row(&self, row: usize, layers: &[Layer], marks: &mut [u64]) -> Vec<u32> {
        let Some(last) = layers.last() else { return Vec::new() };
        let mut is_new = |column: u32| {
            let (word, bit) = (&mut marks[column as usize / 64], 1 << (column % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        let known = || layers.iter().flat_map(|layer| &layer[row]);
        known().for_each(|&column| _ = is_new(column));
        let mut columns = Vec::new();
        self.gather(row, &self.singles, last, |column| {
            columns.extend(is_new(column).then_some(column))
        });
        known().chain(&columns).for_each(|&column| marks[column as usize / 64] = 0);
        // In order, they lead to cells that lie close together.
        columns.sort_unstable();
        columns.shrink_to_fit();
        columns
    }

    /// Visits each column of `row` from which one of `words` leads into `layer`.
    fn gather(&self, row: usize, words: &[Word<M>], layer: &Layer, mut visit: impl FnMut(u32)) {
        for word in words {
            let neighbour = self.classes.member(&self.classes.examples[row].then(&word.cube));
            let (undo_symmetry, undo_word) =
                (self.undo_symmetry[neighbour.symmetry()], &*word.undo);
            for &column in &layer[neighbour.class()] {
                visit(undo_word.apply(undo_symmetry.apply(column)));
            }
        }
    }
}

fn words<M: EdgeMap>(cubes: Vec<Cube>) -> Vec<Word<M>> {
    let word = |cube: Cube| {
        let (mut undo, inverse) = (bytemuck::zeroed_box::<M>(), cube.inverse());
        undo.fill(|start| start.then(&inverse));
        Word { cube, undo }
    };
    cubes.into_par_iter().map(word).collect()
}
