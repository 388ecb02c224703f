//! What a method needs within a round: its positions, its files, and a way to tell of it.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Pod;
use plywood_core::files::write_atomically;
use plywood_core::random::{Generator, generator};
use plywood_core::training::{Plan, Progress};
use plywood_core::{Error, InputError, Signals};
use rayon::prelude::*;

use super::{Method, part};

/// So many parts for each thread are played before they join the rest, which bounds their copies.
const PARTS_AT_ONCE: usize = 32;

/// One round of a run.
#[derive(Clone, Copy)]
pub struct Round<'a> {
    /// The plan of the whole run.
    pub plan: &'a Plan,
    /// Its number, from 1.
    pub number: u32,
    /// They say when to stop.
    pub signals: &'a Signals,
    pub(super) progress: &'a (dyn Fn(Progress) + Sync),
}

impl Round<'_> {
    /// Fails once the run should stop, with the advice that it can be resumed.
    pub fn check_signals(&self) -> Result<(), Error> {
        if self.signals.is_stopped() {
            return Err(Error::Failed(
                "interrupted; the same command resumes the training".to_owned(),
            ));
        }
        Ok(())
    }

    /// The random numbers for the games of one part.
    pub fn generator(&self, part: u64) -> Generator {
        generator(self.plan.seed, u64::from(self.number) << 32 | part)
    }

    /// Exactly `wanted` samples, from as many games as that takes.
    pub fn play_games<S>(
        &self,
        wanted: usize,
        mut play: impl FnMut(&mut Vec<S>),
    ) -> Result<Vec<S>, Error> {
        let mut samples = Vec::new();
        while samples.len() < wanted {
            self.check_signals()?;
            play(&mut samples);
        }
        samples.truncate(wanted);
        Ok(samples)
    }

    /// `total` samples, in parts of `size` that are made in parallel. `make` gets a part's number
    /// and its size. The order does not depend on the threads.
    pub fn gather<S: Send>(
        &self,
        total: u64,
        size: u64,
        make: impl Fn(u64, usize) -> Result<Vec<S>, Error> + Sync,
    ) -> Result<Vec<S>, Error> {
        let (mut samples, done) = (Vec::new(), AtomicU64::new(0));
        samples.try_reserve_exact(total as usize).map_err(|_| {
            Error::Failed(format!("{total} positions do not fit in memory; ask for fewer"))
        })?;
        let make = |&part: &u64| {
            let wanted = size.min(total - part * size);
            make(part, wanted as usize)
                .inspect(|_| self.played(done.fetch_add(wanted, Relaxed) + wanted, total))
        };
        let parts: Vec<_> = (0..total.div_ceil(size)).collect();
        for parts in parts.chunks(PARTS_AT_ONCE * rayon::current_num_threads()) {
            let made: Result<Vec<_>, _> = parts.par_iter().with_max_len(1).map(make).collect();
            samples.extend(made?.into_iter().flatten());
        }
        Ok(samples)
    }

    /// The records of the folder's file `name`, if it is there and they are sound. Otherwise those
    /// that `make` gives, which are then kept there.
    pub fn keep<T: Pod>(
        &self,
        name: &str,
        is_sound: impl FnOnce(&[T]) -> bool,
        make: impl FnOnce() -> Result<Vec<T>, Error>,
    ) -> Result<Vec<T>, Error> {
        let path = self.plan.folder.join(name);
        match self.if_intact(part::load(&path, is_sound)) {
            Some(stored) => Ok(stored),
            None => make().and_then(|made| part::save(&path, &made).map(|()| made)),
        }
    }

    /// Keeps the weights after a step.
    pub fn save<M: Method>(
        &self,
        method: &M,
        step: u32,
        weights: &M::Weights,
    ) -> Result<(), Error> {
        save(method, &self.plan.folder.join(method.step_name(self.number, step)), weights)
    }

    /// Tells how many positions there are so far.
    pub fn played(&self, done: u64, total: u64) {
        (self.progress)(Progress::Playing { round: self.number, done, total });
    }

    /// Tells of a pass over the positions.
    pub fn fitted(&self, epoch: u32, loss: f64, held_out_loss: f64) {
        (self.progress)(Progress::Fitted { round: self.number, epoch, loss, held_out_loss });
    }

    /// What an earlier run has stored, unless it is damaged: then the user hears of it.
    pub(super) fn if_intact<T>(&self, stored: Result<Option<T>, InputError>) -> Option<T> {
        stored.map_err(|cause| (self.progress)(Progress::Remaking(cause))).ok().flatten()
    }
}

pub(super) fn save<M: Method>(method: &M, path: &Path, weights: &M::Weights) -> Result<(), Error> {
    write_atomically(path, |out| out.write_all(&method.encode(weights)))
}
