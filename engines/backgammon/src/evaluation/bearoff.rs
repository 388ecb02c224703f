//! The one-sided bear-off table: for each home board, how many rolls it takes to clear.

use plywood_core::cache::{Cache, Recipe, Spec, TableBytes, Work};
use plywood_core::{Error, Signals};

use super::Chances;
use crate::rules::board::{Board, CHECKERS, HOME, OFF, Side};
use crate::rules::dice::Dice;
use crate::rules::plays::Plays;

/// The ways to put up to 15 checkers on six points.
const BOARDS: usize = 54_264;

/// A row holds the chance that the last checker is off after exactly 0, 1, 2... rolls, and then
/// the same for the first checker. Longer bear-offs are too rare to show in 16 bits.
const LAST: usize = 24;
const FIRST: usize = 8;
type Row = [u16; LAST + FIRST];

/// `CHOOSE[k][n]` is the number of ways to pick `k + 1` of `n`.
const CHOOSE: [[u16; 32]; HOME as usize] = {
    let (mut table, mut n) = ([[0; 32]; HOME as usize], 1);
    while n <= (CHECKERS + HOME) as usize {
        let mut k = 0;
        while k < HOME as usize {
            table[k][n] = table[k][n - 1] + if k == 0 { 1 } else { table[k - 1][n - 1] };
            k += 1;
        }
        n += 1;
    }
    table
};

/// Counting from the six point down, any play leads to a lower index.
#[inline(always)]
fn index(side: &Side) -> usize {
    let (mut checkers, mut index) = (0, 0);
    for (passed, choose) in (0..HOME).zip(&CHOOSE) {
        checkers += side[HOME - passed];
        index += usize::from(choose[usize::from(checkers + passed) % 32]);
    }
    index
}

/// The table.
pub struct Bearoff(TableBytes);

impl Bearoff {
    pub fn load(cache: &Cache) -> Result<Self, Error> {
        cache.load(&BearoffRecipe, &Signals::new()).map(Self)
    }

    /// The chances when all checkers of both sides are home.
    pub fn chances(&self, board: &Board) -> Chances {
        let rows: &[Row] = bytemuck::cast_slice(&self.0);
        let (mover, other) = (&rows[index(&board.mover)], &rows[index(&board.other)]);
        let win = no_slower(&mover[..LAST], &other[..LAST]);
        let gammon =
            if board.other[OFF] == 0 { no_slower(&mover[..LAST], &other[LAST..]) } else { 0.0 };
        let saved =
            if board.mover[OFF] == 0 { no_slower(&mover[LAST..], &other[..LAST]) } else { 1.0 };
        Chances([win, gammon, 0.0, 1.0 - saved, 0.0])
    }
}

/// The chance that the first needs no more rolls than the second.
fn no_slower(first: &[u16], second: &[u16]) -> f32 {
    let total = |chances: &[u16]| chances.iter().copied().map(u64::from).sum::<u64>();
    let (mut done, mut sum) = (0, 0);
    for (rolls, &chance) in second.iter().enumerate() {
        done += first.get(rolls).copied().map_or(0, u64::from);
        sum += done * u64::from(chance);
    }
    sum as f32 / (total(first) * total(second)) as f32
}

/// Each roll is played so as to need the fewest rolls on average.
pub struct BearoffRecipe;

impl Recipe for BearoffRecipe {
    fn spec(&self) -> Spec {
        Spec::new(
            "backgammon-bearoff",
            "rolls to bear off a home board",
            1,
            BOARDS * size_of::<Row>(),
        )
    }

    fn fill(&self, bytes: &mut [u8], work: &Work<'_>) -> Result<(), Error> {
        let mut sides = vec![Side::default(); BOARDS];
        place(Side::with([]), HOME, &mut sides);
        let (mut last, mut first) = (Goal::<LAST>::default(), Goal::<FIRST>::default());
        let (mut plays, mut next) = (Plays::new(), [const { Vec::new() }; 21]);
        for (side, row) in sides.iter().zip(bytemuck::cast_slice_mut::<_, Row>(bytes)) {
            for (dice, next) in Dice::ALL.into_iter().zip(&mut next) {
                Board { mover: *side, other: Side::with([]) }.plays(dice, &mut plays);
                next.clear();
                next.extend(plays.iter().map(|(_, board)| index(&board.mover)));
            }
            row[..LAST].copy_from_slice(&last.add(side.has_finished(), &next));
            row[LAST..].copy_from_slice(&first.add(side[OFF] > 0, &next));
            if last.means.len().is_multiple_of(1024) {
                work.advance(1024.0 / BOARDS as f64)?;
            }
        }
        Ok(())
    }
}

/// Files every way to put checkers from the tray on the points up to `point`.
fn place(mut side: Side, point: u8, all: &mut [Side]) {
    if point == OFF {
        all[index(&side)] = side;
        return;
    }
    let spare = side[OFF];
    for count in 0..=spare {
        (side[point], side[OFF]) = (count, spare - count);
        place(side, point - 1, all);
    }
}

/// The rolls that each board so far needs to reach a goal.
#[derive(Default)]
struct Goal<const N: usize> {
    means: Vec<f32>,
    chances: Vec<[f32; N]>,
}

impl<const N: usize> Goal<N> {
    /// Adds the next board, from those that each roll can lead to.
    fn add(&mut self, is_reached: bool, next: &[Vec<usize>; 21]) -> [u16; N] {
        let (mut mean, mut chances) = (0.0, [0.0; N]);
        chances[0] = f32::from(is_reached);
        for (next, chance) in next.iter().zip(Dice::CHANCES).filter(|_| !is_reached) {
            let best = next.iter().min_by(|&&a, &&b| self.means[a].total_cmp(&self.means[b]));
            let best = *best.expect("every roll has a play");
            mean += chance * (1.0 + self.means[best]);
            for (sum, later) in chances[1..].iter_mut().zip(self.chances[best]) {
                *sum += chance * later;
            }
        }
        self.means.push(mean);
        self.chances.push(chances);
        chances.map(|chance| (chance * f32::from(u16::MAX) + 0.5) as u16)
    }
}
