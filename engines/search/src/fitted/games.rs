//! Plays the engine against itself, and labels the positions by what followed them.

use plywood_core::random::{Generator, random_move};
use plywood_core::{History, Limits, Request, Score, Search, Signals};
use rand::Rng;

use super::Features;
use super::fit::{Sample, logistic};
use crate::alphabeta::side;

/// The random plies that open a game, at most.
const OPENING_PLIES: usize = 10;

const LONGEST_GAME: usize = 400;

/// How much of a label comes from the next position's label, and not from the search.
const FORESIGHT: f32 = 0.85;

/// What is left of a lead after one more ply. It makes a near win worth more than a far one.
const PATIENCE: f32 = 0.996;

/// A position of a game, with the search's share of the win for the mover.
struct Step<P> {
    position: P,
    share: f32,
    is_quiet: bool,
    /// Whether the move was random, so that what followed says nothing of this position.
    strayed: bool,
}

/// One thread's maker of samples.
pub(super) struct Player<'a, F: Features> {
    pub engine: Box<dyn Search<F::Position>>,
    pub start: &'a F::Position,
    pub nodes: u64,
    pub rng: Generator,
}

impl<F: Features> Player<'_, F> {
    /// Plays one game, and adds its quiet positions.
    pub fn play(&mut self, samples: &mut Vec<Sample<F::Position>>) {
        let mut later: Option<(usize, f32)> = None;
        for Step { position, share, is_quiet, strayed } in self.play_game().into_iter().rev() {
            let side = side(&position);
            let followed = later.filter(|_| !strayed).map_or(share, |(other, share)| {
                0.5 + PATIENCE * if other == side { share - 0.5 } else { 0.5 - share }
            });
            let share = share + FORESIGHT * (followed - share);
            later = Some((side, share));
            if is_quiet {
                samples.push(Sample { position, share });
            }
        }
    }

    fn play_game(&mut self) -> Vec<Step<F::Position>> {
        let (mut history, signals) = (History::new(self.start.clone()), Signals::new());
        let mut steps = Vec::new();
        let (opening, judge) = (self.rng.random_range(1..=OPENING_PLIES), F::default());
        while history.outcome().is_none() && steps.len() < LONGEST_GAME {
            let position = history.position().clone();
            let handicap = if side(&position) == 1 { F::HANDICAP } else { 1 };
            let request = Request::new(Limits::nodes(self.nodes.div_ceil(handicap)), &signals);
            let report = self.engine.search(&history, &request, &mut |_| {});
            let Some(line) = report.lines.first() else { break };
            let share = match line.score {
                Score::Mate(moves) => f32::from(moves > 0),
                Score::Cp(lead) => logistic(lead as f32 / F::SCALE),
                _ => 0.5,
            };
            let strayed = steps.len() < opening || self.rng.random_bool(F::EXPLORATION);
            let random = strayed.then(|| random_move(&position, &mut self.rng)).flatten();
            history.play(random.unwrap_or(line.pv[0]));
            let is_quiet = !judge.is_forced(&position) && judge.gain(&position, line.pv[0]) <= 0;
            steps.push(Step { position, share, is_quiet, strayed });
        }
        steps
    }
}
