//! What the engine looks at. A torus has no special squares, so all terms are counts, offsets
//! and the patterns around pieces.

use plywood_core::bits::squares;
use plywood_search::alphabeta::{Evaluator, Style};
use plywood_search::fitted::{Features, Terms};

use crate::board::{HEAVEN, Offset, shift};
use crate::position::{Move, Position};

/// Where a friend may stand: to merge, to guard from behind, or to stop a slide.
const TO_FRIENDS: [Offset; 8] = [(1, 1), (-1, 1), (2, 0), (0, 2), (2, 2), (-2, 2), (1, 0), (3, 0)];

/// Where an enemy may stand: within a jump, a step or two from one, or in the way of a slide.
const TO_ENEMIES: [Offset; 12] = [
    (-1, 1),
    (1, 1),
    (-1, -1),
    (1, -1),
    (0, 2),
    (-2, 2),
    (2, 2),
    (-2, 0),
    (2, 0),
    (0, -2),
    (1, 0),
    (-1, 0),
];

/// Each of a piece's neighbours on the diagonals and on its rank is empty, a friend or an enemy.
const PATTERNS: u32 = 3_u32.pow(6);

/// Those neighbours that are in `pieces`, as the ones of a number in base 3.
#[inline(always)]
fn neighbours(pieces: u64, at: u8) -> u32 {
    /// A rank's two neighbours of a file.
    static BESIDE: [[u8; 256]; 8] = {
        let (mut digits, mut place) = ([[0; 256]; 8], 0);
        while place < 8 * 256 {
            let rank = (place as u8).rotate_right(place as u32 / 256);
            digits[place / 256][place % 256] = (rank >> 7) + 3 * (rank >> 1 & 1);
            place += 1;
        }
        digits
    };
    let [behind, level, ahead, ..] = pieces.rotate_right(u32::from(at & 56) + 56).to_le_bytes();
    let beside = |rank: u8| u32::from(BESIDE[usize::from(at & 7)][usize::from(rank)]);
    beside(behind) + 9 * beside(level) + 81 * beside(ahead)
}

/// Counts the pieces in heaven.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Judge;

impl Evaluator<Position> for Judge {
    // Jumps remove nothing, so they can answer each other for ever.
    const STYLE: Style = Style { quiescence: 6, ..Style::USUAL };

    #[inline(always)]
    fn evaluate(&mut self, position: &Position) -> i32 {
        let count = |pieces: u64| (pieces & HEAVEN).count_ones() as i32;
        100 * (count(position.own) - count(position.other))
    }

    #[inline(always)]
    fn gain(&self, _position: &Position, mv: Move) -> i32 {
        i32::from(mv.jumps) * if HEAVEN >> mv.from & 1 != 0 { 100 } else { 10 }
    }

    #[inline(always)]
    fn move_index(&self, mv: Move) -> u16 {
        u16::from(mv.from) << 6 | u16::from(mv.to)
    }

    #[inline(always)]
    fn is_forced(&self, position: &Position) -> bool {
        position.jumpers() != 0
    }

    #[inline(always)]
    fn sharp_moves(&self, position: &Position, out: &mut crate::position::Moves) {
        if self.is_forced(position) {
            plywood_core::Position::legal_moves(position, out);
        }
    }
}

impl Features for Judge {
    type Position = Position;

    const NAME: &'static str = "toroidal";
    const SCALE: f32 = 150.0;
    const BANKS: usize = 3;

    #[inline(always)]
    fn bank(position: &Position) -> usize {
        let in_heaven = ((position.own | position.other) & HEAVEN).count_ones();
        usize::from(in_heaven > 6) + usize::from(in_heaven > 13)
    }

    #[inline(always)]
    fn describe(position: &Position, terms: &mut impl Terms) {
        let in_heaven = |pieces: u64| (pieces & HEAVEN).count_ones();
        terms.pair([in_heaven(position.own), in_heaven(position.other)], [13, 13]);
        describe_mover(position, terms);
        describe_mover(&position.turned(), terms);
    }
}

#[inline(always)]
fn describe_mover(position: &Position, terms: &mut impl Terms) {
    let &Position { own, other, kings, .. } = position;
    let jumpers = position.jumpers();
    let pattern =
        |at| 2 * (neighbours(own, at) + 2 * neighbours(other, at)) + (kings >> at & 1) as u32;
    terms.hints(squares(own & HEAVEN).map(pattern), 2 * PATTERNS);
    for realm in [HEAVEN, !HEAVEN] {
        let (men, kings) = (own & realm & !kings, own & realm & kings);
        terms.pair([men.count_ones(), kings.count_ones()], [13, 7]);
        terms.choice((jumpers & realm).count_ones(), 4);
        for offset in TO_FRIENDS {
            terms.count((shift(own & realm, offset) & own).count_ones());
        }
        for offset in TO_ENEMIES {
            let met = shift(other, (-offset.0, -offset.1));
            terms.count((men & met).count_ones());
            terms.count((kings & met).count_ones());
        }
    }
}
