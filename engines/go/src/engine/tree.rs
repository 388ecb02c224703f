//! The tree that all threads share, in memory of a fixed size.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use plywood_core::Error;
use plywood_core::memory::Buckets;

use super::priors::Prior;
use crate::rules::point::Point;
use crate::rules::position::Move;

/// The reward of a win.
pub const WIN: u64 = 256;

/// Games and their summed reward, in one word, so that one addition counts both.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally(u64);

impl Tally {
    const GAME: u64 = 1 << 36;
    /// Well short of where the reward would run into the count.
    pub const MOST_GAMES: u64 = 1 << 27;

    #[inline(always)]
    pub fn games(self) -> u64 {
        self.0 / Self::GAME
    }

    #[inline(always)]
    pub fn wins(self) -> f32 {
        (self.0 % Self::GAME) as i64 as f32 / WIN as f32
    }

    pub fn mean(self) -> f64 {
        if self.games() == 0 { 0.5 } else { f64::from(self.wins()) / self.games() as f64 }
    }
}

/// Each field of the nodes has a column of its own, so that a thread which writes one does not take
/// the others out of the other threads' caches.
#[derive(Clone, Copy)]
enum Column {
    /// The move and its prior.
    Label,
    /// The games through the move, for the side that made it.
    Direct,
    /// The games through its parent in which that side made the move at any time.
    Rave,
    /// The first child and their number; 0 for none.
    Children,
}

const COLUMNS: [Column; 4] = [Column::Label, Column::Direct, Column::Rave, Column::Children];

/// What a node has for children while one thread makes them. It reads as none.
const BEING_MADE: u64 = 1 << 16;

pub const ROOT: usize = 0;

/// The children of a node lie side by side, and always after it.
pub struct Tree {
    memory: Buckets<{ COLUMNS.len() }>,
    used: AtomicUsize,
}

impl Tree {
    pub fn new(mib: usize) -> Result<Self, Error> {
        Ok(Self { memory: Buckets::new(mib)?, used: AtomicUsize::new(1) })
    }

    fn capacity(&self) -> usize {
        self.memory.all().len()
    }

    pub fn permille_full(&self) -> u32 {
        (self.used.load(Relaxed) * 1000 / self.capacity()) as u32
    }

    #[inline(always)]
    fn column(&self, column: Column) -> &[AtomicU64] {
        &self.memory.all().as_flattened()[column as usize * self.capacity()..][..self.capacity()]
    }

    pub fn clear(&mut self) {
        COLUMNS.into_iter().for_each(|column| self.column(column)[ROOT].store(0, Relaxed));
        *self.used.get_mut() = 1;
    }

    #[inline(always)]
    pub fn mv(&self, node: usize) -> Move {
        read_label(self.column(Column::Label)[node].load(Relaxed)).0
    }

    #[inline(always)]
    pub fn tally(&self, node: usize) -> Tally {
        Tally(self.column(Column::Direct)[node].load(Relaxed))
    }

    #[inline(always)]
    pub fn children(&self, node: usize) -> Range<usize> {
        let word = self.column(Column::Children)[node].load(Acquire) as usize;
        word >> 16..(word >> 16) + (word & 0xFFFF)
    }

    /// For each of some nodes: its move, its prior, its own games and its RAVE games.
    #[inline(always)]
    pub fn figures(
        &self,
        nodes: Range<usize>,
    ) -> impl Iterator<Item = (Move, Prior, Tally, Tally)> {
        let words =
            |column| self.column(column)[nodes.clone()].iter().map(|word| word.load(Relaxed));
        let tallies = words(Column::Direct).zip(words(Column::Rave));
        let labels = words(Column::Label).map(read_label);
        labels
            .zip(tallies)
            .map(|((mv, prior), (direct, rave))| (mv, prior, Tally(direct), Tally(rave)))
    }

