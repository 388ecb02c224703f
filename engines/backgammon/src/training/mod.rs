//! Training the networks by self-play.
//!
//! Playing and fitting take turns in short spells, so that each label comes from the latest
//! networks, and what is learnt about late positions soon reaches earlier ones.

mod examples;
mod games;
mod school;
mod taught;
mod teacher;

use std::path::PathBuf;
use std::sync::Arc;

use plywood_core::cache::Cache;
use plywood_core::files::write_atomically;
use plywood_core::random::{generator, mix};
use plywood_core::training::{Plan, Progress, Trainer, check_signals, if_intact};
use plywood_core::{Error, Signals};
use rayon::prelude::*;

use crate::evaluation::Evaluator;
use crate::evaluation::bearoff::Bearoff;
use crate::evaluation::nets::Nets;
use examples::Pair;
use games::Labels;
use school::School;
use teacher::Teacher;

/// A round is saved and reported in this many parts, and resumes after the last that is whole.
const PARTS: u32 = 20;
const GAMES_A_SPELL: u64 = 128;
const POSITIONS_A_GAME: u64 = 100;

/// The trainer of the networks.
#[derive(Clone, Copy, Debug)]
pub struct SelfPlay;

impl Trainer for SelfPlay {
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
        let mut nets = plan.start.as_deref().map(open).transpose()?;
        let programs = plan.teacher.iter().cycle().take(rayon::current_num_threads());
        let mut teachers =
            programs.map(|path| Teacher::start(path)).collect::<Result<Vec<_>, _>>()?;
        plan.claim_folder()?;
        let bearoff = Arc::new(Bearoff::load(&Cache::from_environment())?);
        let run = Run { plan, signals, progress, bearoff };
        for round in 1..=plan.rounds {
            nets = Some(match (run.stored(round, PARTS), nets) {
                (Some(finished), _) => finished,
                (None, Some(nets)) if !teachers.is_empty() => {
                    run.taught_round(round, nets, &mut teachers)?
                }
                (None, nets) => run.round(round, nets)?,
            });
        }
        Ok(run.path(plan.rounds, PARTS))
    }
}

struct Run<'a> {
    plan: &'a Plan,
    signals: &'a Signals,
    progress: &'a (dyn Fn(Progress) + Sync),
    bearoff: Arc<Bearoff>,
}

impl Run<'_> {
    fn round(&self, round: u32, start: Option<Nets>) -> Result<Nets, Error> {
        let (plan, total) = (self.plan, self.plan.positions_in(round));
        let (labels, first_rate, window) = match Labels::within(plan.nodes) {
            labels if start.is_none() || labels == Labels::Depth(0) => {
                (Labels::Differences, 0.004, 40_000)
            }
            labels => (labels, 0.0004, 600_000),
        };
        let saved = (1..PARTS).rev().find_map(|part| Some((part, self.stored(round, part)?)));
        let (saved, start) = saved.map_or((0, start), |(part, nets)| (part, Some(nets)));
        let seed = mix(plan.seed) ^ mix(u64::from(round * PARTS + saved));
        let mut rng = generator(seed, u64::MAX);
        let mut school = School::new(start, &mut rng);
        let (mut done, mut loss, mut held_out_loss) =
            (total * u64::from(saved) / u64::from(PARTS), 0.0, 0.0);
        for part in saved + 1..=PARTS {
            let goal = (total * u64::from(part)).div_ceil(PARTS.into());
            while done < goal {
                let pairs = self.play(&school.nets(), labels, goal - done, seed ^ mix(done))?;
                let rate = first_rate * (1.01 - done as f32 / total as f32);
                done += 2 * pairs.len() as u64;
                held_out_loss = school.examine(&pairs[..pairs.len().min(1000)]);
                let share = school.remember(&pairs, window);
                loss = school.revise(share * f64::from(plan.epochs), rate, &mut rng);
                (self.progress)(Progress::Playing { round, done: done.min(total), total });
            }
            self.save(round, part, &school.nets())?;
            (self.progress)(Progress::Fitted { round, epoch: part, loss, held_out_loss });
        }
        Ok(school.nets())
    }

    /// The pairs of one spell, in which about `wanted` positions are played at most.
    fn play(
        &self,
        nets: &Nets,
        labels: Labels,
        wanted: u64,
        seed: u64,
    ) -> Result<Vec<Pair>, Error> {
        let evaluator = Evaluator::new(Arc::new(nets.clone()), self.bearoff.clone());
        let games = 0..wanted.div_ceil(POSITIONS_A_GAME).min(GAMES_A_SPELL);
        let games = games.into_par_iter().filter(|_| !self.signals.is_stopped());
        let pairs = games
            .flat_map_iter(|game| evaluator.self_play(labels, &mut generator(seed, game)))
            .collect();
        check_signals(self.signals).map(|()| pairs)
    }

    fn path(&self, round: u32, part: u32) -> PathBuf {
        let part = if part == PARTS { String::new() } else { format!("-part-{part}") };
        self.plan.folder.join(format!("round-{round}{part}.nets"))
    }

    fn stored(&self, round: u32, part: u32) -> Option<Nets> {
        let path = self.path(round, part);
        if_intact(path.exists().then(|| open(&path)).transpose(), self.progress)
    }

    fn save(&self, round: u32, part: u32, nets: &Nets) -> Result<(), Error> {
        write_atomically(&self.path(round, part), |out| out.write_all(&nets.to_bytes()))?;
        // One that stays only takes up room.
        let _ = std::fs::remove_file(self.path(round, part - 1));
        Ok(())
    }
}

fn open(path: &std::path::Path) -> Result<Nets, plywood_core::InputError> {
    plywood_core::files::read_weights(path, Nets::from_bytes)
}
