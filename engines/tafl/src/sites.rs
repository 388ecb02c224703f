//! What the evaluation knows of each square beforehand.

use plywood_core::grid::Square;

use crate::board::{Board, SQUARES};

/// The squares that no symmetry of the board turns into each other.
pub(crate) const KINDS: usize = 21;

/// The squares that guard a corner, as files and ranks from it. The second four mirror the first.
const GUARDS: [(u8, u8); 10] =
    [(0, 1), (0, 2), (0, 3), (1, 2), (1, 0), (2, 0), (3, 0), (2, 1), (1, 1), (2, 2)];

pub(crate) const GUARD_PATTERNS: usize = 1 << GUARDS.len();

/// One corner's part of some [`Site::guards`], the same for a pattern and its mirror image.
#[inline(always)]
pub(crate) fn guard_pattern(guards: u64, corner: u8) -> usize {
    let pattern = (guards >> (16 * corner)) as usize % GUARD_PATTERNS;
    pattern.min(pattern & !0xFF | usize::from((pattern as u8).rotate_left(4)))
}

#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub kind: u8,
    /// The symmetry that takes it toward a1, onto the long diagonal or below.
    pub symmetry: u8,
    /// Its number under each symmetry. The first four take each corner in turn to a1.
    pub images: [u8; 8],
    /// Its bit among the guards of each corner, in a quarter of the word each.
    pub guards: u64,
}

impl Site {
    /// By the numbers of the squares.
    #[inline(always)]
    pub fn all(board: &Board) -> &'static [Self; SQUARES] {
        static SITES: [[Site; SQUARES]; 2] = [sites(Board::SMALL), sites(Board::LARGE)];
        &SITES[usize::from(board.size > Board::SMALL.size)]
    }

    const BLANK: Self = Self { kind: 0, symmetry: 0, images: [0; 8], guards: 0 };

    const fn new(board: &Board, square: Square) -> Self {
        let (mut site, mut symmetry, last) = (Self::BLANK, 0, board.size - 1);
        while symmetry < 8 {
            let file = if symmetry & 1 == 0 { square.file } else { last - square.file };
            let rank = if symmetry & 2 == 0 { square.rank } else { last - square.rank };
            let (file, rank) = if symmetry & 4 == 0 { (file, rank) } else { (rank, file) };
            site.images[symmetry] = board.number(Square::new(file, rank));
            if rank <= file && file <= last / 2 {
                (site.kind, site.symmetry) = (file * (file + 1) / 2 + rank, symmetry as u8);
            }
            let mut guard = 0;
            while symmetry < 4 && guard < GUARDS.len() {
                let is_here = GUARDS[guard].0 == file && GUARDS[guard].1 == rank;
                site.guards |= (is_here as u64) << (16 * symmetry + guard);
                guard += 1;
            }
            symmetry += 1;
        }
        site
    }
}

const fn sites(board: &Board) -> [Site; SQUARES] {
    let (mut sites, mut number) = ([Site::BLANK; SQUARES], 0);
    while number < SQUARES {
        if board.squares >> number & 1 != 0 {
            sites[number] = Site::new(board, board.square(number as u8));
        }
        number += 1;
    }
    sites
}
