//! Solves a part of the cube, or all of it with some of the moves.
//!
//! The search meets a table in the middle. The table holds the cubes near the goal by their hashes,
//! so it needs no coordinates, suits any mask and any moves, and is built only as far as it pays.

pub mod catalogue;
pub mod distances;
pub mod goal;
pub mod mask;
pub mod move_set;
pub mod workshop;

mod guide;
mod reach;
mod walk;

use plywood_core::InputError;
use plywood_search::ida::Budget;

use crate::colour::Scheme;
use crate::cube::{Cube, Kind};
use crate::hand::Hold;
use crate::moves::{Metric, Move, cancelled};
use crate::turn::Face;
use crate::ways::{Findings, Way, Wish};
use catalogue::{Chosen, PAIRS, with_pairs};
use goal::Goal;
use move_set::MoveSet;
use workshop::{Task, Workshop};

/// One cube, and how its steps are to be solved.
pub struct Stepper<'a> {
    pub workshop: &'a Workshop,
    pub budget: &'a Budget<'a>,
    pub scheme: Scheme,
    /// The faces that a cross or a block may lie on, if any were asked for.
    pub bottoms: Option<Vec<Face>>,
    /// The moves that were asked for, as the cube is held.
    pub moves: Option<&'a MoveSet>,
    pub metric: Metric,
    /// Whether slices and wide turns may leave the cube in another hold.
    pub may_end_turned: bool,
}

impl Stepper<'_> {
    /// The ways to a goal that a mask gives.
    pub fn solve_goal(
        &self,
        goal: &Goal,
        cube: &Cube,
        wish: &Wish,
    ) -> Result<(Findings, Vec<Task>), InputError> {
        let tasks = vec![self.task(goal.clone(), cube, Hold::usual(), None)];
        Ok((self.workshop.search(&tasks, wish, self.budget)?, tasks))
    }

    /// The ways through a step, and the tasks of which each does one. If the cube is not ready for
    /// the step, they begin with a shortest way to make it so.
    pub fn solve_step(
        &self,
        chosen: Chosen,
        cube: &Cube,
        wish: &Wish,
    ) -> Result<(Findings, Vec<Task>), InputError> {
        let tasks = self.tasks(chosen, cube);
        if let Some([_, needed]) = chosen.step.needs.filter(|_| tasks.is_empty()) {
            return Err(InputError::new(format!(
                "the step {} needs {needed} solved",
                chosen.step.name
            )));
        }
        let Some((earlier, _)) = chosen.step.after.filter(|_| tasks.is_empty()) else {
            return Ok((self.workshop.search(&tasks, wish, self.budget)?, tasks));
        };
        let earlier = Chosen::read(earlier)?;
        let (first, _) = self.solve_step(chosen.before(earlier), cube, &Wish::BEST)?;
        let Some(first) = first.ways.first() else {
            return Ok((Findings { is_cut_short: true, ..Findings::default() }, tasks));
        };
        let tasks = self.tasks(chosen, &cube.played(&first.sides[0]));
        let rest = Wish {
            max_length: wish.max_length.map(|most| most.saturating_sub(first.length)),
            ..*wish
        };
        let mut found = self.workshop.search(&tasks, &rest, self.budget)?;
        for way in &mut found.ways {
            let normal = cancelled(&[&first.sides[0][..], &way.sides[0]].concat());
            let length = self.metric.length(&normal) + self.metric.length(&way.sides[1]);
            *way = Way::new([normal, way.sides[1].clone()], length, &way.label);
        }
        found.at_least = u32::from(found.ways.iter().all(|way| way.length > 0));
        Ok((found.ranked(wish), tasks))
    }

    /// One for each way in which the step's goal may lie, and for which the cube is ready.
    fn tasks(&self, chosen: Chosen, cube: &Cube) -> Vec<Task> {
        let (step, mut tasks) = (chosen.step, Vec::new());
        let after = step.after.filter(|_| self.moves.is_none());
        let ready = after
            .and_then(|(earlier, _)| Chosen::read(earlier).ok())
            .map(|earlier| earlier.step.goal());
        let ready = ready.or(step.needs.map(|[mask, _]| catalogue::named_goal(mask, "")));
        let goal = step.goal();
        for (hold, label) in chosen.holds(self.bottoms.as_deref(), &self.scheme) {
            if ready.as_ref().is_some_and(|ready| !ready.is_reached(&hold.view(cube))) {
                continue;
            }
            let task = |goal, label| Task {
                label,
                keeps_idle_moves: step.keeps_idle_moves(),
                ..self.task(goal, cube, hold, after.map(|(_, moves)| moves))
            };
            if step.name == "pair" {
                tasks.extend(
                    self.next_pairs(&hold.view(cube), hold, chosen.which)
                        .map(|(goal, pair)| task(goal, format!("{label}, with {pair}"))),
                );
            } else {
                tasks.push(task(goal.clone(), label));
            }
        }
        tasks
    }

    /// The goals of one more pair, each with its colours. They keep the cross and the pairs
    /// that are solved in `view`, which is the cube as `hold` shows it.
    pub fn next_pairs(
        &self,
        view: &Cube,
        hold: &Hold,
        wanted: Option<usize>,
    ) -> impl Iterator<Item = (Goal, String)> {
        let is_solved: [bool; 4] =
            std::array::from_fn(|pair| catalogue::named_goal(PAIRS[pair].1, "").is_reached(view));
        let is_next = move |&pair: &usize| {
            wanted.map_or(!is_solved[pair] || is_solved == [true; 4], |wanted| wanted == pair)
        };
        (0..PAIRS.len()).filter(is_next).map(move |next| {
            let faces = Kind::Edge.faces(8 + next).iter();
            let colours =
                Vec::from_iter(faces.map(|&face| self.scheme[hold.was(face).index()].name));
            (with_pairs(|pair| pair == next || is_solved[pair]), colours.join("-"))
        })
    }

    /// `own_moves` are those of the step, as `hold` names them.
    fn task(&self, goal: Goal, cube: &Cube, hold: &'static Hold, own_moves: Option<&str>) -> Task {
        let usual = || {
            own_moves.map_or_else(
                || MoveSet::usual(self.metric),
                |moves| MoveSet::named(moves, self.metric),
            )
        };
        let moves =
            self.moves.map_or_else(usual, |moves| moves.renamed(|mv: Move| hold.to_own(mv)));
        let heeds_centres = (0..6).all(|centre| goal.mask.likes(Kind::Centre, centre) == 1);
        let may_end_turned = self.may_end_turned && heeds_centres && !moves.turns_only_faces();
        let goal = if may_end_turned { goal.in_any_hold() } else { goal };
        Task { hold, ..Task::new(hold.view(cube), goal, moves) }
    }
}
