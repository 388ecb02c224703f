//! Makes a network: rounds of self-play, each followed by a fit to its positions.

mod games;
mod sample;
mod teacher;
mod walks;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plywood_core::random::{Generator, generator};
use plywood_core::training::{Plan, Progress, Trainer};
use plywood_core::{EngineOptions, Error, InputError, Shard, Signals};
use plywood_nn::training::Learner;
use plywood_search::training::{Method, Round, Run};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::engine::Engine;
use crate::evaluation::{self, Network, SHAPE};
use games::Player;
use sample::Sample;
use teacher::Teacher;

const SAMPLES_PER_PART: u64 = 200_000;
const LARGEST_BATCH: usize = 16_384;
/// The positions are shuffled once. After that, moving them in runs of this many is mixing enough.
const RUN: usize = 256;
const FIRST_RATE: f32 = 0.0012;
const LAST_RATE: f32 = 0.000005;

pub(crate) struct NetworkTrainer;

impl Trainer for NetworkTrainer {
    fn train(
        &self,
        plan: &Plan,
        signals: &Signals,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<PathBuf, Error> {
        let method = SelfPlay::new(plan)?;
        let (run, start) = Run::begin(&method, plan, signals, progress)?;
        run.finish(&method, start)
    }

    fn play_shard(
        &self,
        plan: &Plan,
        shard: Shard,
        signals: &Signals,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<(), Error> {
        let method = SelfPlay::new(plan)?;
        let (run, start) = Run::begin(&method, plan, signals, progress)?;
        let (round, player) = (run.round(1), player(plan, start));
        let (total, done) = (plan.positions, AtomicU64::new(0));
        let parts = (0..total.div_ceil(SAMPLES_PER_PART)).filter(|&part| shard.owns(part));
        parts.par_bridge().try_for_each(|part| {
            let size = SAMPLES_PER_PART.min(total - part * SAMPLES_PER_PART);
            method.part(&round, &player, part, size as usize)?;
            let done = (done.fetch_add(size, Relaxed) + size) * u64::from(shard.count());
            round.played(done.min(total - 1), total);
            Ok(())
        })
    }
}

/// The network that plays a round: a random one if there is none yet.
fn player(plan: &Plan, start: Option<Network>) -> Arc<Network> {
    Arc::new(
        start.unwrap_or_else(|| Learner::random(SHAPE, &mut generator(plan.seed, 0)).network()),
    )
}

struct SelfPlay {
    teacher: Option<Teacher>,
}

impl Method for SelfPlay {
    type Weights = Network;

    fn encode(&self, network: &Network) -> Vec<u8> {
        network.to_bytes()
    }

    fn decode(&self, file: &[u8]) -> Result<Network, InputError> {
        evaluation::decode(file)
    }

    fn steps(&self, plan: &Plan) -> u32 {
        plan.epochs
    }

    fn step_name(&self, round: u32, epoch: u32) -> String {
        format!("round-{round}-epoch-{epoch}.nnue")
    }

    fn result_name(&self, _plan: &Plan) -> String {
        "chess.nnue".to_owned()
    }

    fn learn(
        &self,
        round: &Round<'_>,
        start: Option<Network>,
        resumed: Option<(u32, Network)>,
    ) -> Result<Network, Error> {
        let (player, (done, resumed)) = (player(round.plan, start), resumed.unzip());
        let mut learner = Learner::from_network(resumed.as_ref().unwrap_or(&player));
        let total = round.plan.positions_in(round.number);
        let mut samples = round
            .gather(total, SAMPLES_PER_PART, |part, size| self.part(round, &player, part, size))?;
        // The last positions come from games of their own, so they make a fair test.
        let fitted_count = samples.len() - samples.len() / 100;
        let (fitted, held_out) = samples.split_at_mut(fitted_count);
        fitted.shuffle(&mut shuffler(round, 0));
        for epoch in done.unwrap_or(0) + 1..=round.plan.epochs {
            let loss = fit_epoch(round, &mut learner, fitted, epoch)?;
            round.save(self, epoch, &learner.network())?;
            round.fitted(epoch, loss, learner.loss(held_out, Sample::example));
        }
        Ok(learner.network())
    }
}

impl SelfPlay {
    fn new(plan: &Plan) -> Result<Self, InputError> {
        Ok(Self { teacher: plan.teacher.as_deref().map(Teacher::load).transpose()? })
    }

    /// One part of a round's positions: read if it is on disk, and played if it is not.
    fn part(
        &self,
        round: &Round<'_>,
        network: &Arc<Network>,
        part: u64,
        size: usize,
    ) -> Result<Vec<Sample>, Error> {
        let is_sound =
            |stored: &[Sample]| stored.len() == size && stored.iter().all(Sample::is_sound);
        round.keep(&format!("round-{}-part-{part}.positions", round.number), is_sound, || {
            let mut options = EngineOptions::default();
            options.hash_mib = 1;
            let mut player = Player {
                engine: Engine::with_network(network, &options)?,
                labeller: self.teacher.as_ref().map(Teacher::labeller),
                nodes: round.plan.nodes,
                rng: round.generator(part),
            };
            round.play_games(size, |samples| player.play(samples))
        })
    }
}

fn shuffler(round: &Round<'_>, epoch: u32) -> Generator {
    generator(!round.plan.seed, u64::from(round.number) << 32 | u64::from(epoch))
}

/// One pass in random order. The rate falls in a straight line over all epochs of the round.
fn fit_epoch(
    round: &Round<'_>,
    learner: &mut Learner<{ evaluation::WIDTH }>,
    samples: &[Sample],
    epoch: u32,
) -> Result<f64, Error> {
    let mut runs: Vec<_> = samples.chunks(RUN).collect();
    runs.shuffle(&mut shuffler(round, epoch));
    let batches = runs.chunks((runs.len() / 200).clamp(1, LARGEST_BATCH / RUN));
    let (count, mut loss) = (batches.len(), 0.0);
    for (index, batch) in batches.enumerate() {
        round.check_signals()?;
        let passed = ((epoch - 1) as f32 + index as f32 / count as f32) / round.plan.epochs as f32;
        let rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * passed;
        loss += learner.step(&batch.concat(), Sample::example, rate);
    }
    Ok(loss / count as f64)
}
