//! Splits a person's solution into the stages of a method, and finds the shortest way through each.

use plywood_core::puzzle::{Reconstruction, ReviewedStage};
use plywood_core::{Error, InputError, Notation, Signals};
use plywood_search::ida::Budget;

use super::algorithms::Set;
use super::{FIRST_BLOCK_MOVES, LAST_EDGES, LAST_EDGES_MOVES, PAIRS, SECOND_BLOCK_MOVES};
use crate::cube::Cube;
use crate::hand::Hold;
use crate::moves::{Metric, Move, written};
use crate::search::{self, Aim, Plan};
use crate::state::State;
use crate::steps::catalogue::{BLOCKS, FIRST_BLOCK, named_goal, with_pairs};
use crate::steps::goal::Goal;
use crate::steps::move_set::MoveSet;
use crate::steps::workshop::{Task, Workshop};
use crate::tables::Tables;
use crate::ways::{Way, Wish};

const MOST_MOVES: usize = 1000;

/// What the search for one stage's shortest way may take.
const MOST_NODES: u64 = 40_000_000;

const FACES: &str = "U R F D L B";

struct Method {
    name: &'static str,
    metric: Metric,
    milestones: Vec<Milestone>,
}

/// The end of a stage: the first of its goals that the cube reaches.
struct Milestone {
    name: &'static str,
    goals: Vec<Goal>,
    moves: &'static str,
}

/// Where a milestone was reached: after so many moves, with the cube to be held like this.
#[derive(Clone, Copy)]
struct Reached<'a> {
    moves: usize,
    hold: &'static Hold,
    goal: &'a Goal,
}

fn methods() -> [Method; 2] {
    let milestone = |name, goal, moves| Milestone { name, goals: vec![goal], moves };
    let mut choices = Vec::from_iter(0..16_usize);
    choices.sort_by_key(|pairs| pairs.count_zeros());
    let with_so_many = |(count, name): (u32, _)| {
        let enough = choices.iter().filter(|pairs| pairs.count_ones() >= count);
        Milestone {
            name,
            goals: enough.map(|pairs| with_pairs(|pair| pairs >> pair & 1 == 1)).collect(),
            moves: FACES,
        }
    };
    let last_layer = [Set::Oll, Set::Pll].map(|set| milestone(set.title(), set.goal(), FACES));
    let cfop = (0..).zip(["cross"].into_iter().chain(PAIRS)).map(with_so_many).chain(last_layer);
    let blocks = [
        milestone("first block", named_goal(FIRST_BLOCK, ""), FIRST_BLOCK_MOVES),
        milestone("second block", named_goal(BLOCKS, ""), SECOND_BLOCK_MOVES),
        milestone("CMLL", Set::Cmll.goal(), "U R F L"),
    ];
    let last_edges = LAST_EDGES
        .map(|[name, _, mask, free]| milestone(name, named_goal(mask, free), LAST_EDGES_MOVES));
    [
        Method { name: "CFOP", metric: Metric::Face, milestones: cfop.collect() },
        Method {
            name: "Roux",
            metric: Metric::Slice,
            milestones: blocks.into_iter().chain(last_edges).collect(),
        },
    ]
}

impl Method {
    /// As many milestones as `cubes` reach, in their order.
    fn follow(&self, cubes: &[Cube]) -> Vec<Reached<'_>> {
        let mut reached = Vec::<Reached<'_>>::new();
        for Milestone { goals, .. } in &self.milestones {
            let at = |moves: usize| {
                Hold::all().iter().find_map(|hold| {
                    let held = cubes[moves].then(&hold.cube);
                    // Each goal of a cross or a pair asks for all that the first milestone's last does.
                    let has_begun = self.milestones[0]
                        .goals
                        .last()
                        .is_some_and(|least| least.is_reached(&held));
                    Some(Reached {
                        moves,
                        hold,
                        goal: goals
                            .iter()
                            .take_while(|_| has_begun)
                            .find(|goal| goal.is_reached(&held))?,
                    })
                })
            };
            let Some(next) =
                (reached.last().map_or(0, |last| last.moves)..cubes.len()).find_map(at)
            else {
                break;
            };
            reached.push(next);
        }
        reached
    }
}

