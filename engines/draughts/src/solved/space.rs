//! The positions of one ending, and the moves between them. A move is quiet if it neither captures
//! nor crowns.

use plywood_core::Position as _;
use plywood_core::bits::members;
use plywood_core::simd::Isa;
use plywood_search::retrograde::{Resolver, Smaller, Space, Value};

use super::Endings;
use super::army::Placings;
use crate::board::{slide, step};
use crate::position::Position;

#[inline(always)]
pub(super) fn block_of(black: &Placings, position: &Position) -> usize {
    2 * black.rank(position.by_colour()[1], position.kings) + usize::from(position.white_to_move)
}

pub(super) struct Ending<'a> {
    endings: &'a Endings,
    placings: [Placings; 2],
    /// The men and the kings of each entry, and of each pair of blocks.
    whites: Vec<[u64; 2]>,
    blacks: Vec<[u64; 2]>,
}

impl<'a> Ending<'a> {
    pub fn new(endings: &'a Endings, slice: usize) -> Self {
        let placings = endings.slices[slice];
        Self { endings, placings, whites: placings[0].all(), blacks: placings[1].all() }
    }

    /// A block's position with these men and kings of White's, unless two pieces collide.
    #[inline(always)]
    fn with_white(&self, block: usize, [men, kings]: [u64; 2]) -> Option<Position> {
        let [black_men, black_kings] = self.blacks[block / 2];
        let pieces = [men | kings, black_men | black_kings];
        let collisions = men & kings | black_men & black_kings | pieces[0] & pieces[1];
        let white_to_move = block % 2 == 1;
        (collisions == 0).then(|| {
            Position::new(self.endings.variant, pieces, kings | black_kings, white_to_move)
        })
    }

    /// Takes back each quiet move by which White can have come to these men and kings.
    #[inline(always)]
    fn undo_white(&self, block: usize, white: [u64; 2], resolver: &mut impl Resolver) {
        let Some(now) = self.with_white(block, white) else { return };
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
                resolver
                    .resolve_if(!before.must_capture(), self.placings[0].rank(before.own, kings));
            }
        }
    }
}

impl Space for Ending<'_> {
    type Position = Position;
    /// The entry.
    type Part = u16;
    /// The squares that a move of Black's passes and ends on. White's moves are all one link.
    type Link = u64;

    fn blocks(&self) -> usize {
        2 * self.blacks.len()
    }

    fn size(&self, _block: usize) -> usize {
        self.whites.len()
    }

    fn weight(&self, _block: usize) -> u64 {
        if self.placings[0].army == self.placings[1].army { 1 } else { 2 }
    }

    #[inline(always)]
    fn position(&self, block: usize, entry: usize) -> Option<Position> {
        self.with_white(block, self.whites[entry])
    }

    #[inline(always)]
    fn exits(&self, _isa: impl Isa, block: usize, smaller: &Smaller, best: &mut [Value]) {
        for (entry, best) in best.iter_mut().enumerate() {
            let Some(position) = self.position(block, entry) else { continue };
            let moves = position.moves();
            *best = if moves.is_empty() { Value::LOST } else { Value::NONE };
            for &mv in moves.iter().filter(|&&mv| mv.captured != 0 || position.crowns(mv)) {
                // No slice holds a side that has lost its last piece.
                let place = self.endings.locate(&position.moved(mv));
                let value = place.map_or(Value::LOST, |(slice, at)| smaller.values(slice)[at]);
                *best = value.before().max(*best);
            }
        }
    }

    #[inline(always)]
    fn count_quiet(&self, _isa: impl Isa, block: usize, counts: &mut [u8]) {
        for (entry, count) in counts.iter_mut().enumerate() {
            let position = self.position(block, entry);
            if let Some(position) = position.filter(|position| !position.must_capture()) {
                position.each_step(|mv| *count += u8::from(!position.crowns(mv)));
            }
        }
    }

    fn links(&self, block: usize) -> Vec<(u32, u64)> {
        let Some(alone) = self.with_white(block, [0; 2]) else { return Vec::new() };
        if alone.white_to_move {
            return vec![(block as u32 - 1, 0)];
        }
        let mut links = Vec::new();
        alone.each_step(|mv| {
            let (from, to, empty) = (1 << mv.from, 1 << mv.to, alone.empty());
            let between = |way| slide(from, way, empty) & slide(to, 64 - way, empty);
            let path = alone.ways().into_iter().map(between).sum::<u64>() | to;
            if !alone.crowns(mv) {
                links.push((block_of(&self.placings[1], &alone.moved(mv)) as u32, path));
            }
        });
        links
    }

    #[inline(always)]
    fn parts(&self, _isa: impl Isa, _block: usize, entries: &[u16], parts: &mut Vec<u16>) {
        parts.extend(entries);
    }

    #[inline(always)]
    fn undo(
        &self,
        _isa: impl Isa,
        block: usize,
        path: u64,
        reached: &[u16],
        resolver: &mut impl Resolver,
    ) {
        for entry in reached.iter().map(|&entry| usize::from(entry)) {
            if block % 2 == 1 {
                self.undo_white(block, self.whites[entry], resolver);
            } else if let Some(before) = self.position(block, entry) {
                resolver.resolve_if(before.other & path == 0 && !before.must_capture(), entry);
            }
        }
    }
}
