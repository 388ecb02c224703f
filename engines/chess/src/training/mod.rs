//! Makes a network: rounds of self-play, each followed by a fit to its positions.
//!
//! Every part of the positions and every epoch's network is a file of its own, written whole or
//! not at all. So a run resumes by skipping the files that are there and intact.

mod games;
mod sample;
mod teacher;
mod walks;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plywood_core::files::{read_weights, write_atomically};
use plywood_core::random::{Generator, generator};
use plywood_core::training::{Plan, Progress, Trainer, check_signals, if_intact, part};
use plywood_core::{EngineOptions, Error, Shard, Signals};
use plywood_nn::training::Learner;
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
        let (teacher, mut network) = prepare(plan)?;
        for number in 1..=plan.rounds {
            network = Round { plan, number, teacher: teacher.as_ref(), signals, progress }
                .run(network)?;
        }
        let path = plan.folder.join("chess.nnue");
        save(&path, &network.to_bytes())?;
        Ok(path)
    }

    fn play_shard(
        &self,
        plan: &Plan,
        shard: Shard,
        signals: &Signals,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<(), Error> {
        let (teacher, network) = prepare(plan)?;
        let round = Round { plan, number: 1, teacher: teacher.as_ref(), signals, progress };
        let (player, total, done) = (Arc::new(network), plan.positions, AtomicU64::new(0));
        let parts = (0..total.div_ceil(SAMPLES_PER_PART)).filter(|&part| shard.owns(part));
        parts.par_bridge().try_for_each(|part| {
            let size = SAMPLES_PER_PART.min(total - part * SAMPLES_PER_PART);
            round.fill(&player, part, &mut bytemuck::zeroed_vec(size as usize))?;
            let done = (done.fetch_add(size, Relaxed) + size) * u64::from(shard.count());
            progress(Progress::Playing { round: 1, done: done.min(total - 1), total });
            Ok(())
        })
    }
}

/// The teacher and the first network. Only once both can be read is the folder touched.
fn prepare(plan: &Plan) -> Result<(Option<Teacher>, Network), Error> {
    let teacher = plan.teacher.as_deref().map(Teacher::load).transpose()?;
    let network = match &plan.start {
        Some(path) => read_weights(path, evaluation::decode)?,
        None => Learner::random(SHAPE, &mut generator(plan.seed, 0)).network(),
    };
    plan.claim_folder()?;
    Ok((teacher, network))
}

struct Round<'a> {
    plan: &'a Plan,
    number: u32,
    teacher: Option<&'a Teacher>,
    signals: &'a Signals,
    progress: &'a (dyn Fn(Progress) + Sync),
}

impl Round<'_> {
    fn run(&self, player: Network) -> Result<Network, Error> {
        let (epochs, player) = (self.plan.epochs, Arc::new(player));
        let stored = (1..=epochs).rev().find_map(|epoch| {
            let path = self.network_path(epoch);
            let network =
                path.exists().then(|| read_weights(&path, evaluation::decode)).transpose();
            Some((epoch, if_intact(network, self.progress)?))
        });
        let (done, network) = stored.unzip();
        let mut learner = Learner::from_network(network.as_ref().unwrap_or(&player));
        if done != Some(epochs) {
            let mut samples = self.samples(&player)?;
            // The last positions come from games of their own, so they make a fair test.
            let fitted_count = samples.len() - samples.len() / 100;
            let (fitted, held_out) = samples.split_at_mut(fitted_count);
            fitted.shuffle(&mut self.shuffler(0));
            for epoch in done.unwrap_or(0) + 1..=epochs {
                let loss = self.fit_epoch(&mut learner, fitted, epoch)?;
                save(&self.network_path(epoch), &learner.network().to_bytes())?;
                let held_out_loss = learner.loss(held_out, Sample::example);
                (self.progress)(Progress::Fitted {
                    round: self.number,
                    epoch,
                    loss,
                    held_out_loss,
                });
            }
        }
        Ok(learner.network())
    }

    fn network_path(&self, epoch: u32) -> PathBuf {
        self.plan.folder.join(format!("round-{}-epoch-{epoch}.nnue", self.number))
    }

    fn samples(&self, player: &Arc<Network>) -> Result<Vec<Sample>, Error> {
        let (total, done) = (self.plan.positions_in(self.number), AtomicU64::new(0));
        let mut samples = bytemuck::try_zeroed_vec(total as usize).map_err(|()| {
            Error::Failed(format!("{total} positions do not fit in memory; ask for fewer"))
        })?;
        samples.chunks_mut(SAMPLES_PER_PART as usize).zip(0..).par_bridge().try_for_each(
            |(samples, part)| {
                self.fill(player, part, samples)?;
                let done = done.fetch_add(samples.len() as u64, Relaxed) + samples.len() as u64;
                (self.progress)(Progress::Playing { round: self.number, done, total });
                Ok::<_, Error>(())
            },
        )?;
        Ok(samples)
    }

    /// One part of the round's positions: read if it is on disk, and played if it is not.
    fn fill(&self, player: &Arc<Network>, part: u64, samples: &mut [Sample]) -> Result<(), Error> {
        let path = self.plan.folder.join(format!("round-{}-part-{part}.positions", self.number));
        let is_sound = |stored: &[Sample]| {
            stored.len() == samples.len() && stored.iter().all(Sample::is_sound)
        };
        if let Some(stored) = if_intact(part::load(&path, is_sound), self.progress) {
            samples.copy_from_slice(&stored);
            return Ok(());
        }
        self.play_part(player, part, samples)?;
        part::save(&path, samples)
    }

    fn play_part(
        &self,
        network: &Arc<Network>,
        part: u64,
        out: &mut [Sample],
    ) -> Result<(), Error> {
        let mut options = EngineOptions::default();
        options.hash_mib = 1;
        let mut player = Player {
            engine: Engine::with_network(network, &options)?,
            labeller: self.teacher.map(Teacher::labeller),
            nodes: self.plan.nodes,
            rng: generator(self.plan.seed, u64::from(self.number) << 32 | part),
        };
        let mut samples = Vec::new();
        while samples.len() < out.len() {
            check_signals(self.signals)?;
            player.play(&mut samples);
        }
        out.copy_from_slice(&samples[..out.len()]);
        Ok(())
    }

    fn shuffler(&self, epoch: u32) -> Generator {
        generator(!self.plan.seed, u64::from(self.number) << 32 | u64::from(epoch))
    }

    /// One pass in random order. The rate falls in a straight line over all epochs of the round.
    fn fit_epoch(
        &self,
        learner: &mut Learner<{ evaluation::WIDTH }>,
        samples: &[Sample],
        epoch: u32,
    ) -> Result<f64, Error> {
        let mut runs: Vec<_> = samples.chunks(RUN).collect();
        runs.shuffle(&mut self.shuffler(epoch));
        let batches = runs.chunks((runs.len() / 200).clamp(1, LARGEST_BATCH / RUN));
        let (count, mut loss) = (batches.len(), 0.0);
        for (index, batch) in batches.enumerate() {
            check_signals(self.signals)?;
            let passed =
                ((epoch - 1) as f32 + index as f32 / count as f32) / self.plan.epochs as f32;
            loss += learner.step(
                &batch.concat(),
                Sample::example,
                FIRST_RATE + (LAST_RATE - FIRST_RATE) * passed,
            );
        }
        Ok(loss / count as f64)
    }
}

fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_atomically(path, |out| out.write_all(bytes))
}
