//! One side's material, and the ways to place it.

use std::fmt;

use super::sets::Sets;
use crate::variant::Variant;

/// A stronger army compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Army {
    pub pieces: usize,
    pub kings: usize,
}

impl Army {
    #[inline(always)]
    pub fn of(pieces: u64, kings: u64) -> Self {
        Self { pieces: pieces.count_ones() as usize, kings: (pieces & kings).count_ones() as usize }
    }

    #[inline(always)]
    pub fn men(self) -> usize {
        self.pieces - self.kings
    }

    /// Its place among all armies.
    #[inline(always)]
    pub const fn number(self) -> usize {
        self.pieces * (self.pieces + 1) / 2 + self.kings
    }

    /// Such as `kkm`, for two kings and a man.
    pub fn letters(self) -> String {
        "k".repeat(self.kings) + &"m".repeat(self.men())
    }
}

impl fmt::Display for Army {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [(self.kings, "king", "kings"), (self.men(), "man", "men")];
        let named = words.into_iter().filter(|&(count, ..)| count > 0);
        let named =
            named.map(|(count, one, more)| format!("{count} {}", [one, more][1.min(count - 1)]));
        f.write_str(&named.collect::<Vec<_>>().join(" and "))
    }
}

/// Numbers the placings of an army. Those in which a man and a king collide are counted too.
pub(super) struct Placings {
    pub army: Army,
    men: Sets,
    kings: Sets,
}

impl Placings {
    pub fn new(variant: Variant, of_white: bool, army: Army) -> Self {
        let men = Sets::new(variant.squares() & !variant.far_rank(of_white), army.men());
        Self { army, men, kings: Sets::new(variant.squares(), army.kings) }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.men.count() * self.kings.count()
    }

    #[inline(always)]
    pub fn rank(&self, pieces: u64, kings: u64) -> usize {
        self.men.rank(pieces & !kings) * self.kings.count() + self.kings.rank(pieces & kings)
    }

    /// Each set of men and each set of kings, in order.
    pub fn all(&self) -> [Vec<u64>; 2] {
        [self.men.all(), self.kings.all()]
    }
}
