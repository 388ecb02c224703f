//! An exact value in one byte.

use bytemuck::{Pod, Zeroable};
use plywood_core::solved::Exact;

/// The value of a position for the side to move, or of a move for the side that makes it.
///
/// A better value compares as greater. The winner always moves last, so wins take an odd number
/// of plies and losses an even one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Value(pub(super) u8);

impl Value {
    /// No value at all. It is below every other.
    pub const NONE: Self = Self(0);
    /// The game is over, and lost.
    pub const LOST: Self = Self(1);
    /// Neither side can force a win.
    pub const DRAW: Self = Self(128);
    /// The longest game that has a value, in plies.
    pub const MAX_PLIES: u8 = 252;

    /// The value of a game that ends after so many plies.
    pub const fn ending_in(plies: u8) -> Self {
        Self(if plies.is_multiple_of(2) { 1 + plies / 2 } else { u8::MAX - plies / 2 })
    }

    /// The plies to the end, if the game is decided.
    pub const fn plies(self) -> Option<u8> {
        match self.0 {
            0 | 128 => None,
            ..128 => Some((self.0 - 1) * 2),
            _ => Some((u8::MAX - self.0) * 2 + 1),
        }
    }

    /// The value of the move that leads here, for the side that makes it.
    #[inline(always)]
    #[must_use]
    pub const fn before(self) -> Self {
        Self(self.0.wrapping_neg() + (self.0 > Self::DRAW.0) as u8)
    }

    /// The result alone: a win counts as one in a ply, and a loss as over.
    #[must_use]
    pub const fn without_distance(self) -> Self {
        match self.0 {
            0 | 128 => self,
            ..128 => Self::LOST,
            _ => Self::ending_in(1),
        }
    }

    /// The same value, unpacked.
    pub const fn exact(self) -> Exact {
        match self.plies() {
            None => Exact::Draw,
            Some(plies) if plies.is_multiple_of(2) => Exact::Loss(plies as u16),
            Some(plies) => Exact::Win(plies as u16),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_step_and_compare_as_exact_values_do() {
        let values: Vec<_> = (0..Value::MAX_PLIES).map(Value::ending_in).collect();
        for (plies, &value) in (0..).zip(&values) {
            assert_eq!((value.plies(), value.before()), (Some(plies), Value::ending_in(plies + 1)));
            assert_eq!(value.before().exact(), value.exact().before());
            for other in values.iter().chain([&Value::DRAW]) {
                assert_eq!(value.cmp(other), value.exact().cmp(&other.exact()));
            }
        }
        assert_eq!(Value::DRAW.before(), Value::DRAW);
    }
}
