//! The steps that have names.

use plywood_core::InputError;
use plywood_core::text::quoted;

use super::goal::Goal;
use super::mask::Mask;
use crate::colour::Scheme;
use crate::hand::Hold;
use crate::notation::read_moves;
use crate::turn::Face::{self, B, D, F, L, R, U};

pub const DOMINO_MOVES: &str = "U D R2 L2 F2 B2";
const HALF_TURNS: &str = "U2 D2 R2 L2 F2 B2";
const DOMINO: &str = "corners:oriented edges:oriented E-edges:oriented";

pub const CROSS: &str = "D-edges";
pub const FIRST_BLOCK: &str = "centres:any L DL FL BL DLF DLB";
pub const BLOCKS: &str = "all M-layer:any U-layer:any";
pub const F2L: &str = "all U-layer:any";
pub const OLL: &str = "all U-edges:oriented U-corners:oriented";
pub const CMLL: &str = "all M-layer:any UL+UR:any";

const TWO_LAYERS: Option<[&str; 2]> = Some([F2L, "the first two layers"]);

/// The pairs of the first two layers: the name of each, and its pieces.
pub const PAIRS: [(&str, &str); 4] =
    [("fr", "DFR FR"), ("fl", "DLF FL"), ("bl", "DBL BL"), ("br", "DRB BR")];

/// The ways in which a step's goal may lie on the cube.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placing {
    /// There is only one.
    Whole,
    /// On the bottom, or on the face of a colour that is asked for.
    Bottom,
    /// The same, and with any side in front.
    Slot,
    /// On the left as the cube is held, or on any side of a colour that is asked for.
    Side,
    /// Along any axis, which is that of the front or that of the top.
    Axis(Face),
    /// With any axis in front, and any other on top.
    Axes,
}

pub struct Step {
    pub name: &'static str,
    /// What the cube looks like once it is done.
    pub about: &'static str,
    mask: &'static str,
    /// Moves that do not spoil the goal.
    free: &'static str,
    pub placing: Placing,
    /// What must be solved already, as a mask and in words. Without it the search would never end.
    pub needs: Option<[&'static str; 2]>,
    /// The step that comes first, and the moves that keep what it has done.
    pub after: Option<(&'static str, &'static str)>,
}

const fn step(
    name: &'static str,
    about: &'static str,
    mask: &'static str,
    placing: Placing,
) -> Step {
    Step { name, about, mask, free: "", placing, needs: None, after: None }
}

pub const STEPS: &[Step] = &[
    step("cross", "The four edges of one face are solved.", CROSS, Placing::Bottom),
    step("xcross", "The cross is solved, and one pair beside it.", "D-edges DFR FR", Placing::Slot),
    step("pair", "One more pair of the first two layers is solved.", CROSS, Placing::Bottom),
    Step {
        needs: TWO_LAYERS,
        ..step(
            "oll",
            "Two layers are solved, and the last face has one colour.",
            OLL,
            Placing::Bottom,
        )
    },
    Step {
        free: "U",
        needs: TWO_LAYERS,
        ..step(
            "pll",
            "One turn of the last layer solves the cube, at most.",
            "all",
            Placing::Bottom,
        )
    },
    step("first-block", "A block of one by two by three is solved.", FIRST_BLOCK, Placing::Side),
    Step {
        free: "U",
        needs: Some([BLOCKS, "the left and the right block"]),
        ..step(
            "cmll",
            "Both blocks are solved, and the last corners but for a turn.",
            CMLL,
            Placing::Side,
        )
    },
    step(
        "eoline",
        "The edges are oriented, and two of the cross are solved.",
        "edges:oriented DF DB",
        Placing::Slot,
    ),
    step(
        "eo",
        "The edges can be solved without quarter turns about one axis.",
        "edges:oriented",
        Placing::Axis(F),
    ),
    step(
        "dr",
        "Quarter turns about one axis, and half turns, can solve the cube.",
        DOMINO,
        Placing::Axis(U),
    ),
    Step {
        after: Some(("eo", "U D R L F2 B2")),
        ..step(
            "eo-dr",
            "Quarter turns about one axis, and half turns, can solve the cube.",
            DOMINO,
            Placing::Axes,
        )
    },
    Step {
        free: HALF_TURNS,
        after: Some(("dr", DOMINO_MOVES)),
        ..step(
            "htr",
            "Half turns can solve the cube.",
            "corners M-edges:oriented E-edges:oriented S-edges:oriented",
            Placing::Axis(U),
        )
    },
    Step {
        after: Some(("eo-dr", DOMINO_MOVES)),
        ..step("eo-finish", "The cube is solved.", "all", Placing::Axis(U))
    },
    Step {
        after: Some(("dr", DOMINO_MOVES)),
        ..step("dr-finish", "The cube is solved.", "all", Placing::Axis(U))
    },
    Step {
        after: Some(("htr", HALF_TURNS)),
        ..step("htr-finish", "The cube is solved.", "all", Placing::Whole)
    },
];

/// A step, and the axis or the pair that its name picks.
#[derive(Clone, Copy)]
pub struct Chosen {
    pub step: &'static Step,
    pub which: Option<usize>,
}

const AXES: [&str; 3] = ["ud", "rl", "fb"];

impl Chosen {
    pub fn read(name: &str) -> Result<Self, InputError> {
        let lower = name.trim().to_ascii_lowercase().replace(['_', ' '], "-");
        let chosen = STEPS.iter().find_map(|step| {
            let endings: &[&str] = match (step.name, step.placing) {
                ("pair", _) => &PAIRS.map(|(name, _)| name),
                (_, Placing::Axis(_) | Placing::Axes) => &AXES,
                _ => &[],
            };
            let rest = lower.strip_prefix(step.name)?;
            let ending = rest.strip_prefix('-').unwrap_or(rest);
            let is_named = |own: &&str| *own == ending || own.chars().rev().eq(ending.chars());
            let which = endings.iter().position(is_named);
            (rest.is_empty() || which.is_some()).then_some(Self { step, which })
        });
        chosen.ok_or_else(|| {
            let names = Vec::from_iter(STEPS.iter().map(|step| step.name)).join(", ");
            InputError::new(format!("the cube has no step {}; it has: {names}", quoted(name)))
        })
    }

