//! The endings of up to four pieces, by retrograde analysis.
//!
//! The board is turned so that White has the stronger army. A block is the side to move and the
//! places of Black's pieces, and an entry is the places of White's.

mod army;
mod space;
#[cfg(test)]
mod tests;

use plywood_search::retrograde::{Index, Slice, Space};

use crate::position::Position;
use crate::variant::Variant;
use army::{Army, Placings};

const MOST_PIECES: usize = 4;

/// The index of one variant's endings.
pub(crate) struct Endings {
    variant: Variant,
    /// White's army and Black's in each slice. Captures and crownings lead to earlier ones.
    slices: Vec<[Placings; 2]>,
}

impl Endings {
    pub fn new(variant: Variant) -> Self {
        let armies = (1..MOST_PIECES)
            .flat_map(|pieces| (0..=pieces).map(move |kings| Army { pieces, kings }));
        let mut pairs: Vec<_> = (armies.clone())
            .flat_map(|white| armies.clone().map(move |black| [white, black]))
            .filter(|[white, black]| white >= black && white.pieces + black.pieces <= MOST_PIECES)
            .collect();
        pairs
            .sort_by_key(|[white, black]| (white.pieces + black.pieces, white.men() + black.men()));
        let placings = |[white, black]: [Army; 2]| {
            [Placings::new(variant, true, white), Placings::new(variant, false, black)]
        };
        Self { variant, slices: pairs.into_iter().map(placings).collect() }
    }

    fn armies(&self, slice: usize) -> [Army; 2] {
        self.slices[slice].map(|placings| placings.army)
    }

    /// The slice of a position and its offset there.
    fn locate(&self, position: &Position) -> Option<(usize, usize)> {
        if (position.own | position.other).count_ones() as usize > MOST_PIECES {
            return None;
        }
        let armies = position.by_colour().map(|pieces| Army::of(pieces, position.kings));
        if armies[0] < armies[1] {
            return self.locate(&position.mirrored());
        }
        let slice = (0..self.slices.len()).find(|&slice| self.armies(slice) == armies)?;
        let (white, pieces) = (&self.slices[slice][0], position.by_colour()[0]);
        let block = space::block_of(&self.slices[slice][1], position);
        Some((slice, block * white.count() + white.rank(pieces, position.kings)))
    }

    /// Whether one move can turn the armies of `slice` into those of `smaller`.
    fn leads_to(&self, slice: usize, smaller: usize) -> bool {
        let ([a, b], [c, d]) = (self.armies(slice), self.armies(smaller));
        let moved = |mover: Army, prey: Army, [after, left]: [Army; 2]| {
            let is_mover = after == mover || after == Army { kings: mover.kings + 1, ..mover };
            is_mover && left.kings <= prey.kings && left.men() <= prey.men()
        };
        [[c, d], [d, c]].into_iter().any(|next| moved(a, b, next) || moved(b, a, next))
    }
}

impl Index for Endings {
    type Position = Position;

    const SCOPE: &'static str = "positions of up to four pieces";

    fn family(&self) -> String {
        format!("draughts-{}", self.variant.name())
    }

    fn slices(&self) -> usize {
        self.slices.len()
    }

    fn slice(&self, slice: usize) -> Slice {
        let [white, black] = &self.slices[slice];
        let positions = 2 * black.count() * white.count();
        Slice {
            name: format!("{}-{}", white.army.letters(), black.army.letters()),
            material: format!("{} against {}", white.army, black.army),
            needs: (0..slice).filter(|&smaller| self.leads_to(slice, smaller)).collect(),
            positions,
            stored: positions,
        }
    }

    fn slice_of(&self, position: &Position) -> Option<usize> {
        Some(self.locate(position)?.0)
    }

    fn offset(&self, position: &Position) -> Option<usize> {
        Some(self.locate(position)?.1)
    }

    fn space(&self, slice: usize) -> impl Space<Position = Position> {
        space::Ending::new(self, slice)
    }
}
