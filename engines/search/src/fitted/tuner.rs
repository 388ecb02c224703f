//! Rounds of self-play, each followed by a fit to its positions.
//!
//! A round depends only on the plan and on the weights before it, whatever the number of threads.
//! So a run resumes after the last round whose weights are there.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plywood_core::files::{read_weights, write_atomically};
use plywood_core::random::generator;
use plywood_core::training::{Plan, Progress, Trainer, check_signals, if_intact};
use plywood_core::{EngineOptions, Error, InputError, Position, Signals};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::fit::{Model, Sample};
use super::games::Player;
use super::{Features, Fitted, Weighted, weights};

/// The positions that one task plays.
const PART: u64 = 2000;

/// The rate of a round's first pass. It falls in a straight line.
const RATE: f32 = 0.08;

/// One position in so many is held out.
const HELD_OUT: usize = 20;

impl<F: Features> Trainer for Fitted<F> {
    fn usual_plan(&self, folder: PathBuf) -> Plan {
        let mut plan = Plan::new(folder);
        (plan.rounds, plan.positions, plan.epochs, plan.nodes) = (8, 50_000, 3, 500);
        plan
    }

    fn train(
        &self,
        plan: &Plan,
        signals: &Signals,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<PathBuf, Error> {
        if plan.teacher.is_some() {
            let cause = format!("{} learns from its own games, and takes no teacher", F::NAME);
            return Err(InputError::new(cause).into());
        }
        let load = |path: &PathBuf| {
            read_weights(path, |bytes| weights::decode(bytes, F::NAME, self.size()))
        };
        let mut weights = plan.start.as_ref().map_or_else(|| Ok(vec![0; self.size()]), load)?;
        plan.claim_folder()?;
        for number in 1..=plan.rounds {
            let path = plan.folder.join(format!("round-{number}.weights"));
            weights = match if_intact(path.exists().then(|| load(&path)).transpose(), progress) {
                Some(stored) => stored,
                None => {
                    let round = Round { fitted: self, plan, number, signals, progress };
                    let fitted = round.run(&weights)?;
                    write_atomically(&path, |out| {
                        out.write_all(&weights::encode(&fitted, F::NAME))
                    })?;
                    fitted
                }
            };
        }
        let path = plan.folder.join(format!("{}.weights", F::NAME));
        write_atomically(&path, |out| out.write_all(&weights::encode(&weights, F::NAME)))?;
        Ok(path)
    }
}

struct Round<'a, F: Features> {
    fitted: &'a Fitted<F>,
    plan: &'a Plan,
    number: u32,
    signals: &'a Signals,
    progress: &'a (dyn Fn(Progress) + Sync),
}

impl<P: Position, F: Features<Position = P>> Round<'_, F> {
    fn run(&self, weights: &[i16]) -> Result<Vec<i16>, Error> {
        let (round, epochs, mut model) = (self.number, self.plan.epochs, Model::<F>::new(weights));
        let mut samples = self.play(weights)?;
        // The last positions come from games of their own, so they make a fair test.
        let fitted_count = samples.len() - samples.len() / HELD_OUT;
        let (fitted, held_out) = samples.split_at_mut(fitted_count);
        let mut rng = generator(!self.plan.seed, round.into());
        // Later rounds move less, and so average over the games of the earlier ones.
        let rate = RATE / (round as f32).sqrt();
        for epoch in 1..=epochs {
            check_signals(self.signals)?;
            fitted.shuffle(&mut rng);
            let loss = model.fit(fitted, rate * (epochs + 1 - epoch) as f32 / epochs as f32);
            let held_out_loss = model.loss(held_out);
            (self.progress)(Progress::Fitted { round, epoch, loss, held_out_loss });
        }
        Ok(model.weights())
    }

    fn play(&self, weights: &[i16]) -> Result<Vec<Sample<P>>, Error> {
        let (round, total, done) = (self.number, self.plan.positions, AtomicU64::new(0));
        let mut samples = Vec::new();
        samples.try_reserve_exact(total as usize).map_err(|_| {
            Error::Failed(format!("{total} positions do not fit in memory; ask for fewer"))
        })?;
        let parts = (0..total.div_ceil(PART)).into_par_iter().map(|part| {
            let wanted = PART.min(total - part * PART);
            let samples = self.play_part(weights, part, wanted as usize)?;
            let done = done.fetch_add(wanted, Relaxed) + wanted;
            (self.progress)(Progress::Playing { round, done, total });
            Ok(samples)
        });
        samples.extend(parts.collect::<Result<Vec<_>, Error>>()?.into_iter().flatten());
        Ok(samples)
    }

    fn play_part(
        &self,
        weights: &[i16],
        part: u64,
        wanted: usize,
    ) -> Result<Vec<Sample<P>>, Error> {
        let mut options = EngineOptions::default();
        options.hash_mib = 1;
        let mut player = Player::<F> {
            engine: Weighted::<F>::new(weights).engine(&options)?,
            start: &self.fitted.start,
            nodes: self.plan.nodes,
            rng: generator(self.plan.seed, u64::from(self.number) << 32 | part),
        };
        let mut samples = Vec::new();
        while samples.len() < wanted {
            check_signals(self.signals)?;
            player.play(&mut samples);
        }
        samples.truncate(wanted);
        Ok(samples)
    }
}
