//! Rounds of self-play, each followed by a fit to its positions.
//!
//! A round depends only on the plan and on the weights before it, whatever the number of threads.

use std::path::PathBuf;

use plywood_core::random::generator;
use plywood_core::training::{Plan, Progress, Trainer};
use plywood_core::{EngineOptions, Error, InputError, Signals};
use rand::seq::SliceRandom;

use super::fit::{Model, Sample};
use super::games::Player;
use super::{Features, Fitted, Weighted, weights};
use crate::training::{Method, Round, Run};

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
        let (run, start) = Run::begin(self, plan, signals, progress)?;
        run.finish(self, start)
    }
}

impl<F: Features> Method for Fitted<F> {
    type Weights = Vec<i16>;

    fn encode(&self, weights: &Vec<i16>) -> Vec<u8> {
        weights::encode(weights, F::NAME)
    }

    fn decode(&self, file: &[u8]) -> Result<Vec<i16>, InputError> {
        weights::decode(file, F::NAME, self.size())
    }

    fn steps(&self, _plan: &Plan) -> u32 {
        1
    }

    fn step_name(&self, round: u32, _step: u32) -> String {
        format!("round-{round}.weights")
    }

    fn result_name(&self, _plan: &Plan) -> String {
        format!("{}.weights", F::NAME)
    }

    fn learn(
        &self,
        round: &Round<'_>,
        start: Option<Vec<i16>>,
        _resumed: Option<(u32, Vec<i16>)>,
    ) -> Result<Vec<i16>, Error> {
        let (plan, start) = (round.plan, start.unwrap_or_else(|| vec![0; self.size()]));
        let mut samples = round
            .gather(plan.positions, PART, |part, wanted| self.play(round, &start, part, wanted))?;
        // The last positions come from games of their own, so they make a fair test.
        let fitted_count = samples.len() - samples.len() / HELD_OUT;
        let (fitted, held_out) = samples.split_at_mut(fitted_count);
        let (mut model, mut rng) =
            (Model::<F>::new(&start), generator(!plan.seed, round.number.into()));
        // Later rounds move less, and so average over the games of the earlier ones.
        let rate = RATE / (round.number as f32).sqrt();
        for epoch in 1..=plan.epochs {
            round.check_signals()?;
            fitted.shuffle(&mut rng);
            let loss =
                model.fit(fitted, rate * (plan.epochs + 1 - epoch) as f32 / plan.epochs as f32);
            round.fitted(epoch, loss, model.loss(held_out));
        }
        let weights = model.weights();
        round.save(self, 1, &weights).map(|()| weights)
    }
}

impl<F: Features> Fitted<F> {
    fn play(
        &self,
        round: &Round<'_>,
        weights: &[i16],
        part: u64,
        wanted: usize,
    ) -> Result<Vec<Sample<F::Position>>, Error> {
        let mut options = EngineOptions::default();
        options.hash_mib = 1;
        let mut player = Player::<F> {
            engine: Weighted::<F>::new(weights).engine(&options)?,
            start: &self.start,
            nodes: round.plan.nodes,
            rng: round.generator(part),
        };
        round.play_games(wanted, |samples| player.play(samples))
    }
}
