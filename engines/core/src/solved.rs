//! Exact values of positions.

use std::cmp::Ordering;

use crate::cache::Recipe;
use crate::{Outcome, Position, Score, Signals, Turn};

/// What perfect play gives the side to move. A better value compares as greater.
///
/// The winner hurries and the loser holds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exact {
    /// It wins in so many plies.
    Win(u16),
    /// Neither side can force a win.
    Draw,
    /// It loses in so many plies.
    Loss(u16),
}

impl Exact {
    /// The value of a finished game of two seats, for the one whose turn it would be.
    pub fn of_outcome(position: &impl Position, outcome: &Outcome) -> Self {
        let Turn::Player(seat) = position.turn() else { return Self::Draw };
        match outcome.scores()[seat.index()].total_cmp(&0.5) {
            Ordering::Greater => Self::Win(0),
            Ordering::Equal => Self::Draw,
            Ordering::Less => Self::Loss(0),
        }
    }

    /// The value of the move that leads here, for the side that makes it.
    #[must_use]
    pub const fn before(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies + 1),
        }
    }

    /// `win`, `draw` or `loss`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Win(_) => "win",
            Self::Draw => "draw",
            Self::Loss(_) => "loss",
        }
    }

    /// The plies to the end of the game, unless it is drawn.
    pub const fn plies(self) -> Option<u16> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// The value as a search reports it.
    pub const fn score(self) -> Score {
        match self {
            Self::Win(plies) => Score::Mate(plies.div_ceil(2) as i32),
            Self::Draw => Score::Cp(0),
            Self::Loss(plies) => Score::Mate(-(plies.div_ceil(2) as i32)),
        }
    }
}

impl Ord for Exact {
    fn cmp(&self, other: &Self) -> Ordering {
        let worth = |value: &Self| match *value {
            Self::Win(plies) => (1, -i32::from(plies)),
            Self::Draw => (0, 0),
            Self::Loss(plies) => (-1, i32::from(plies)),
        };
        worth(self).cmp(&worth(other))
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Why the value of a position is not known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// A table has to be built, or built again.
    #[error("table {table} is {fault}")]
    Unbuilt {
        /// The table's name.
        table: String,
        /// What is wrong with it.
        fault: crate::cache::Fault,
    },
    /// No table holds such positions.
    #[error("the tables hold only {0}")]
    Beyond(&'static str),
    /// The search for a proof was stopped, not allowed, or too long.
    #[error("the proof was not finished")]
    Unfinished,
}

/// The values of a game of two seats that take turns, if neither repetition nor a count drew it.
///
/// Those rules can only delay a win or turn it into a draw; `plywood_search::proof` finds out which.
pub trait Solution<P>: Send + Sync {
    /// Its tables, each after those that it is built from.
    fn tables(&self) -> Vec<Box<dyn Recipe>>;

    /// The value of a position, if the tables that are there give it at once.
    fn probe(&self, position: &P) -> Result<Exact, Unsolved>;

    /// Says that these positions will be probed next, so that the disk can read them all at once.
    fn foresee(&self, _positions: &mut dyn Iterator<Item = P>) {}

    /// Like [`probe`](Self::probe), but it may search down to the tables for as long as it takes.
    fn prove(&self, position: &P, _signals: &Signals) -> Result<Exact, Unsolved> {
        self.probe(position)
    }

    /// A smaller set of tables, whose values tell who wins but not when: their plies mean nothing.
    /// Its tables are among [this one's](Self::tables).
    fn without_distances(&self) -> Option<&dyn Solution<P>> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::Exact::{Draw, Loss, Win};
    use crate::Score;

    #[test]
    fn the_winner_hurries_and_the_loser_holds_out() {
        assert!([Loss(0), Loss(8), Draw, Win(9), Win(1)].is_sorted_by(|a, b| a < b));
        assert_eq!([Loss(0), Win(3)].map(|value| value.before()), [Win(1), Loss(4)]);
        assert_eq!([Win(3).score(), Loss(4).score()], [Score::Mate(2), Score::Mate(-2)]);
    }
}
