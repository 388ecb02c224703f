//! The endings of up to six pieces, by retrograde analysis.
//!
//! The board is turned so that White has the stronger army. An offset counts Black's places, then
//! the side to move, and then White's places.

mod army;
mod list;
mod sets;
#[cfg(test)]
mod tests;

use plywood_search::retrograde::{Analysis, Index, Slice, Sweep};

use crate::position::Position;
use crate::variant::Variant;
use army::{Army, Placings};

const MOST_PIECES: usize = 6;

/// More than the [number](Army::number) of any side in those endings.
const ARMIES: usize = Army { pieces: MOST_PIECES + 1, kings: 0 }.number();

/// The index of one variant's endings.
pub(crate) struct Endings {
    variant: Variant,
    /// White's army and Black's in each slice. Captures and crownings lead to earlier ones.
    slices: Vec<[Placings; 2]>,
    by_armies: [[Option<u8>; ARMIES]; ARMIES],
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
        let mut by_armies = [[None; ARMIES]; ARMIES];
        for (slice, [white, black]) in (0..).zip(&pairs) {
            by_armies[white.number()][black.number()] = Some(slice);
        }
        Self { variant, slices: pairs.into_iter().map(placings).collect(), by_armies }
    }

    fn armies(&self, slice: usize) -> [Army; 2] {
        self.slices[slice].each_ref().map(|placings| placings.army)
    }

    /// The slice of a position, and whether the board must be turned for it.
    #[inline(always)]
    fn find(&self, position: &Position) -> Option<(usize, bool)> {
        let [white, black] = position.by_colour().map(|pieces| Army::of(pieces, position.kings));
        if white.pieces + black.pieces > MOST_PIECES {
            return None;
        }
        let slice = self.by_armies[white.max(black).number()][white.min(black).number()]?;
        Some((slice.into(), white < black))
    }

    /// The slice of a position and its offset there.
    fn locate(&self, position: &Position) -> Option<(usize, usize)> {
        let (slice, is_turned) = self.find(position)?;
        let position = if is_turned { position.mirrored() } else { *position };
        Some((slice, list::offset(&self.slices[slice], &position)))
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

    const SECONDS_A_POSITION: f64 = 250e-9;
    const BYTES_A_POSITION: f64 = 2.6;
    const FIXED_BYTES_A_POSITION: f64 = 0.6;
    const SCOPE: &'static str = "positions of up to six pieces";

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

    #[inline(always)]
    fn slice_of(&self, position: &Position) -> Option<usize> {
        Some(self.find(position)?.0)
    }

    fn offset(&self, position: &Position) -> Option<usize> {
        Some(self.locate(position)?.1)
    }

    fn place(&self, position: &Position) -> Option<(usize, Option<usize>)> {
        self.locate(position).map(|(slice, offset)| (slice, Some(offset)))
    }

    fn annex(&self, slice: usize) -> Option<&'static str> {
        match self.armies(slice).iter().map(|army| army.pieces).sum() {
            5 => Some("five"),
            6 => Some("six"),
            _ => None,
        }
    }

    fn space(&self, slice: usize) -> impl Analysis<Position = Position> {
        Sweep::new(self, slice, list::Ending::new(self.variant, &self.slices[slice]))
    }
}
