//! The one-sided bear-off table: for each home board, how many rolls it takes to clear.

use plywood_core::Error;
use plywood_core::cache::{Recipe, Spec, Work};

use super::{BOARDS, Successors, find_successors, home_boards, index};
use crate::evaluation::Chances;
use crate::rules::board::{Board, OFF};
use crate::rules::dice::Dice;

/// A row holds the chance that the last checker is off after exactly 0, 1, 2... rolls, and then
/// the same for the first checker. Longer bear-offs are too rare to show in 16 bits.
const LAST: usize = 24;
const FIRST: usize = 8;
type Row = [u16; LAST + FIRST];

/// The chances when all checkers of both sides are home.
pub fn chances(table: &[u8], board: &Board) -> Chances {
    let rows: &[Row] = bytemuck::cast_slice(table);
    let (mover, other) = (&rows[index(&board.mover)], &rows[index(&board.other)]);
    let win = no_slower(&mover[..LAST], &other[..LAST]);
    let gammon =
        if board.other[OFF] == 0 { no_slower(&mover[..LAST], &other[LAST..]) } else { 0.0 };
    let saved = if board.mover[OFF] == 0 { no_slower(&mover[LAST..], &other[..LAST]) } else { 1.0 };
    Chances([win, gammon, 0.0, 1.0 - saved, 0.0])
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
pub struct OneSided;

impl Recipe for OneSided {
    fn spec(&self) -> Spec {
        Spec::new(
            "backgammon-bearoff",
            "rolls to bear off a home board",
            1,
            BOARDS * size_of::<Row>(),
        )
    }

    fn fill(&self, bytes: &mut [u8], work: &Work<'_>) -> Result<(), Error> {
        let (mut last, mut first) = (Goal::<LAST>::default(), Goal::<FIRST>::default());
        let (mut plays, mut next) = Default::default();
        for (side, row) in home_boards().iter().zip(bytemuck::cast_slice_mut::<_, Row>(bytes)) {
            find_successors(side, &mut plays, &mut next);
            row[..LAST].copy_from_slice(&last.add(side.has_finished(), &next));
            row[LAST..].copy_from_slice(&first.add(side[OFF] > 0, &next));
            if last.means.len().is_multiple_of(1024) {
                work.advance(1024.0 / BOARDS as f64)?;
            }
        }
        Ok(())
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
    fn add(&mut self, is_reached: bool, next: &Successors) -> [u16; N] {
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
