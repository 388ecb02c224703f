//! The positions of one ending, and the moves that lead to each without a capture or a crowning.

use plywood_core::bits::members;
use plywood_search::retrograde::List;

use super::army::Placings;
use crate::board::{slide, step};
use crate::position::Position;
use crate::variant::Variant;

/// The place of a position in the ending that has these placings of White and Black.
#[inline(always)]
pub(super) fn offset([white, black]: &[Placings; 2], position: &Position) -> usize {
    let pieces = position.by_colour();
    let row = 2 * black.rank(pieces[1], position.kings) + usize::from(position.white_to_move);
    row * white.count() + white.rank(pieces[0], position.kings)
}

pub(super) struct Ending<'a> {
    variant: Variant,
    placings: &'a [Placings; 2],
    /// For White and for Black, each set of men and each set of kings.
    sets: [[Vec<u64>; 2]; 2],
}

impl<'a> Ending<'a> {
    pub fn new(variant: Variant, placings: &'a [Placings; 2]) -> Self {
        Self { variant, placings, sets: placings.each_ref().map(Placings::all) }
    }
}

impl List for Ending<'_> {
    type Position = Position;

    const UNDOES: bool = true;

    fn position(&self, mut offset: usize) -> Option<Position> {
        let mut take = |choices: usize| {
            let choice = offset % choices;
            offset /= choices;
            choice
        };
        let [[men, kings], [black_men, black_kings]] = &self.sets;
        let (kings, men, white_to_move) =
            (kings[take(kings.len())], men[take(men.len())], take(2) == 1);
        let (black_kings, black_men) = (black_kings[take(black_kings.len())], black_men[offset]);
        let pieces = [men | kings, black_men | black_kings];
        let collisions = men & kings | black_men & black_kings | pieces[0] & pieces[1];
        (collisions == 0)
            .then(|| Position::new(self.variant, pieces, kings | black_kings, white_to_move))
    }

    fn weight(&self, _offset: usize) -> u64 {
        if self.placings[0].army == self.placings[1].army { 1 } else { 2 }
    }

    fn each_parent(&self, child: usize, mut visit: impl FnMut(usize)) {
        let Some(now) = self.position(child).map(|position| position.passed()) else { return };
        let (ways, empty) = (now.ways(), now.empty());
        for to in members(now.own).map(|to| 1 << to) {
            let (is_king, mut origins) = (now.kings & to != 0, 0);
            for &way in &ways[if is_king { 0 } else { 2 }..] {
                let slides = is_king && now.variant.has_sliding_kings();
                origins |= if slides { slide(to, way, empty) } else { step(to, way) & empty };
            }
            for path in members(origins).map(|from| 1 << from | to) {
                let kings = now.kings ^ if is_king { path } else { 0 };
                let before = Position { own: now.own ^ path, kings, ..now };
                if !before.must_capture() {
                    visit(offset(self.placings, &before));
                }
            }
        }
    }
}
