//! Training a net: from another net's opinions, or from its own games.

mod fresh;
mod games;
mod sample;

use std::path::PathBuf;
use std::sync::Arc;

use plywood_core::files::read_weights;
use plywood_core::random::generator;
use plywood_core::training::{Plan, Progress, Trainer};
use plywood_core::{Error, InputError, Signals};
use plywood_nn::conv::Learner;
use plywood_search::training::{Method, Round, Run};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::net::Net;
use crate::rules::point::SYMMETRIES;
use games::Player;
use sample::{Sample, Turned};

const POSITIONS_A_PART: u64 = 5000;
const BATCH: usize = 64;

/// The net is saved after so many positions, at most.
const POSITIONS_A_STEP: u64 = 200_000;

/// So many at the end are held out, or a tenth if that is fewer. They are of other games than the rest.
const MOST_HELD_OUT: usize = 4000;

/// The rate rises to this over the first of these shares of a round, and falls to 0 over the second.
const RATE: f32 = 0.004;
const RISE: f32 = 0.01;
const FALL: f32 = 0.8;

pub struct NetTrainer;

impl Trainer for NetTrainer {
    fn usual_plan(&self, folder: PathBuf) -> Plan {
        let mut plan = Plan::new(folder);
        (plan.rounds, plan.positions, plan.epochs, plan.nodes) = (1, 1_000_000, 3, 32);
        plan
    }

    fn train(
        &self,
        plan: &Plan,
        signals: &Signals,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<PathBuf, Error> {
        let teacher =
            plan.teacher.as_deref().map(|path| read_weights(path, Net::from_bytes)).transpose()?;
        let method = Lessons { teacher: teacher.map(Arc::new) };
        let (run, start) = Run::begin(&method, plan, signals, progress)?;
        run.finish(&method, start)
    }
}

struct Lessons {
    teacher: Option<Arc<Net>>,
}

impl Lessons {
    fn samples(&self, round: &Round<'_>, pupil: &Net) -> Result<Vec<Sample>, Error> {
        let pupil = Arc::new(pupil.clone());
        round.gather(round.plan.positions, POSITIONS_A_PART, |part, wanted| {
            let name = format!("round-{}-part-{part}.positions", round.number);
            let is_sound = |samples: &[Sample]| {
                samples.len() == wanted && samples.iter().all(Sample::is_sound)
            };
            round.keep(&name, is_sound, || {
                let mut rng = round.generator(part);
                let mut player = match &self.teacher {
                    Some(teacher) => Player::at_a_glance(teacher),
                    None => Player::searching(&pupil, round.plan.nodes, rng.random())?,
                };
                round.play_games(wanted, |samples| player.play(&mut rng, samples))
            })
        })
    }
}

impl Method for Lessons {
    type Weights = Net;

    fn encode(&self, net: &Net) -> Vec<u8> {
        net.to_bytes()
    }

    fn decode(&self, file: &[u8]) -> Result<Net, InputError> {
        Net::from_bytes(file)
    }

    fn steps(&self, plan: &Plan) -> u32 {
        plan.epochs.saturating_mul(plan.positions.div_ceil(POSITIONS_A_STEP) as u32)
    }

    fn step_name(&self, round: u32, step: u32) -> String {
        format!("round-{round}-step-{step}.bin.gz")
    }

    fn result_name(&self, _: &Plan) -> String {
        "net.bin.gz".to_owned()
    }

    fn learn(
        &self,
        round: &Round<'_>,
        start: Option<Net>,
        resumed: Option<(u32, Net)>,
    ) -> Result<Net, Error> {
        let (plan, steps) = (round.plan, self.steps(round.plan));
        let start = start.unwrap_or_else(|| fresh::net(&mut generator(plan.seed, 0)));
        let mut learner =
            Learner::new(resumed.as_ref().map_or(&start, |it| &it.1).network.clone())?;
        let samples = self.samples(round, &start)?;
        let (done, mut net) = resumed.unwrap_or((0, start));
        let (fitted, held_out) =
            samples.split_at(samples.len() - MOST_HELD_OUT.min(samples.len() / 10));
        let steps_an_epoch = steps / plan.epochs;
        for step in done..steps {
            let (epoch, slice) = (step / steps_an_epoch, (step % steps_an_epoch) as usize);
            let mut order: Vec<_> = fitted.iter().collect();
            order.shuffle(&mut round.generator(u64::from(u32::MAX - epoch)));
            let order: Vec<_> =
                order.into_iter().skip(slice).step_by(steps_an_epoch as usize).collect();
            let (mut rng, mut loss) = (round.generator(u64::from(u32::MAX / 2 - step)), 0.0);
            for (first, batch) in (0..).step_by(BATCH).zip(order.chunks(BATCH)) {
                round.check_signals()?;
                let passed = (step as f32 + (first as f32 + 1.0) / (order.len() as f32 + 1.0))
                    / steps as f32;
                let lessons = batch
                    .iter()
                    .map(|sample| Turned::new(sample, rng.random_range(0..SYMMETRIES), &net));
                loss += learner.learn(
                    &Vec::from_iter(lessons),
                    RATE * (passed / RISE).min((1.0 - passed) / FALL).min(1.0),
                );
            }
            let tested = learner
                .test(&Vec::from_iter(held_out.iter().map(|sample| Turned::new(sample, 0, &net))));
            net.network = learner.network().clone();
            round.save(self, step + 1, &net)?;
            round.fitted(
                epoch + 1,
                loss / order.len().max(1) as f64,
                tested / held_out.len().max(1) as f64,
            );
        }
        Ok(net)
    }
}
