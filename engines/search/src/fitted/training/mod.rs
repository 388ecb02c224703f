//! Rounds of self-play, each followed by a fit to the latest games and by a match.
//!
//! A round depends only on the plan and on the rounds before it, whatever the number of threads.

mod duel;
mod fit;
mod games;

use std::path::PathBuf;

use plywood_core::files::write_atomically;
use plywood_core::random::generator;
use plywood_core::solved::Solution;
use plywood_core::training::{Plan, Progress, Trainer};
use plywood_core::{EngineOptions, Error, InputError, Signals};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::{Features, Fitted, Weighted, Weights};
use crate::training::{Method, Round, Run};
use fit::{Model, Sample};
use games::{Engine, Player, replay};

/// The positions that one task plays, and that one file holds.
const PART: u64 = 5000;

/// A fit takes the positions of so many rounds.
const WINDOW: u32 = 4;

/// One in so many of a round's own positions is held out.
const HELD_OUT: usize = 20;

/// The match has this many pairs of games for each part, and so takes about a tenth of the time.
const PAIRS_A_PART: u64 = 3;

type Tables<F> = Option<Box<dyn Solution<<F as Features>::Position>>>;

/// A game's trainer, with a way to open its solved tables.
struct School<F: Features, S> {
    fitted: Fitted<F>,
    solution: S,
}

impl<F: Features> Fitted<F> {
    /// A trainer that takes exact labels from those tables of `solution` that have been built.
    pub fn with_solution(self, solution: impl Fn() -> Tables<F> + Send + Sync) -> impl Trainer {
        School { fitted: self, solution }
    }
}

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
        Lessons { fitted: self, solution: None }.run(plan, signals, progress)
    }
}

impl<F: Features, S: Fn() -> Tables<F> + Send + Sync> Trainer for School<F, S> {
    fn usual_plan(&self, folder: PathBuf) -> Plan {
        self.fitted.usual_plan(folder)
    }

    fn train(
        &self,
        plan: &Plan,
        signals: &Signals,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<PathBuf, Error> {
        Lessons { fitted: &self.fitted, solution: (self.solution)() }.run(plan, signals, progress)
    }
}

/// One run's [`Method`].
struct Lessons<'a, F: Features> {
    fitted: &'a Fitted<F>,
    solution: Tables<F>,
}

impl<F: Features> Method for Lessons<'_, F> {
    type Weights = Weights;

    fn encode(&self, weights: &Weights) -> Vec<u8> {
        weights.encode(F::NAME, self.fitted.shape())
    }

    fn decode(&self, file: &[u8]) -> Result<Weights, InputError> {
        self.fitted.decode(file)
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
        start: Option<Weights>,
        _resumed: Option<(u32, Weights)>,
    ) -> Result<Weights, Error> {
        let zeros = || Weights { tables: vec![0; self.fitted.shape().tables], net: Vec::new() };
        let (holder, mut samples) = (start.unwrap_or_else(zeros), Vec::new());
        for number in round.number.saturating_sub(WINDOW) + 1..=round.number {
            let mut played = *round;
            played.number = number;
            let part = |part, wanted| self.part(&played, &holder, part, wanted);
            samples.append(&mut round.gather(round.plan.positions, PART, part)?);
        }
        let challenger = self.fit(round, &holder, &mut samples)?;
        let weights =
            if self.promotes(round, [&challenger, &holder])? { challenger } else { holder };
        round.save(self, 1, &weights).map(|()| weights)
    }
}

impl<F: Features> Lessons<'_, F> {
    fn run(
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

    fn engine(&self, weights: &Weights) -> Result<Engine<F>, Error> {
        let mut options = EngineOptions::default();
        options.hash_mib = 1;
        Weighted::<F>::new(weights, self.fitted.shape()).engine(&options)
    }

    /// The positions of one file of games, which are played with `weights` if it is not there.
    fn part(
        &self,
        round: &Round<'_>,
        weights: &Weights,
        part: u64,
        wanted: usize,
    ) -> Result<Vec<Sample<F::Position>>, Error> {
        let start = &self.fitted.start;
        let play = || {
            let mut player = Player::<F> {
                engine: self.engine(weights)?,
                start,
                solution: self.solution.as_deref(),
                nodes: round.plan.nodes,
                rng: round.generator(part),
            };
            let (mut plies, mut quiet) = (Vec::new(), 0);
            while quiet < wanted {
                round.check_signals()?;
                quiet += player.play(&mut plies);
            }
            Ok(plies)
        };
        let read = |plies: &[_]| replay(start, plies).filter(|samples| samples.len() >= wanted);
        let name = format!("round-{}-part-{part}.games", round.number);
        let plies = round.keep(&name, |plies| read(plies).is_some(), play)?;
        Ok(read(&plies).into_iter().flatten().take(wanted).collect())
    }

    fn fit(
        &self,
        round: &Round<'_>,
        start: &Weights,
        samples: &mut [Sample<F::Position>],
    ) -> Result<Weights, Error> {
        let plan = round.plan;
        // The last positions come from games of their own, so they make a fair test.
        let (fitted, held_out) =
            samples.split_at_mut(samples.len() - plan.positions as usize / HELD_OUT);
        let mut rng = generator(!plan.seed, round.number.into());
        let mut model = Model::<F>::new(start, self.fitted.shape(), &mut rng);
        for epoch in 1..=plan.epochs {
            round.check_signals()?;
            fitted.shuffle(&mut rng);
            let pace = [epoch - 1, epoch].map(|done| 1.0 - done as f32 / plan.epochs as f32);
            let loss = model.fit(fitted, pace, &mut rng);
            round.fitted(epoch, loss, model.fit(held_out, [0.0; 2], &mut rng));
        }
        Ok(model.weights())
    }

    /// Whether the first weights hold their own against the second. The folder keeps the score.
    fn promotes(&self, round: &Round<'_>, rivals: [&Weights; 2]) -> Result<bool, Error> {
        let (plan, start) = (round.plan, &self.fitted.start);
        let play = |part: u64| {
            round.check_signals()?;
            let mut engines = [self.engine(rivals[0])?, self.engine(rivals[1])?];
            let mut rng = round.generator(u64::from(u32::MAX) - part);
            let pair = |_| duel::play_pair::<F>(&mut engines, start, plan.nodes, &mut rng);
            Ok((0..PAIRS_A_PART).map(pair).sum::<f64>())
        };
        let parts = plan.positions.div_ceil(PART);
        let points: f64 = (0..parts).into_par_iter().map(play).sum::<Result<_, Error>>()?;
        let games = 2 * PAIRS_A_PART * parts;
        let is_promoted = 2.0 * points >= games as f64;
        let verdict = if is_promoted { "promoted" } else { "dropped" };
        write_atomically(&plan.folder.join(format!("round-{}-match.txt", round.number)), |out| {
            writeln!(out, "{verdict}: {points} points of {games}")
        })?;
        Ok(is_promoted)
    }
}
