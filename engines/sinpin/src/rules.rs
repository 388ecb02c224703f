//! The switches, and the rulings among them.

use plywood_core::{InputError, RuleSwitch, Setup};

use crate::runner::FULL_HEALTH;

pub const MOVEMENTS: &[&str] = &["cards", "die"];
pub const BLADES: &[&str] = &["replace", "add"];
pub const TELEPORTS: &[&str] = &["teleporter", "anywhere"];

pub const SWITCHES: &[RuleSwitch] = &[
    RuleSwitch::new("players", "2", "2, 3 or 4"),
    RuleSwitch::new(
        "level",
        "",
        "A level in place of the variant's: @PATH, or a seed to generate one",
    ),
    RuleSwitch::new("movement", MOVEMENTS[0], "What gives the points: cards or die"),
    RuleSwitch::new("chest-gems", "0", "The gems that a chest pays its first visitor"),
    RuleSwitch::new(
        "place",
        "",
        "Whether the players place the items; they do if the level has none",
    ),
    RuleSwitch::new("gems", "16", "The gems to place"),
    RuleSwitch::new("hearts", "4", "The hearts to place"),
    RuleSwitch::new("chests", "4", "The chests to place"),
    RuleSwitch::new("webs", "8", "The webs to place"),
    RuleSwitch::new("check", "true", "Refuse a level with a pit, or with no way to its exit"),
    RuleSwitch::new("ladder-turns", "false", "One move may go both up and down a ladder"),
    RuleSwitch::new("ladder-ground", "true", "The top of a ladder is ground"),
    RuleSwitch::new("bounce-cost", "false", "A bounce off a wall takes a point"),
    RuleSwitch::new("last-fall", "true", "With no points left, a player falls all the way"),
    RuleSwitch::new("most-health", "3", "The health that hearts can bring, up to 9"),
    RuleSwitch::new(
        "blade-points",
        BLADES[0],
        "What a high roll does to the points left: replace or add",
    ),
    RuleSwitch::new("chests-stay", "true", "A chest stops every visitor, and not only the first"),
    RuleSwitch::new("webs-tear", "true", "A web is gone once it has stopped someone"),
    RuleSwitch::new("teleport", TELEPORTS[0], "Where a teleporter leads: teleporter or anywhere"),
    RuleSwitch::new("keep-gems", "true", "Whoever goes back to the door keeps their gems"),
    RuleSwitch::new("rounds", "60", "The rounds after which the game ends"),
];

/// What concerns the game as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub seats: usize,
    /// The die gives the points, in place of the cards.
    pub rolls_points: bool,
    pub chest_gems: u8,
    pub rounds: u8,
}

impl Rules {
    pub fn of(setup: &Setup) -> Result<Self, InputError> {
        Ok(Self {
            seats: setup.number("players", 2..=4, 2)?,
            rolls_points: setup.word("movement", MOVEMENTS)? == "die",
            chest_gems: setup.number("chest-gems", 0..=99, 0)?,
            rounds: setup.number("rounds", 1..=250, 60)?,
        })
    }
}

/// How a dungeon treats a runner. Each is the switch of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rulings {
    pub ladder_turns: bool,
    pub ladder_ground: bool,
    pub bounce_cost: bool,
    pub last_fall: bool,
    pub most_health: u8,
    pub blades_add: bool,
    pub chests_stay: bool,
    pub webs_tear: bool,
    pub teleport_anywhere: bool,
    pub keep_gems: bool,
}

impl Rulings {
    /// Those by which levels are generated, so that a seed gives the same level under any rules.
    pub const OF_GENERATOR: Self = Self {
        ladder_turns: true,
        ladder_ground: true,
        bounce_cost: false,
        last_fall: true,
        most_health: FULL_HEALTH,
        blades_add: false,
        chests_stay: true,
        webs_tear: true,
        teleport_anywhere: false,
        keep_gems: true,
    };

    pub fn of(setup: &Setup) -> Result<Self, InputError> {
        Ok(Self {
            ladder_turns: setup.rule("ladder-turns")?.unwrap_or(false),
            ladder_ground: setup.rule("ladder-ground")?.unwrap_or(true),
            bounce_cost: setup.rule("bounce-cost")?.unwrap_or(false),
            last_fall: setup.rule("last-fall")?.unwrap_or(true),
            most_health: setup.number("most-health", FULL_HEALTH..=9, FULL_HEALTH)?,
            blades_add: setup.word("blade-points", BLADES)? == "add",
            chests_stay: setup.rule("chests-stay")?.unwrap_or(true),
            webs_tear: setup.rule("webs-tear")?.unwrap_or(true),
            teleport_anywhere: setup.word("teleport", TELEPORTS)? == "anywhere",
            keep_gems: setup.rule("keep-gems")?.unwrap_or(true),
        })
    }
}
