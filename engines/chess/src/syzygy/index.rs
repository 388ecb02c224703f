//! Ranks a position within one part of a table.
//!
//! The pieces come in the part's own order, in groups. The first group *leads*: the board is
//! mirrored until it stands in a standard way. It is one side's pawns; or else three single pieces;
//! or else the kings. Each other group is of like pieces, ranked among the squares still free.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::material::{MOST_PIECES, Material};
use crate::rules::{Piece, Square, attacks};

pub type Pieces = ArrayVec<Piece, MOST_PIECES>;

/// The squares below the long diagonal a1-h8; those of them on files a to d; and its first four.
const BELOW: u64 = 0x0080_C0E0_F0F8_FCFE;
const TRIANGLE: u64 = BELOW & 0x0F0F_0F0F_0F0F_0F0F;
const DIAGONAL: [u8; 4] = [0, 9, 18, 27];

/// The placings of three single pieces, by how many of the first ones stand on the diagonal.
const TRIPLES: [u64; 4] = [6 * 63 * 62, 4 * 28 * 62, 4 * 7 * 28, 4 * 7 * 6];

/// The standard placings of two kings, in the order of their ranks.
static KINGS: LazyLock<Vec<[u8; 2]>> = LazyLock::new(|| {
    let firsts = (0..64).filter(|square| TRIANGLE >> square & 1 != 0).chain(DIAGONAL);
    let mut pairs: Vec<_> =
        firsts.flat_map(|first| (0..64).map(move |second| [first, second])).collect();
    pairs.retain(|&[first, second]| {
        let touch =
            first == second || attacks::king(Square::new(first)).contains(Square::new(second));
        !touch && (height(first) != 0 || height(second) <= 0)
    });
    pairs.sort_by_key(|pair| pair.map(height) == [0, 0]);
    pairs
});

#[derive(Clone, Copy)]
enum Lead {
    /// The first of them stands on this file, or on its mirror image.
    Pawns {
        file: u8,
    },
    Triple,
    Kings,
}

struct Group {
    size: usize,
    /// What its rank is multiplied by.
    factor: u64,
}

pub struct Index {
    pub pieces: Pieces,
    lead: Lead,
    /// Whether the second group is the other side's pawns.
    has_more_pawns: bool,
    groups: ArrayVec<Group, MOST_PIECES>,
    /// The number of indexes.
    pub size: u64,
}

impl Index {
    /// `places` tell how significant the leading group and the other side's pawns are, from 0 for
    /// the least. The rest fill the other places in their order.
    pub fn new(pieces: Pieces, places: [u8; 2], file: u8) -> Option<Self> {
        let material = Material::of_pieces(&pieces);
        let like =
            |pieces: &[Piece]| pieces.iter().take_while(|&piece| *piece == pieces[0]).count();
        let (lead, leaders) = match material.sides_with_pawns() {
            0 if material.has_single_piece() => (Lead::Triple, 3),
            0 => (Lead::Kings, 2),
            _ => (Lead::Pawns { file }, like(&pieces)),
        };
        let others = pieces.get(leaders..)?.chunk_by(|one, other| one == other).map(<[_]>::len);
        let mut groups: ArrayVec<_, MOST_PIECES> =
            [leaders].into_iter().chain(others).map(|size| Group { size, factor: 0 }).collect();
        let has_more_pawns = material.sides_with_pawns() == 2;
        let placed = &places[..1 + usize::from(has_more_pawns)];
        let (mut rest, mut size) = (placed.len()..groups.len(), 1_u64);
        for place in 0..groups.len() as u8 {
            let group = placed.iter().position(|&own| own == place).or_else(|| rest.next())?;
            let before: usize = groups[..group].iter().map(|group| group.size).sum();
            let squares = if group == 1 && has_more_pawns { 48 } else { 64 };
            groups.get_mut(group)?.factor = size;
            size = size.checked_mul(match (group, lead) {
                (0, Lead::Pawns { file }) => pawn_placings(leaders, file, 7),
                (0, Lead::Triple) => TRIPLES.iter().sum(),
                (0, Lead::Kings) => KINGS.len() as u64,
                _ => choose(squares - before as u64, groups[group].size),
            })?;
        }
        Some(Self { pieces, lead, has_more_pawns, groups, size })
    }

