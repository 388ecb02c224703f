//! The moves within one slice, and out of it. A move is quiet unless it closes a mill.

use arrayvec::ArrayVec;
use plywood_core::Position as _;
use plywood_core::bits::{SetMap, deposit, extract, members};
use plywood_core::simd::{Isa, Scalar};
use plywood_search::retrograde::subsets::{self, Ranker};
use plywood_search::retrograde::{Resolver, Smaller, Space, Value};

use super::index::{Classes, FEWEST, MillsIndex, Row};
use crate::position::Position;

/// The value of a move that leaves the opponent two men.
const WINS_AT_ONCE: Value = Value::ending_in(1);

pub struct MillsSpace<'a> {
    index: &'a MillsIndex,
    major: usize,
    minor: usize,
    classes: &'a Classes,
    ranker: &'a Ranker,
    /// The minor men of each entry, numbered among the free points.
    entries: Vec<u32>,
    /// The two ends of each line between neighbours.
    lines: [u32; 32],
    /// The lines with just one end in a set.
    leaving: SetMap<u32, 3>,
}

#[derive(Clone, Copy)]
pub enum Link {
    /// A major man leaves the point `from`. The `symmetry` turns the block reached to fit this one.
    Major { from: u8, symmetry: u8 },
    /// Any minor man moves.
    Minor,
}

impl<'a> MillsSpace<'a> {
    pub fn new(index: &'a MillsIndex, major: usize, minor: usize) -> Self {
        let board = index.rules.board;
        let lines_from = |point| {
            let [clockwise, _, inward, _] = board.steps(1_u32 << point);
            members((clockwise | inward).into()).map(move |next| 1_u32 << point | 1 << next)
        };
        let mut all_lines = members(board.points.into()).flat_map(lines_from);
        let lines: [u32; 32] = std::array::from_fn(|_| all_lines.next().unwrap_or(0));
        let ending_at = |point| (0..32).map(|line| (lines[line] >> point & 1) << line).sum();
        Self {
            index,
            major,
            minor,
            classes: index.classes(major),
            ranker: index.ranker(minor),
            entries: subsets::all(index.free_points(major), minor).map(|men| men as u32).collect(),
            lines,
            leaving: SetMap::new(24, ending_at),
        }
    }

    /// A block's major men, its free points, and whether the minor side moves.
    #[inline(always)]
    fn block(&self, block: usize) -> (u32, u32, bool) {
        let classes = &self.classes.sets;
        let major = classes[block % classes.len()];
        (major, self.index.rules.board.points & !major, block >= classes.len())
    }

    #[inline(always)]
    fn with_men(&self, men: [u32; 2]) -> Position {
        Position { men, in_hand: [0; 2], side: 0, quiet_plies: 0, rules: self.index.rules }
    }

    #[inline(always)]
    fn major_exits(&self, isa: impl Isa, block: usize, smaller: &Smaller, best: &mut [Value]) {
        let (major, free, _) = self.block(block);
        let mut closings = Vec::new();
        each_closing(&self.with_men([major, 0]), |after| {
            let row = (self.minor > FEWEST).then(|| self.index.row(after, self.minor - 1, true));
            closings.push((after, row.map(|row| (row, &smaller.values(row.slice)[row.start..]))));
        });
        for (best, &entry) in best.iter_mut().zip(&self.entries) {
            let position = self.with_men([major, deposit(isa, entry, free)]);
            let minor = position.men[1];
            *best = if is_stuck(&position) { Value::LOST } else { Value::NONE };
            for (_, row) in closings.iter().filter(|(after, _)| after & minor == 0) {
                let removal =
                    |(row, values)| best_removal(isa, &row, values, minor, position.removable());
                *best = row.map_or(WINS_AT_ONCE, removal).max(*best);
            }
        }
    }

