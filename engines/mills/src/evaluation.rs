//! What the engine looks at: men, mobility, blocked men, open and double mills, and flying.

use plywood_search::alphabeta::{Evaluator, Style};
use plywood_search::fitted::{Features, Terms};

use crate::board::{CORNERS, MIDDLES, clockwise};
use crate::position::{Move, Moves, NOWHERE, Position};

/// The second of the squares. Its middle points have the most neighbours.
const SECOND_SQUARE: u32 = 0xFF00;

/// Counts the men, on the board and in hand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Judge;

impl Evaluator<Position> for Judge {
    const STYLE: Style = Style { margin: 35, quiescence: 3, ..Style::USUAL };

    #[inline(always)]
    fn evaluate(&mut self, position: &Position) -> i32 {
        100 * (position.total(0) as i32 - position.total(1) as i32)
    }

    /// It is best to remove a man that is about to form a mill.
    #[inline(always)]
    fn gain(&self, position: &Position, mv: Move) -> i32 {
        if mv.removed == NOWHERE {
            return 0;
        }
        let open = position.rules.board.closers(position.men[1] ^ 1 << mv.removed).any();
        400 - 30 * (open & position.empty() & !(1 << mv.to)).count_ones().min(10) as i32
    }

    #[inline(always)]
    fn move_index(&self, mv: Move) -> u16 {
        u16::from(mv.removed) << 10 | u16::from(mv.from) << 5 | u16::from(mv.to)
    }

    #[inline(always)]
    fn sharp_moves(&self, position: &Position, out: &mut Moves) {
        position.generate::<false>(out);
    }
}

impl Features for Judge {
    type Position = Position;

    const NAME: &'static str = "mills";
    const SCALE: f32 = 100.0;
    const BANKS: usize = 6;

    /// Early and late placing, stepping, and flying by either side or both.
    #[inline(always)]
    fn bank(position: &Position) -> usize {
        match position.in_hand[0] + position.in_hand[1] {
            0 => 2 + usize::from(position.flies(0)) + 2 * usize::from(position.flies(1)),
            in_hand => usize::from(in_hand <= 6),
        }
    }

    fn image(position: &Position, random: u32) -> Position {
        let men = position.men.map(|mut men| {
            (0..random % 4).for_each(|_| men = clockwise(clockwise(men)));
            if random & 4 != 0 {
                men = clockwise(men.reverse_bits().swap_bytes());
            }
            let turns_inside_out = random & 8 != 0 && position.rules.board.points >> 16 != 0;
            if turns_inside_out { men.swap_bytes() >> 8 } else { men }
        });
        Position { men, ..*position }
    }

    #[inline(always)]
    fn describe(position: &Position, terms: &mut impl Terms) {
        terms.pair([position.total(0), position.total(1)], [13, 13]);
        terms.pair(position.in_hand.map(u32::from), [13, 13]);
        let (own, other) = (Outlook::of(position, 0), Outlook::of(position, 1));
        terms.pair([own.closable.count_ones(), other.closable.count_ones()], [3, 4]);
        terms.squares(u64::from(own.men) << 32 | u64::from(other.men));
        terms.squares(u64::from(own.open) << 32 | u64::from(other.open));
        own.describe(&other, terms);
        other.describe(&own, terms);
    }
}

/// One side's prospects.
struct Outlook {
    men: u32,
    in_mills: u32,
    /// The men that have an empty neighbour.
    free: u32,
    steps: u32,
    /// The empty points that it can step to.
    reach: u32,
    /// The empty points that would complete a mill.
    open: u32,
    /// Those of them that its next move can fill.
    closable: u32,
    /// Those that a man fills by stepping out of another mill.
    double: u32,
}

impl Outlook {
    #[inline(always)]
    fn of(position: &Position, who: usize) -> Self {
        let (board, men, empty) = (position.rules.board, position.men[who], position.empty());
        let any = |[a, b, c, d]: [u32; 4]| a | b | c | d;
        let (closers, [a, b, c, d]) = (board.closers(men).any(), position.steps(who));
        let (in_mills, open, by_step) = (men & closers, empty & closers, a.1 | b.1 | c.1 | d.1);
        let goes_anywhere = position.in_hand[who] > 0 || position.flies(who);
        Self {
            men,
            in_mills,
            free: men & any(board.steps(empty)),
            steps: a.0.count_ones() + b.0.count_ones() + c.0.count_ones() + d.0.count_ones(),
            reach: a.0 | b.0 | c.0 | d.0,
            open,
            closable: if goes_anywhere { open } else { by_step },
            double: by_step & any(board.steps(in_mills)),
        }
    }

    #[inline(always)]
    fn describe(&self, enemy: &Self, terms: &mut impl Terms) {
        terms.choice(self.steps, 16);
        terms.pair([self.free.count_ones(), self.men.count_ones()], [8, 13]);
        terms.pair([self.in_mills.count_ones(), (self.in_mills & self.free).count_ones()], [7, 3]);
        terms.pair([self.open.count_ones(), (self.closable & !enemy.reach).count_ones()], [4, 3]);
        terms.choice(self.double.count_ones(), 2);
        terms.count((self.reach & !enemy.reach).count_ones());
        terms.count((self.men & MIDDLES & SECOND_SQUARE).count_ones());
        terms.count((self.men & CORNERS & SECOND_SQUARE).count_ones());
        terms.count((self.men & MIDDLES & !SECOND_SQUARE).count_ones());
    }
}
