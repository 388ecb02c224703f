//! Turns that are made before the scramble, and so end the solution.
//!
//! With them the second phase may lie anywhere near the end. That gives several times as many first
//! phases for each number of moves outside it, and the fewer those are, the likelier it fits.

use std::sync::OnceLock;

use crate::cube::Cube;
use crate::turn::{Trail, TurnSet};

const MOST: usize = 4;

#[derive(Clone, Copy)]
pub struct Premoves {
    pub cube: Cube,
    pub trail: Trail,
    next: TurnSet,
}

impl Premoves {
    /// How many of `length` turns it pays to make beforehand. After more, the rest would seldom
    /// be enough for a first phase.
    pub fn most_of(length: u32) -> u32 {
        (length.saturating_sub(5) / 2).min(MOST as u32)
    }

    /// All of so many turns. The first leaves the domino group, or it would be the second phase's.
    pub fn of_length(length: u32) -> &'static [Self] {
        static LISTS: [OnceLock<Vec<Premoves>>; MOST + 1] = [const { OnceLock::new() }; MOST + 1];
        LISTS[length as usize].get_or_init(|| match length.checked_sub(1) {
            Some(shorter) => Self::of_length(shorter).iter().flat_map(Self::longer).collect(),
            None => vec![Self {
                cube: Cube::SOLVED,
                trail: Trail::default(),
                next: TurnSet::ALL.without(TurnSet::DOMINO),
            }],
        })
    }

    fn longer(&self) -> impl Iterator<Item = Self> {
        self.next.map(|turn| Self {
            cube: self.cube.turned(turn),
            trail: self.trail.then(turn),
            next: TurnSet::after(turn),
        })
    }
}