    #[inline(always)]
    fn minor_exits(&self, isa: impl Isa, block: usize, smaller: &Smaller, best: &mut [Value]) {
        let (major, free, _) = self.block(block);
        let removable = self.with_men([0, major]).removable();
        // Unless the sides were equal, the major one still is after a removal.
        let rows = members(removable.into()).filter(|_| self.major > self.minor);
        let rows = rows.map(|point| self.index.row(major ^ 1 << point, self.minor, false));
        let rows: ArrayVec<_, 12> = rows.map(|row| (row, smaller.values(row.slice))).collect();
        for (best, &entry) in best.iter_mut().zip(&self.entries) {
            let position = self.with_men([deposit(isa, entry, free), major]);
            *best = if is_stuck(&position) { Value::LOST } else { Value::NONE };
            each_closing(
                &position,
                #[inline(always)]
                |after| {
                    let value = if self.major == FEWEST {
                        WINS_AT_ONCE
                    } else if rows.is_empty() {
                        let row = self.index.row(after, self.major - 1, true);
                        best_removal(
                            isa,
                            &row,
                            &smaller.values(row.slice)[row.start..],
                            major,
                            removable,
                        )
                    } else {
                        let mut worst = WINS_AT_ONCE;
                        for (row, values) in &rows {
                            worst = worst.min(values[row.offset(isa, after)]);
                        }
                        worst.before()
                    };
                    *best = value.max(*best);
                },
            );
        }
    }

    #[inline(always)]
    fn undo_minor(
        &self,
        isa: impl Isa,
        block: usize,
        reached: &[u32],
        resolver: &mut impl Resolver,
    ) {
        let (major, free, _) = self.block(block);
        let (board, unblocked) = (self.index.rules.board, !self.leaving.of(major));
        let flies = self.index.rules.flying && self.minor == FEWEST;
        for &minor in reached {
            // A man in a mill has not come there quietly.
            let in_mills = board.in_mills(minor);
            if flies {
                for to in members((minor & !in_mills).into()) {
                    for from in members((free & !minor).into()) {
                        let before = extract(isa, minor ^ 1 << to ^ 1 << from, free);
                        resolver.resolve_if(true, self.ranker.rank(before));
                    }
                }
            } else {
                let lines = self.leaving.of(minor) & unblocked & !self.leaving.of(in_mills);
                for line in members(lines.into()) {
                    let before = extract(isa, minor ^ self.lines[line % 32], free);
                    resolver.resolve_if(true, self.ranker.rank(before));
                }
            }
        }
    }
}

#[inline(always)]
fn is_stuck(position: &Position) -> bool {
    let [a, b, c, d] = position.rules.board.steps(position.men[0]);
    (a | b | c | d) & position.empty() == 0 && !position.flies(0)
}

/// Calls `visit` with the mover's men after each move that closes a mill.
#[inline(always)]
fn each_closing(position: &Position, mut visit: impl FnMut(u32)) {
    let (board, men) = (position.rules.board, position.men[0]);
    if position.flies(0) {
        for staying in members(men.into()).map(|from| men ^ 1 << from) {
            for to in members((board.closers(staying).any() & position.empty()).into()) {
                visit(staying | 1 << to);
            }
        }
        return;
    }
    let closing = position.steps(0).map(|(_, closing)| u64::from(closing));
    // One loop over two directions has half the branches to mispredict.
    for pair in [0, 2] {
        for bit in members(closing[pair] | closing[pair + 1] << 32) {
            let (to, back) = (1 << (bit % 32), pair + 1 - bit / 32);
            visit(men ^ to ^ board.steps(to)[back]);
        }
    }
}

/// The value of removing the best of the `removable` among the minor men, who move next.
#[inline(always)]
fn best_removal(
    isa: impl Isa,
    row: &Row<'_>,
    values: &[Value],
    minor: u32,
    removable: u32,
) -> Value {
    let (minor, mut worst) = (row.pack(isa, minor), WINS_AT_ONCE);
    for man in members(row.pack(isa, removable).into()) {
        worst = worst.min(values[row.ranker.rank(minor ^ 1 << man)]);
    }
    worst.before()
}