    /// Counts a game before it has a result. Until then it looks lost, which turns other threads away.
    #[inline(always)]
    pub fn enter(&self, node: usize) {
        self.column(Column::Direct)[node].fetch_add(Tally::GAME, Relaxed);
    }

    #[inline(always)]
    pub fn reward(&self, node: usize, reward: u64) {
        self.column(Column::Direct)[node].fetch_add(reward, Relaxed);
    }

    /// Counts a game for those of `nodes` whose moves `was_played`. Two threads may lose one between
    /// them, which costs less than a lock.
    #[inline(always)]
    pub fn reward_rave(
        &self,
        nodes: Range<usize>,
        reward: u64,
        was_played: impl Fn(Point) -> bool,
    ) {
        for (label, rave) in
            self.column(Column::Label)[nodes.clone()].iter().zip(&self.column(Column::Rave)[nodes])
        {
            let is_counted = was_played(Point(label.load(Relaxed) as u16));
            rave.store(
                rave.load(Relaxed) + u64::from(is_counted) * (Tally::GAME + reward),
                Relaxed,
            );
        }
    }

    /// Gives a leaf up to `most` children, unless another thread does so, or the tree is full.
    pub fn expand(&self, node: usize, most: usize, children: impl FnOnce() -> Vec<(Move, Prior)>) {
        let link = &self.column(Column::Children)[node];
        let has_room =
            |used: usize, count: usize| Some(used + count).filter(|&end| end <= self.capacity());
        if has_room(self.used.load(Relaxed), most).is_none()
            || link.compare_exchange(0, BEING_MADE, Relaxed, Relaxed).is_err()
        {
            return;
        }
        let children = children();
        let Ok(first) =
            self.used.fetch_update(Relaxed, Relaxed, |used| has_room(used, children.len()))
        else {
            return link.store(0, Relaxed);
        };
        for (child, &(mv, prior)) in (first..).zip(&children) {
            for (column, word) in COLUMNS.into_iter().zip([write_label(mv, prior), 0, 0, 0]) {
                self.column(column)[child].store(word, Relaxed);
            }
        }
        link.store((first << 16 | children.len()) as u64, Release);
    }

    /// Makes `node` the root, and frees all that is not below it.
    pub fn keep(&mut self, node: usize) {
        let (mut families, mut done) = (vec![Range { start: node, end: node + 1 }], 0);
        while let Some(family) = families.get(done).cloned() {
            families.extend(
                family.map(|node| self.children(node)).filter(|children| !children.is_empty()),
            );
            done += 1;
        }
        families.sort_unstable_by_key(|family| family.start);
        let places: Vec<_> = families
            .iter()
            .scan(0, |next, family| Some(std::mem::replace(next, *next + family.len())))
            .collect();
        let mut used = 0;
        // In this order every node moves down, and so overwrites none that is still to move.
        for old in families.iter().cloned().flatten() {
            let children = self.children(old);
            for column in COLUMNS.map(|column| self.column(column)) {
                column[used].store(column[old].load(Relaxed), Relaxed);
            }
            if !children.is_empty() {
                let first =
                    places[families.partition_point(|family| family.start < children.start)];
                self.column(Column::Children)[used]
                    .store((first << 16 | children.len()) as u64, Relaxed);
            }
            used += 1;
        }
        *self.used.get_mut() = used;
    }
}

/// A pass is the point 0, which is off the board.
fn write_label(mv: Move, Prior { wins, losses }: Prior) -> u64 {
    let point = if let Move::Place(point) = mv { point.0 } else { 0 };
    u64::from(point) | u64::from(wins) << 16 | u64::from(losses) << 24
}

#[inline(always)]
fn read_label(word: u64) -> (Move, Prior) {
    let mv = if word as u16 == 0 { Move::Pass } else { Move::Place(Point(word as u16)) };
    (mv, Prior { wins: (word >> 16) as u8, losses: (word >> 24) as u8 })
}
