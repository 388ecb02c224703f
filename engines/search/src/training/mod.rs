//! The one loop of training: rounds of playing and fitting, in a folder from which they resume.
//!
//! A game gives a [`Method`]. Every file is written whole or not at all, and has a checksum, so a run
//! goes on from the last weights that are intact.

mod folder;
mod part;
mod round;

use std::path::{Path, PathBuf};

use plywood_core::files::read_weights;
use plywood_core::training::{Plan, Progress};
use plywood_core::{Error, InputError, Signals};

pub use round::Round;

/// How one kind of weights is learnt.
pub trait Method: Sync {
    /// What it makes.
    type Weights;

    /// Whether its games start from the plan's [openings](Plan::openings).
    const TAKES_OPENINGS: bool = false;

    /// Weights as a file.
    fn encode(&self, weights: &Self::Weights) -> Vec<u8>;

    /// The weights in a file.
    fn decode(&self, file: &[u8]) -> Result<Self::Weights, InputError>;

    /// The steps of a round. The weights are saved after each.
    fn steps(&self, plan: &Plan) -> u32;

    /// The name of the file with the weights after a step, both from 1.
    fn step_name(&self, round: u32, step: u32) -> String;

    /// The name of the file with the last weights.
    fn result_name(&self, plan: &Plan) -> String;

    /// Plays and fits the steps of a round that are not done, and [saves](Round::save) each.
    ///
    /// `start` has the weights of the round before, or else those that the plan gives, if any.
    /// `resumed` has the last step that is done, with its weights.
    fn learn(
        &self,
        round: &Round<'_>,
        start: Option<Self::Weights>,
        resumed: Option<(u32, Self::Weights)>,
    ) -> Result<Self::Weights, Error>;
}

/// A plan that is under way, on rayon's current pool.
pub struct Run<'a> {
    plan: &'a Plan,
    signals: &'a Signals,
    progress: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Run<'a> {
    /// Takes the plan's folder, once the weights that it starts from have been read, and gives those.
    pub fn begin<M: Method>(
        method: &M,
        plan: &'a Plan,
        signals: &'a Signals,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Result<(Self, Option<M::Weights>), Error> {
        if !M::TAKES_OPENINGS && !plan.openings.is_empty() {
            return Err(InputError::new("this game's training takes no --openings").into());
        }
        let start = plan.start.as_deref().map(|path| load(method, path)).transpose()?;
        folder::claim(plan)?;
        Ok((Self { plan, signals, progress }, start))
    }

    /// One of its rounds, from 1.
    pub fn round(&self, number: u32) -> Round<'a> {
        Round { plan: self.plan, number, signals: self.signals, progress: self.progress }
    }

    /// Does all rounds that are not done, and returns the file of the last weights.
    pub fn finish<M: Method>(
        &self,
        method: &M,
        start: Option<M::Weights>,
    ) -> Result<PathBuf, Error> {
        let (steps, mut weights) = (method.steps(self.plan), start);
        for round in (1..=self.plan.rounds).map(|number| self.round(number)) {
            let stored = |step| {
                let path = self.plan.folder.join(method.step_name(round.number, step));
                Some((
                    step,
                    round.if_intact(path.exists().then(|| load(method, &path)).transpose())?,
                ))
            };
            weights = Some(match (1..=steps).rev().find_map(stored) {
                Some((step, finished)) if step == steps => finished,
                resumed => method.learn(&round, weights, resumed)?,
            });
        }
        let path = self.plan.folder.join(method.result_name(self.plan));
        weights.map(|weights| round::save(method, &path, &weights)).transpose()?;
        Ok(path)
    }
}

fn load<M: Method>(method: &M, path: &Path) -> Result<M::Weights, InputError> {
    read_weights(path, |file| method.decode(file))
}
