//! From the slopes of a network's outputs back to those of its weights.

use bytemuck::{cast_slice, cast_slice_mut};
use plywood_core::simd::Isa;

use super::filter::Filter;
use super::{
    Activation, Id, Inputs, Layer, Lesson, Network, Sheet, Step, Summary, Workspace, winograd,
};
use crate::float::{Block, LANES, Strided, multiply_add, product};

/// The sums of the gradients of some lessons, and the memory to find them.
pub struct Gradient {
    workspace: Workspace,
    /// For each layer, the slope of the loss by its values.
    slopes: Vec<Sheet>,
    passed_back: Sheet,
    /// For each layer, that by its weights. A filter of size 3 has it by the places of a tile.
    pub sums: Vec<Vec<Block>>,
}

impl Gradient {
    pub fn new(network: &Network) -> Self {
        let sums = network.layers.iter().map(|Layer { step, .. }| match step {
            Step::Filter(_, Filter { size: 3, .. }) => {
                step.weights().len() / 9 * winograd::gradient::PLACES
            }
            _ => step.weights().len(),
        });
        Self {
            workspace: Workspace::default(),
            slopes: vec![Sheet::default(); network.layers.len()],
            passed_back: Sheet::default(),
            sums: sums.map(|blocks| vec![Block::ZERO; blocks]).collect(),
        }
    }

    /// The loss of a lesson.
    pub fn test(&mut self, isa: impl Isa, network: &Network, lesson: &impl Lesson) -> f32 {
        self.workspace.run_on(isa, network, &lesson.inputs(), true);
        for (slopes, values) in self.slopes.iter_mut().zip(&self.workspace.sheets) {
            slopes.reshape(values.rows, values.width).fill(Block::ZERO);
        }
        lesson.judge(&self.workspace, &mut |Id(layer), point, channel, slope| {
            self.slopes[layer].set(point, channel, slope);
        })
    }

    /// The same, and it adds the gradient. `mirrors` has those of the filters.
    pub fn add(
        &mut self,
        isa: impl Isa,
        network: &Network,
        mirrors: &[Option<Filter>],
        lesson: &impl Lesson,
    ) -> f32 {
        let (loss, inputs) = (self.test(isa, network, lesson), lesson.inputs());
        for (index, (layer, mirror)) in network.layers.iter().zip(mirrors).enumerate().rev() {
            isa.run(
                #[inline(always)]
                || self.go_back(isa, index, layer, mirror.as_ref(), &inputs),
            );
        }
        loss
    }

    #[inline(always)]
    fn go_back(
        &mut self,
        isa: impl Isa,
        index: usize,
        layer: &Layer,
        mirror: Option<&Filter>,
        inputs: &Inputs<'_>,
    ) {
        let (Workspace { sheets: values, scratch, .. }, sums) =
            (&mut self.workspace, &mut self.sums[index][..]);
        let (earlier, own) = self.slopes.split_at_mut(index);
        let (slopes, width) = (own[0].blocks_mut(), layer.width());
        match (&layer.step, mirror) {
            (Step::Stem(filter), _) => filter.visit_taps(
                inputs,
                #[inline(always)]
                |tap, target, planes| {
                    for &plane in planes {
                        let row = (tap * filter.inputs + plane as usize) * width;
                        add_to(isa, &mut sums[row..][..width], &slopes[target * width..][..width]);
                    }
                },
            ),
            (&Step::Filter(Id(input), ref filter), Some(mirror)) => {
                let read = &values[input];
                if filter.size == 1 {
                    let left = Strided::columns(cast_slice(read.blocks()), read.width * LANES);
                    product::<true>(
                        isa,
                        sums,
                        width,
                        left,
                        Strided::rows(slopes, width),
                        read.rows,
                    );
                } else {
                    winograd::gradient::add(
                        isa,
                        (read.blocks(), inputs.side),
                        slopes,
                        sums,
                        scratch,
                    );
                }
                let passed_back = self.passed_back.reshape(read.rows, read.width);
                mirror.apply(isa, (slopes, inputs.side), passed_back, scratch);
                add_to(isa, earlier[input].blocks_mut(), passed_back);
            }
            (&Step::Rectify { input: Id(input), ref scale, activation, .. }, _) => {
                if activation == Activation::Relu {
                    let units: &[f32] = cast_slice(values[index].blocks());
                    for (slope, &unit) in cast_slice_mut::<_, f32>(slopes).iter_mut().zip(units) {
                        *slope = if unit > 0.0 { *slope } else { 0.0 };
                    }
                }
                add_to(isa, sums, slopes);
                for (before, slopes) in earlier[input]
                    .blocks_mut()
                    .chunks_exact_mut(width)
                    .zip(slopes.chunks_exact(width))
                {
                    for ((before, slope), scale) in before.iter_mut().zip(slopes).zip(scale) {
                        for lane in 0..LANES {
                            before.0[lane] += slope.0[lane] * scale.0[lane];
                        }
                    }
                }
            }
            (&Step::Sum(Id(first), Id(second)), _) => {
                add_to(isa, earlier[first].blocks_mut(), slopes);
                add_to(isa, earlier[second].blocks_mut(), slopes);
            }
            (&Step::Pool(Id(input), summaries), _) => {
                let pooled = [&*slopes, values[index].blocks()]
                    .map(|row| &cast_slice(row)[..layer.channels]);
                unpool(inputs.side, summaries, pooled, &values[input], &mut earlier[input]);
            }
            _ => {}
        }
    }
}

/// Adds `blocks` to `sums`, which begin anew as often as it takes.
#[inline(always)]
pub fn add_to(isa: impl Isa, sums: &mut [Block], blocks: &[Block]) {
    for blocks in blocks.chunks(sums.len()) {
        for (sum, &block) in sums.iter_mut().zip(blocks) {
            *sum = multiply_add(isa, *sum, block, 1.0);
        }
    }
}

#[inline(always)]
fn unpool(
    side: usize,
    summaries: [Summary; 3],
    [slopes, pooled]: [&[f32]; 2],
    values: &Sheet,
    before: &mut Sheet,
) {
    let (channels, width) = (slopes.len() / summaries.len(), values.width);
    for ((summary, slopes), pooled) in
        summaries.into_iter().zip(slopes.chunks(channels)).zip(pooled.chunks(channels))
    {
        let (everywhere, at_peak) = match summary {
            Summary::Mean(factor) => (factor(side as f32) / values.rows as f32, 0.0),
            Summary::Most => (0.0, 1.0),
        };
        for (before, values) in
            before.blocks_mut().chunks_exact_mut(width).zip(values.blocks().chunks_exact(width))
        {
            let row = cast_slice_mut::<_, f32>(before).iter_mut().zip(cast_slice::<_, f32>(values));
            for ((before, value), (slope, pooled)) in row.zip(slopes.iter().zip(pooled)) {
                *before += slope * (everywhere + if value == pooled { at_peak } else { 0.0 });
            }
        }
    }
}
