//! Values inside a search: hundredths of a man, or a win at a known distance.

use plywood_core::{MAX_DEPTH, Score};

/// The longest line, with extensions and quiescence.
pub const MAX_PLY: usize = MAX_DEPTH as usize + 40;

/// The value of having won. A win that lies `n` plies from the root is `WIN - n`.
pub const WIN: i32 = 32_000;

/// Beyond every value.
pub const INFINITE: i32 = WIN + 1;

/// The largest value that an evaluation may give.
pub const MAX_EVALUATION: i32 = 30_000;

/// The value of winning `ply` plies from the root.
#[inline(always)]
pub const fn win_at(ply: usize) -> i32 {
    WIN - ply as i32
}

/// Whether a value is a forced win or loss.
#[inline(always)]
pub const fn is_decisive(value: i32) -> bool {
    value.abs() > MAX_EVALUATION
}

/// Whether a value is a forced loss.
#[inline(always)]
pub const fn is_loss(value: i32) -> bool {
    value < -MAX_EVALUATION
}

/// A value at the root, as it is reported.
pub const fn to_score(value: i32) -> Score {
    if is_decisive(value) {
        Score::Mate(value.signum() * ((WIN - value.abs() + 1) / 2))
    } else {
        Score::Cp(value)
    }
}

/// Moves a running score by `change`, and by less as it nears `limit`, which it never passes.
#[inline(always)]
pub fn nudge(score: &mut i16, change: i32, limit: i32) {
    let (old, change) = (i32::from(*score), change.clamp(-limit, limit));
    *score = (old + change - old * change.abs() / limit) as i16;
}

/// The values that matter to a node: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// What the mover is already sure of.
    pub alpha: i32,
    /// What the opponent would not allow.
    pub beta: i32,
}

impl Window {
    /// Every value matters.
    pub const FULL: Self = Self { alpha: -INFINITE, beta: INFINITE };

    /// Asks only whether the value lies above `alpha`.
    #[inline(always)]
    pub const fn above(alpha: i32) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// The window as the opponent sees it.
    #[inline(always)]
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Leaves out wins and losses that are too near for a node at `ply`. It may come out empty.
    #[inline(always)]
    #[must_use]
    pub fn reachable_at(self, ply: usize) -> Self {
        Self { alpha: self.alpha.max(-win_at(ply)), beta: self.beta.min(win_at(ply + 1)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plies_become_the_winners_moves() {
        let scores = [win_at(1), win_at(3), -win_at(2), -win_at(4), 35].map(to_score);
        assert_eq!(
            scores,
            [Score::Mate(1), Score::Mate(2), Score::Mate(-1), Score::Mate(-2), Score::Cp(35)]
        );
    }
}
