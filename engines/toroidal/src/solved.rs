//! The endings of up to five pieces, by retrograde analysis.
//!
//! A position is seen by its mover, so colours do not matter. It is then shifted round the torus,
//! heaven onto heaven, until one of the mover's pieces stands on one of the first two squares.

use plywood_core::bits::members;
use plywood_search::retrograde::{Analysis, Index, List, Slice, Sweep, subsets};

use crate::board::{HEAVEN, shift};
use crate::position::Position;

const MOST_PIECES: usize = 5;

/// The shifts that keep each square's realm.
const SHIFTS: u64 = 32;

/// The numbers of a side's kings and men.
type Army = [usize; 2];

/// The mover's kings and men, and then the opponent's.
fn groups(&Position { own, other, kings, .. }: &Position) -> [u64; 4] {
    [own & kings, own & !kings, other & kings, other & !kings]
}

/// The positions with one army to move against another.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Half([usize; 4]);

impl Half {
    fn of(position: &Position) -> Self {
        Self(groups(position).map(|group| group.count_ones() as usize))
    }

    fn turned(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([c, d, a, b])
    }

    /// The mover's smaller group, which leaves the fewest ways to pick the piece to shift by.
    fn anchors(self) -> usize {
        usize::from(self.0[0] == 0 || (1..self.0[0]).contains(&self.0[1]))
    }

    /// The pieces of each group but for that one.
    fn free(mut self) -> [usize; 4] {
        self.0[self.anchors()] -= 1;
        self.0
    }

    /// Offsets at which pieces collide are counted too.
    fn size(self) -> usize {
        2 * self.free().iter().map(|&size| subsets::count(64, size)).product::<usize>()
    }

    /// A position's offset by each piece that it can be shifted by. The least one counts.
    fn offsets(self, position: &Position) -> impl Iterator<Item = usize> + use<> {
        let (groups, anchors, free) = (groups(position), self.anchors(), self.free());
        members(groups[anchors]).map(move |anchor| {
            let home = usize::from(HEAVEN >> anchor & 1 == 0);
            let by = (home as i8 - anchor as i8 % 8, -(anchor as i8 / 8));
            let rest = groups.map(|group| shift(group & !(1 << anchor), by));
            let digits = rest.into_iter().zip(free);
            digits.fold(home, |offset, (set, size)| {
                offset * subsets::count(64, size) + subsets::rank(set)
            })
        })
    }

    fn position(self, offset: usize) -> Option<Position> {
        let (mut rest, mut groups) = (offset, [0; 4]);
        for (group, size) in groups.iter_mut().zip(self.free()).rev() {
            *group = subsets::unrank(rest % subsets::count(64, size), size);
            rest /= subsets::count(64, size);
        }
        groups[self.anchors()] |= 1 << rest;
        let [own, other, kings] = [(0, 1), (2, 3), (0, 2)].map(|(a, b)| groups[a] | groups[b]);
        let position = Position { own, other, kings, ..Position::START };
        let is_whole = (own | other).count_ones() as usize == self.0.iter().sum::<usize>();
        let is_held =
            is_whole && !position.is_decided() && self.offsets(&position).min() == Some(offset);
        is_held.then_some(position)
    }
}

/// A slice: two armies, with either to move.
#[derive(Clone, Copy)]
struct Ending(Half);

impl Ending {
    fn has_equal_armies(self) -> bool {
        self.0 == self.0.turned()
    }

    fn pieces(self) -> usize {
        self.0.0.iter().sum()
    }

    fn half(self, offset: usize) -> (Half, usize) {
        offset.checked_sub(self.0.size()).map_or((self.0, offset), |rest| (self.0.turned(), rest))
    }
}

impl List for Ending {
    type Position = Position;

    fn position(&self, offset: usize) -> Option<Position> {
        let (half, offset) = self.half(offset);
        half.position(offset)
    }

    /// Both colours and all shifts, of which some may leave a position as it is.
    fn weight(&self, offset: usize) -> u64 {
        let (half, offset) = self.half(offset);
        let alike = |position| half.offsets(&position).filter(|&other| other == offset).count();
        half.position(offset).map_or(0, |position| 2 * SHIFTS / alike(position) as u64)
    }
}

/// The index. Only a merger or a fall off the board leaves a slice, so each needs all with fewer pieces.
pub(crate) struct Endings(Vec<Ending>);

impl Endings {
    pub fn new() -> Self {
        let strength = |[kings, men]: Army| (kings + men, kings);
        let armies =
            (1..MOST_PIECES).flat_map(|all| (0..=all).map(move |kings| [kings, all - kings]));
        let pairs = armies.clone().flat_map(|a| armies.clone().map(move |b| (a, b)));
        let mut endings: Vec<_> = (pairs.filter(|&(a, b)| strength(a) >= strength(b)))
            .map(|([a, b], [c, d])| Ending(Half([a, b, c, d])))
            .filter(|ending| ending.pieces() <= MOST_PIECES)
            .collect();
        endings.sort_by_key(|ending| ending.pieces());
        Self(endings)
    }
}

impl Index for Endings {
    type Position = Position;

    const SECONDS_A_POSITION: f64 = 1.5e-6;
    const BYTES_A_POSITION: f64 = 81.0;
    const FIXED_BYTES_A_POSITION: f64 = 79.0;
    const SCOPE: &'static str = "positions of up to five pieces";

    fn family(&self) -> String {
        "toroidal-standard".to_owned()
    }

    fn slices(&self) -> usize {
        self.0.len()
    }

    fn slice(&self, slice: usize) -> Slice {
        let ending @ Ending(half @ Half([a, b, c, d])) = self.0[slice];
        let positions =
            half.size() + if ending.has_equal_armies() { 0 } else { half.turned().size() };
        let letters = |[kings, men]: Army| "k".repeat(kings) + &"m".repeat(men);
        Slice {
            name: format!("{}-{}", letters([a, b]), letters([c, d])),
            material: format!("{} against {}, of which {a} and {c} are kings", a + b, c + d),
            needs: (0..slice).filter(|&other| self.0[other].pieces() < ending.pieces()).collect(),
            positions,
            stored: positions,
        }
    }

    fn slice_of(&self, position: &Position) -> Option<usize> {
        let is_held = (position.own | position.other).count_ones() as usize <= MOST_PIECES;
        let half = (is_held && !position.is_decided()).then(|| Half::of(position))?;
        self.0.iter().position(|ending| ending.0 == half || ending.0 == half.turned())
    }

    fn offset(&self, position: &Position) -> Option<usize> {
        self.place(position)?.1
    }

    fn place(&self, position: &Position) -> Option<(usize, Option<usize>)> {
        let (slice, half) = (self.slice_of(position)?, Half::of(position));
        let start = if self.0[slice].0 == half { 0 } else { half.turned().size() };
        Some((slice, Some(start + half.offsets(position).min()?)))
    }

    fn annex(&self, slice: usize) -> Option<&'static str> {
        (self.0[slice].pieces() == 5).then_some("five")
    }

    fn space(&self, slice: usize) -> impl Analysis<Position = Position> {
        Sweep::new(self, slice, self.0[slice])
    }
}
