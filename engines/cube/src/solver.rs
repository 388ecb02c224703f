//! From a user's text and options to checked solutions.

use std::sync::Arc;

use plywood_core::puzzle::{Choice, Progress, Solution, SolveOptions, Solver, Stage};
use plywood_core::{Error, InputError, Notation, Signals};
use plywood_search::ida::Budget;
use web_time::Instant;

use crate::cube::{Cube, Kind};
use crate::grip::FixedGrip;
use crate::methods::Method;
use crate::moves::{Metric, Move, cancelled, written};
use crate::notation::{Given, read_cube, read_moves, read_moves_for};
use crate::request::{Job, Request};
use crate::search::listing::Listing;
use crate::search::{self, Aim, GODS_NUMBER, Plan};
use crate::size::Size;
use crate::state::State;
use crate::steps::Stepper;
use crate::steps::goal::Goal;
use crate::steps::mask::Mask;
use crate::steps::move_set::MoveSet;
use crate::steps::workshop::{Task, Workshop};
use crate::tables::{Large, Tables};
use crate::turn::{Turn, inverted};
use crate::ways::{Findings, Way, Wish};
use crate::{beginner, pocket};

/// In another metric the fast method looks this long for a shortest solution, before it takes that of face turns.
const NODES_IN_ANOTHER_METRIC: u64 = 3_000_000;

pub struct CubeSolver {
    tables: Arc<Tables>,
    workshop: Workshop,
    request: Request,
    /// For the whole cube with three layers, in face turns.
    plan: Plan,
    target: Given,
    may_rotate: bool,
}

/// The solving of one cube.
struct Attempt<'a> {
    given: Given,
    /// What solves this cube takes the given one to the target.
    cube: Cube,
    signals: &'a Signals,
    budget: Budget<'a>,
    started: Instant,
    solution: Solution,
    /// The goals of which each solution reaches one; none if that is the target.
    tasks: Vec<Task>,
}

impl CubeSolver {
    pub fn new(
        tables: Arc<Tables>,
        size: Size,
        options: &SolveOptions,
    ) -> Result<Self, InputError> {
        let target = read_cube(options.target.as_deref().unwrap_or_default(), size);
        let (target, request) =
            (target.map_err(|error| error.at("--target"))?, Request::new(options, size)?);
        let aim = match request.job {
            Job::Whole { is_proof: true } if size == Size::Three && request.has_usual_moves() => {
                Aim::Shortest(Large::within(options.memory_mib)?)
            }
            _ if options.time.is_some() => Aim::Shorter,
            _ => Aim::First,
        };
        let max_length =
            options.max_length.filter(|_| request.metric == Metric::Face).unwrap_or(GODS_NUMBER);
        let SolveOptions { threads, time, .. } = *options;
        Ok(Self {
            tables,
            workshop: Workshop::new(options.memory_mib),
            request,
            plan: Plan { aim, max_length, threads, time, ..Plan::QUICK },
            // A pattern that is turned over is no longer the target.
            may_rotate: !options.no_rotations && target.state.cube == Cube::SOLVED,
            target,
        })
    }

    /// A seed gives the same scramble in every release, so the search for its moves stays as it is.
    pub fn for_scrambles(self) -> Self {
        Self { plan: Plan { uses_premoves: false, ..self.plan }, ..self }
    }

