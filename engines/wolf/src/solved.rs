//! The index for retrograde analysis. A block is the side to move and the wolf's square, and an
//! entry is the rank of the sheep among the other 31 dark squares.

use plywood_core::bits::members;
use plywood_core::simd::Isa;
use plywood_core::{Position as _, Seat};
use plywood_search::retrograde::{
    Analysis, Index, Resolver, Slice, Smaller, Space, Value, subsets,
};

use crate::position::{DARK, FLOCK, Position, WOLF, above, around};

const SQUARES: usize = 32;
const BLOCK: usize = subsets::count(SQUARES - 1, FLOCK);

/// Nothing is captured, so all positions form one slice.
#[derive(Clone, Copy, Debug)]
pub struct WholeGame;

/// Two squares side by side hold one dark one.
fn block_of(wolf: u64, mover: Seat) -> usize {
    mover.index() * SQUARES + wolf.ilog2() as usize / 2
}

fn dark_square(number: usize) -> u64 {
    3 << (2 * number) & DARK
}

/// A block's position with no sheep yet.
fn without_sheep(block: usize) -> Position {
    Position { wolf: dark_square(block % SQUARES), sheep: 0, mover: Seat((block / SQUARES) as u8) }
}

fn entry_of(wolf: u64, sheep: u64) -> usize {
    let numbers = members(sheep).map(|square| square / 2 - usize::from(1 << square > wolf));
    subsets::rank(numbers.map(|number| 1 << number).sum())
}

/// The sheep of each entry, numbered without the wolf's square.
struct Flocks(Vec<u64>);

impl Flocks {
    fn at(&self, block: usize, entry: usize) -> Position {
        let past_wolf = |number| dark_square(number + usize::from(number >= block % SQUARES));
        Position { sheep: members(self.0[entry]).map(past_wolf).sum(), ..without_sheep(block) }
    }
}

impl Index for WholeGame {
    type Position = Position;

    const SCOPE: &'static str = "positions with one wolf and four sheep";

    fn family(&self) -> String {
        "wolf".to_owned()
    }

    fn slices(&self) -> usize {
        1
    }

    fn slice(&self, _slice: usize) -> Slice {
        let positions = 2 * SQUARES * BLOCK;
        let (name, material) = ("all".to_owned(), "one wolf and four sheep".to_owned());
        Slice { name, material, needs: Vec::new(), positions, stored: positions }
    }

    fn slice_of(&self, position: &Position) -> Option<usize> {
        (!position.has_escaped()).then_some(0)
    }

    fn offset(&self, position: &Position) -> Option<usize> {
        Some(
            block_of(position.wolf, position.mover) * BLOCK
                + entry_of(position.wolf, position.sheep),
        )
    }

    fn space(&self, _slice: usize) -> impl Analysis<Position = Position> {
        Flocks(subsets::all(SQUARES - 1, FLOCK).collect())
    }
}

impl Space for Flocks {
    type Position = Position;
    /// The sheep.
    type Part = u64;
    type Link = ();

    fn blocks(&self) -> usize {
        2 * SQUARES
    }

    fn size(&self, _block: usize) -> usize {
        BLOCK
    }

    fn weight(&self, _block: usize) -> u64 {
        1
    }

    fn position(&self, block: usize, entry: usize) -> Option<Position> {
        Some(self.at(block, entry))
            .filter(|position| !position.has_escaped() || position.mover != WOLF)
    }

    fn exits(&self, _isa: impl Isa, block: usize, _smaller: &Smaller, best: &mut [Value]) {
        for (entry, best) in best.iter_mut().enumerate() {
            if self.position(block, entry).is_some_and(|position| position.count_moves() == 0) {
                *best = Value::LOST;
            }
        }
    }

    fn count_quiet(&self, _isa: impl Isa, block: usize, counts: &mut [u8]) {
        for (entry, count) in counts.iter_mut().enumerate() {
            *count = self.at(block, entry).count_moves() as u8;
        }
    }

    fn links(&self, block: usize) -> Vec<(u32, ())> {
        let position @ Position { wolf, mover, .. } = without_sheep(block);
        let reach = if mover == WOLF { around(wolf) } else { wolf };
        let link = |square: usize| (block_of(1u64 << square, Seat(mover.0 ^ 1)) as u32, ());
        members(reach).filter(|_| !position.has_escaped()).map(link).collect()
    }

    fn parts(&self, _isa: impl Isa, block: usize, entries: &[u16], parts: &mut Vec<u64>) {
        parts.extend(entries.iter().map(|&entry| self.at(block, entry.into()).sheep));
    }

    fn undo(
        &self,
        _isa: impl Isa,
        block: usize,
        (): (),
        reached: &[u64],
        resolver: &mut impl Resolver,
    ) {
        let Position { wolf, mover, .. } = without_sheep(block);
        for &sheep in reached {
            if mover == WOLF {
                resolver.resolve_if(sheep & wolf == 0, entry_of(wolf, sheep));
                continue;
            }
            for to in members(sheep) {
                for from in members(above(1 << to) & !(sheep | wolf)) {
                    resolver.resolve_if(true, entry_of(wolf, sheep ^ (1 << to | 1 << from)));
                }
            }
        }
    }
}
