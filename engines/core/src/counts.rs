//! How near a position is to the draws that the rules count toward.

use crate::{InputError, RuleSwitch, Setup};

/// The two draws that keep a folk game from going on for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draws {
    /// The count of plies that draws.
    pub plies: u16,
    /// Whether the third occurrence of a position does.
    pub repetition: bool,
}

impl Draws {
    /// The switch of [`repetition`](Self::repetition).
    pub const REPETITION: RuleSwitch =
        RuleSwitch::new("repetition", "true", "The third occurrence of a position draws");

    /// By repetition, and after so many plies.
    pub const fn after(plies: u16) -> Self {
        Self { plies, repetition: true }
    }

    /// These as a setup changes them. `key` is the switch of the plies.
    pub fn under(self, setup: &Setup, key: &str) -> Result<Self, InputError> {
        let repetition = setup.rule(Self::REPETITION.name)?.unwrap_or(self.repetition);
        Ok(Self { plies: setup.number(key, 1..=10_000, self.plies)?, repetition })
    }
}

/// The counts of a position, which its key leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    /// Plies since the last move that cannot be undone. No position from before it comes again.
    pub reversible: u32,
    /// The plies after which each of up to two counts draws, unless a move restarts it.
    pub left: [u16; 2],
    /// No count draws a game that ends within so many plies, whatever its moves.
    pub safe: u16,
}

impl Counts {
    /// More plies than any search looks ahead.
    pub const ENDLESS: u16 = u16::MAX;

    /// Those of a game that counts nothing.
    pub const NONE: Self =
        Self { reversible: u32::MAX, left: [Self::ENDLESS; 2], safe: Self::ENDLESS };

    /// One count, which stands at `plies` and draws at `limit`.
    #[inline(always)]
    pub fn until(plies: u32, limit: u32) -> Self {
        let left = u16::try_from(limit.saturating_sub(plies)).unwrap_or(Self::ENDLESS);
        Self { left: [left, Self::ENDLESS], safe: left, ..Self::NONE }
    }

    /// Like [`until`](Self::until), for a count that only moves that cannot be undone restart.
    #[inline(always)]
    pub fn of_quiet_plies(plies: u32, limit: u32) -> Self {
        Self { reversible: plies, ..Self::until(plies, limit) }
    }

    /// The plies until the first of the running counts draws.
    #[inline(always)]
    pub fn nearest(self) -> u16 {
        self.left[0].min(self.left[1])
    }
}
