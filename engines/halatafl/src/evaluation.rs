//! What the engine looks at: the shape of the flock, and the room and the prey that it leaves.

use plywood_core::bits::members;
use plywood_search::alphabeta::{Evaluator, Style};
use plywood_search::fitted::{Features, Terms};

use crate::board::{CROSS, PEN, mirrored, shift, transposed};
use crate::position::{Move, Moves, Position};
use crate::rules::Variant;

/// The steps over which the foxes' room is measured.
const HORIZON: usize = 5;

/// The lower left points of the blocks of three by three: the four arms, and the middle.
const BLOCKS: [u32; 5] = [2, 16, 18, 20, 34];

/// Counts the geese.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Judge;

impl Evaluator<Position> for Judge {
    const STYLE: Style = Style::USUAL;

    /// A flock that has lost a few geese counts as level.
    #[inline(always)]
    fn evaluate(&mut self, position: &Position) -> i32 {
        let variant = position.rules.variant;
        let level = (variant.usual_geese() + variant.usual_fewest()) / 2 + 2;
        let for_geese = 100 * (position.geese.count_ones() as i32 - level as i32);
        if position.fox_to_move { -for_geese } else { for_geese }
    }

    #[inline(always)]
    fn gain(&self, _position: &Position, mv: Move) -> i32 {
        100 * i32::from(mv.jumps)
    }

    #[inline(always)]
    fn move_index(&self, mv: Move) -> u16 {
        u16::from(mv.from) << 6 | u16::from(mv.to)
    }

    #[inline(always)]
    fn is_forced(&self, position: &Position) -> bool {
        position.rules.must_jump && position.fox_to_move && position.landings() != 0
    }

    #[inline(always)]
    fn sharp_moves(&self, position: &Position, out: &mut Moves) {
        if position.fox_to_move && position.landings() != 0 {
            position.each_jump(&mut |mv| out.push(mv));
        }
    }
}

impl Features for Judge {
    type Position = Position;

    const NAME: &'static str = "halatafl";
    const SCALE: f32 = 200.0;
    const BANKS: usize = 1;
    const IS_UNEVEN: bool = true;

    fn image(position: &Position, random: u32) -> Position {
        let image = |points| if random & 1 == 0 { points } else { mirrored(points) };
        Position { geese: image(position.geese), foxes: image(position.foxes), ..*position }
    }

    /// All terms are the geese's, and count against the foxes.
    #[inline(always)]
    fn describe(position: &Position, terms: &mut impl Terms) {
        let &Position { geese, foxes, fox_to_move, rules, .. } = position;
        let sign = if fox_to_move { -1 } else { 1 };
        let (open, mut room) = (CROSS & !geese, foxes);
        for _ in 0..HORIZON {
            rules.each_direction(room, |_, offset, points| room |= shift(points, offset) & open);
        }
        let (mut prey, mut border) = (0, 0);
        rules.each_direction(room, |_, offset, points| {
            border |= shift(points, offset) & geese;
            prey |= shift(points, offset) & geese & shift(open, -offset);
        });
        for set in [geese, foxes, prey] {
            terms.squares(set);
        }
        // The weights have never seen a larger flock.
        let flock = geese.count_ones().min(rules.variant.usual_geese());
        terms.hint(flock, 21);
        terms.hint(room.count_ones(), 34);
        terms.hint(position.landings().count_ones(), 4);
        terms.hint((geese & !border).count_ones(), 21);
        let (flock, turn) = (flock as usize, usize::from(fox_to_move));
        let mut choose = |index: usize, size: usize| {
            terms.table(size);
            terms.add(index, sign);
        };
        choose(flock * 2 + turn, 21 * 2);
        choose(room.count_ones() as usize * 7 + flock / 3, 34 * 7);
        choose(room.count_ones() as usize, 34);
        choose(prey.count_ones().min(7) as usize * 2 + turn, 8 * 2);
        choose(position.landings().count_ones().min(3) as usize * 2 + turn, 4 * 2);
        choose((geese & !border).count_ones() as usize, 21);
        choose(packed_block(geese, PEN.trailing_zeros()), 512);
        for rank in 2..7 {
            choose((geese >> (8 * rank)) as usize & 127, 128);
        }
        terms.table(64 + 81);
        for fox in members(foxes) {
            let near = |offset| {
                let next = shift(1 << fox, offset);
                usize::from(next & open == 0) + usize::from(next & CROSS == 0)
            };
            terms.add(fox, sign);
            terms.add(64 + near(-8) + 3 * near(-1) + 9 * near(1) + 27 * near(8), sign);
        }
        if rules.variant != Variant::Chickens {
            let (fox, geese) = seen_from_fox(foxes.trailing_zeros(), geese);
            for corner in BLOCKS {
                terms.table(8 * 512);
                terms.add(fox * 512 + packed_block(geese, corner), sign);
            }
        }
    }
}

/// Reflects the board until the fox is on one of seven points. Gives that point, and the geese.
#[inline(always)]
fn seen_from_fox(fox: u32, mut geese: u64) -> (usize, u64) {
    let (file, rank) = (fox % 8, fox / 8);
    geese = if file > 3 { mirrored(geese) } else { geese };
    geese = if rank > 3 { geese.swap_bytes() >> 8 } else { geese };
    let (file, rank) = (3 - file.abs_diff(3), 3 - rank.abs_diff(3));
    geese = if rank > file { transposed(geese) } else { geese };
    ((2 * file.min(rank) + file.max(rank) - 2) as usize, geese)
}

/// The three by three points from `corner` on, as nine bits.
#[inline(always)]
fn packed_block(points: u64, corner: u32) -> usize {
    let block = points >> corner;
    (block & 0o7 | block >> 5 & 0o70 | block >> 10 & 0o700) as usize
}