    fn find(
        &self,
        attempt: &mut Attempt<'_>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Findings, Error> {
        let (cube, request, size) = (attempt.cube, &self.request, self.target.state.size);
        let wish = Wish { uses_inverse: false, ..request.wish };
        let (found, tasks) = match request.job {
            Job::Beginner => return Ok(self.teach(attempt)),
            Job::Stages(method) => return self.by_stages(method, attempt),
            Job::Step(chosen) => self.stepper(attempt).solve_step(chosen, &cube, &request.wish)?,
            Job::Mask(mask) if size == Size::Two => self.by_corners(mask, attempt, &wish)?,
            Job::Mask(mask) => {
                self.stepper(attempt).solve_goal(&Goal::new(mask, &[]), &cube, &request.wish)?
            }
            Job::Whole { .. } if size == Size::Two => {
                self.by_corners(Mask::named("all"), attempt, &wish)?
            }
            Job::Whole { .. } if request.has_usual_moves() => {
                return self.by_faces(attempt, progress);
            }
            Job::Whole { is_proof } => {
                let may_give_up =
                    !is_proof && request.moves.as_ref().is_none_or(MoveSet::turns_every_face);
                if may_give_up {
                    attempt.budget.limit_nodes(NODES_IN_ANOTHER_METRIC);
                }
                let (found, _) = self.stepper(attempt).solve_goal(
                    &Goal::new(Mask::named("all"), &[]),
                    &cube,
                    &wish,
                )?;
                if may_give_up && found.ways.is_empty() && found.is_cut_short {
                    let mut by_faces = self.by_faces(attempt, progress)?;
                    by_faces
                        .ways
                        .iter_mut()
                        .for_each(|way| way.length = request.metric.length(&way.sides[0]));
                    return Ok(Findings { at_least: found.at_least, ..by_faces }.ranked(&wish));
                }
                (found, Vec::new())
            }
        };
        attempt.tasks = tasks;
        Ok(found)
    }

