//! What the engine looks at: the men in each window of four by four squares, and a few counts.

use plywood_core::bits::members;
use plywood_search::alphabeta::{Evaluator, Style};
use plywood_search::fitted::{Features, Terms};

use crate::board::{ranks, square_of};
use crate::position::{Move, Moves, Position};
use crate::variant::Variant;

/// The eight dark squares of the window in the lower left corner.
const WINDOW: u64 = ranks(4, 0, 4);

/// Each of them is empty, or holds a man of either side.
const PATTERNS: usize = 3_usize.pow(WINDOW.count_ones());

/// Lays the upper two ranks of a window into the gap between the lower two.
#[inline(always)]
const fn folded(men: u64) -> usize {
    let window = men & WINDOW;
    (window | window >> 9) as usize % 1024
}

/// For a [`folded`] window, its men as the ones of a number in base 3.
static TERNARY: [u16; 1024] = {
    let (mut numbers, mut men) = ([0; 1024], 0);
    while men < numbers.len() {
        let (mut left, mut unit) = (folded(WINDOW), 1);
        while left != 0 {
            numbers[men] += unit * (men >> left.trailing_zeros() & 1) as u16;
            (left, unit) = (left & (left - 1), unit * 3);
        }
        men += 1;
    }
    numbers
};

/// For each binary digit of a rank's number, the squares on which it is set.
const RANK_DIGITS: [u64; 4] = {
    let (mut digits, mut bit) = ([0; 4], 0);
    while bit < 4 * 64 {
        digits[bit / 64] |= (square_of(bit as u8 % 64).rank as u64 >> (bit / 64) & 1) << (bit % 64);
        bit += 1;
    }
    digits
};

/// Counts the men and the kings.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Judge;

impl Evaluator<Position> for Judge {
    const STYLE: Style = Style { probe_margin: 12, ..Style::USUAL };

    #[inline(always)]
    fn evaluate(&mut self, &Position { own, other, kings, variant, .. }: &Position) -> i32 {
        let crown = match variant {
            Variant::English | Variant::Italian => 40,
            Variant::International => 200,
            _ => 120,
        };
        let lead = |of: u64| (own & of).count_ones() as i32 - (other & of).count_ones() as i32;
        100 * lead(!0) + crown * lead(kings)
    }

    #[inline(always)]
    fn gain(&self, position: &Position, mv: Move) -> i32 {
        100 * (mv.captured.count_ones() + (mv.captured & position.kings).count_ones()) as i32
    }

    #[inline(always)]
    fn move_index(&self, mv: Move) -> u16 {
        u16::from(mv.from) << 6 | u16::from(mv.to)
    }

    /// Crowning comes first.
    #[inline(always)]
    fn promise(&self, position: &Position, mv: Move) -> i32 {
        16_000 * i32::from(position.crowns(mv))
    }

    #[inline(always)]
    fn is_forced(&self, position: &Position) -> bool {
        position.must_capture()
    }

    #[inline(always)]
    fn sharp_moves(&self, position: &Position, out: &mut Moves) {
        if position.must_capture() {
            position.list_captures(out);
        }
    }
}

impl Features for Judge {
    type Position = Position;

    const NAME: &'static str = "draughts";
    const SCALE: f32 = 80.0;
    const BANKS: usize = 1;

    #[inline(always)]
    fn describe(position: &Position, terms: &mut impl Terms) {
        // Each side as if it were White and to move.
        let (mover, waiter) = if position.white_to_move {
            (*position, position.mirrored().passed())
        } else {
            (position.mirrored(), position.passed())
        };
        for pieces in [mover.own, mover.other] {
            terms.squares(pieces & !mover.kings);
            terms.squares(pieces & mover.kings);
        }
        let views = [(&mover, 1), (&waiter, -1)];
        if position.variant.is_international() {
            describe_windows::<4>(views, terms);
        } else {
            describe_windows::<3>(views, terms);
        }
        let pieces = (position.own | position.other).count_ones();
        describe_material(views, pieces, terms);

        terms.table(2 * 64);
        for (view, sign) in views {
            let is_ahead = usize::from(view.own.count_ones() > view.other.count_ones());
            members(view.own & view.kings).for_each(|king| terms.add(64 * is_ahead + king, sign));
        }
        terms.table(64 + 11);
        for (view, sign) in views {
            members(view.own & !view.kings).for_each(|man| terms.add(man, sign));
            terms.add(64 + pieces as usize / 4, sign * advance(view.own & !view.kings) / 4);
        }
        for (view, _) in views {
            terms.pair([view.count_steps(), view.own.count_ones() / 2], [24, 8]);
            terms.choice(view.landings_of_men(view.own).count_ones(), 3);
        }
    }
}

/// The windows overlap by half. A side has those of its own two rows of them.
#[inline(always)]
fn describe_windows<const ACROSS: usize>(views: [(&Position, i32); 2], terms: &mut impl Terms) {
    for row in 0..2 {
        for column in 0..ACROSS {
            terms.table(PATTERNS);
            for (view, sign) in views {
                let number = |men: u64| TERNARY[folded((men & !view.kings) >> (11 * row + column))];
                terms.add(usize::from(number(view.own) + 2 * number(view.other)), sign);
            }
        }
    }
}

#[inline(always)]
fn describe_material(views: [(&Position, i32); 2], pieces: u32, terms: &mut impl Terms) {
    let count = |squares: u64| squares.count_ones() as usize;
    terms.table(21 * 21);
    for (view, sign) in views {
        terms.add(count(view.own) * 21 + count(view.other), sign);
    }
    // Many endings are drawn in spite of a lead, so each has a weight of its own.
    terms.table(32 * 32);
    for (view, sign) in views {
        let army = |side: u64| count(side).min(7) * 4 + count(side & view.kings).min(3);
        terms.add(army(view.own) * 32 + army(view.other), sign);
    }
    terms.choice(pieces, 41);
}

/// The sum of the ranks of White's men.
#[inline(always)]
fn advance(men: u64) -> i32 {
    let [ones, twos, fours, eights] = RANK_DIGITS;
    let count = |squares: u64| (men & squares).count_ones() as i32;
    count(ones) + 2 * count(twos) + 4 * count(fours) + 8 * count(eights)
}
