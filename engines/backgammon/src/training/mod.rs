//! Training the networks by self-play.
//!
//! Playing and fitting take turns in short spells, so that each label comes from the latest
//! networks, and what is learnt about late positions soon reaches earlier ones.

mod examples;
mod games;
mod learners;
mod starts;
mod taught;
mod teacher;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use plywood_core::cache::Cache;
use plywood_core::random::{generator, mix};
use plywood_core::training::{Plan, Progress, Trainer};
use plywood_core::{Error, InputError, Signals};
use plywood_search::training::{Method, Round, Run};
use rayon::prelude::*;

use crate::evaluation::Evaluator;
use crate::evaluation::bearoff::Bearoff;
use crate::evaluation::nets::Nets;
use examples::Pair;
use games::Labels;
use learners::Learners;
use teacher::Teacher;

/// A round is saved and reported in this many parts, and resumes after the last that is whole.
const PARTS: u32 = 20;
const GAMES_A_SPELL: u64 = 128;
const POSITIONS_A_GAME: u64 = 100;

/// The trainer of the networks.
#[derive(Clone, Debug)]
pub struct NetworkTrainer(pub Cache);

impl Trainer for NetworkTrainer {
    fn usual_plan(&self, folder: PathBuf) -> Plan {
        let mut plan = Plan::new(folder);
        (plan.rounds, plan.positions, plan.epochs, plan.nodes) = (2, 8_000_000, 3, 400);
        plan
    }

    fn train(
        &self,
        plan: &Plan,
        signals: &Signals,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<PathBuf, Error> {
        let programs = plan.teacher.iter().cycle().take(rayon::current_num_threads());
        let teachers = programs.map(|path| Teacher::start(path)).collect::<Result<_, _>>()?;
        let method =
            SelfPlay { bearoff: Arc::new(Bearoff::load(&self.0)?), teachers: Mutex::new(teachers) };
        let (run, start) = Run::begin(&method, plan, signals, progress)?;
        run.finish(&method, start)
    }
}

struct SelfPlay {
    bearoff: Arc<Bearoff>,
    teachers: Mutex<Vec<Teacher>>,
}

impl Method for SelfPlay {
    type Weights = Nets;

    fn encode(&self, nets: &Nets) -> Vec<u8> {
        nets.to_bytes()
    }

    fn decode(&self, file: &[u8]) -> Result<Nets, InputError> {
        Nets::from_bytes(file)
    }

    fn steps(&self, _plan: &Plan) -> u32 {
        PARTS
    }

    fn step_name(&self, round: u32, part: u32) -> String {
        let part = if part == PARTS { String::new() } else { format!("-part-{part}") };
        format!("round-{round}{part}.nets")
    }

    fn result_name(&self, plan: &Plan) -> String {
        self.step_name(plan.rounds, PARTS)
    }

    fn learn(
        &self,
        round: &Round<'_>,
        start: Option<Nets>,
        resumed: Option<(u32, Nets)>,
    ) -> Result<Nets, Error> {
        match start {
            Some(start) if round.plan.teacher.is_some() => self.taught_round(round, start),
            start => self.own_round(round, start, resumed),
        }
    }
}

impl SelfPlay {
    fn own_round(
        &self,
        round: &Round<'_>,
        start: Option<Nets>,
        resumed: Option<(u32, Nets)>,
    ) -> Result<Nets, Error> {
        let (plan, total) = (round.plan, round.plan.positions_in(round.number));
        let (labels, first_rate, window) = match Labels::within(plan.nodes) {
            labels if start.is_none() || labels == Labels::Depth(0) => {
                (Labels::Differences, 0.004, 40_000)
            }
            labels => (labels, 0.0004, 600_000),
        };
        let (saved, start) = resumed.map_or((0, start), |(part, nets)| (part, Some(nets)));
        let seed = mix(plan.seed) ^ mix(u64::from(round.number * PARTS + saved));
        let mut rng = generator(seed, u64::MAX);
        let mut learners = Learners::new(start, &mut rng);
        let (mut done, mut loss, mut held_out_loss) =
            (total * u64::from(saved) / u64::from(PARTS), 0.0, 0.0);
        for part in saved + 1..=PARTS {
            let goal = (total * u64::from(part)).div_ceil(PARTS.into());
            while done < goal {
                let pairs =
                    self.play(round, &learners.nets(), labels, goal - done, seed ^ mix(done))?;
                let rate = first_rate * (1.01 - done as f32 / total as f32);
                done += 2 * pairs.len() as u64;
                held_out_loss = learners.loss_on(&pairs[..pairs.len().min(1000)]);
                let share = learners.remember(&pairs, window);
                loss = learners.fit(share * f64::from(plan.epochs), rate, &mut rng);
                round.played(done.min(total), total);
            }
            round.save(self, part, &learners.nets())?;
            // One that stays only takes up room.
            let _ = std::fs::remove_file(plan.folder.join(self.step_name(round.number, part - 1)));
            round.fitted(part, loss, held_out_loss);
        }
        Ok(learners.nets())
    }

    /// The pairs of one spell, in which about `wanted` positions are played at most.
    fn play(
        &self,
        round: &Round<'_>,
        nets: &Nets,
        labels: Labels,
        wanted: u64,
        seed: u64,
    ) -> Result<Vec<Pair>, Error> {
        let evaluator = Evaluator::new(Arc::new(nets.clone()), self.bearoff.clone());
        let games = 0..wanted.div_ceil(POSITIONS_A_GAME).min(GAMES_A_SPELL);
        let games = games.into_par_iter().filter(|_| !round.signals.is_stopped());
        let pairs = games
            .flat_map_iter(|game| evaluator.self_play(labels, &mut generator(seed, game)))
            .collect();
        round.check_signals().map(|()| pairs)
    }
}
