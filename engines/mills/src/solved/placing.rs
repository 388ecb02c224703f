//! The placing phase: a search that ends, at most 18 plies down, in the tables.
//!
//! Each search asks only whether a value reaches a bound. The first two settle a draw, and a few
//! more narrow a win or a loss down to its ply.

use std::cmp::Reverse;
use std::sync::OnceLock;

use plywood_core::memory::Buckets;
use plywood_core::random::mix;
use plywood_core::simd::Scalar;
use plywood_core::solved::{Exact, Unsolved};
use plywood_core::{Position as _, Signals};
use plywood_search::retrograde::Tables;
use rayon::prelude::*;

use super::index::{FEWEST, MillsIndex};
use crate::position::Position;

/// The value of having won. Each ply before that takes one off.
const WON: i16 = 1000;

/// Nodes with fewer placements left are cheaper to search than to remember.
const REMEMBERED_FROM: u8 = 3;
/// Nodes with at least so many share their moves among the threads, and look for a stop signal.
const SHARED_FROM: u8 = 10;

const SMALL_MIB: usize = 8;
const LARGE_MIB: usize = 1024;

pub fn placements_left(position: &Position) -> u8 {
    position.in_hand[0] + position.in_hand[1]
}

pub struct Prover {
    pub tables: Tables<MillsIndex>,
    small: OnceLock<Option<Buckets<2>>>,
    large: OnceLock<Option<Buckets<2>>>,
}

impl Prover {
    pub fn new(tables: Tables<MillsIndex>) -> Self {
        Self { tables, small: OnceLock::new(), large: OnceLock::new() }
    }

    pub fn value(&self, position: &Position, signals: &Signals) -> Result<Exact, Unsolved> {
        let is_long = placements_left(position) >= SHARED_FROM && self.tables.index().rules.men > 6;
        let (memory, mib) =
            if is_long { (&self.large, LARGE_MIB) } else { (&self.small, SMALL_MIB) };
        // Without the memory the proof is only slower.
        let known = memory.get_or_init(|| Buckets::new(mib).ok()).as_ref();
        let proof = Proof { tables: &self.tables, known, signals };
        let (mut least, mut most) = (-WON, WON);
        while least < most {
            // No game is decided in anywhere near `WON` plies, so fail-soft bounds skip that gap.
            let bound = if least <= 0 && most >= 0 {
                i16::from(least == 0)
            } else {
                (least + most + 1).div_euclid(2)
            };
            let value = proof.search(position, bound)?;
            if value >= bound { least = value } else { most = value }
        }
        Ok(match least {
            0 => Exact::Draw,
            1.. => Exact::Win((WON - least) as u16),
            _ => Exact::Loss((WON + least) as u16),
        })
    }
}

struct Proof<'a> {
    tables: &'a Tables<MillsIndex>,
    /// The least and the most that a position's value can be.
    known: Option<&'a Buckets<2>>,
    signals: &'a Signals,
}

impl Proof<'_> {
    /// At most the value, if the value reaches `bound`; and else at least the value.
    fn search(&self, position: &Position, bound: i16) -> Result<i16, Unsolved> {
        let left = placements_left(position);
        if position.total(0) < FEWEST as u32 {
            return Ok(-WON);
        } else if left == 0 {
            return self.look_up(position);
        } else if left < REMEMBERED_FROM {
            return self.search_moves(position, bound);
        } else if left >= SHARED_FROM && self.signals.is_stopped() {
            return Err(Unsolved::Unfinished);
        }
        let key = self.key(position);
        let [least, most] = self.recall(key);
        if least >= bound || most < bound {
            return Ok(if least >= bound { least } else { most });
        }
        let value = self.search_moves(position, bound)?;
        let [least, most] = if value >= bound { [value, most] } else { [least, value] };
        self.known.inspect(|known| {
            known.set(key, u64::from(least as u16) << 16 | u64::from(most as u16))
        });
        Ok(value)
    }

    fn search_moves(&self, position: &Position, bound: i16) -> Result<i16, Unsolved> {
        let (left, mut moves) = (placements_left(position), position.moves());
        // A move reaches the bound unless the reply gets past the mirror of it.
        let reply_bound = 1 - bound - if bound == 1 { 0 } else { bound.signum() };
        let value_of = |mv| Ok(before(self.search(&position.after(mv), reply_bound)?));
        if left > REMEMBERED_FROM + 1 {
            let known =
                moves.iter().map(|&mv| before(self.recall(self.key(&position.after(mv)))[1]));
            if let Some(value) = known.max().filter(|&value| value >= bound) {
                return Ok(value);
            }
        }
        let mut ordered: arrayvec::ArrayVec<_, 480> =
            moves.drain(..).map(|mv| (promise(&position.after(mv)), mv)).collect();
        ordered.sort_unstable_by_key(|&(promise, _)| Reverse(promise));
        let (alone, shared) = ordered.split_at(if left >= SHARED_FROM {
            ordered.len().min(2)
        } else {
            ordered.len()
        });
        let mut best = -WON;
        for &(_, mv) in alone {
            best = best.max(value_of(mv)?);
            if best >= bound {
                return Ok(best);
            }
        }
        if shared.is_empty() {
            return Ok(best);
        }
        // A move that reaches the bound ends the others as an error would.
        let short = shared.iter().par_bridge().map(|&(_, mv)| match value_of(mv) {
            Ok(value) if value < bound => Ok(value),
            ending => Err(ending),
        });
        short.try_reduce(|| best, |a, b| Ok(a.max(b))).or_else(|ending| ending)
    }

    fn look_up(&self, position: &Position) -> Result<i16, Unsolved> {
        let (slice, offset) = self.tables.index().locate(Scalar, position.men);
        Ok(match self.tables.read(slice, offset)?.exact() {
            Exact::Win(plies) => WON - plies as i16,
            Exact::Draw => 0,
            Exact::Loss(plies) => plies as i16 - WON,
        })
    }

    /// The same for all images of a position.
    fn key(&self, position: &Position) -> u64 {
        let [own, other] = position.men.map(|men| self.tables.index().symmetries.images(men).0);
        let images =
            own.into_iter().zip(other).map(|(own, other)| u64::from(own) << 24 | u64::from(other));
        mix(images.fold(u64::MAX, u64::min) | u64::from(u16::from_le_bytes(position.in_hand)) << 48)
    }

    fn recall(&self, key: u64) -> [i16; 2] {
        let word = self.known.and_then(|known| known.get(key));
        word.map_or([-WON, WON], |word| [(word >> 16) as i16, word as i16])
    }
}

/// The value of the move that leads to a position of this value.
fn before(value: i16) -> i16 {
    value.signum() - value
}

/// A guess at how good a position is for the side that has just moved.
fn promise(position: &Position) -> i32 {
    let worth = |who: usize| {
        let (board, empty) = (position.rules.board, position.empty());
        let threats = (board.closers(position.men[who]).any() & empty).count_ones() as i32;
        let steps = board.steps(position.men[who]).map(|reach| (reach & empty).count_ones() as i32);
        // The side to move carries out a threat; the other needs two.
        let mills = if who == 0 {
            20 * threats.min(1) + 4 * threats
        } else {
            16 * (threats - 1).max(0) + threats
        };
        24 * position.total(who) as i32 + mills + 2 * steps.iter().sum::<i32>()
    };
    worth(1) - worth(0)
}
