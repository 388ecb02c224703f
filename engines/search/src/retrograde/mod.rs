//! Retrograde analysis: the exact value of every position of a game of two sides that take turns.
//!
//! A game's [`Index`] splits its positions into *slices* by material, and a slice's [`Space`]
//! splits it into *blocks* that fit in the processor's cache. A *quiet* move stays in its slice;
//! any other is an *exit*, to a slice that was solved before. [`Tables`] does the rest.
//! A slice that has no such blocks is a [`List`], which a slower [`Sweep`] solves.

mod analysis;
mod file;
mod packed;
mod reader;
mod recipe;
pub mod subsets;
mod sweep;
mod tables;
mod value;

use plywood_core::cache::Work;
use plywood_core::simd::Isa;
use plywood_core::{Error, Notation};

pub use analysis::Resolver;
use file::Tally;
pub use recipe::Smaller;
pub use sweep::{List, Sweep};
pub use tables::Tables;
pub use value::Value;

/// The most positions in a block.
pub const MAX_BLOCK: usize = u16::MAX as usize;

/// A perfect ranking of a game's positions, split by material.
pub trait Index: Send + Sync + 'static {
    /// The game's positions.
    type Position: Notation;

    /// What a position takes to solve on one core of a server, as a guide to the time of a build.
    const SECONDS_A_POSITION: f64 = 130e-9;

    /// The most bytes that it takes: here a value and a count, and the links and news of two plies.
    const BYTES_A_POSITION: f64 = 2.75;

    /// How many of those cannot be moved to files.
    const FIXED_BYTES_A_POSITION: f64 = 0.75;

    /// What the tables hold, as it completes "the tables hold only".
    const SCOPE: &'static str;

    /// The name of the whole set of tables. It starts with the game's, and tells the rules apart.
    fn family(&self) -> String;

    /// The number of slices.
    fn slices(&self) -> usize;

    /// One slice. It may need only those before it.
    fn slice(&self, slice: usize) -> Slice;

    /// The slice of a position, if it is in one. Its game may be over only for want of a move.
    fn slice_of(&self, position: &Self::Position) -> Option<usize>;

    /// A position's place among those that its slice stores. One that is not stored is valued by
    /// its moves.
    fn offset(&self, position: &Self::Position) -> Option<usize>;

    /// Its slice and its offset, for an index that finds both at once.
    #[inline(always)]
    fn place(&self, position: &Self::Position) -> Option<(usize, Option<usize>)> {
        Some((self.slice_of(position)?, self.offset(position)))
    }

    /// The name of the part of the family that a slice belongs to, if that is built only on request.
    fn annex(&self, _slice: usize) -> Option<&'static str> {
        None
    }

    /// The positions and moves of one slice: a [`Space`] or a [`Sweep`].
    fn space(&self, slice: usize) -> impl Analysis<Position = Self::Position>;
}

/// A way to solve one slice.
pub trait Analysis: Sync {
    /// The game's positions.
    type Position;

    /// Sets the values of the stored positions.
    fn solve(
        &self,
        smaller: Smaller,
        stored: &mut [Value],
        work: &Work<'_>,
    ) -> Result<Tally, Error>;

    /// The lengths of the stretches in which the positions lie, end to end.
    fn stretches(&self) -> Vec<usize>;

    /// A position of a stretch, unless it cannot occur.
    fn position_in(&self, stretch: usize, entry: usize) -> Option<Self::Position>;
}

/// What is known of a slice before it is solved.
#[derive(Clone, Debug)]
pub struct Slice {
    /// What follows the family's name in that of its table, such as `4-3`.
    pub name: String,
    /// Its material, in a few words.
    pub material: String,
    /// The slices that its exits lead to.
    pub needs: Vec<usize>,
    /// The positions in all its blocks.
    pub positions: usize,
    /// How many of them its table keeps: those of the first blocks.
    pub stored: usize,
}

/// The positions of one slice, in blocks. A position is a block and an *entry* in it.
///
/// The methods that take an [`Isa`] are hot, and should be `#[inline(always)]`.
pub trait Space: Sync {
    /// The game's positions.
    type Position;
    /// What tells the positions of a block apart, in the form that [`undo`](Self::undo) wants.
    type Part: Copy + Send + Sync;
    /// A group of quiet moves that all lead from one block into the same other.
    type Link: Copy + Send + Sync;

    /// The number of blocks.
    fn blocks(&self) -> usize;

    /// The positions in a block, up to [`MAX_BLOCK`].
    fn size(&self, block: usize) -> usize;

    /// How many positions of the game each one of this block stands for, by symmetry.
    fn weight(&self, block: usize) -> u64;

    /// The position at an entry, or none if it cannot occur. Such an entry has no move and no exit.
    fn position(&self, block: usize, entry: usize) -> Option<Self::Position>;

    /// Sets the value of each position's best exit. One with no move at all is [`Value::LOST`], and
    /// one with only quiet moves stays [`Value::NONE`].
    fn exits(&self, isa: impl Isa, block: usize, smaller: &Smaller, best: &mut [Value]);

    /// Sets the number of each position's quiet moves, up to 254.
    fn count_quiet(&self, isa: impl Isa, block: usize, counts: &mut [u8]);

    /// The quiet moves out of a block, each group with the block that it leads to.
    fn links(&self, block: usize) -> Vec<(u32, Self::Link)>;

    /// Adds the part of each of these entries to `parts`.
    fn parts(&self, isa: impl Isa, block: usize, entries: &[u16], parts: &mut Vec<Self::Part>);

    /// Tells `resolver` of an entry of `block` for each legal move of `link` that leads from it to
    /// one of `reached`. These are the very moves that [`count_quiet`](Self::count_quiet) counts.
    fn undo(
        &self,
        isa: impl Isa,
        block: usize,
        link: Self::Link,
        reached: &[Self::Part],
        resolver: &mut impl Resolver,
    );
}