pub fn review(
    tables: &Tables,
    start: &State,
    moves: &[Move],
    signals: &Signals,
) -> Result<Reconstruction, Error> {
    if moves.len() > MOST_MOVES {
        return Err(
            InputError::new(format!("a solution may have {MOST_MOVES} moves at most")).into()
        );
    }
    // Turning the names of the pieces, and not the cube, puts each colour at the bottom in turn.
    let cubes = |colouring: &Hold| {
        let first = colouring.cube.then(&start.cube);
        Vec::from_iter((0..=moves.len()).map(|count| first.played(&moves[..count])))
    };
    let (methods, colourings) = (methods(), Vec::from_iter(Hold::all().iter().map(cubes)));
    let readings = methods.iter().flat_map(|method| {
        colourings.iter().map(move |cubes| (method, cubes, method.follow(cubes)))
    });
    // The method that was used reaches its milestones soonest, on average.
    let lateness = |(method, _, reached): &(&Method, _, Vec<Reached<'_>>)| {
        let missed = (method.milestones.len() - reached.len()) * (moves.len() + 1);
        1000 * (missed + reached.iter().map(|reached| reached.moves).sum::<usize>())
            / method.milestones.len()
    };
    let (method, cubes, reached) = readings.min_by_key(lateness).expect("there are methods");
    let (workshop, mut stages) = (Workshop::new(None), Vec::new());
    let (mut done, mut hold) = (0, Hold::usual());
    for (milestone, end) in method.milestones.iter().zip(&reached) {
        let own = &moves[done..end.moves];
        let task = Task {
            hold,
            ..Task::new(
                cubes[done].then(&hold.cube),
                end.goal.clone().in_any_hold(),
                MoveSet::named(milestone.moves, method.metric),
            )
        };
        let (shortest, is_proven) = if milestone.name == Set::Pll.title() {
            finish(tables, &task, signals)?
        } else {
            shortest(&workshop, &task, signals)?
        };
        let mut stage = ReviewedStage::new(milestone.name, written(own), method.metric.length(own));
        stage.move_set = task.moves.renamed(|mv| hold.to_usual(mv)).to_string();
        (stage.shortest, stage.shortest_length) =
            shortest.map(|way| (way.to_string(), way.length)).unzip();
        stage.optimal = is_proven;
        stages.push(stage);
        (done, hold) = (end.moves, end.hold);
    }
    let mut reviewed = Reconstruction::default();
    (reviewed.facelets, reviewed.method, reviewed.metric) =
        (start.write_usual_position(), method.name, method.metric.name());
    (reviewed.length, reviewed.rest) = (method.metric.length(moves), written(&moves[done..]));
    (reviewed.solved, reviewed.stages) = (start.after_all(moves).cube == Cube::SOLVED, stages);
    Ok(reviewed)
}

/// Also tells whether the way is proven to be a shortest.
fn shortest(
    workshop: &Workshop,
    task: &Task,
    signals: &Signals,
) -> Result<(Option<Way>, bool), Error> {
    let mut budget = Budget::default();
    budget.limit(signals, None, Some(MOST_NODES));
    let way = workshop
        .search(std::slice::from_ref(task), &Wish::BEST, &budget)
        .ok()
        .and_then(|mut found| found.ways.pop());
    if signals.is_stopped() {
        return Err(Error::Interrupted("interrupted".to_owned()));
    }
    Ok((way.clone(), way.is_some()))
}

/// The last layer is too deep for the search of steps.
fn finish(tables: &Tables, task: &Task, signals: &Signals) -> Result<(Option<Way>, bool), Error> {
    let plan = Plan { aim: Aim::Shorter, nodes: Some(MOST_NODES), ..Plan::QUICK };
    let found = search::solve(tables, &task.cube, None, plan, signals, &mut |_| {})?;
    let moves = found.turns.iter().map(|&turn| task.hold.to_usual(turn.into())).collect();
    let length = found.turns.len() as u32;
    Ok((Some(Way::new([moves, Vec::new()], length, "")), found.at_least >= length))
}
