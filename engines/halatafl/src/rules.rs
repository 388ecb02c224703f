//! The variants, and the rulings that can be switched.

use plywood_core::grid::Square;
use plywood_core::{Draws, InputError, RuleSwitch, Setup};

use crate::board::{DIRECTIONS, ON_DIAGONALS};

pub(crate) const MOST_GEESE: u8 = 20;

pub(crate) const SWITCHES: &[RuleSwitch] = &[
    RuleSwitch::new(
        "geese-retreat",
        "true",
        "Geese may step toward rank 7; chickens may not unless this is given",
    ),
    RuleSwitch::new("chain-jumps", "true", "A fox may jump on in the same move"),
    RuleSwitch::new("must-jump", "false", "A fox that can jump must; among chickens it must"),
    RuleSwitch::new("must-go-on", "false", "A fox jumps on while it can; among chickens it does"),
    RuleSwitch::new("geese", "13", "The geese at the start; the other variants have 20"),
    RuleSwitch::new("fewest-geese", "4", "With fewer the fox has won; of chickens, 9"),
    RuleSwitch::new("quiet-plies", "200", "Plies with no capture that draw"),
    Draws::REPETITION,
];

/// The points that a flock takes, from its first goose on.
const ROOSTS: &str = "d5 c5 e5 b5 f5 a5 g5 d6 c6 e6 d7 c7 e7 a4 g4";
/// The rest of them: around a fox on d4, and else in a full rank.
const FURTHER_ROOSTS: [&str; 2] = ["a3 g3 b4 f4 b3", "b4 f4 c4 e4 d4"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Classic,
    Diagonal,
    Chickens,
}

impl Variant {
    /// The geese at the start, unless a switch gives another number.
    #[inline(always)]
    pub fn usual_geese(self) -> u32 {
        if self == Self::Classic { 13 } else { 20 }
    }

    /// With fewer geese than this the foxes have won, likewise.
    #[inline(always)]
    pub fn usual_fewest(self) -> u32 {
        if self == Self::Chickens { 9 } else { 4 }
    }

    /// The points of so many geese at the start, and those of the foxes.
    pub fn start(self, geese: u8) -> [u64; 2] {
        let further = FURTHER_ROOSTS[usize::from(self != Self::Classic)];
        let roosts = ROOSTS.split(' ').chain(further.split(' ')).take(geese.into());
        [points(roosts), points(["d4", "d3", "c3 e3"][self as usize].split(' '))]
    }
}

fn points<'a>(names: impl Iterator<Item = &'a str>) -> u64 {
    let squares = names.filter_map(plywood_core::grid::read_path).flatten();
    squares.map(|Square { file, rank }| 1 << (8 * rank + file)).sum()
}

/// A variant with its switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub variant: Variant,
    pub geese_retreat: bool,
    pub chain_jumps: bool,
    pub must_jump: bool,
    pub must_go_on: bool,
    pub geese: u8,
    pub fewest_geese: u8,
    pub draws: Draws,
}

impl Rules {
    #[inline(always)]
    pub fn usual(variant: Variant) -> Self {
        let are_chickens = variant == Variant::Chickens;
        Self {
            variant,
            geese_retreat: !are_chickens,
            chain_jumps: true,
            must_jump: are_chickens,
            must_go_on: are_chickens,
            geese: variant.usual_geese() as u8,
            fewest_geese: variant.usual_fewest() as u8,
            draws: Draws::after(200),
        }
    }

    pub fn of(setup: &Setup, variant: Variant) -> Result<Self, InputError> {
        let usual = Self::usual(variant);
        // Fewer chickens could not fill the pen.
        let least = if variant == Variant::Chickens { usual.fewest_geese } else { 1 };
        let fewest_geese = setup.number("fewest-geese", least..=MOST_GEESE, usual.fewest_geese)?;
        let geese = setup.number("geese", fewest_geese..=MOST_GEESE, usual.geese)?;
        if geese < fewest_geese {
            return Err(InputError::new(format!("fewest-geese is more than the {geese} geese")));
        }
        Ok(Self {
            variant,
            geese_retreat: setup.rule("geese-retreat")?.unwrap_or(usual.geese_retreat),
            chain_jumps: setup.rule("chain-jumps")?.unwrap_or(usual.chain_jumps),
            must_jump: setup.rule("must-jump")?.unwrap_or(usual.must_jump),
            must_go_on: setup.rule("must-go-on")?.unwrap_or(usual.must_go_on),
            geese,
            fewest_geese,
            draws: usual.draws.under(setup, "quiet-plies")?,
        })
    }

    /// Whether tables can hold them. One fox needs the board's eight symmetries, and two need
    /// chickens that cannot go back. No table knows the start, or a count of plies.
    pub fn have_tables(self) -> bool {
        let Self { chain_jumps, geese, .. } = self;
        let draws = Draws::after(self.draws.plies);
        self == Self { chain_jumps, geese, draws, ..Self::usual(self.variant) }
    }

    /// The name of its tables.
    pub fn family(self) -> String {
        let variant = ["classic", "diagonal", "chickens"][self.variant as usize];
        format!("halatafl-{variant}{}", if self.chain_jumps { "" } else { "-single-jumps" })
    }

    /// Calls `visit` with each direction's place in [`DIRECTIONS`], its offset, and those of
    /// `points` that lie on its lines.
    #[inline(always)]
    pub fn each_direction(self, points: u64, mut visit: impl FnMut(usize, i8, u64)) {
        for (direction, &offset) in DIRECTIONS[..4].iter().enumerate() {
            visit(direction, offset, points);
        }
        if self.variant == Variant::Diagonal {
            for (direction, &offset) in DIRECTIONS[4..].iter().enumerate() {
                visit(direction + 4, offset, points & ON_DIAGONALS);
            }
        }
    }
}
