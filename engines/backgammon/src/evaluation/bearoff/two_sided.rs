//! The two-sided bear-off table: the exact equities of a few checkers against a few, with the cube.

use plywood_core::Error;
use plywood_core::cache::{Recipe, Spec, Work};

use super::{Successors, find_successors, home_boards, index};
use crate::rules::board::{Board, CHECKERS, OFF};
use crate::rules::dice::Dice;

const MOST_CHECKERS: u8 = 6;
/// The ways to put so many checkers on six points, or fewer. They have the lowest indexes.
const BOARDS: usize = 924;

/// For the side on roll, if it does not double now: the equity without a cube, with the cube in the
/// centre, on its own side, and on the other.
type Entry = [i16; 4];
const UNIT: f32 = i16::MAX as f32;

/// The four equities, if the table has the board. All checkers must be home.
pub fn equities(table: &[u8], board: &Board) -> Option<[f32; 4]> {
    let is_small = board.mover[OFF].min(board.other[OFF]) >= CHECKERS - MOST_CHECKERS;
    let entries: &[Entry] = bytemuck::cast_slice(table);
    is_small.then(|| read(entries[index(&board.mover) * BOARDS + index(&board.other)]))
}

fn read(entry: Entry) -> [f32; 4] {
    entry.map(|equity| f32::from(equity) / UNIT)
}

pub struct TwoSided;

impl Recipe for TwoSided {
    fn spec(&self) -> Spec {
        let purpose = "exact bear-offs of six checkers a side, with the cube";
        Spec::new("backgammon-two-sided", purpose, 1, BOARDS * BOARDS * size_of::<Entry>())
    }

    fn fill(&self, bytes: &mut [u8], work: &Work<'_>) -> Result<(), Error> {
        let entries: &mut [Entry] = bytemuck::cast_slice_mut(bytes);
        let (mut plays, mut next) = (Vec::new(), vec![Successors::default(); BOARDS]);
        for (side, next) in home_boards().iter().zip(&mut next) {
            find_successors(side, &mut plays, next);
        }
        // The same for the side that has just played, once the other has decided about the cube.
        let mut played = vec![[0.0; 4]; BOARDS * BOARDS];
        // Each play lowers an index, so a pair of boards needs only pairs that come before it here.
        for most in 0..BOARDS {
            let pairs =
                (0..most).map(|less| (most, less)).chain((0..=most).map(|less| (less, most)));
            for (mover, other) in pairs {
                let equities = match (mover, other) {
                    (_, 0) => [-1.0; 4],
                    (0, _) => [1.0; 4],
                    _ => mean_of_best(&next[mover], &played[other * BOARDS..][..BOARDS]),
                };
                entries[mover * BOARDS + other] = equities.map(|it| (it * UNIT).round() as i16);
                let [cubeless, centred, owned, given] = equities;
                let doubled = (2.0 * given).min(1.0);
                played[mover * BOARDS + other] =
                    [-cubeless, -centred.max(doubled), -given, -owned.max(doubled)];
            }
            work.advance((2 * most + 1) as f64 / (BOARDS * BOARDS) as f64)?;
        }
        Ok(())
    }
}

/// The best play may depend on who has the cube.
fn mean_of_best(next: &Successors, played: &[[f32; 4]]) -> [f32; 4] {
    let mut mean = [0.0; 4];
    for (next, chance) in next.iter().zip(Dice::CHANCES) {
        let mut best = [-1.0; 4];
        for &board in next {
            for (best, equity) in best.iter_mut().zip(played[board]) {
                *best = if equity > *best { equity } else { *best };
            }
        }
        mean.iter_mut().zip(best).for_each(|(mean, best)| *mean += chance * best);
    }
    mean
}
