//! The moves within one slice, and out of it. Steps are quiet, and jumps are exits.

use plywood_core::Position as _;
use plywood_core::bits::{SetMap, members};
use plywood_core::simd::Isa;
use plywood_search::retrograde::{Resolver, Smaller, Space, Value, subsets};

use super::index::{FEWEST, FoxIndex, fox_number, without_fox};
use super::points::{CORE, CORE_MASK, POINTS, SYMMETRIES};
use crate::board::shift;
use crate::position::Position;
use crate::rules::{Rules, Variant};

/// The core's last point.
const LAST: u32 = 1 << (CORE - 1);

pub struct FoxSpace<'a> {
    index: &'a FoxIndex,
    geese: usize,
    /// The blocks with the geese to move. As many with the fox to move follow them.
    blocks: Vec<Block>,
    /// By their number, the geese in the core of each entry.
    entries: Vec<Vec<u32>>,
    /// The two ends of each line between neighbours, those within the core first.
    lines: Vec<u64>,
    /// The lines within the core that have just one end in a set.
    leaving: SetMap<u32, 3>,
    /// What each symmetry makes of a [part](Space::Part) of an even number of geese.
    turns: [SetMap<u32, 2>; SYMMETRIES],
}

#[derive(Clone, Copy)]
struct Block {
    rim: u64,
    fox: u64,
    in_core: usize,
    weight: u64,
}

#[derive(Clone, Copy)]
pub enum Link {
    /// Any goose steps within the core.
    Core,
    /// One step of the fox, or of a goose to or from the rim.
    Step {
        /// What turns the block reached to fit this one.
        symmetry: u8,
        /// The step's end in the core, if it has one.
        end: u8,
        /// Whether a goose stands there before the step, and after it.
        goose: [bool; 2],
    },
}

impl<'a> FoxSpace<'a> {
    pub fn new(index: &'a FoxIndex, geese: usize) -> Self {
        let points = &index.points;
        let blocks_of = |&(rim, weight): &(u64, u64)| {
            let in_core = geese.checked_sub(rim.count_ones() as usize);
            let foxes = members(!rim & ((1 << POINTS) - 1));
            foxes.filter_map(move |fox| {
                Some(Block { rim, fox: 1 << fox, in_core: in_core?, weight })
            })
        };
        let lines_from = |point| {
            let square = points.to_board.of(1u64 << point);
            let mut lines = Vec::new();
            index.rules.each_direction(square, |_, offset, from| {
                lines
                    .extend((offset < 0).then(|| points.from_board.of(from | shift(from, offset))));
            });
            lines
        };
        let mut lines: Vec<_> =
            (0..POINTS).flat_map(lines_from).filter(|ends| ends.count_ones() == 2).collect();
        lines.sort_unstable();
        let in_core = || lines.iter().take_while(|&&ends| ends <= CORE_MASK).zip(0..);
        let leaving = SetMap::new(CORE, |point| {
            in_core().map(|(ends, line)| (*ends as u32 >> point & 1) << line).sum()
        });
        let turn = |symmetry: usize| {
            SetMap::new(CORE - 1, |point| points.turn(symmetry as u8).of(1 << point | LAST) as u32)
        };
        Self {
            index,
            geese,
            blocks: points.classes.iter().flat_map(blocks_of).collect(),
            entries: (0..=geese)
                .map(|size| subsets::all(CORE, size).map(|set| set as u32).collect())
                .collect(),
            lines,
            leaving,
            turns: std::array::from_fn(turn),
        }
    }

    /// A block, and whether the fox moves in it.
    #[inline(always)]
    fn block(&self, block: usize) -> (Block, bool) {
        let past = block.checked_sub(self.blocks.len());
        (self.blocks[past.unwrap_or(block)], past.is_some())
    }

    /// The block, with the geese to move, of any rim and fox; and how it is turned.
    fn find(&self, rim: u64, fox: u64) -> Option<(usize, u8)> {
        let turned = self.index.points.turned(rim);
        let back = self.index.points.turn_back(turned.symmetry);
        let first = self.index.layout(self.geese)[usize::from(turned.class)].block;
        let block = first + fox_number(back.of(rim), back.of(fox));
        (rim.count_ones() as usize <= self.geese).then_some((block, turned.symmetry))
    }

    /// The geese in the core at an entry.
    #[inline(always)]
    fn core(&self, block: Block, entry: usize) -> u32 {
        let (packed, before_fox) = (self.entries[block.in_core][entry], (block.fox - 1) as u32);
        packed & before_fox | (packed & !before_fox) << 1
    }

    #[inline(always)]
    fn at(&self, (block, fox_to_move): (Block, bool), entry: usize) -> Position {
        let to_board = &self.index.points.to_board;
        let has_diagonals = self.index.rules.variant == Variant::Diagonal;
        let variant = if has_diagonals { Variant::Diagonal } else { Variant::Classic };
        Position {
            geese: to_board.of(block.rim) | to_board.of(self.core(block, entry) & CORE_MASK as u32),
            foxes: to_board.of(block.fox),
            fox_to_move,
            quiet_plies: 0,
            // Naming the variants here lets the compiler leave out the chickens' rules.
            rules: Rules { chain_jumps: self.index.rules.chain_jumps, ..Rules::usual(variant) },
        }
    }
}

