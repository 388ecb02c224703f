//! The networks in training, and the recent positions that they learn from.

use std::collections::VecDeque;

use plywood_core::random::Generator;
use plywood_nn::dense::{Inputs, Learner, Lesson, Outputs};
use rand::Rng;

use super::examples::Pair;
use crate::evaluation::Chances;
use crate::evaluation::nets::{Nets, Role};

/// A step has a fixed cost, of about a thousand pairs. So those of a long run are larger.
const PAIRS_A_STEP: [usize; 2] = [1024, 2560];
const LONG_RUN: usize = 1_000_000;

/// Beside the cross-entropy of each chance, the loss weighs the error in equity, and the error in
/// the difference between two plays. Only that last one costs points over the board.
const EQUITY_WEIGHT: f32 = 1.0;
const DIFFERENCE_WEIGHT: f32 = 8.0;
/// What an error costs over the board grows with its square only up to about this size.
const LARGE_ERROR: f32 = 0.04;

struct Exercise {
    role: Role,
    pair: Pair,
}

impl Lesson for Exercise {
    #[inline(always)]
    fn inputs(&self) -> [Inputs; 2] {
        [self.role.inputs(&self.pair[0].board()), self.role.inputs(&self.pair[1].board())]
    }

    /// What it reports is the squared error in equity.
    #[inline(always)]
    fn loss(&self, outputs: [Outputs; 2]) -> (f32, [Outputs; 2]) {
        let (found, wanted) = (
            outputs.each_ref().map(Chances::of_outputs),
            self.pair.map(|example| example.chances()),
        );
        let errors = [0, 1].map(|play| found[play].equity() - wanted[play].equity());
        let mut slopes = [Outputs::default(); 2];
        for (play, slopes) in slopes.iter_mut().enumerate() {
            let capped = |error: f32| error.clamp(-LARGE_ERROR, LARGE_ERROR);
            let pull = EQUITY_WEIGHT * capped(errors[play])
                + DIFFERENCE_WEIGHT * capped(errors[play] - errors[1 - play]);
            for (index, chance) in found[play].0.into_iter().enumerate() {
                let through_equity = pull * Chances::POINTS[index] * chance * (1.0 - chance);
                slopes[index] = chance - wanted[play].0[index] + through_equity;
            }
        }
        ((errors[0].powi(2) + errors[1].powi(2)) / 2.0, slopes)
    }
}

struct RoleLearner {
    role: Role,
    learner: Learner,
    memory: VecDeque<Pair>,
    /// Pairs that it should have learnt from, but that did not fill a step.
    owed: f64,
    steps: u32,
    loss: f64,
}

pub struct Learners([RoleLearner; 3]);

impl Learners {
    pub fn new(start: Option<Nets>, rng: &mut Generator) -> Self {
        Self(Role::ALL.map(|role| {
            let learner = match &start {
                Some(nets) => Learner::from_network(nets.0[role as usize].clone()),
                None => Learner::random(role.hidden_layers(), rng),
            };
            RoleLearner { role, learner, memory: VecDeque::new(), owed: 0.0, steps: 0, loss: 0.0 }
        }))
    }

    pub fn nets(&self) -> Nets {
        Nets(self.0.each_ref().map(|one| one.learner.network()))
    }

    /// The contact network's loss on pairs that it has not seen.
    pub fn loss_on(&self, pairs: &[Pair]) -> f64 {
        let (role, network) = (Role::Contact, self.0[Role::Contact as usize].learner.network());
        let (mut batch, isa) = (network.batch(), plywood_core::simd::Scalar);
        let pairs = pairs.iter().filter(|pair| pair[0].board().has_contact());
        let loss = |&pair: &Pair| {
            let exercise = Exercise { role, pair };
            let outputs =
                exercise.inputs().map(|inputs| network.evaluate(isa, &mut batch, &inputs));
            exercise.loss(outputs).0
        };
        let losses: Vec<_> = pairs.map(loss).collect();
        f64::from(losses.iter().sum::<f32>()) / losses.len().max(1) as f64
    }

    /// Remembers `pairs` among the last `window`, and returns their share of all that it knows.
    pub fn remember(&mut self, pairs: &[Pair], window: usize) -> f64 {
        let shares = self.0.each_mut().map(|one| {
            // Races are rarer and simpler, and the screen needs no fine judgement.
            let (window, stride) = match one.role {
                Role::Contact => (window, 1),
                Role::Race => (window / 4, 1),
                Role::Screen => (window / 3, 3),
            };
            let suits = |pair: &&Pair| match one.role {
                Role::Screen => true,
                role => pair[0].board().has_contact() == (role == Role::Contact),
            };
            let known = one.memory.len();
            one.memory.extend(pairs.iter().step_by(stride).filter(suits));
            let new = one.memory.len() - known;
            one.memory.drain(..one.memory.len().saturating_sub(window.max(new)));
            new as f64 / one.memory.len().max(1) as f64
        });
        shares[Role::Contact as usize]
    }

    /// Learns from `passes` times as many pairs as it knows, drawn at random. Returns the contact
    /// network's latest loss.
    pub fn fit(&mut self, passes: f64, rate: f32, rng: &mut Generator) -> f64 {
        self.0.iter_mut().for_each(|one| one.fit(passes, rate, rng));
        self.0[Role::Contact as usize].loss
    }
}

impl RoleLearner {
    fn fit(&mut self, passes: f64, rate: f32, rng: &mut Generator) {
        const WARM_UP_STEPS: f32 = 100.0;
        self.owed += passes * self.memory.len() as f64;
        let pairs = PAIRS_A_STEP[usize::from(self.memory.len() >= LONG_RUN)];
        while self.owed >= pairs as f64 {
            self.owed -= pairs as f64;
            let draw = |_| Exercise {
                role: self.role,
                pair: self.memory[rng.random_range(0..self.memory.len())],
            };
            let batch: Vec<_> = (0..pairs).map(draw).collect();
            self.steps += 1;
            self.loss =
                self.learner.step(&batch, rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0));
        }
    }
}
