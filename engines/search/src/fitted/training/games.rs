//! Plays the engine against itself, and labels the positions by what followed them.

use bytemuck::{Pod, Zeroable};
use plywood_core::random::{Generator, random_move};
use plywood_core::solved::{Exact, Solution};
use plywood_core::{History, Limits, Position, Request, Score, Search, Signals};
use rand::Rng;

use super::fit::{Sample, logistic};
use crate::alphabeta::side;
use crate::fitted::Features;

/// The random plies that open a game, at most.
pub(super) const OPENING_PLIES: usize = 10;

pub(super) const LONGEST_GAME: usize = 400;

/// How much of a label comes from the next position's label, and not from the search.
const FORESIGHT: f32 = 0.85;

/// What is left of a lead after one more ply. It makes a near win worth more than a far one.
const PATIENCE: f32 = 0.996;

/// How much of the search's lead a position keeps that the tables call drawn. It tells the engine
/// which draws are hard to hold.
const PRESSURE: f32 = 0.4;

/// The share of games that go on after they are [settled](is_settled), to teach their endings.
const PLAYED_OUT: f64 = 0.15;

pub(super) type Engine<F> = Box<dyn Search<<F as Features>::Position>>;

/// A labelled position as it is stored: by the move that follows it, so that it suits any game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ply {
    /// The move's place among the legal ones.
    choice: u32,
    /// The mover's share of the win, of `u16::MAX`.
    share: u16,
    is_first: u8,
    is_quiet: u8,
}

/// The quiet positions of stored games, unless a move is not legal.
pub(super) fn replay<P: Position>(start: &P, plies: &[Ply]) -> Option<Vec<Sample<P>>> {
    let (mut position, mut samples) = (start.clone(), Vec::new());
    for ply in plies {
        if ply.is_first != 0 {
            position = start.clone();
        }
        if ply.is_quiet != 0 {
            let share = f32::from(ply.share) / f32::from(u16::MAX);
            samples.push(Sample { position: position.clone(), share });
        }
        position.play(*position.moves().get(ply.choice as usize)?);
    }
    Some(samples)
}

/// The engine's move, and the share of the win that it expects.
pub(super) fn think<F: Features>(
    engine: &mut Engine<F>,
    history: &History<F::Position>,
    nodes: u64,
) -> Option<(<F::Position as Position>::Move, f32)> {
    let signals = Signals::new();
    let request = Request::new(Limits::nodes(nodes), &signals);
    let report = engine.search(history, &request, &mut |_| {});
    let line = report.lines.first()?;
    let share = match line.score {
        Score::Mate(moves) => f32::from(moves > 0),
        Score::Cp(lead) => logistic(lead as f32 / F::SCALE),
        _ => 0.5,
    };
    Some((line.pv[0], share))
}

/// A ply that awaits its label.
struct Step {
    ply: Ply,
    side: usize,
    share: f32,
    /// Whether what followed says nothing more: the move was random, or the share is exact.
    stands_alone: bool,
}

/// Whether both sides have long agreed on the result, so that more of the game would teach little.
fn is_settled(steps: &[Step]) -> bool {
    let leads = |plies| steps.iter().rev().take(plies).map(|step| (step.share - 0.5).abs());
    let is_won = steps.len() >= 4 && leads(4).all(|lead| lead > 0.46);
    is_won || steps.len() > 40 && leads(16).all(|lead| lead < 0.02)
}

/// One thread's maker of games.
pub(super) struct Player<'a, F: Features> {
    pub engine: Engine<F>,
    pub start: &'a F::Position,
    pub solution: Option<&'a dyn Solution<F::Position>>,
    pub nodes: u64,
    pub rng: Generator,
}

impl<F: Features> Player<'_, F> {
    /// Plays one game, adds its plies, and tells how many of them are quiet.
    pub fn play(&mut self, plies: &mut Vec<Ply>) -> usize {
        let (mut steps, mut later) = (self.play_game(), None::<(usize, f32)>);
        for Step { ply, side, share, stands_alone } in steps.iter_mut().rev() {
            let followed = later.filter(|_| !*stands_alone).map_or(*share, |(other, share)| {
                0.5 + PATIENCE * if other == *side { share - 0.5 } else { 0.5 - share }
            });
            *share += FORESIGHT * (followed - *share);
            later = Some((*side, *share));
            ply.share = (*share * f32::from(u16::MAX)).round() as u16;
        }
        plies.extend(steps.iter().map(|step| step.ply));
        steps.iter().filter(|step| step.ply.is_quiet != 0).count()
    }

    fn play_game(&mut self) -> Vec<Step> {
        let (mut history, mut steps) = (History::new(self.start.clone()), Vec::new());
        let (opening, judge) = (self.rng.random_range(1..=OPENING_PLIES), F::default());
        let plays_out = self.rng.random_bool(PLAYED_OUT);
        let goes_on = |steps: &[_]| steps.len() < LONGEST_GAME && (plays_out || !is_settled(steps));
        while history.outcome().is_none() && goes_on(&steps) {
            let Some((best, share)) = think::<F>(&mut self.engine, &history, self.nodes) else {
                break;
            };
            let position = history.position();
            let strays = steps.len() < opening || self.rng.random_bool(F::EXPLORATION);
            let mv = strays.then(|| random_move(position, &mut self.rng)).flatten().unwrap_or(best);
            let ply = Ply {
                choice: position.moves().iter().take_while(|&&other| other != mv).count() as u32,
                share: 0,
                is_first: steps.is_empty().into(),
                is_quiet: (!judge.is_forced(position) && judge.gain(position, best) <= 0).into(),
            };
            let exact = self.solution.and_then(|tables| tables.probe(position).ok());
            let share = exact.map_or(share, |value| share_of(value, share));
            let stands_alone = strays || exact.is_some();
            steps.push(Step { ply, side: side(position), share, stands_alone });
            history.play(mv);
        }
        steps
    }
}

fn share_of(value: Exact, searched: f32) -> f32 {
    match value {
        Exact::Win(plies) => 0.5 + 0.5 * PATIENCE.powi(plies.into()),
        Exact::Draw => 0.5 + PRESSURE * (searched - 0.5),
        Exact::Loss(plies) => 0.5 - 0.5 * PATIENCE.powi(plies.into()),
    }
}