    /// The index of the position in which the [`pieces`](Self::pieces) stand on `squares`.
    pub fn of(&self, squares: &mut [u8]) -> Option<u64> {
        let mut done = self.groups[0].size;
        let mut index = self.groups[0].factor * self.rank_leaders(squares, done)?;
        for (number, Group { size, factor }) in self.groups.iter().enumerate().skip(1) {
            let (taken, own) = squares[..done + size].split_at_mut(done);
            let first_square = if number == 1 && self.has_more_pawns { 8 } else { 0 };
            own.sort_unstable();
            for (&square, nth) in own.iter().zip(1..) {
                index += factor * choose(among_free(square, taken).checked_sub(first_square)?, nth);
            }
            done += size;
        }
        Some(index)
    }

    /// Mirrors all `squares` as the first `leaders` of them ask, and ranks those.
    fn rank_leaders(&self, squares: &mut [u8], leaders: usize) -> Option<u64> {
        if let Lead::Pawns { file } = self.lead {
            squares[..leaders]
                .sort_unstable_by_key(|&square| std::cmp::Reverse(pawn_order(square)));
            mirror_if(squares[0] % 8 > 3, squares, |square| square ^ 7);
            let followers = &mut squares[1..leaders];
            followers.sort_unstable_by_key(|&square| pawn_order(square));
            let among: u64 = followers
                .iter()
                .zip(1..)
                .map(|(&square, nth)| choose(pawn_order(square), nth))
                .sum();
            return Some(pawn_placings(leaders, file, squares[0] / 8) + among);
        }
        mirror_if(squares[0] % 8 > 3, squares, |square| square ^ 7);
        mirror_if(squares[0] / 8 > 3, squares, |square| square ^ 56);
        let first_off = squares[..leaders].iter().position(|&square| height(square) != 0);
        let is_above = first_off.is_some_and(|first| height(squares[first]) > 0);
        mirror_if(is_above, squares, |square| square % 8 * 8 + square / 8);
        match squares[..leaders] {
            [a, b, c] => Some(rank_triple([a, b, c], first_off.unwrap_or(3))),
            ref kings => KINGS.iter().position(|pair| pair == kings).map(|rank| rank as u64),
        }
    }
}

/// The file of the part that holds a position with these leading pawns.
pub fn leading_file(pawns: impl Iterator<Item = u8>) -> usize {
    pawns.map(|square| usize::from(from_edge(square))).min().unwrap_or(0)
}

fn rank_triple([a, b, c]: [u8; 3], on_diagonal: usize) -> u64 {
    let along = |square: u8, taken: &[u8]| among_free(square, taken) - u64::from(square / 8 * 8);
    let among = |set: u64, square: u8| u64::from((set & ((1 << square) - 1)).count_ones());
    let rank = match on_diagonal {
        0 => (among(TRIANGLE, a) * 63 + among_free(b, &[a])) * 62 + among_free(c, &[a, b]),
        1 => (along(a, &[]) * 28 + among(BELOW, b)) * 62 + among_free(c, &[a, b]),
        2 => (along(a, &[]) * 7 + along(b, &[a])) * 28 + among(BELOW, c),
        _ => (along(a, &[]) * 7 + along(b, &[a])) * 6 + along(c, &[a, b]),
    };
    TRIPLES[..on_diagonal].iter().sum::<u64>() + rank
}

/// The placings of so many `pawns` whose first is on `file`, below `rank`.
fn pawn_placings(pawns: usize, file: u8, rank: u8) -> u64 {
    (1..rank).map(|below| choose(pawn_order(8 * below + file), pawns - 1)).sum()
}

/// From 47 down: a2, h2, a3, h3 and on to e7. The highest pawn leads.
fn pawn_order(square: u8) -> u64 {
    let pair = 6 * from_edge(square) + square / 8 - 1;
    u64::from(47 - 2 * pair - u8::from(square % 8 > 3))
}

fn from_edge(square: u8) -> u8 {
    (square % 8).min(7 - square % 8)
}

/// How far a square is above the long diagonal.
fn height(square: u8) -> i8 {
    (square / 8) as i8 - (square % 8) as i8
}

fn among_free(square: u8, taken: &[u8]) -> u64 {
    u64::from(square) - taken.iter().filter(|&&other| other < square).count() as u64
}

fn mirror_if(wanted: bool, squares: &mut [u8], image: impl Fn(u8) -> u8) {
    if wanted {
        squares.iter_mut().for_each(|square| *square = image(*square));
    }
}

fn choose(from: u64, count: usize) -> u64 {
    (0..count as u64).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
}