    fn stepper<'a>(&'a self, attempt: &'a Attempt<'_>) -> Stepper<'a> {
        let scheme = attempt.given.state.scheme;
        Stepper {
            workshop: &self.workshop,
            budget: &attempt.budget,
            scheme,
            bottoms: self.request.bottoms(&scheme),
            moves: self.request.moves.as_ref(),
            metric: self.request.metric,
            may_end_turned: self.may_rotate,
        }
    }

    fn by_corners(
        &self,
        mask: Mask,
        attempt: &Attempt<'_>,
        wish: &Wish,
    ) -> Result<(Findings, Vec<Task>), InputError> {
        let moves =
            self.request.moves.clone().unwrap_or_else(|| pocket::moves(self.request.metric));
        let tasks = vec![pocket::task(attempt.cube, mask.only(&[Kind::Corner]), moves)];
        Ok((self.workshop.search(&tasks, wish, &attempt.budget)?, tasks))
    }

    /// The whole cube by its face turns, for which there are far better tables.
    fn by_faces(
        &self,
        attempt: &mut Attempt<'_>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Findings, Error> {
        let mut tell = |found: &search::Findings| {
            progress(Progress::new(found.at_least as usize, found.turns.len()))
        };
        let (known, wish) = (self.way_back(&attempt.given), &self.request.wish);
        let spent = attempt.started.elapsed();
        let plan =
            Plan { time: self.plan.time.map(|time| time.saturating_sub(spent)), ..self.plan };
        let best =
            search::solve(&self.tables, &attempt.cube, known, plan, attempt.signals, &mut tell)?;
        attempt.budget.count(best.nodes);
        // The time for tables does not count.
        attempt.started =
            Instant::now().checked_sub(spent + best.elapsed).unwrap_or(attempt.started);
        if wish.lines == Some(1)
            || best.turns.is_empty()
            || best.turns.len() > self.plan.max_length as usize
        {
            return Ok(Findings {
                ways: vec![Way::of_turns(&best.turns)],
                at_least: best.at_least,
                is_cut_short: false,
            });
        }
        let mut listing =
            Listing::new(&self.tables, &attempt.cube, best.at_least, self.plan, attempt.signals);
        let found = listing.finish(&best, wish);
        attempt.budget.count(listing.budget.nodes());
        found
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

    fn teach(&self, attempt: &mut Attempt<'_>) -> Findings {
        let (moves, stages) =
            beginner::solve(&State::new(attempt.cube, attempt.given.state.scheme), self.may_rotate);
        attempt.solution.stages = stages;
        self.only_way(moves, attempt)
    }

    fn by_stages(&self, method: Method, attempt: &mut Attempt<'_>) -> Result<Findings, Error> {
        let (mut grip, mut all) = (FixedGrip::new(), Vec::new());
        let stages = method.solve(&self.stepper(attempt), &attempt.cube)?;
        for mut own in stages {
            if !self.may_rotate {
                own.moves = cancelled(&Vec::from_iter(
                    grip.translate(&own.moves).into_iter().map(Move::from),
                ));
            }
            let mut stage = Stage::default();
            (stage.name, stage.goal, stage.case, stage.moves) =
                (own.name, own.goal, own.case, written(&own.moves));
            attempt.solution.stages.push(stage);
            all.extend(own.moves);
        }
        Ok(self.only_way(all, attempt))
    }

    fn only_way(&self, moves: Vec<Move>, attempt: &Attempt<'_>) -> Findings {
        let way = Way {
            length: self.request.metric.length(&moves),
            sides: [moves, Vec::new()],
            label: String::new(),
        };
        Findings {
            ways: vec![way],
            at_least: u32::from(attempt.cube != Cube::SOLVED),
            is_cut_short: false,
        }
    }

    /// Reads a solution's own text back, and plays it on stickers, which no search uses. Gives what it leaves.
    fn replay(&self, attempt: &Attempt<'_>, way: &Way) -> Result<State, Error> {
        let [normal, inverse] =
            [read_moves(&written(&way.sides[0]))?, read_moves(&written(&way.sides[1]))?];
        let undone = Vec::from_iter(inverse.iter().rev().map(|mv| mv.inverse()));
        let premoves = Cube::in_hand(&State::SOLVED.stickers().in_hand_after(&undone));
        let left = Cube::in_hand(
            &State::new(premoves.then(&attempt.cube), attempt.given.state.scheme)
                .stickers()
                .in_hand_after(&normal),
        );
        let mut start = attempt.given.state;
        start.cube = self.target.state.cube.then(&premoves).then(&attempt.cube);
        let is_right = match &attempt.tasks[..] {
            [] => start.stickers().after(&normal) == self.target.state.stickers(),
            tasks => tasks.iter().any(|task| task.goal.is_reached(&task.hold.view(&left))),
        };
        let wrong = || {
            Error::Failed(format!(
                "the solution found for {} is wrong; please report this",
                attempt.solution.state
            ))
        };
        is_right.then(|| start.after_all(&normal)).ok_or_else(wrong)
    }

    /// The error of a search that has no solution to give.
    fn failure(&self, found: &Findings) -> Option<Error> {
        let (most, at_least) = (self.request.wish.max_length, found.at_least);
        let verdict = if Some(at_least) > most { "there is no" } else { "found no" };
        let cause = match (found.ways.first().map(|way| way.length), most) {
            (Some(length), Some(most)) if length > most => {
                format!(
                    "{verdict} solution within --max-length {most}; the shortest found has {length} moves"
                )
            }
            (Some(_), _) => return None,
            (None, Some(most)) if !found.is_cut_short => {
                format!("{verdict} solution within --max-length {most}")
            }
            (None, _) => {
                format!("stopped before any solution was found; it takes at least {at_least} moves")
            }
        };
        Some(Error::Failed(cause))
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
        let size = self.target.state.size;
        let given = read_cube(state, size)?
            .then(&read_moves_for(moves, size).map_err(|error| error.at("--moves"))?);
        let (cube, started) =
            (self.target.state.cube.inverse().then(&given.state.cube), Instant::now());
        let (budget, solution) = (Budget::default(), Solution::default());
        let mut attempt =
            Attempt { given, cube, signals, budget, started, solution, tasks: Vec::new() };
        attempt.budget.limit(signals, self.plan.time.map(|time| started + time), None);
        attempt.solution.state = attempt.given.state.write_usual_position();
        let found = self.find(&mut attempt, progress)?;
        let left = found
            .ways
            .iter()
            .map(|way| self.replay(&attempt, way))
            .collect::<Result<Vec<_>, _>>()?;
        self.failure(&found).map_or(Ok(()), Err)?;
        let is_within =
            |way: &&Way| self.request.wish.max_length.is_none_or(|most| way.length <= most);
        let choice =
            |way: &Way| Choice::new(way.to_string(), way.length as usize, way.label.clone());
        let mut solution = attempt.solution;
        solution.choices = found.ways.iter().filter(is_within).map(choice).collect();
        (solution.moves, solution.length) =
            (solution.choices[0].moves.clone(), solution.choices[0].length);
        (solution.after, solution.is_cut_short) =
            (left[0].write_position(), found.is_cut_short && self.request.wish.lines != Some(1));
        (solution.at_least, solution.nodes, solution.elapsed) =
            (found.at_least as usize, attempt.budget.nodes(), attempt.started.elapsed());
        Ok(solution)
    }

    fn fills_all_threads(&self) -> bool {
        matches!(self.plan.aim, Aim::Shortest(_))
    }
}
