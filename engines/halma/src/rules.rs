//! The variants, and the rulings that can be switched.

use plywood_core::{Draws, InputError, RuleSwitch, Setup};

pub(crate) const PARTNERS: &[&str] = &["opposite", "beside"];

pub(crate) const SWITCHES: &[RuleSwitch] = &[
    RuleSwitch::new("partners", PARTNERS[0], "Where partners sit, of four: opposite or beside"),
    RuleSwitch::new("leave-target", "true", "A chain of jumps may leave the target on its way"),
    RuleSwitch::new("blocked-home", "true", "Opponents' pieces in the target help to fill it"),
    RuleSwitch::new("most-plies", "1000", "The plies that draw"),
    Draws::REPETITION,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub has_teams: bool,
    pub partners_beside: bool,
    pub leaves_target: bool,
    pub blocked_home: bool,
    pub draws: Draws,
}

impl Rules {
    pub fn of(setup: &Setup, has_teams: bool) -> Result<Self, InputError> {
        let partners_beside = setup.word("partners", PARTNERS)? == "beside";
        if partners_beside && !has_teams {
            return Err(InputError::new("only the variant four has partners"));
        }
        Ok(Self {
            has_teams,
            partners_beside,
            leaves_target: setup.rule("leave-target")?.unwrap_or(true),
            blocked_home: setup.rule("blocked-home")?.unwrap_or(true),
            draws: Draws::after(1000).under(setup, "most-plies")?,
        })
    }

    /// A corner, a rival's, its partner's and the other rival's. With two players the last two are empty.
    #[inline(always)]
    pub fn around(self, corner: usize) -> [usize; 4] {
        match self.has_teams && !self.partners_beside {
            true => [corner, (corner + 1) % 4, corner ^ 2, (corner + 3) % 4],
            false => [corner, corner ^ 2, corner ^ 1, corner ^ 3],
        }
    }
}
