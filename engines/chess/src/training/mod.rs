//! Makes a network: rounds of self-play, each followed by a fit to its positions.

mod fit;
mod games;
mod sample;
mod selection;
mod teacher;
mod walks;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plywood_core::random::generator;
use plywood_core::training::{Plan, Progress, Trainer};
use plywood_core::{EngineOptions, Error, InputError, Shard, Signals};
use plywood_nn::training::Learner;
use plywood_search::training::{Method, Round, Run};
use rayon::prelude::*;

use crate::Position;
use crate::engine::Engine;
use crate::evaluation::{self, Accumulators, Network, SHAPE};
use fit::Fit;
use games::Player;
use sample::{MOST_PIECES, Sample};
use teacher::Teacher;
use walks::Walker;

const SAMPLES_PER_PART: u64 = 200_000;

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
        method.play_parts(&run.round(1), &player(plan, start), plan.positions, Some(shard))
    }
}

/// The network that plays a round: a random one if there is none yet.
fn player(plan: &Plan, start: Option<Network>) -> Arc<Network> {
    Arc::new(
        start.unwrap_or_else(|| Learner::random(SHAPE, &mut generator(plan.seed, 0)).network()),
    )
}

/// A position of a book, which must fit in a [`Sample`].
fn opening(fen: &str) -> Result<Position, InputError> {
    let position: Position = fen.parse()?;
    if position.board().occupied().len() > MOST_PIECES {
        let cause = format!("the opening {fen} has more than {MOST_PIECES} pieces");
        return Err(InputError::new(cause));
    }
    Ok(position)
}

#[derive(Default)]
struct SelfPlay {
    teacher: Option<Teacher>,
    book: Vec<Position>,
}

impl Method for SelfPlay {
    type Weights = Network;

    const TAKES_OPENINGS: bool = true;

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
        // Each position is checked when its part is first met, and not again in each epoch.
        let load = |part| self.part(round, &player, part, total, |_| true);
        self.play_parts(round, &player, total, None)?;
        let fit = Fit::new(round, total, &load)?;
        for epoch in done.unwrap_or(0) + 1..=round.plan.epochs {
            let loss = fit.epoch(&mut learner, epoch)?;
            round.save(self, epoch, &learner.network())?;
            round.fitted(epoch, loss, fit.held_out_loss(&mut learner));
        }
        Ok(learner.network())
    }
}

impl SelfPlay {
    fn new(plan: &Plan) -> Result<Self, InputError> {
        Ok(Self {
            teacher: plan.teacher.as_deref().map(Teacher::load).transpose()?,
            book: plan.openings.iter().map(|fen| opening(fen)).collect::<Result<_, _>>()?,
        })
    }

    /// Sees to it that the parts of `total` positions, or a shard's share of them, are on disk.
    fn play_parts(
        &self,
        round: &Round<'_>,
        network: &Arc<Network>,
        total: u64,
        shard: Option<Shard>,
    ) -> Result<(), Error> {
        let done = AtomicU64::new(0);
        let parts = (0..total.div_ceil(SAMPLES_PER_PART))
            .filter(|&part| shard.is_none_or(|shard| shard.owns(part)));
        parts.par_bridge().try_for_each(|part| {
            let size = self.part(round, network, part, total, Sample::is_sound)?.len() as u64;
            let done =
                (done.fetch_add(size, Relaxed) + size) * u64::from(shard.map_or(1, Shard::count));
            round.played(done.min(total), total);
            Ok(())
        })
    }

    /// One part of a round's `total` positions: read if it is on disk, and played if it is not.
    fn part(
        &self,
        round: &Round<'_>,
        network: &Arc<Network>,
        part: u64,
        total: u64,
        is_sound: impl Fn(&Sample) -> bool,
    ) -> Result<Vec<Sample>, Error> {
        let size = SAMPLES_PER_PART.min(total - part * SAMPLES_PER_PART) as usize;
        let is_sound = |stored: &[Sample]| stored.len() == size && stored.iter().all(is_sound);
        round.keep(&format!("round-{}-part-{part}.positions", round.number), is_sound, || {
            let mut options = EngineOptions::default();
            options.hash_mib = 1;
            let mut engine = Engine::with_network(network, &options)?;
            if self.teacher.is_some() {
                engine.keep_judged();
            }
            let mut player = Player {
                engine,
                walker: self.teacher.as_ref().map(|teacher| Walker {
                    teacher: teacher.labeller(),
                    pupil: Accumulators::new(Arc::clone(network)),
                }),
                book: &self.book,
                nodes: round.plan.nodes,
                rng: round.generator(part),
            };
            round.play_games(size, |samples| player.play(samples))
        })
    }
}
