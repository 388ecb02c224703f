//! What the cube offers as a puzzle.

use std::sync::Arc;

use plywood_core::puzzle::{
    Look, Menu, Puzzle, Reconstruction, Repair, Solid, SolveOptions, Solver,
};
use plywood_core::random::Generator;
use plywood_core::{Error, ErrorKind, InputError, Notation, Signals};

use crate::RubiksCube;
use crate::colour::USUAL;
use crate::cube::Cube;
use crate::hand::Hold;
use crate::methods::{cases, review};
use crate::notation::{self, read_cube, read_moves_for};
use crate::request::METHODS;
use crate::size::Size;
use crate::solver::CubeSolver;
use crate::state::State;
use crate::steps::catalogue::STEPS;
use crate::turn::Face;

/// The faces in the order in which they are easiest to look at, and how to come to each.
const LOOKS: [(Face, &str); 6] = [
    (Face::F, "Hold the cube still, with any face toward you"),
    (Face::R, "Turn the whole cube to the left, and keep its top up"),
    (Face::B, "Turn it to the left again"),
    (Face::L, "Turn it to the left again"),
    (Face::U, "Turn it to the left once more, back to the front. Now tip its top toward you"),
    (Face::D, "Tip it back, and then once more, so that the front is on top"),
];

impl RubiksCube {
    fn with_three_layers(&self, what: &str) -> Result<(), InputError> {
        let refusal = || InputError::of(ErrorKind::Unsupported, format!("the 2x2x2 has no {what}"));
        (self.size == Size::Three).then_some(()).ok_or_else(refusal)
    }
}

impl Puzzle for RubiksCube {
    fn solver(&self, options: &SolveOptions) -> Result<Box<dyn Solver>, InputError> {
        Ok(Box::new(CubeSolver::new(Arc::clone(&self.tables), self.size, options)?))
    }

    fn menu(&self) -> Menu {
        let mut menu = Menu::default();
        menu.methods = METHODS[..if self.size == Size::Two { 1 } else { METHODS.len() }].to_vec();
        if self.size == Size::Three {
            (menu.steps, menu.cases) =
                (STEPS.iter().map(|step| step.name).collect(), cases::names());
        }
        menu
    }

    fn random_state(&self, rng: &mut Generator) -> String {
        let mut cube = Cube::random(rng);
        if self.size == Size::Two {
            // Scrambles turn three faces, which leaves the corner at the bottom, left and back at home.
            let mut held = Hold::all().iter().map(|hold| cube.then(&hold.cube));
            cube = held.find(|held| held.corners()[6] == Cube::SOLVED.corners()[6]).unwrap_or(cube);
        }
        State::new(cube, USUAL).of_size(self.size).write_usual_position()
    }

    fn random_case(&self, name: &str, rng: &mut Generator) -> Result<String, InputError> {
        self.with_three_layers("cases")?;
        Ok(State::new(cases::random(name, rng)?, USUAL).write_usual_position())
    }

    fn scramble_to(&self, state: &str, signals: &Signals) -> Result<String, Error> {
        let mut options = SolveOptions::default();
        options.target = Some(state.to_owned());
        let solver = CubeSolver::new(Arc::clone(&self.tables), self.size, &options)?;
        Ok(solver.for_scrambles().solve("", "", signals, &mut |_| {})?.moves)
    }

    fn solid(&self, state: &str, moves: &str) -> Result<Solid, InputError> {
        Ok(crate::solid::solid(
            &read_cube(state, self.size)?.state,
            &read_moves_for(moves, self.size)?,
        ))
    }

    fn looks(&self) -> Vec<Look> {
        LOOKS
            .map(|(face, how)| Look::new(face.name(), how, face.index(), self.size.on_a_face()))
            .into()
    }

    fn repairs(&self, state: &str) -> Vec<Repair> {
        let repairs = notation::repairs(&notation::symbols(state), self.size).into_iter();
        repairs.map(|repair| Repair::new(repair.slip, String::from_iter(repair.symbols))).collect()
    }

    fn review(&self, text: &str, signals: &Signals) -> Result<Reconstruction, Error> {
        self.with_three_layers("stages to review")?;
        let (start, moves) = notation::read_reconstruction(text)?;
        review::review(&self.tables, &start, &moves, signals)
    }
}
