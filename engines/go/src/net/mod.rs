//! A network that judges positions, in KataGo's published format.

pub mod features;
mod file;
mod ladders;
mod layout;
mod life;

use std::sync::{Arc, LazyLock};

use plywood_core::{InputError, Position as _};
use plywood_nn::conv::{Id, Inputs, Network, Workspace};

use crate::rules::point::Point;
use crate::{Move, Position};
use features::Features;
use ladders::Ladders;

/// The channels of the outputs `value` and `scores`.
pub const WIN: usize = 0;
pub const LOSS: usize = 1;
pub const LEAD: usize = 2;

/// A network, ready to run.
#[derive(Clone)]
pub struct Net {
    pub(crate) network: Network,
    pub(crate) outputs: Outputs,
    /// The points of a lead of 1.
    pub(crate) lead_unit: f32,
    #[cfg(feature = "train")]
    script: file::Script,
}

/// The layers that tell something, all for the side to move.
#[derive(Clone, Copy)]
pub struct Outputs {
    /// The logits of the points, and that of a pass.
    pub policy: Id,
    pub pass: Id,
    /// The logits of a win and of a loss.
    pub value: Id,
    pub scores: Id,
    /// For each point, a number whose `tanh` is the share of it.
    pub owners: Id,
}

impl Net {
    /// The one that comes with the engine.
    pub fn built_in() -> Arc<Self> {
        static NET: LazyLock<Arc<Net>> = LazyLock::new(|| {
            let net = Net::from_bytes(&plywood_core::built_in!("net.bin.gz").bytes());
            Arc::new(net.expect("the built-in net is sound"))
        });
        Arc::clone(&NET)
    }

    /// Reads a file of KataGo's versions 8 to 16.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        layout::read(&file::unpacked(bytes)?)
    }

    #[cfg(feature = "train")]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.script.write(&self.network)
    }
}

/// What a net makes of a position at a glance, for the side to move.
#[derive(Clone, Debug)]
pub struct Opinion {
    /// Each legal move, with how likely it is to be the best.
    pub priors: Vec<(Move, f32)>,
    /// The share of the win.
    pub win: f32,
    /// The points by which it is ahead.
    pub lead: f32,
    /// For each point, row by row from the top: from 1 if it will be the mover's to -1.
    pub owners: Vec<f32>,
}

/// A net, with the memory that one thread needs to run it.
pub struct Judge {
    net: Arc<Net>,
    workspace: Workspace,
    ladders: Ladders,
}

impl Judge {
    /// One that asks this net.
    pub fn new(net: Arc<Net>) -> Self {
        Self { net, workspace: Workspace::default(), ladders: Ladders::default() }
    }

    /// The net's opinion, when it sees the board in one of its eight symmetries. 0 leaves it as it is.
    pub fn opinion(&mut self, position: &Position, symmetry: u8) -> Opinion {
        let features = self.features(position);
        self.opinion_of(position, &features, symmetry)
    }

    pub(crate) fn features(&mut self, position: &Position) -> Features {
        Features::of(position, &mut self.ladders)
    }

    pub(crate) fn opinion_of(
        &mut self,
        position: &Position,
        features: &Features,
        symmetry: u8,
    ) -> Opinion {
        let (size, Net { network, outputs, lead_unit, .. }) = (position.size(), &*self.net);
        let planes = turned(&features.planes, size, symmetry);
        self.workspace
            .run(network, &Inputs { side: size.into(), planes: &planes, facts: &features.facts });
        // Huge weights in a file could overflow.
        let output = |layer, point, channel| {
            Some(self.workspace.output(layer).get(point, channel))
                .filter(|it| it.abs() < 1e9)
                .unwrap_or(0.0)
        };
        let at = |layer, point: Point| output(layer, point.turned(size, symmetry).index(size), 0);
        let logit = |mv| {
            if let Move::Place(point) = mv {
                at(outputs.policy, point)
            } else {
                output(outputs.pass, 0, 0)
            }
        };
        let mut priors: Vec<_> = position.moves().into_iter().map(|mv| (mv, logit(mv))).collect();
        soften(&mut priors);
        Opinion {
            priors,
            win: logistic(output(outputs.value, 0, WIN) - output(outputs.value, 0, LOSS)),
            lead: lead_unit * output(outputs.scores, 0, LEAD),
            owners: Point::all(size)
                .map(|point| 2.0 * logistic(2.0 * at(outputs.owners, point)) - 1.0)
                .collect(),
        }
    }
}

/// A value for each point, as the board is seen in a symmetry.
pub fn turned<T: Copy>(values: &[T], size: u8, symmetry: u8) -> Vec<T> {
    let mut turned = values[..usize::from(size).pow(2)].to_vec();
    for (point, &value) in Point::all(size).zip(values) {
        turned[point.turned(size, symmetry).index(size)] = value;
    }
    turned
}

pub fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// From logits to chances that sum to 1.
pub fn soften<T>(logits: &mut [(T, f32)]) {
    let (most, mut sum) = (logits.iter().fold(f32::MIN, |most, it| most.max(it.1)), 0.0);
    for (_, logit) in logits.iter_mut() {
        *logit = (*logit - most).max(-40.0).exp();
        sum += *logit;
    }
    logits.iter_mut().for_each(|(_, chance)| *chance /= sum);
}
