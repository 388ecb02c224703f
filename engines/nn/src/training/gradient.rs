//! The gradient of a slice's input weights. Most of the time of training goes here, and it is twice
//! as quick in 16 bits.

use std::ops::Range;

use bytemuck::{Zeroable, cast, cast_ref};
use plywood_core::simd::Isa;

use super::batch::Batch;
use super::lanes::{Floats, Integers};
use crate::bytes::{Line, SUMS};
use crate::kernels::FULLY_ON;
use crate::vector::Sixteen;

/// A usual slope counts this much, and so does what it gives through a unit at its most sensitive.
const USUAL_SLOPE: f32 = 400.0;

/// The sums are emptied after so many views. Their terms have both signs, so they seldom come near their limit.
const VIEWS_IN_A_SUM: usize = 2048;

/// The integer that stands for a whole in a [fraction](Sixteen::times_fraction).
const WHOLE: f32 = 32_768.0;

/// For each view of a batch, the slope of its loss by each sum.
pub struct Slopes {
    pub in_grains: Vec<[i16; SUMS]>,
    pub grain: f32,
}

impl Slopes {
    pub fn new(batch: &Batch, by_example: &[[f32; SUMS]]) -> Self {
        let sample = &by_example[..by_example.len().min(2048)];
        let squares: f32 = sample.as_flattened().iter().map(|slope| slope * slope).sum();
        let grain = (squares / sample.len().max(1) as f32).sqrt().max(1e-9) / USUAL_SLOPE;
        let in_grains = |slope: f32| (slope / grain + 0.5_f32.copysign(slope)) as i16;
        let by_example = Vec::from_iter(by_example.iter().map(|slopes| slopes.map(in_grains)));
        let by_view = batch.views.iter().map(|view| by_example[view.example as usize]);
        Self { in_grains: by_view.collect(), grain }
    }
}

pub struct Gradient<'a> {
    /// For the inputs of one bucket, and after them for the shared ones.
    pub rows: Vec<Floats>,
    sums: Vec<Integers>,
    /// What a 1 in each unit's `sums` stands for.
    grains: Floats,
    /// The outgoing weights, as fractions of each unit's largest.
    outgoing: Vec<[Integers; SUMS]>,
    slopes: &'a Slopes,
}

impl<'a> Gradient<'a> {
    /// So many `rows` of zeros.
    #[inline(always)]
    pub fn new(rows: usize, outgoing: &[Floats], slopes: &'a Slopes) -> Self {
        let (mut outgoing, mut grains) = (outgoing.to_vec(), Floats::zeroed());
        for (unit, grain) in grains.0.iter_mut().enumerate() {
            let largest = outgoing.iter().map(|row| row.0[unit].abs()).fold(1e-4, f32::max) * 1.001;
            outgoing.iter_mut().for_each(|row| row.0[unit] /= largest);
            *grain = 2.0 * slopes.grain * largest * 256.0 / f32::from(FULLY_ON);
        }
        let fractions = |rows: &[Floats; SUMS]| rows.map(|row| row.rounded(WHOLE));
        let outgoing = outgoing.as_chunks().0.iter().map(fractions).collect();
        let (rows, sums) = (vec![Floats::zeroed(); rows], vec![Integers::zeroed(); rows]);
        Self { rows, sums, grains, outgoing, slopes }
    }

    /// Adds what the views at these `places` teach. `units` has those of all views.
    #[inline(always)]
    pub fn add(&mut self, isa: impl Isa, batch: &Batch, places: Range<usize>, units: &[Line]) {
        for first in places.clone().step_by(VIEWS_IN_A_SUM) {
            for (place, view) in (first..places.end).zip(&batch.views[first..]).take(VIEWS_IN_A_SUM)
            {
                let terms = self.terms(isa, view.outgoing.into(), place, &units[place]);
                for &input in batch.inputs(view) {
                    for (sum, term) in self.sums[usize::from(input)].0.iter_mut().zip(terms.0) {
                        *sum = sum.saturating_add(term);
                    }
                }
            }
            for (row, sums) in self.rows.iter_mut().zip(&mut self.sums) {
                row.add(&Floats::from_integers(&sums.0, 1.0).times(&self.grains));
                *sums = Integers::zeroed();
            }
        }
    }

    /// The slope of a view's loss by each of its hidden sums.
    #[inline(always)]
    fn terms(&self, isa: impl Isa, outgoing: usize, place: usize, units: &Line) -> Integers {
        let mut terms = [Sixteen::all(0); 4];
        for (row, slope) in self.outgoing[outgoing].iter().zip(self.slopes.in_grains[place]) {
            for (term, weights) in terms.iter_mut().zip(cast_ref::<_, [Sixteen; 4]>(row)) {
                *term = term.plus(isa, weights.times_fraction(isa, Sixteen::all(slope)));
            }
        }
        // A unit that is fully on is clipped, and passes nothing back.
        let mut open = Integers::zeroed();
        for (open, &unit) in open.0.iter_mut().zip(&units.0) {
            *open = i16::from(if unit == u8::MAX { 0 } else { unit }) << 7;
        }
        for (term, open) in terms.iter_mut().zip(cast::<_, [Sixteen; 4]>(open)) {
            *term = term.times_fraction(isa, open);
        }
        cast(terms)
    }
}