impl Space for FoxSpace<'_> {
    type Position = Position;
    /// The geese in the core, but for its last point, which their number tells.
    type Part = u16;
    type Link = Link;

    fn blocks(&self) -> usize {
        2 * self.blocks.len()
    }

    fn size(&self, block: usize) -> usize {
        let (block, _) = self.block(block);
        subsets::count(CORE - usize::from(block.fox <= CORE_MASK), block.in_core)
    }

    fn weight(&self, block: usize) -> u64 {
        self.block(block).0.weight
    }

    fn position(&self, block: usize, entry: usize) -> Option<Position> {
        Some(self.at(self.block(block), entry))
    }

    #[inline(always)]
    fn exits(&self, _isa: impl Isa, block: usize, smaller: &Smaller, best: &mut [Value]) {
        let block @ (_, fox_moves) = self.block(block);
        for (entry, best) in best.iter_mut().enumerate() {
            let position = self.at(block, entry);
            if fox_moves && position.landings() != 0 {
                position.each_jump(&mut |jump| {
                    let value = match (self.geese - usize::from(jump.jumps)).checked_sub(FEWEST) {
                        Some(slice) => {
                            smaller.values(slice)[self.index.locate(&position.after(jump))]
                        }
                        None => Value::LOST,
                    };
                    *best = value.before().max(*best);
                });
            } else if position.count_steps(fox_moves) == 0 {
                *best = Value::LOST;
            }
        }
    }

    #[inline(always)]
    fn count_quiet(&self, _isa: impl Isa, block: usize, counts: &mut [u8]) {
        let block @ (_, fox_moves) = self.block(block);
        for (entry, count) in counts.iter_mut().enumerate() {
            *count = self.at(block, entry).count_steps(fox_moves) as u8;
        }
    }

    fn links(&self, block: usize) -> Vec<(u32, Link)> {
        let (Block { rim, fox, .. }, fox_moves) = self.block(block);
        let step = |rim, fox, end: u64, goose| {
            let (target, symmetry) = self.find(rim, fox)?;
            let link = Link::Step {
                symmetry,
                end: (end & CORE_MASK | 1 << CORE).trailing_zeros() as u8,
                goose,
            };
            Some(((target + if fox_moves { 0 } else { self.blocks.len() }) as u32, link))
        };
        let lines = self.lines.iter().copied();
        if fox_moves {
            let open = lines.filter(|ends| ends & fox != 0 && ends & rim == 0);
            return open.filter_map(|ends| step(rim, ends ^ fox, fox, [false; 2])).collect();
        }
        let goose_step = |ends: u64| match (ends & CORE_MASK != 0, (ends & rim).count_ones()) {
            (true, on_rim) => step(rim ^ ends & !CORE_MASK, fox, ends, [on_rim == 0, on_rim == 1]),
            (false, 1) => step(rim ^ ends, fox, ends, [false; 2]),
            (false, _) => None,
        };
        let by_rim =
            lines.filter(|&ends| ends > CORE_MASK && ends & fox == 0).filter_map(goose_step);
        by_rim.chain([((block + self.blocks.len()) as u32, Link::Core)]).collect()
    }

    #[inline(always)]
    fn parts(&self, _isa: impl Isa, block: usize, entries: &[u16], parts: &mut Vec<u16>) {
        let (block, _) = self.block(block);
        parts.extend(entries.iter().map(|&entry| self.core(block, entry.into()) as u16));
    }

    #[inline(always)]
    fn undo(
        &self,
        _isa: impl Isa,
        block: usize,
        link: Link,
        reached: &[u16],
        resolver: &mut impl Resolver,
    ) {
        let (Block { fox, in_core, .. }, _) = self.block(block);
        let ranker = self.index.ranker(in_core);
        // A part is made whole by its last point, if that gives the right number of geese.
        let last_if_odd = |geese: u32| geese % 2 * LAST;
        let Link::Step { symmetry, end, goose } = link else {
            let unblocked = !self.leaving.of(fox & CORE_MASK);
            for &part in reached {
                let core = u32::from(part) | last_if_odd(part.count_ones() ^ in_core as u32);
                for line in members((self.leaving.of(core) & unblocked).into()) {
                    resolver.resolve_if(
                        true,
                        ranker.rank(without_fox(core ^ self.lines[line] as u32, fox)),
                    );
                }
            }
            return;
        };
        let [before, after] = goose.map(|stands| u32::from(stands) << end);
        let geese_after = in_core as u32 + u32::from(goose[0] != goose[1]);
        let turn = &self.turns[usize::from(symmetry)];
        let odd = self.index.points.turn(symmetry).of(last_if_odd(geese_after)) as u32;
        for &part in reached {
            let core = turn.of(part) ^ odd;
            let entry = ranker.rank(without_fox(core ^ before ^ after, fox));
            resolver.resolve_if(core & 1 << end == after, entry);
        }
    }
}
