//! A batch of examples, laid out so that a pass over it stays in the cache.

use std::ops::Range;

use rayon::prelude::*;

use super::Example;
use crate::Shape;

/// One side's view of an example.
#[derive(Clone, Copy)]
pub struct View {
    first_input: u32,
    active: u8,
    /// Twice the output bucket, and one more for the side that waits.
    pub outgoing: u8,
    pub example: u32,
}

#[derive(Default)]
pub struct Batch {
    pub examples: Vec<Example>,
    /// In the order of their input buckets. Those of one length stand together, which spares the
    /// processor a wrong guess at the end of each.
    pub views: Vec<View>,
    /// For each input bucket, its views.
    pub buckets: Vec<Range<usize>>,
    /// For each example, the places of its views.
    pub places: Vec<[u32; 2]>,
    inputs: Vec<u16>,
}

impl Batch {
    /// The inputs that are on, as rows of a table that has one bucket, the shared inputs and the bias.
    #[inline(always)]
    pub fn inputs(&self, view: &View) -> &[u16] {
        &self.inputs[view.first_input as usize..][..view.active.into()]
    }

    pub fn refill<S: Sync>(
        &mut self,
        shape: Shape,
        samples: &[S],
        decode: impl Fn(&S) -> Example + Sync,
    ) {
        samples.par_iter().with_min_len(1024).map(&decode).collect_into_vec(&mut self.examples);
        let views = self.examples.iter().flat_map(|example| &example.views);
        let rank = |(number, view): (usize, &super::Inputs)| {
            (view.bucket << 8 | view.active.len()) as u64 * (1 << 32) + number as u64
        };
        let mut order: Vec<u64> = views.enumerate().map(rank).collect();
        order.par_sort_unstable();
        let start_of = |bucket: usize| order.partition_point(|&rank| rank >> 40 < bucket as u64);
        let buckets = (0..shape.input_buckets).map(|bucket| start_of(bucket)..start_of(bucket + 1));
        self.buckets = buckets.collect();
        self.places.resize(self.examples.len(), [0; 2]);
        self.views.clear();
        self.inputs.clear();
        for (rank, place) in order.into_iter().zip(0..) {
            let (number, side) = (rank as u32 / 2, rank as usize % 2);
            let example = &self.examples[number as usize];
            let active = &example.views[side].active;
            self.places[number as usize][side] = place;
            self.views.push(View {
                first_input: self.inputs.len() as u32,
                active: active.len() as u8 + 1,
                outgoing: (2 * example.output_bucket + side) as u8,
                example: number,
            });
            self.inputs.extend_from_slice(active);
            self.inputs.push((shape.inputs + shape.shared_inputs) as u16);
        }
    }
}
