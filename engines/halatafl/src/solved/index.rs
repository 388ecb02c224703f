//! Where each position lies in the tables.
//!
//! A slice is the number of geese. A block is the geese on the rim, up to symmetry, and the fox's
//! point; an entry is the rank of the geese in the core. Only the geese's turn is stored.

use std::sync::OnceLock;

use plywood_search::retrograde::subsets::{self, Ranker};
use plywood_search::retrograde::{Analysis, Index, Slice};

use super::points::{CORE, CORE_MASK, POINTS, Points};
use super::space::FoxSpace;
use crate::position::Position;
use crate::rules::Rules;

pub const FEWEST: usize = 4;
const MOST: usize = 20;

pub struct FoxIndex {
    pub rules: Rules,
    pub points: Points,
    /// By the number of geese: in all, and in the core.
    layouts: [OnceLock<Vec<Start>>; MOST + 1],
    rankers: [OnceLock<Box<Ranker>>; MOST + 1],
}

/// Where the blocks of a class begin: one for each point that its rim leaves to the fox.
#[derive(Clone, Copy, Default)]
pub struct Start {
    pub block: usize,
    offset: usize,
}

/// How many of the points before the fox's are free of `rim`.
#[inline(always)]
pub fn fox_number(rim: u64, fox: u64) -> usize {
    (!rim & (fox - 1)).count_ones() as usize
}

/// The geese of the core, numbered without the fox's point.
#[inline(always)]
pub fn without_fox(core: u32, fox: u64) -> u32 {
    let before_fox = (fox - 1) as u32;
    core & before_fox | core >> 1 & !before_fox
}

impl FoxIndex {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            points: Points::new(),
            layouts: Default::default(),
            rankers: Default::default(),
        }
    }

    /// The start of each class, and then the end of the last.
    #[inline(always)]
    pub fn layout(&self, geese: usize) -> &[Start] {
        self.layouts[geese].get_or_init(|| {
            let mut starts = vec![Start::default()];
            for &(rim, _) in &self.points.classes {
                let (mut end, on_rim) = (starts[starts.len() - 1], rim.count_ones() as usize);
                if let Some(in_core) = geese.checked_sub(on_rim) {
                    end.block += POINTS - on_rim;
                    end.offset += before_fox(POINTS - on_rim, in_core);
                }
                starts.push(end);
            }
            starts
        })
    }

    #[inline(always)]
    pub fn ranker(&self, in_core: usize) -> &Ranker {
        self.rankers[in_core].get_or_init(|| Box::new(Ranker::new(in_core)))
    }

    /// The offset of a position with the geese to move.
    #[inline(always)]
    pub fn locate(&self, position: &Position) -> usize {
        let points = &self.points;
        let pieces = [position.geese, position.foxes].map(|set| points.from_board.of(set));
        let turned = points.turned(pieces[0]);
        let [geese, fox] = pieces.map(|set| points.turn_back(turned.symmetry).of(set));
        let core = (geese & CORE_MASK) as u32;
        let in_core = core.count_ones() as usize;
        self.layout(geese.count_ones() as usize)[usize::from(turned.class)].offset
            + before_fox(fox_number(geese & !CORE_MASK, fox), in_core)
            + self.ranker(in_core).rank(without_fox(core, fox))
    }
}

/// The positions in the first so many blocks of a class.
#[inline(always)]
fn before_fox(blocks: usize, in_core: usize) -> usize {
    blocks.min(CORE) * subsets::count(CORE - 1, in_core)
        + blocks.saturating_sub(CORE) * subsets::count(CORE, in_core)
}

impl Index for FoxIndex {
    type Position = Position;

    const SCOPE: &'static str = "positions with one fox, and no more geese than at the usual start";

    fn family(&self) -> String {
        self.rules.family()
    }

    fn slices(&self) -> usize {
        self.rules.variant.usual_geese() as usize - FEWEST + 1
    }

    fn slice(&self, slice: usize) -> Slice {
        let geese = FEWEST + slice;
        let stored = self.layout(geese)[self.points.classes.len()].offset;
        let (name, material) = (geese.to_string(), format!("the fox against {geese} geese"));
        Slice { name, material, needs: (0..slice).collect(), positions: 2 * stored, stored }
    }

    fn slice_of(&self, position: &Position) -> Option<usize> {
        let geese = position.geese.count_ones() as usize;
        (FEWEST..=self.rules.variant.usual_geese() as usize)
            .contains(&geese)
            .then(|| geese - FEWEST)
    }

    fn offset(&self, position: &Position) -> Option<usize> {
        (!position.fox_to_move).then(|| self.locate(position))
    }

    fn space(&self, slice: usize) -> impl Analysis<Position = Position> {
        FoxSpace::new(self, FEWEST + slice)
    }
}
