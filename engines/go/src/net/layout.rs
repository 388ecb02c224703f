//! The layers of a net, in the order in which KataGo's format has them.

use std::ops::RangeInclusive;

use plywood_core::InputError;
use plywood_core::text::quoted;
use plywood_nn::conv::{Activation, Id, Kernel, MAX_CHANNELS, Network, Summary};

use super::features::{FACTS, PLANES};
use super::file::Reader;
use super::{LEAD, LOSS, Net, Outputs};

/// Earlier versions have other inputs, and later ones may have attention.
const VERSIONS: RangeInclusive<u32> = 8..=16;
const USUAL_LEAD_UNIT: f32 = 20.0;
const MOST_NESTING: usize = 4;
const MOST_BLOCKS: usize = 200;

const MEAN: Summary = Summary::Mean(|_| 1.0);
const BY_SIZE: Summary = Summary::Mean(|lines| (lines - 14.0) / 10.0);
const BY_SQUARE: Summary = Summary::Mean(|lines| ((lines - 14.0) / 10.0).powi(2) - 0.1);

type Read<T = Id> = Result<T, InputError>;

pub fn read(bytes: &[u8]) -> Read<Net> {
    let mut file = Reader::new(bytes);
    let (Ok(name), Ok(version)) = (file.word(), file.number()) else {
        return Err(InputError::new("it is not a net in KataGo's format"));
    };
    let name = format!("the net {}", quoted(name));
    if !VERSIONS.contains(&version) {
        let (first, last) = VERSIONS.into_inner();
        return Err(InputError::new(format!(
            "{name} is of KataGo's version {version}; only {first} to {last} run here"
        )));
    }
    Builder { file, version, network: Network::new(FACTS) }.net().map_err(|error| error.at(name))
}

struct Builder<'a> {
    file: Reader<'a>,
    version: u32,
    network: Network,
}

