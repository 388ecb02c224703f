//! An algorithm for each case of the last layer. Our own search found them; each file says how.

use std::sync::LazyLock;

use crate::cube::Cube;
use crate::moves::{Layers, Move};
use crate::notation::read_moves;
use crate::steps::catalogue::{CMLL, OLL, named_goal};
use crate::steps::goal::Goal;
use crate::turn::Face;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
    Oll,
    Pll,
    Cmll,
}

pub struct Algorithm {
    pub case: &'static str,
    pub moves: Vec<Move>,
}

impl Set {
    pub const ALL: [Self; 3] = [Self::Oll, Self::Pll, Self::Cmll];

    pub fn title(self) -> &'static str {
        ["OLL", "PLL", "CMLL"][self as usize]
    }

    pub fn aim(self) -> &'static str {
        [
            "The top face has one colour.",
            "The cube is solved.",
            "The top corners are solved, but for a turn of the top.",
        ][self as usize]
    }

    /// What an algorithm leaves, once the top is turned to suit.
    pub fn goal(self) -> Goal {
        match self {
            Self::Oll => named_goal(OLL, ""),
            Self::Pll => named_goal("all", ""),
            Self::Cmll => named_goal(CMLL, "U"),
        }
    }

    pub fn algorithms(self) -> &'static [Algorithm] {
        const FILES: [&str; 3] = [
            include_str!("../../algorithms/oll.txt"),
            include_str!("../../algorithms/pll.txt"),
            include_str!("../../algorithms/cmll.txt"),
        ];
        static ALL: LazyLock<[Vec<Algorithm>; 3]> = LazyLock::new(|| {
            let read = |(case, moves)| Algorithm {
                case,
                moves: read_moves(moves).expect("our own algorithms are sound"),
            };
            let entries = |file: &'static str| {
                file.lines()
                    .filter(|line| !line.starts_with('#'))
                    .filter_map(|line| line.split_once(':'))
            };
            FILES.map(|file| entries(file).map(read).collect())
        });
        &ALL[self as usize]
    }

    /// The case of a cube that is ready for this set, and its moves with the turns of the top around them.
    pub fn solve(self, cube: &Cube) -> (&'static str, Vec<Move>) {
        let (goal, skip) = (self.goal(), Algorithm { case: "", moves: Vec::new() });
        let finish = |algorithm: &Algorithm| {
            let around =
                top_turns().flat_map(|before| top_turns().map(move |after| (before, after)));
            let whole = around.map(|(before, after)| {
                [before.as_slice(), &algorithm.moves, after.as_slice()].concat()
            });
            Some((
                algorithm.case,
                whole.filter(|moves| goal.is_reached(&cube.played(moves))).min_by_key(Vec::len)?,
            ))
        };
        finish(&skip)
            .or_else(|| self.algorithms().iter().find_map(finish))
            .expect("every case has its algorithm")
    }
}

/// No turn, and the three of the top.
pub fn top_turns() -> impl Iterator<Item = Option<Move>> {
    (0..4).map(|quarters| (quarters > 0).then(|| Move::new(Layers::Outer, Face::U, quarters)))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::steps::catalogue::{BLOCKS, F2L};

    /// The looks of all cases, with each turn of the top before and after, are all that there are.
    #[test]
    fn the_sets_have_their_published_sizes_and_cover_every_state() {
        for (set, cases, states) in [(Set::Oll, 57, 216), (Set::Pll, 21, 288), (Set::Cmll, 42, 648)]
        {
            let (mask, mut looks) = (set.goal().mask, HashSet::new());
            let undone = set
                .algorithms()
                .iter()
                .map(|algorithm| Cube::SOLVED.played(&algorithm.moves).inverse());
            for case in undone.chain([Cube::SOLVED]) {
                for (before, after) in
                    top_turns().flat_map(|before| top_turns().map(move |after| (before, after)))
                {
                    let cube =
                        Cube::SOLVED.played(before.as_slice()).then(&case).played(after.as_slice());
                    let kept = if set == Set::Cmll { BLOCKS } else { F2L };
                    assert!(named_goal(kept, "").is_reached(&cube));
                    looks.insert(mask.sees(&cube));
                }
            }
            assert_eq!((set.algorithms().len(), looks.len()), (cases, states), "{set:?}");
        }
    }
}
