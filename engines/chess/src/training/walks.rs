//! A teacher's label costs far less than a searched move, so positions of a game are the starts of
//! long walks. A walk is a quick game of its own: it takes the best of a few random moves, by our
//! own network. Labels of close kin say much the same, so it gives one for each ply.

use std::ops::RangeInclusive;

use plywood_core::dispatch;
use plywood_core::random::Generator;
use plywood_core::simd::{Isa, Level};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::sample::Sample;
use super::selection::{is_instructive, winning_capture};
use super::teacher::Labeller;
use crate::evaluation::Accumulators;
use crate::rules::{Move, MoveList, Position, Stage};

/// Longer walks stray from what games look like. With few pieces there is less to see.
const MOST_PLIES: u32 = 32;
const PLIES_A_PIECE: u32 = 2;
const MOST_QUIET_PLIES: u32 = 20;

/// The moves that are tried at each ply, which is the same number all through a walk.
const CHOICES: RangeInclusive<u32> = 4..=9;

/// A search also meets poor moves, so this share of the labels is for the first move that is tried.
const CASUAL_SHARE: f64 = 0.3;

/// A side that could have a larger lead than this holds back, which keeps the walk close.
const WANTED_LEAD: i32 = 200;

/// A walk soon ends once a side is so far behind.
const HOPELESS: i32 = -600;

/// One thread's means to label the surroundings of a position.
pub struct Walker<'a> {
    pub teacher: Labeller<'a>,
    /// Our own network, whose guess costs a tenth of a label.
    pub pupil: Accumulators,
}

/// A position that a move leads to, and its value for the side that made the move.
struct Step {
    next: Position,
    value: i32,
}

impl Walker<'_> {
    /// Labels a walk from `start`.
    pub fn walk(&mut self, start: &Position, rng: &mut Generator, samples: &mut Vec<Sample>) {
        let (mut position, choices) = (start.clone(), rng.random_range(CHOICES));
        for _ in 0..MOST_PLIES.min(PLIES_A_PIECE * start.board().occupied().len()) {
            let steps = dispatch!(Level::current(), isa => isa.run(#[inline(always)] || {
                self.first_and_best(isa, &position, choices, rng)
            }));
            let Some([first, best]) = steps else { return };
            let Step { next, value } = if rng.random_bool(CASUAL_SHARE) { &first } else { &best };
            if is_instructive(*value, rng) {
                samples.push(Sample::new(next, (self.teacher)(next)));
            }
            if best.next.quiet_plies() > MOST_QUIET_PLIES
                || best.value < HOPELESS && rng.random_ratio(1, 4)
            {
                return;
            }
            position = best.next;
        }
    }

    /// Of so many random moves, the first and the best.
    #[inline(always)]
    fn first_and_best(
        &mut self,
        isa: impl Isa,
        position: &Position,
        choices: u32,
        rng: &mut Generator,
    ) -> Option<[Step; 2]> {
        let mut moves = legal_moves(position);
        self.pupil.begin(isa, position);
        let mut found: Option<[Step; 2]> = None;
        let appeal = |step: &Step| step.value.min(2 * WANTED_LEAD - step.value);
        for _ in 0..moves.len().min(choices as usize) {
            let mv = moves.swap_remove(rng.random_range(0..moves.len()));
            if !position.exchange_reaches(mv, 0) && !rng.random_ratio(1, 8) {
                continue;
            }
            let Some(step) = self.step(isa, position, mv, rng) else { continue };
            match &mut found {
                None => found = Some([Step { next: step.next.clone(), ..step }, step]),
                Some([_, best]) if appeal(&step) > appeal(best) => *best = step,
                Some(_) => {}
            }
        }
        found
    }

    /// Makes a move, and then those that the search would leave to quiescence.
    #[inline(always)]
    fn step(
        &mut self,
        isa: impl Isa,
        position: &Position,
        mv: Move,
        rng: &mut Generator,
    ) -> Option<Step> {
        let (mut next, mut forced, mut plies) = (position.clone(), Some(mv), 0);
        while let Some(mv) = forced.filter(|_| plies < 16) {
            let last = next.clone();
            next.make(mv);
            self.pupil.push(isa, &last, mv, &next);
            plies += 1;
            forced = winning_capture(&next);
            if forced.is_none() && next.in_check() {
                forced = casual_move(&next, rng);
            }
        }
        let sign = if plies % 2 == 0 { 1 } else { -1 };
        let value = sign * self.pupil.evaluate(isa, &next);
        (0..plies).for_each(|_| self.pupil.pop());
        let is_evaluated = !next.in_check() && !next.board().has_insufficient_material();
        is_evaluated.then_some(Step { next, value })
    }
}

/// A random move that seldom gives material away.
pub fn casual_move(position: &Position, rng: &mut Generator) -> Option<Move> {
    let moves = legal_moves(position);
    let first = *moves.choose(rng)?;
    if position.exchange_reaches(first, 0) { Some(first) } else { moves.choose(rng).copied() }
}

#[inline(always)]
fn legal_moves(position: &Position) -> MoveList {
    let mut moves = MoveList::new();
    position.generate(Stage::All, &mut moves);
    moves
}