impl Builder<'_> {
    fn net(mut self) -> Read<Net> {
        let lead_unit = self.header()?;
        let trunk = self.trunk()?;
        let (policy, pass) = self.policy_head(trunk)?;
        let [value, scores, owners] = self.value_head(trunk)?;
        if self.network.channels(value) <= LOSS
            || self.network.channels(scores) <= LEAD
            || !self.file.is_at_end()
        {
            return Err(InputError::new("its outputs are not those of its version"));
        }
        Ok(Net {
            network: self.network,
            outputs: Outputs { policy, pass, value, scores, owners },
            lead_unit,
            #[cfg(feature = "train")]
            script: self.file.script,
        })
    }

    fn numbers<const N: usize>(&mut self) -> Read<[usize; N]> {
        let mut numbers = [0; N];
        for number in &mut numbers {
            *number = self.file.number()?;
            if *number > MAX_CHANNELS {
                return Err(InputError::new(format!(
                    "it has a size of {number}, and {MAX_CHANNELS} is the most"
                )));
            }
        }
        Ok(numbers)
    }

    /// From version 15 on, there are switches for what we do not run.
    fn switches<const N: usize>(&mut self) -> Read<()> {
        if self.version >= 15 && self.numbers::<N>()? != [0; N] {
            return Err(InputError::new(
                "it needs more than the board, such as a player's rank, or has layers that do not run here",
            ));
        }
        Ok(())
    }

    /// Gives the unit of the lead.
    fn header(&mut self) -> Read<f32> {
        if self.numbers()? != [PLANES, FACTS] {
            return Err(InputError::new("its inputs are not those of its version"));
        }
        let units = (0..if self.version >= 13 { 7 } else { 0 }).map(|_| self.file.number::<f32>());
        let unit = units.collect::<Read<Vec<_>>>()?.get(3).copied().unwrap_or(USUAL_LEAD_UNIT);
        self.switches::<8>()?;
        (unit > 0.0 && unit < 1e4)
            .then_some(unit)
            .ok_or_else(|| InputError::new("its unit of points is absurd"))
    }

    fn trunk(&mut self) -> Read {
        self.file.word()?;
        let [blocks, ..] = self.numbers::<6>()?;
        self.switches::<6>()?;
        let (planes, facts) = (self.convolution(None)?, self.matrix(Network::FACTS)?);
        let start = self.network.sum(planes, facts)?;
        let end = self.blocks(start, blocks, 0)?;
        self.norm(end)
    }

    fn blocks(&mut self, start: Id, count: usize, nesting: usize) -> Read {
        if count > MOST_BLOCKS || nesting > MOST_NESTING {
            return Err(InputError::new("it has too many blocks"));
        }
        (0..count).try_fold(start, |trunk, _| {
            let (kind, name) = (self.file.word()?, self.file.word()?);
            let change =
                self.block(trunk, kind, nesting).and_then(|change| self.network.sum(trunk, change));
            change.map_err(|error| error.at(quoted(name)))
        })
    }

    /// What a block adds to the trunk.
    fn block(&mut self, trunk: Id, kind: &str, nesting: usize) -> Read {
        let inner_blocks = match kind {
            "ordinary_block" | "gpool_block" => 0,
            "nested_bottleneck_block" => self.file.number()?,
            _ => {
                return Err(InputError::new(format!(
                    "blocks of the kind {} do not run here",
                    quoted(kind)
                )));
            }
        };
        let units = self.norm(trunk)?;
        let middle = if kind == "gpool_block" {
            self.pooling_pair(units)?.0
        } else {
            self.convolution(Some(units))?
        };
        let middle = self.blocks(middle, inner_blocks, nesting + 1)?;
        let units = self.norm(middle)?;
        self.convolution(Some(units))
    }

    /// A convolution, shifted by the summaries of another. It also gives those.
    fn pooling_pair(&mut self, input: Id) -> Read<(Id, Id)> {
        let (local, to_pool) = (self.convolution(Some(input))?, self.convolution(Some(input))?);
        let to_pool = self.norm(to_pool)?;
        let pooled = self.network.pool(to_pool, [MEAN, BY_SIZE, Summary::Most]);
        let shift = self.matrix(pooled)?;
        Ok((self.network.sum(local, shift)?, pooled))
    }

    fn policy_head(&mut self, trunk: Id) -> Read<(Id, Id)> {
        self.file.word()?;
        let (shifted, pooled) = self.pooling_pair(trunk)?;
        let units = self.norm(shifted)?;
        let (points, mut pass) = (self.convolution(Some(units))?, self.matrix(pooled)?);
        if self.version >= 15 {
            let units = self.bias(pass, true)?;
            pass = self.matrix(units)?;
        }
        Ok((points, pass))
    }

    fn value_head(&mut self, trunk: Id) -> Read<[Id; 3]> {
        self.file.word()?;
        let sums = self.convolution(Some(trunk))?;
        let points = self.norm(sums)?;
        let pooled = self.network.pool(points, [MEAN, BY_SIZE, BY_SQUARE]);
        let mut dense = |input, has_activation| {
            self.matrix(input).and_then(|sums| self.bias(sums, has_activation))
        };
        let units = dense(pooled, true)?;
        Ok([dense(units, false)?, dense(units, false)?, self.convolution(Some(points))?])
    }

    /// Reads a layer's name, and names it in any error of the rest.
    fn named(&mut self, read: impl FnOnce(&mut Self) -> Read) -> Read {
        let name = self.file.word()?;
        read(self).map_err(|error| error.at(quoted(name)))
    }

    /// Of the planes, if it has no other input.
    fn convolution(&mut self, input: Option<Id>) -> Read {
        self.named(|this| match this.numbers()? {
            [size, across, inputs, outputs, 1, 1]
                if size == across && size < 10 && (input.is_some() || inputs == PLANES) =>
            {
                this.filter(input, size, [inputs, outputs])
            }
            _ => Err(InputError::new("a convolution of this shape does not run here")),
        })
    }

    fn matrix(&mut self, input: Id) -> Read {
        self.named(|this| this.numbers().and_then(|shape| this.filter(Some(input), 1, shape)))
    }

    fn filter(&mut self, input: Option<Id>, size: usize, [inputs, outputs]: [usize; 2]) -> Read {
        let list = self.file.list(size * size * inputs * outputs)?;
        let kernel = Kernel { size, inputs, weights: &list.numbers };
        let layer = match input {
            Some(input) => self.network.filter(input, kernel)?,
            None => self.network.stem(kernel)?,
        };
        Ok(self.file.hand_over(&list, layer))
    }

    /// A batch norm, and the activation after it.
    fn norm(&mut self, input: Id) -> Read {
        self.named(|this| {
            let ([channels], epsilon, [has_scale, has_bias]) =
                (this.numbers()?, this.file.number::<f32>()?, this.numbers()?);
            let (means, variances) =
                (this.file.list(channels)?.numbers, this.file.list(channels)?.numbers);
            let mut optional =
                |is_there| (is_there != 0).then(|| this.file.list(channels)).transpose();
            let (scale, bias) = (optional(has_scale)?, optional(has_bias)?);
            let mut scale = scale.map_or(vec![1.0; channels], |list| list.numbers);
            scale
                .iter_mut()
                .zip(variances)
                .for_each(|(scale, variance)| *scale /= (variance + epsilon).sqrt());
            let shift: Vec<_> =
                means.iter().zip(&scale).map(|(mean, scale)| -mean * scale).collect();
            let (zeros, activation) = (vec![0.0; channels], this.activation()?);
            let numbers = [&scale[..], &shift, bias.as_ref().map_or(&zeros, |list| &list.numbers)];
            let layer = this.network.rectify(input, numbers, activation)?;
            Ok(bias.map_or(layer, |list| this.file.hand_over(&list, layer)))
        })
    }

    fn bias(&mut self, input: Id, has_activation: bool) -> Read {
        self.named(|this| {
            let [channels] = this.numbers()?;
            let list = this.file.list(channels)?;
            let activation = if has_activation { this.activation()? } else { Activation::Identity };
            let layer = this.network.rectify(
                input,
                [&vec![1.0; channels], &vec![0.0; channels], &list.numbers],
                activation,
            )?;
            Ok(this.file.hand_over(&list, layer))
        })
    }

    fn activation(&mut self) -> Read<Activation> {
        self.file.word()?;
        match if self.version >= 11 { self.file.word()? } else { "ACTIVATION_RELU" } {
            "ACTIVATION_IDENTITY" => Ok(Activation::Identity),
            "ACTIVATION_RELU" => Ok(Activation::Relu),
            "ACTIVATION_MISH" => Ok(Activation::Mish),
            other => Err(InputError::new(format!("{} does not run here", quoted(other)))),
        }
    }
}
