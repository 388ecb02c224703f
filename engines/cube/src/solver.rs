//! From a user's text and options to a checked solution.

use std::sync::Arc;

use plywood_core::puzzle::{Progress, Solution, SolveOptions, Solver};
use plywood_core::text::quoted;
use plywood_core::{Error, InputError, Notation, Signals};
use web_time::Instant;

use crate::beginner;
use crate::cube::Cube;
use crate::grip::FixedGrip;
use crate::moves::{Move, length, written};
use crate::notation::{Given, read_cube, read_moves};
use crate::search::{self, Aim, Findings, GODS_NUMBER, Plan};
use crate::state::State;
use crate::tables::{Large, Tables};
use crate::turn::{Turn, inverted};

enum Method {
    Search(Plan),
    Beginner { may_rotate: bool },
}

pub struct CubeSolver {
    tables: Arc<Tables>,
    method: Method,
    target: Given,
    max_length: Option<u32>,
}

impl CubeSolver {
    pub fn new(tables: Arc<Tables>, options: &SolveOptions) -> Result<Self, InputError> {
        let target = read_cube(options.target.as_deref().unwrap_or_default());
        let target = target.map_err(|error| error.at("--target"))?;
        let search = |aim| {
            let max_length = options.max_length.unwrap_or(GODS_NUMBER);
            let SolveOptions { threads, time, .. } = *options;
            Method::Search(Plan { aim, max_length, threads, time, ..Plan::QUICK })
        };
        let name = options.method.as_deref().unwrap_or("fast");
        let method = match name.to_ascii_lowercase().as_str() {
            "fast" => search(if options.time.is_some() { Aim::Shorter } else { Aim::First }),
            "optimal" => search(Aim::Shortest(Large::within(options.memory_mib)?)),
            // A pattern that is turned over is no longer the target.
            "beginner" => Method::Beginner {
                may_rotate: !options.no_rotations && target.state.cube == Cube::SOLVED,
            },
            _ => {
                return Err(InputError::new(format!(
                    "the cube has no method {}; it has: fast, optimal, beginner",
                    quoted(name)
                )));
            }
        };
        Ok(Self { tables, method, target, max_length: options.max_length })
    }

    /// The way to the target that the scrambles give away, if both cubes came as scrambles.
    fn way_back(&self, given: &Given) -> Option<Vec<Turn>> {
        let as_held = |scramble: &[Move]| {
            let mut grip = FixedGrip::new();
            let turns = grip.translate(scramble);
            turns.into_iter().map(|turn| grip.as_held(turn)).collect::<Vec<_>>()
        };
        let back = inverted(&as_held(given.scramble.as_ref()?));
        Some([back, as_held(self.target.scramble.as_ref()?)].concat())
    }

    /// Reads the solution's own text back, and plays it on stickers, which no search uses.
    fn check(&self, start: &State, solution: &Solution) -> Result<(), Error> {
        if start.stickers().after(&read_moves(&solution.moves)?) != self.target.state.stickers() {
            return Err(Error::Failed(format!(
                "the solution found for {} is wrong; please report this",
                solution.state
            )));
        }
        match self.max_length.map(|most| most as usize) {
            Some(most) if solution.length > most => {
                let verdict = if solution.at_least > most { "there is no" } else { "found no" };
                Err(Error::Failed(format!(
                    "{verdict} solution within --max-length {most}; the shortest found has {} moves",
                    solution.length
                )))
            }
            _ => Ok(()),
        }
    }
}

impl Solver for CubeSolver {
    fn solve(
        &self,
        state: &str,
        moves: &str,
        signals: &Signals,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Solution, Error> {
        let given =
            read_cube(state)?.then(&read_moves(moves).map_err(|error| error.at("--moves"))?);
        // What solves this cube takes the given one to the target.
        let cube = self.target.state.cube.inverse().then(&given.state.cube);
        let mut solution = Solution::default();
        solution.state = given.state.write_usual_position();
        match self.method {
            Method::Search(plan) => {
                let mut tell = |found: &Findings| {
                    progress(Progress::new(found.at_least as usize, found.turns.len()));
                };
                let known = self.way_back(&given);
                let found = search::solve(&self.tables, &cube, known, plan, signals, &mut tell)?;
                (solution.moves, solution.length) = (written(&found.turns), found.turns.len());
                solution.at_least = found.at_least as usize;
                (solution.nodes, solution.elapsed) = (found.nodes, found.elapsed);
            }
            Method::Beginner { may_rotate } => {
                let started = Instant::now();
                let (moves, stages) =
                    beginner::solve(&State::new(cube, given.state.scheme), may_rotate);
                (solution.moves, solution.length) = (written(&moves), length(&moves));
                solution.at_least = usize::from(cube != Cube::SOLVED);
                (solution.stages, solution.elapsed) = (stages, started.elapsed());
            }
        }
        self.check(&given.state, &solution)?;
        Ok(solution)
    }

    fn fills_all_threads(&self) -> bool {
        matches!(self.method, Method::Search(Plan { aim: Aim::Shortest(_), .. }))
    }
}