    /// The step that comes before this one, along an axis that suits this one's.
    pub fn before(self, earlier: Self) -> Self {
        let which = match earlier.step.placing {
            Placing::Axis(F) => self.which.map(|axis| (axis + 2) % 3),
            _ => self.which,
        };
        Self { which, ..earlier }
    }

    /// The holds in which the goal lies in each of its ways, with a name for each. `bottoms` are the faces that were asked for.
    pub fn holds(&self, bottoms: Option<&[Face]>, scheme: &Scheme) -> Vec<(&'static Hold, String)> {
        let colour = |hold: &Hold, face| scheme[hold.was(face).index()].name;
        let axis = |hold: &Hold, face| AXES[hold.was(face).axis()].to_ascii_uppercase();
        let mut holds = Vec::<(&Hold, String)>::new();
        for hold in Hold::all() {
            let is_below = bottoms.unwrap_or(&[D]).contains(&hold.was(D));
            let is_along = |face| self.which.is_none_or(|axis| hold.was(face).axis() == axis);
            let (bottom, [front, right, left]) =
                (colour(hold, D), [F, R, L].map(|face| colour(hold, face)));
            let (is_wanted, label) = match self.step.placing {
                Placing::Whole => (true, String::new()),
                Placing::Bottom => (is_below, bottom.to_owned()),
                Placing::Slot if self.step.name == "eoline" => {
                    (is_below, format!("{bottom}, {}", axis(hold, F)))
                }
                Placing::Slot => (is_below, format!("{bottom}, with {front}-{right}")),
                Placing::Side => (
                    is_below && (bottoms.is_some() || hold.was(B) == B),
                    format!("{left} on {bottom}"),
                ),
                Placing::Axis(face) => (is_along(face), axis(hold, face)),
                Placing::Axes => {
                    (is_along(U), format!("{}, keeping {}", axis(hold, U), axis(hold, F)))
                }
            };
            if is_wanted && holds.iter().all(|(_, known)| *known != label) {
                holds.push((hold, label));
            }
        }
        holds
    }
}

impl Step {
    pub fn goal(&self) -> Goal {
        named_goal(self.mask, self.free)
    }

    /// Fewest-moves solvers choose among such solutions by what is left afterward.
    pub fn keeps_idle_moves(&self) -> bool {
        matches!(self.placing, Placing::Axis(_) | Placing::Axes)
    }
}

/// One of our own.
pub fn named_goal(mask: &str, free: &str) -> Goal {
    Goal::new(Mask::named(mask), &read_moves(free).expect("our own moves are sound"))
}

/// The cross, and the pairs that `has` picks by their numbers.
pub fn with_pairs(has: impl Fn(usize) -> bool) -> Goal {
    let pairs = (0..PAIRS.len()).filter(|&pair| has(pair)).map(|pair| PAIRS[pair].1);
    named_goal(&Vec::from_iter(pairs.chain([CROSS])).join(" "), "")
}
