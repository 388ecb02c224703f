//! The rulings that can be switched.

use plywood_core::{Draws, InputError, RuleSwitch, Setup};

pub(crate) const LANDINGS: &[&str] = &["ends", "goes-on", "never"];
pub(crate) const SLIDES: &[&str] = &["at-once", "after-move"];
pub(crate) const STUCK: &[&str] = &["loses", "draws"];

pub(crate) const SWITCHES: &[RuleSwitch] = &[
    RuleSwitch::new("kings-merge", "true", "A king may land on a friend, and a friend on a king"),
    RuleSwitch::new("jump-merge", LANDINGS[0], "A jump onto a friend: ends, goes-on or never"),
    RuleSwitch::new("slide", SLIDES[0], "When a jumped piece slides: at-once or after-move"),
    RuleSwitch::new("jump-new-kings", "false", "A king that a slide has just made may be jumped"),
    RuleSwitch::new("stuck", STUCK[0], "A side with no legal move: loses or draws"),
    RuleSwitch::new("quiet-plies", "100", "Plies with no jump and no crowning that draw"),
    Draws::REPETITION,
];

/// What comes of a jump onto a friend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Landing {
    EndsMove,
    GoesOn,
    Barred,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub kings_merge: bool,
    pub landing: Landing,
    pub slides_at_once: bool,
    pub jumps_new_kings: bool,
    pub stuck_loses: bool,
    pub draws: Draws,
}

impl Rules {
    pub const USUAL: Self = Self {
        kings_merge: true,
        landing: Landing::EndsMove,
        slides_at_once: true,
        jumps_new_kings: false,
        stuck_loses: true,
        draws: Draws::after(100),
    };

    pub fn of(setup: &Setup) -> Result<Self, InputError> {
        Ok(Self {
            kings_merge: setup.rule("kings-merge")?.unwrap_or(true),
            landing: match setup.word("jump-merge", LANDINGS)? {
                "ends" => Landing::EndsMove,
                "goes-on" => Landing::GoesOn,
                _ => Landing::Barred,
            },
            slides_at_once: setup.word("slide", SLIDES)? == "at-once",
            jumps_new_kings: setup.rule("jump-new-kings")?.unwrap_or(false),
            stuck_loses: setup.word("stuck", STUCK)? == "loses",
            draws: Self::USUAL.draws.under(setup, "quiet-plies")?,
        })
    }

    /// Whether the tables hold. They know no count of plies, so that may be any.
    pub fn are_solved(self) -> bool {
        self == Self { draws: Draws::after(self.draws.plies), ..Self::USUAL }
    }
}
