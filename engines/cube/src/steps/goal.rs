//! The cubes that a search may end at.

use super::mask::Mask;
use crate::cube::{Cube, Kind};
use crate::hand::Hold;
use crate::moves::Move;

/// A cube reaches the goal if through the mask it looks like one of the ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    pub mask: Mask,
    pub ends: Vec<Cube>,
}

impl Goal {
    /// All that `free` moves make of the solved cube.
    pub fn new(mask: Mask, free: &[Move]) -> Self {
        let (mut ends, mut looks, mut done) =
            (vec![Cube::SOLVED], vec![mask.sees(&Cube::SOLVED)], 0);
        while let Some(&end) = ends.get(done) {
            for next in free.iter().map(|&mv| end.played(&[mv])) {
                if !looks.contains(&mask.sees(&next)) {
                    looks.push(mask.sees(&next));
                    ends.push(next);
                }
            }
            done += 1;
        }
        Self { mask, ends }
    }

    /// The same, however the cube is held in the end.
    pub fn in_any_hold(self) -> Self {
        let ends =
            Hold::all().iter().flat_map(|hold| self.ends.iter().map(|end| end.then(&hold.cube)));
        Self { ends: ends.collect(), ..self }
    }

    /// The goal for the pieces of some kinds alone.
    pub fn only(&self, kinds: &[Kind]) -> Self {
        Self { mask: self.mask.only(kinds), ends: self.ends.clone() }
    }

    pub fn is_reached(&self, cube: &Cube) -> bool {
        let look = self.mask.sees(cube);
        self.ends.iter().any(|end| self.mask.sees(end) == look)
    }
}
