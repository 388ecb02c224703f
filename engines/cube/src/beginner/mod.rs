//! The layer method, as a person is taught it.
//!
//! The method often leaves a choice, such as which corner to insert first. Each stage takes the
//! choices that need the fewest moves.

mod action;
mod cross;
mod stages;

use plywood_core::puzzle;

use crate::colour::Colour;
use crate::cube::Cube;
use crate::grip::FixedGrip;
use crate::moves::{Layers, Metric, Move, cancelled, written};
use crate::state::State;
use crate::stickers::Stickers;
use crate::turn::Face;
use action::Action;
use stages::{STAGES, Stage};

/// The moves that solve a cube, and the stages that they fall into.
///
/// Without rotations the stages have no steps, as those speak of a cube that turns in the hand.
pub fn solve(start: &State, may_rotate: bool) -> (Vec<Move>, Vec<puzzle::Stage>) {
    let (mut state, mut grip) = (*start, FixedGrip::new());
    let (mut solution, mut stages) = (Vec::new(), Vec::new());
    for stage in &STAGES {
        let mut told = puzzle::Stage::default();
        let mut moves = Vec::new();
        for action in plan(stage, &state) {
            told.steps.extend(may_rotate.then(|| action.explain(&state)));
            state = state.after_all(&action.moves());
            moves.extend(action.moves());
        }
        if !may_rotate {
            moves = grip.translate(&moves).into_iter().map(Move::from).collect();
        }
        let moves = cancelled(&moves);
        (told.name, told.goal, told.moves) = (stage.name, stage.goal, written(&moves));
        solution.extend(moves);
        stages.push(told);
    }
    (solution, stages)
}

fn plan(stage: &Stage, state: &State) -> Vec<Action> {
    if state.cube == Cube::SOLVED {
        return Vec::new();
    }
    let white = if stage.white_is_on_top { Face::U } else { Face::D };
    let rotations = [Face::F, Face::R]
        .into_iter()
        .flat_map(|face| (1..=3).map(move |quarters| Move::new(Layers::Whole, face, quarters)));
    let mut grips = [None].into_iter().chain(rotations.map(Some));
    let holds_white = |grip: &Option<Move>| {
        state.after_all(grip.as_slice()).scheme[white.index()] == Colour::WHITE
    };
    let grip = grips.find(holds_white).flatten();
    let look = "Turn the whole cube, so that the {U} centre is on top.";
    let actions = cheapest(stage, &state.stickers().after(grip.as_slice()));
    // Someone who enters a cube in mid-solve need not turn it over for the stages that are done.
    let turn_over =
        grip.filter(|_| !actions.is_empty()).map(|_| Action { grip, look, ..Action::default() });
    turn_over.into_iter().chain(actions).collect()
}

/// The actions that finish a stage in the fewest moves, and then with the fewest rotations.
fn cheapest(stage: &Stage, cube: &Stickers) -> Vec<Action> {
    let finish = |first: Action| {
        let rest = cheapest(stage, &cube.after(&first.moves()));
        [first].into_iter().chain(rest).collect::<Vec<_>>()
    };
    let cost = |actions: &Vec<Action>| {
        let moves = cancelled(&actions.iter().flat_map(Action::moves).collect::<Vec<_>>());
        (Metric::Face.length(&moves), moves.len())
    };
    (stage.choices)(cube).into_iter().map(finish).min_by_key(cost).unwrap_or_default()
}
