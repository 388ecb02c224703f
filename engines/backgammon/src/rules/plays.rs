//! The legal plays of a roll, each once.

use super::board::{BAR, Board, HOME, OFF, POINTS, highest, mirrored};
use super::dice::Dice;

/// The steps of a play, one a die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Play {
    steps: [(u8, u8); 4],
    count: u8,
}

impl Play {
    /// Where each step begins and ends.
    #[inline(always)]
    pub(crate) fn steps(&self) -> &[(u8, u8)] {
        &self.steps[..self.count.into()]
    }

    #[inline(always)]
    fn then(mut self, from: u8, to: u8) -> Self {
        self.steps[usize::from(self.count) % 4] = (from, to);
        self.count += 1;
        self
    }
}

/// Plays, each with the board that it leaves. The same side is still the mover there.
pub type Plays = Vec<(Play, Board)>;

/// A play in the making.
#[derive(Clone, Copy)]
struct Partial {
    play: Play,
    board: Board,
    held: u32,
    open: u32,
}

impl Partial {
    #[inline(always)]
    fn new(board: &Board) -> Self {
        let (held, open) = (board.mover.holding(1), POINTS & !mirrored(board.other.holding(2)));
        Self { play: Play::default(), board: *board, held, open }
    }

    /// The places from which a die can be played.
    #[inline(always)]
    fn sources(&self, die: u8) -> u32 {
        let on_board = self.held & self.open << die;
        match highest(self.held) {
            BAR => on_board & 1 << BAR,
            last if last <= HOME => on_board | self.held & 1 << die.min(last),
            _ => on_board,
        }
    }

    #[inline(always)]
    fn after(&self, from: u8, die: u8) -> Self {
        let (mut next, to) = (*self, from.saturating_sub(die));
        let emptied = u32::from(self.board.mover[from] == 1) << from;
        next.held = (self.held ^ emptied | 1 << to) & !1;
        next.play = self.play.then(from, to);
        next.board.carry(from, to);
        next
    }
}

/// The places of a set up to `most`, from the highest down.
#[inline(always)]
fn downward(places: u32, most: u8) -> impl Iterator<Item = u8> {
    let mut left = places & ((2 << most) - 1);
    std::iter::from_fn(move || {
        let place = left.checked_ilog2()?;
        left ^= 1 << place;
        Some(place as u8)
    })
}

impl Board {
    /// Puts the legal plays in `out`. A roll that cannot be played has one, of no steps.
    ///
    /// Moving a rear checker first never hinders one in front, so steps are tried in that order only.
    pub(crate) fn plays(&self, dice: Dice, out: &mut Plays) {
        out.clear();
        let start = Partial::new(self);
        if dice.is_double() {
            return repeat(&start, dice.high, BAR, out);
        }
        both_dice(&start, dice, out);
        for die in [dice.high, dice.low] {
            if out.is_empty() {
                let steps = downward(start.sources(die), BAR).map(|from| start.after(from, die));
                out.extend(steps.map(|end| (end.play, end.board)));
            }
        }
        if out.is_empty() {
            out.push((start.play, *self));
        }
    }

    /// Every order in which the dice can be played until they are spent or blocked.
    pub(crate) fn orders(&self, dice: Dice) -> Plays {
        fn extend(partial: &Partial, dice: &[u8], out: &mut Plays) {
            let sources = dice.first().map_or(0, |&die| partial.sources(die));
            if sources == 0 {
                out.push((partial.play, partial.board));
            }
            for from in downward(sources, BAR) {
                extend(&partial.after(from, dice[0]), &dice[1..], out);
            }
        }
        let (start, mut out) = (Partial::new(self), Plays::new());
        if dice.is_double() {
            extend(&start, &[dice.high; 4], &mut out);
        } else {
            extend(&start, &[dice.high, dice.low], &mut out);
            extend(&start, &[dice.low, dice.high], &mut out);
        }
        out
    }

    /// Whether the mover may play one die from `from`, whatever the other die can do.
    pub(crate) fn allows(&self, from: u8, die: u8) -> bool {
        Partial::new(self).sources(die) >> from & 1 == 1
    }
}

fn both_dice(start: &Partial, dice: Dice, out: &mut Plays) {
    for (first, second) in [(dice.high, dice.low), (dice.low, dice.high)] {
        for from in downward(start.sources(first), BAR) {
            let half = start.after(from, first);
            for next in downward(half.sources(second), from) {
                let end = half.after(next, second);
                let may_repeat = next == from
                    || next + first == from
                    || end.board.mover[OFF] != start.board.mover[OFF];
                if !may_repeat || out.iter().all(|(_, known)| *known != end.board) {
                    out.push((end.play, end.board));
                }
            }
        }
    }
}

/// Plays the rest of a double from places up to `most`, and keeps only the longest plays.
fn repeat(partial: &Partial, die: u8, most: u8, out: &mut Plays) {
    let mut is_last = true;
    if partial.play.count < 4 {
        for from in downward(partial.sources(die), most) {
            repeat(&partial.after(from, die), die, from, out);
            is_last = false;
        }
    }
    let longest = out.first().map_or(0, |(play, _)| play.count);
    if is_last && partial.play.count >= longest {
        if partial.play.count > longest {
            out.clear();
        }
        out.push((partial.play, partial.board));
    }
}
