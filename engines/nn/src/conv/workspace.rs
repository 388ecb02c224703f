//! Running a network on one position.

use bytemuck::{cast_slice, cast_slice_mut};
use plywood_core::dispatch;
use plywood_core::simd::{Isa, Level};

use super::winograd::Spread;
use super::{Id, Inputs, Layer, Network, Step, Summary};
use crate::float::{Block, LANES, multiply_add};

/// The values of a layer.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// It never shrinks, so that it can serve another layer without being cleared.
    room: Vec<Block>,
    pub(super) rows: usize,
    pub(super) width: usize,
}

impl Sheet {
    /// A channel at a point. A layer of the whole board has only point 0.
    pub fn get(&self, point: usize, channel: usize) -> f32 {
        self.blocks()[point * self.width + channel / LANES].0[channel % LANES]
    }

    /// Changes one.
    pub fn set(&mut self, point: usize, channel: usize, value: f32) {
        let place = point * self.width + channel / LANES;
        self.blocks_mut()[place].0[channel % LANES] = value;
    }

    pub(super) fn reshape(&mut self, rows: usize, width: usize) -> &mut [Block] {
        (self.rows, self.width) = (rows, width);
        self.room.resize(self.room.len().max(rows * width), Block::ZERO);
        self.blocks_mut()
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> &[Block] {
        &self.room[..self.rows * self.width]
    }

    #[inline(always)]
    pub(super) fn blocks_mut(&mut self) -> &mut [Block] {
        &mut self.room[..self.rows * self.width]
    }
}

/// One thread's memory for running networks.
#[derive(Default)]
pub struct Workspace {
    pub(super) sheets: Vec<Sheet>,
    pub(super) scratch: [Spread; 2],
    /// Those that no layer needs any more. They are still in the cache.
    spare: Vec<Sheet>,
}

impl Workspace {
    /// Finds the values of a network's outputs, which are the layers that no other reads.
    pub fn run(&mut self, network: &Network, inputs: &Inputs<'_>) {
        dispatch!(Level::current(), isa => self.run_on(isa, network, inputs, false));
    }

    /// An output of the last run.
    pub fn output(&self, layer: Id) -> &Sheet {
        &self.sheets[layer.0]
    }

    pub(super) fn run_on(
        &mut self,
        isa: impl Isa,
        network: &Network,
        inputs: &Inputs<'_>,
        keeps_all: bool,
    ) {
        assert_eq!(inputs.planes.len(), inputs.side * inputs.side);
        self.spare.extend(self.sheets.drain(..).filter(|sheet| !sheet.room.is_empty()).rev());
        for (index, layer) in network.layers.iter().enumerate() {
            let mut sheet = self.spare.pop().unwrap_or_default();
            let out = sheet
                .reshape(if layer.has_points { inputs.planes.len() } else { 1 }, layer.width());
            isa.run(
                #[inline(always)]
                || self.find(isa, layer, inputs, out),
            );
            self.sheets.push(sheet);
            for Id(source) in layer.step.sources() {
                if !keeps_all && network.layers[source].last_reader == Some(Id(index)) {
                    self.spare.push(std::mem::take(&mut self.sheets[source]));
                }
            }
        }
    }

    #[inline(always)]
    fn find(&mut self, isa: impl Isa, layer: &Layer, inputs: &Inputs<'_>, out: &mut [Block]) {
        let values = |Id(source): Id| self.sheets[source].blocks();
        match layer.step {
            Step::Facts => {
                out.fill(Block::ZERO);
                cast_slice_mut(out)[..layer.channels].copy_from_slice(inputs.facts);
            }
            Step::Stem(ref filter) => filter.apply_to_planes(isa, inputs, out),
            Step::Filter(input, ref filter) => {
                filter.apply(isa, (values(input), inputs.side), out, &mut self.scratch)
            }
            Step::Rectify { input, ref scale, ref shift, ref bias, activation } => {
                let (input, width) = (values(input), scale.len());
                for column in 0..width {
                    let (scale, offset) =
                        (scale[column], multiply_add(isa, shift[column], bias[column], 1.0));
                    for (out, row) in out.chunks_exact_mut(width).zip(input.chunks_exact(width)) {
                        let mut block = row[column];
                        for lane in 0..LANES {
                            block.0[lane] = block.0[lane] * scale.0[lane] + offset.0[lane];
                        }
                        out[column] = block;
                    }
                }
                activation.apply(cast_slice_mut(out));
            }
            Step::Sum(first, second) => {
                let (first, second) = (values(first), values(second));
                for (out, first) in
                    out.chunks_exact_mut(second.len()).zip(first.chunks_exact(second.len()))
                {
                    for ((out, &first), &second) in out.iter_mut().zip(first).zip(second) {
                        *out = multiply_add(isa, first, second, 1.0);
                    }
                }
            }
            Step::Pool(input, summaries) => {
                out.fill(Block::ZERO);
                let out = &mut cast_slice_mut(out)[..layer.channels];
                pool(&self.sheets[input.0], inputs.side, summaries, out);
            }
        }
    }
}

#[inline(always)]
fn pool(input: &Sheet, side: usize, summaries: [Summary; 3], out: &mut [f32]) {
    let channels = out.len() / summaries.len();
    let (mut sums, mut greatest) = (vec![0.0; channels], vec![f32::MIN; channels]);
    for row in input.blocks().chunks_exact(input.width) {
        for ((sum, greatest), &value) in
            sums.iter_mut().zip(&mut greatest).zip(cast_slice::<_, f32>(row))
        {
            (*sum, *greatest) = (*sum + value, if value > *greatest { value } else { *greatest });
        }
    }
    for (summary, out) in summaries.into_iter().zip(out.chunks_exact_mut(channels)) {
        match summary {
            Summary::Mean(factor) => {
                let factor = factor(side as f32) / input.rows as f32;
                out.iter_mut().zip(&sums).for_each(|(out, sum)| *out = sum * factor);
            }
            Summary::Most => out.copy_from_slice(&greatest),
        }
    }
}
