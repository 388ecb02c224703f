//! What each piece attacks, from tables that are built at compile time.

use super::rays::{DIAGONAL, STRAIGHT, Step, slide};
use super::{Bitboard, Colour, Role, Square};

struct Magic {
    mask: u64,
    factor: u64,
    shift: u32,
    offset: u32,
}

/// For bishops, then rooks. `build.rs` makes both tables.
static MAGICS: [[Magic; 64]; 2] = include!(concat!(env!("OUT_DIR"), "/magics.rs"));
static SLIDER_ATTACKS: [Bitboard; 1 << 17] =
    bytemuck::must_cast(*include_bytes!(concat!(env!("OUT_DIR"), "/slider_attacks.bin")));

const JUMPS: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const AROUND: [Step; 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// With every square blocked, a slide is a single step.
const BLOCKED: u64 = u64::MAX;

static KNIGHT: [Bitboard; 64] = table(&JUMPS, BLOCKED);
static KING: [Bitboard; 64] = table(&AROUND, BLOCKED);
static PAWN: [[Bitboard; 64]; 2] =
    [table(&[(-1, 1), (1, 1)], BLOCKED), table(&[(-1, -1), (1, -1)], BLOCKED)];
static DIAGONAL_RAYS: [Bitboard; 64] = table(&DIAGONAL, 0);
static STRAIGHT_RAYS: [Bitboard; 64] = table(&STRAIGHT, 0);
static SLOPES: [[Bitboard; 64]; 2] = [table(&[(1, 1), (-1, -1)], 0), table(&[(-1, 1), (1, -1)], 0)];
static BETWEEN: [[Bitboard; 64]; 64] = pair_table(true);
static RAY_THROUGH: [[Bitboard; 64]; 64] = pair_table(false);

const fn table(steps: &[Step], blockers: u64) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = Bitboard(slide(square, steps, blockers));
        square += 1;
    }
    table
}

/// For two squares on a line, the ray from the first through the second, or just what lies between.
const fn pair_table(only_between: bool) -> [[Bitboard; 64]; 64] {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut index = 0;
    while index < 64 * AROUND.len() {
        let (from, step) = (index % 64, [AROUND[index / 64]]);
        let mut rest = slide(from, &step, 0);
        while rest != 0 {
            let to = rest.trailing_zeros() as usize;
            let end = if only_between { 1 << to } else { 0 };
            table[from][to] = Bitboard(slide(from, &step, end) & !end);
            rest &= rest - 1;
        }
        index += 1;
    }
    table
}

#[inline(always)]
fn look_up(magic: &Magic, occupied: Bitboard) -> Bitboard {
    let slot = (occupied.0 & magic.mask).wrapping_mul(magic.factor).wrapping_shr(magic.shift);
    SLIDER_ATTACKS[(slot as usize).wrapping_add(magic.offset as usize) % SLIDER_ATTACKS.len()]
}

#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    look_up(&MAGICS[0][square.index()], occupied)
}

#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    look_up(&MAGICS[1][square.index()], occupied)
}

#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    KNIGHT[square.index()]
}

#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    KING[square.index()]
}

#[inline(always)]
pub fn pawn(colour: Colour, square: Square) -> Bitboard {
    PAWN[colour.index()][square.index()]
}

#[inline(always)]
pub fn of(colour: Colour, role: Role, square: Square, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Pawn => pawn(colour, square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => bishop(square, occupied) | rook(square, occupied),
        Role::King => king(square),
    }
}

/// The attacks of a whole set of pawns toward file a.
#[inline(always)]
pub fn pawns_west(colour: Colour, pawns: Bitboard) -> Bitboard {
    (pawns & !Bitboard::file(0)).shift(colour.forward() - 1)
}

/// The attacks of a whole set of pawns toward file h.
#[inline(always)]
pub fn pawns_east(colour: Colour, pawns: Bitboard) -> Bitboard {
    (pawns & !Bitboard::file(7)).shift(colour.forward() + 1)
}

#[inline(always)]
pub fn pawns(colour: Colour, pawns: Bitboard) -> Bitboard {
    pawns_west(colour, pawns) | pawns_east(colour, pawns)
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn diagonal_rays(square: Square) -> Bitboard {
    DIAGONAL_RAYS[square.index()]
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn straight_rays(square: Square) -> Bitboard {
    STRAIGHT_RAYS[square.index()]
}

/// The diagonal through `square` along which a pawn of `colour` captures toward file h.
/// The other colour's pawns capture toward file a along it.
#[inline(always)]
pub fn eastward_diagonal(colour: Colour, square: Square) -> Bitboard {
    SLOPES[colour.index()][square.index()]
}

/// The squares strictly between two on a line; empty if they share none.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    BETWEEN[from.index()][to.index()]
}

/// The ray that leaves `from` toward `to` and runs to the edge; empty if they share no line.
#[inline(always)]
pub fn ray_through(from: Square, to: Square) -> Bitboard {
    RAY_THROUGH[from.index()][to.index()]
}

#[cfg(test)]
mod tests {
    use plywood_core::random::mix;

    use super::*;

    #[test]
    fn look_ups_equal_the_walk() {
        for seed in 0..20_000 {
            let (square, blockers) = (Square::new(seed as u8), mix(seed) & mix(!seed));
            assert_eq!(
                bishop(square, Bitboard(blockers)).0,
                slide(square.index(), &DIAGONAL, blockers)
            );
            assert_eq!(
                rook(square, Bitboard(blockers)).0,
                slide(square.index(), &STRAIGHT, blockers)
            );
        }
    }
}