impl Space for MillsSpace<'_> {
    type Position = Position;
    /// The minor men.
    type Part = u32;
    type Link = Link;

    fn blocks(&self) -> usize {
        2 * self.classes.sets.len()
    }

    fn size(&self, _block: usize) -> usize {
        self.entries.len()
    }

    fn weight(&self, block: usize) -> u64 {
        let colourings = if self.major == self.minor { 1 } else { 2 };
        colourings * self.index.symmetries.orbit(self.block(block).0)
    }

    fn position(&self, block: usize, entry: usize) -> Option<Position> {
        let (major, free, minor_moves) = self.block(block);
        let minor = deposit(Scalar, self.entries[entry], free);
        Some(self.with_men(if minor_moves { [minor, major] } else { [major, minor] }))
    }

    #[inline(always)]
    fn exits(&self, isa: impl Isa, block: usize, smaller: &Smaller, best: &mut [Value]) {
        match self.block(block) {
            (.., true) => self.minor_exits(isa, block, smaller, best),
            (.., false) => self.major_exits(isa, block, smaller, best),
        }
    }

    #[inline(always)]
    fn count_quiet(&self, isa: impl Isa, block: usize, counts: &mut [u8]) {
        let (major, free, minor_moves) = self.block(block);
        for (count, &entry) in counts.iter_mut().zip(&self.entries) {
            let minor = deposit(isa, entry, free);
            let position = self.with_men(if minor_moves { [minor, major] } else { [major, minor] });
            *count = if position.flies(0) {
                let closing =
                    position.rules.board.closers(position.men[0]).any() & position.empty();
                FEWEST as u32 * position.empty().count_ones() - closing.count_ones()
            } else {
                let [a, b, c, d] = position.steps(0).map(|(targets, closing)| targets ^ closing);
                a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
            } as u8;
        }
    }

    fn links(&self, block: usize) -> Vec<(u32, Link)> {
        let (major, _, minor_moves) = self.block(block);
        let (classes, symmetries) = (self.classes.sets.len(), &self.index.symmetries);
        if minor_moves {
            return vec![((block - classes) as u32, Link::Minor)];
        }
        // The rules want an opponent. Its men in hand stand in no one's way.
        let alone = Position { in_hand: [0, FEWEST as u8], ..self.with_men([major, 0]) };
        let link = |mv: crate::Move| {
            let after = alone.after(mv).men[1];
            let (least, symmetry) = symmetries.least(after);
            let link = Link::Major { from: mv.from, symmetry: symmetries.inverse(symmetry) };
            let is_quiet = self.index.rules.board.in_mills(after) >> mv.to & 1 == 0;
            is_quiet.then(|| ((classes + self.classes.find(least)) as u32, link))
        };
        alone.moves().into_iter().filter_map(link).collect()
    }

    #[inline(always)]
    fn parts(&self, isa: impl Isa, block: usize, entries: &[u16], parts: &mut Vec<u32>) {
        let (_, free, _) = self.block(block);
        for &entry in entries {
            parts.push(deposit(isa, self.entries[usize::from(entry)], free));
        }
    }

    #[inline(always)]
    fn undo(
        &self,
        isa: impl Isa,
        block: usize,
        link: Link,
        reached: &[u32],
        resolver: &mut impl Resolver,
    ) {
        let Link::Major { from, symmetry } = link else {
            return self.undo_minor(isa, block, reached, resolver);
        };
        let free = self.index.rules.board.points & !self.classes.sets[block];
        let (turn, ranker) = (self.index.symmetries.map(symmetry), self.ranker);
        for &minor in reached {
            let minor = turn.of(minor);
            resolver.resolve_if(minor & 1 << from == 0, ranker.rank(extract(isa, minor, free)));
        }
    }
}
