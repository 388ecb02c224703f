//! Whole solutions in the stages of the two methods that speedcubers use.

pub mod algorithms;
pub mod cases;
pub mod review;

use plywood_core::Error;

use crate::cube::Cube;
use crate::hand::Hold;
use crate::moves::{Metric, Move, cancelled};
use crate::steps::Stepper;
use crate::steps::catalogue::{BLOCKS, Chosen, FIRST_BLOCK, named_goal};
use crate::steps::move_set::MoveSet;
use crate::steps::workshop::Task;
use crate::ways::{Way, Wish};
use algorithms::Set;

/// The bottom stays where it is once the cross is made.
const PAIR_MOVES: &str = "U R F L B";

const FIRST_BLOCK_MOVES: &str = "U R F D L B Rw M";
const SECOND_BLOCK_MOVES: &str = "U R Rw M";
const LAST_EDGES_MOVES: &str = "U M";

const PAIRS: [&str; 4] = ["pair 1", "pair 2", "pair 3", "pair 4"];

/// Roux's stages after the corners: the name and the aim of each, its mask, and the moves that do not spoil it.
const LAST_EDGES: [[&str; 4]; 3] = [
    [
        "edge orientation",
        "The last six edges show the colour of the top or the bottom there.",
        "all F+B:any U-edges+DF+DB:oriented U+D:oriented",
        "U",
    ],
    [
        "left and right edges",
        "The left and the right face are solved.",
        "all F+B:any M-edges:oriented U+D:oriented",
        "",
    ],
    ["middle slice", "The cube is solved.", "all", ""],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Cfop,
    Roux,
}

pub struct Stage {
    pub name: &'static str,
    pub goal: &'static str,
    /// Which pieces it solves, or which algorithm it takes.
    pub case: String,
    pub moves: Vec<Move>,
}

/// A solution that is being made.
struct Solve<'a> {
    stepper: &'a Stepper<'a>,
    /// The hold that the first stage chose, and the cube as it shows it.
    hold: &'static Hold,
    cube: Cube,
    stages: Vec<Stage>,
}

impl Method {
    pub fn solve(self, stepper: &Stepper<'_>, cube: &Cube) -> Result<Vec<Stage>, Error> {
        let mut solve = Solve { stepper, hold: Hold::usual(), cube: *cube, stages: Vec::new() };
        match self {
            Self::Cfop => solve.cfop(),
            Self::Roux => solve.roux(),
        }?;
        Ok(solve.stages)
    }
}

impl Solve<'_> {
    fn cfop(&mut self) -> Result<(), Error> {
        self.begin("cross", "cross", &MoveSet::usual(Metric::Face))?;
        let moves = MoveSet::named(PAIR_MOVES, Metric::Face);
        for name in PAIRS {
            let task = |(goal, label)| Task { label, ..Task::new(self.cube, goal, moves.clone()) };
            let way = self.best(&Vec::from_iter(
                self.stepper.next_pairs(&self.cube, self.hold, None).map(task),
            ))?;
            self.add(name, "One more pair of the first two layers is solved.", way);
        }
        self.add_algorithm(Set::Oll);
        self.add_algorithm(Set::Pll);
        Ok(())
    }

    fn roux(&mut self) -> Result<(), Error> {
        self.begin(
            "first block",
            "first-block",
            &MoveSet::named(FIRST_BLOCK_MOVES, Metric::Slice),
        )?;
        let squares = ["DFR FR", "DRB BR"].map(|pair| format!("{FIRST_BLOCK} DR {pair}"));
        self.add_search(
            "square",
            "The right block has its bottom edge and one pair.",
            &squares,
            "",
            SECOND_BLOCK_MOVES,
        )?;
        let blocks = [BLOCKS.to_owned()];
        self.add_search(
            "second block",
            "The left and the right block are solved.",
            &blocks,
            "",
            SECOND_BLOCK_MOVES,
        )?;
        self.add_algorithm(Set::Cmll);
        LAST_EDGES.into_iter().try_for_each(|[name, goal, mask, free]| {
            self.add_search(name, goal, &[mask.to_owned()], free, LAST_EDGES_MOVES)
        })
    }

    /// The first stage also chooses the hold, and begins with the rotations to it.
    fn begin(&mut self, name: &'static str, step: &str, moves: &MoveSet) -> Result<(), Error> {
        let chosen = Chosen::read(step)?;
        let holds = chosen.holds(self.stepper.bottoms.as_deref(), &self.stepper.scheme);
        let task = |(hold, label): &(&Hold, String)| Task {
            label: label.clone(),
            ..Task::new(hold.view(&self.cube), chosen.step.goal(), moves.clone())
        };
        let way = self.best(&Vec::from_iter(holds.iter().map(task)))?;
        self.hold = holds
            .iter()
            .find(|(_, label)| *label == way.label)
            .map_or(self.hold, |&(hold, _)| hold);
        self.cube = self.hold.view(&self.cube);
        self.add(name, chosen.step.about, way);
        self.stages[0].moves.splice(..0, self.hold.rotations.iter().copied());
        Ok(())
    }

    /// A stage that ends at any of the `masks`.
    fn add_search(
        &mut self,
        name: &'static str,
        goal: &'static str,
        masks: &[String],
        free: &str,
        moves: &str,
    ) -> Result<(), Error> {
        let task = |mask: &String| {
            Task::new(self.cube, named_goal(mask, free), MoveSet::named(moves, Metric::Slice))
        };
        let way = self.best(&Vec::from_iter(masks.iter().map(task)))?;
        self.add(name, goal, way);
        Ok(())
    }

    fn add_algorithm(&mut self, set: Set) {
        let (case, moves) = set.solve(&self.cube);
        self.add(set.title(), set.aim(), Way::new([cancelled(&moves), Vec::new()], 0, case));
    }

    fn add(
        &mut self,
        name: &'static str,
        goal: &'static str,
        Way { sides: [moves, _], label, .. }: Way,
    ) {
        self.cube = self.cube.played(&moves);
        self.stages.push(Stage {
            name,
            goal,
            case: if moves.is_empty() && !self.stages.is_empty() { String::new() } else { label },
            moves,
        });
    }

    fn best(&self, tasks: &[Task]) -> Result<Way, Error> {
        let found = self.stepper.workshop.search(tasks, &Wish::BEST, self.stepper.budget);
        found?
            .ways
            .pop()
            .ok_or_else(|| Error::Interrupted("stopped before the last stage".to_owned()))
    }
}
