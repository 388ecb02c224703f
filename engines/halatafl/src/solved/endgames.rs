//! The endgames of `chickens`: the positions in which no chicken is left on the upper three ranks.
//!
//! Chickens never go back, so no move leads out of them. A slice is the number of chickens, and
//! whether any is still on rank 4. An offset counts their places, the foxes', and the side to move.

use plywood_search::retrograde::subsets::{count, gather, rank, scatter, unrank};
use plywood_search::retrograde::{Analysis, Index, List, Slice, Sweep};

use crate::board::CROSS;
use crate::position::Position;
use crate::rules::Rules;

/// The points up to rank 3, and up to rank 4.
const YARDS: [u64; 2] = [CROSS & 0xFF_FFFF, CROSS & 0xFFFF_FFFF];

const FEWEST: usize = 9;
const FOXES: usize = 2;

/// The slices of the smaller yard, which come first.
const SMALL_SLICES: usize = YARDS[0].count_ones() as usize - FEWEST + 1;

pub struct Endgames(pub Rules);

#[derive(Clone, Copy)]
struct Flock {
    rules: Rules,
    yard: u64,
    chickens: usize,
}

impl Flock {
    fn places_of_foxes(self) -> usize {
        count(CROSS.count_ones() as usize - self.chickens, FOXES)
    }
}

impl List for Flock {
    type Position = Position;

    fn position(&self, offset: usize) -> Option<Position> {
        let (rest, places) = (offset / 2, self.places_of_foxes());
        let geese = scatter(unrank(rest / places, self.chickens), self.yard);
        let foxes = scatter(unrank(rest % places, FOXES), CROSS & !geese);
        let position = Position {
            geese,
            foxes,
            fox_to_move: offset % 2 == 1,
            quiet_plies: 0,
            rules: self.rules,
        };
        let is_elsewhere = self.yard != YARDS[0] && geese & !YARDS[0] == 0;
        (!is_elsewhere && !position.is_pen_full()).then_some(position)
    }

    fn weight(&self, _offset: usize) -> u64 {
        1
    }
}

impl Endgames {
    fn flock(&self, slice: usize) -> Flock {
        let (yard, more) = slice.checked_sub(SMALL_SLICES).map_or((0, slice), |more| (1, more));
        Flock { rules: self.0, yard: YARDS[yard], chickens: FEWEST + more }
    }
}

impl Index for Endgames {
    type Position = Position;

    const SECONDS_A_POSITION: f64 = 1.5e-6;
    const BYTES_A_POSITION: f64 = 81.0;
    const FIXED_BYTES_A_POSITION: f64 = 79.0;
    const SCOPE: &'static str = "positions with two foxes, and no chicken above rank 4";

    fn family(&self) -> String {
        self.0.family()
    }

    fn slices(&self) -> usize {
        SMALL_SLICES + YARDS[1].count_ones() as usize - FEWEST + 1
    }

    fn slice(&self, slice: usize) -> Slice {
        let flock @ Flock { yard, chickens, .. } = self.flock(slice);
        let positions = 2 * count(yard.count_ones() as usize, chickens) * flock.places_of_foxes();
        let top = if slice < SMALL_SLICES { 3 } else { 4 };
        Slice {
            name: format!("{top}-{chickens}"),
            material: format!("{chickens} chickens up to rank {top}"),
            needs: (0..slice).filter(|&other| self.flock(other).chickens <= chickens).collect(),
            positions,
            stored: positions,
        }
    }

    fn slice_of(&self, position: &Position) -> Option<usize> {
        let yard = YARDS.iter().position(|yard| position.geese & !yard == 0)?;
        let more = (position.geese.count_ones() as usize).checked_sub(FEWEST)?;
        let is_held = position.foxes.count_ones() as usize == FOXES && !position.is_pen_full();
        is_held.then_some(yard * SMALL_SLICES + more)
    }

    fn offset(&self, position: &Position) -> Option<usize> {
        let (flock, &Position { geese, foxes, .. }) =
            (self.flock(self.slice_of(position)?), position);
        let rest = rank(gather(geese, flock.yard)) * flock.places_of_foxes()
            + rank(gather(foxes, CROSS & !geese));
        Some(2 * rest + usize::from(position.fox_to_move))
    }

    fn annex(&self, slice: usize) -> Option<&'static str> {
        (slice >= SMALL_SLICES).then_some("four")
    }

    fn space(&self, slice: usize) -> impl Analysis<Position = Position> {
        Sweep::new(self, slice, self.flock(slice))
    }
}
