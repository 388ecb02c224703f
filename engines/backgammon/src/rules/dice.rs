//! The 21 rolls.

use std::fmt;

use plywood_core::random::Generator;
use rand::Rng;

/// Two dice, in no order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    pub(crate) high: u8,
    pub(crate) low: u8,
}

impl Dice {
    /// The doubles, which have the most plays, and then the rest.
    pub(crate) const ALL: [Self; 21] = {
        let (mut all, mut high, mut next) = ([Self { high: 1, low: 1 }; 21], 1, 6);
        while high <= 6 {
            all[high as usize - 1] = Self { high, low: high };
            let mut low = 1;
            while low < high {
                all[next] = Self { high, low };
                (low, next) = (low + 1, next + 1);
            }
            high += 1;
        }
        all
    };

    /// The chance of each of [`ALL`](Self::ALL).
    pub(crate) const CHANCES: [f32; 21] = {
        let mut chances = [2.0 / 36.0; 21];
        chances.split_at_mut(6).0.copy_from_slice(&[1.0 / 36.0; 6]);
        chances
    };

    /// The roll of these two numbers, if dice have them.
    pub fn new(one: u8, other: u8) -> Option<Self> {
        let (high, low) = (one.max(other), one.min(other));
        (low >= 1 && high <= 6).then_some(Self { high, low })
    }

    pub(crate) const fn is_double(self) -> bool {
        self.high == self.low
    }

    /// The place in [`ALL`](Self::ALL) of one of the 36 throws.
    pub(crate) fn index_of_throw(throw: usize) -> usize {
        if throw < 6 { throw } else { 3 + throw / 2 }
    }

    /// The place in [`ALL`](Self::ALL) of a random roll.
    pub(crate) fn random_index(rng: &mut Generator) -> usize {
        Self::index_of_throw(rng.random_range(0..36))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.high, self.low)
    }
}
