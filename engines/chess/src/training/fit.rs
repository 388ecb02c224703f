//! Passes over a round's positions, which come from disk a window at a time.

use plywood_core::Error;
use plywood_core::random::{Generator, generator};
use plywood_nn::training::Learner;
use plywood_search::training::Round;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::SAMPLES_PER_PART;
use super::sample::Sample;
use crate::evaluation::{self, WIDTH};

/// The parts that are in memory and shuffled together: 700 MiB, from thousands of games.
const PARTS_IN_A_WINDOW: usize = 128;

const LARGEST_BATCH: usize = 32_768;
const FIRST_RATE: f32 = 0.0012;
const LAST_RATE: f32 = 0.000005;

type Load<'a> = &'a (dyn Fn(u64) -> Result<Vec<Sample>, Error> + Sync);

pub struct Fit<'a> {
    round: &'a Round<'a>,
    load: Load<'a>,
    parts: u64,
    parts_in_a_window: usize,
    /// The positions that are fitted, which are all before the held-out ones.
    fitted: u64,
    held_out: Vec<Sample>,
}

impl<'a> Fit<'a> {
    /// The last positions come from games of their own, so they make a fair test.
    pub fn new(round: &'a Round<'a>, total: u64, load: Load<'a>) -> Result<Self, Error> {
        let fitted = total - (total / 100).min(SAMPLES_PER_PART);
        let last: Result<Vec<_>, _> =
            (fitted / SAMPLES_PER_PART..total.div_ceil(SAMPLES_PER_PART)).map(load).collect();
        let held_out =
            last?.into_iter().flatten().skip((fitted % SAMPLES_PER_PART) as usize).collect();
        Ok(Self {
            round,
            load,
            parts: fitted.div_ceil(SAMPLES_PER_PART),
            parts_in_a_window: PARTS_IN_A_WINDOW,
            fitted,
            held_out,
        })
    }

    pub fn held_out_loss(&self, learner: &mut Learner<WIDTH>) -> f64 {
        learner.loss(&self.held_out, Sample::example)
    }

    /// One pass in random order, and its mean loss. The network is kept after each window but the
    /// last, and a resumed pass goes on from there.
    pub fn epoch(&self, learner: &mut Learner<WIDTH>, epoch: u32) -> Result<f64, Error> {
        let mut parts = Vec::from_iter(0..self.parts);
        parts.shuffle(&mut self.shuffler(epoch, 0));
        let (windows, mut losses) = (parts.len().div_ceil(self.parts_in_a_window), Vec::new());
        for window in 0..windows {
            let [first, end] = [window, window + 1].map(|window| window * parts.len() / windows);
            let mut fit = |learner: &mut Learner<WIDTH>| {
                let mut samples = self.gather(&parts[first..end])?;
                samples.shuffle(&mut self.shuffler(epoch, window + 1));
                let passed =
                    [first, end].map(|at| (epoch - 1) as f32 + at as f32 / parts.len() as f32);
                self.descend(learner, &samples, passed).map(|loss| losses.push(loss))
            };
            if end == parts.len() {
                fit(learner)?;
                break;
            }
            let name =
                format!("round-{}-epoch-{epoch}-window-{}.kept", self.round.number, window + 1);
            let mut is_fitted = false;
            let kept = self.round.keep(
                &name,
                |bytes| evaluation::decode(bytes).is_ok(),
                || {
                    is_fitted = true;
                    fit(learner).map(|()| learner.network().to_bytes())
                },
            )?;
            if !is_fitted {
                *learner = Learner::from_network(&evaluation::decode(&kept)?);
            }
        }
        Ok(losses.iter().sum::<f64>() / losses.len() as f64)
    }

    fn gather(&self, parts: &[u64]) -> Result<Vec<Sample>, Error> {
        let mut samples = Vec::with_capacity(parts.len() * SAMPLES_PER_PART as usize);
        for parts in parts.chunks(rayon::current_num_threads()) {
            let loaded: Result<Vec<_>, _> =
                parts.par_iter().map(|&part| (self.load)(part)).collect();
            for (part, loaded) in parts.iter().zip(loaded?) {
                samples.extend(
                    loaded.into_iter().take((self.fitted - part * SAMPLES_PER_PART) as usize),
                );
            }
        }
        Ok(samples)
    }

    /// The rate falls in a straight line over the round, of whose epochs these samples are `passed[0]` to `passed[1]`.
    fn descend(
        &self,
        learner: &mut Learner<WIDTH>,
        samples: &[Sample],
        passed: [f32; 2],
    ) -> Result<f64, Error> {
        let batches = samples.chunks((self.fitted as usize / 200).clamp(256, LARGEST_BATCH));
        let (count, mut loss) = (batches.len(), 0.0);
        for (index, batch) in batches.enumerate() {
            self.round.check_signals()?;
            let epochs = passed[0] + (passed[1] - passed[0]) * index as f32 / count as f32;
            let rate =
                FIRST_RATE + (LAST_RATE - FIRST_RATE) * epochs / self.round.plan.epochs as f32;
            loss += learner.step(batch, Sample::example, rate);
        }
        Ok(loss / count as f64)
    }

    fn shuffler(&self, epoch: u32, window: usize) -> Generator {
        let Round { plan, number, .. } = self.round;
        generator(!plan.seed ^ u64::from(*number) << 32, u64::from(epoch) << 32 | window as u64)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use plywood_core::training::Plan;
    use plywood_core::{Game, Signals};
    use plywood_search::training::Run;

    use super::*;
    use crate::Chess;
    use crate::training::SelfPlay;

    #[test]
    fn a_pass_reads_each_part_once_and_resumes_after_its_last_window() {
        let (folder, signals) = (tempfile::tempdir().unwrap(), Signals::new());
        let plan = Plan::new(folder.path().to_owned());
        let (run, _) = Run::begin(&SelfPlay::default(), &plan, &signals, &drop).unwrap();
        let (round, read) = (run.round(1), Mutex::new(Vec::new()));
        let load = |part| {
            read.lock().unwrap().push(part);
            Ok(vec![Sample::new(&Chess::default().start(), 30); 3])
        };
        let fit =
            Fit { parts_in_a_window: 2, ..Fit::new(&round, 5 * SAMPLES_PER_PART, &load).unwrap() };
        let pass = || {
            read.lock().unwrap().clear();
            fit.epoch(&mut Learner::from_network(&evaluation::built_in()), 1).unwrap();
            let mut parts = read.lock().unwrap().clone();
            parts.sort_unstable();
            parts
        };
        assert_eq!(pass(), [0, 1, 2, 3, 4]);
        assert_eq!(pass().len(), 2);
    }
}
