//! Hands out moves, the most promising first, and generates each kind only if it gets that far.

use arrayvec::ArrayVec;

use super::history::{Context, Histories};
use crate::rules::{MAX_MOVES, Move, MoveList, Position, Role, Stage};

/// Puts quiet checks earlier, so that the pruning of late moves seldom reaches them.
const CHECK_BONUS: i32 = 3500;

/// For leaving a square that a lesser piece attacks, and against going to one.
const THREAT_BONUS: i32 = 6000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Hinted,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub struct Picker {
    phase: Phase,
    /// The hash table's move, if it is legal.
    hinted: Move,
    /// A quiet move that refuted a sibling of this position.
    killer: Move,
    wants_quiet: bool,
    /// A score in the high half and a move in the low, so that the best is a plain maximum.
    ranked: ArrayVec<i32, MAX_MOVES>,
    /// Captures that lose material and minor promotions, best first.
    put_off: MoveList,
    put_off_tried: usize,
}

impl Picker {
    #[inline(always)]
    pub fn new(hinted: Move, killer: Move) -> Self {
        let (ranked, put_off) = (ArrayVec::new(), MoveList::new());
        Self {
            phase: Phase::Hinted,
            hinted,
            killer,
            wants_quiet: true,
            ranked,
            put_off,
            put_off_tried: 0,
        }
    }

    #[inline(always)]
    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    /// Whether only moves that seem to lose material are left.
    #[inline(always)]
    pub fn is_past_good_moves(&self) -> bool {
        self.phase == Phase::BadNoisy
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        histories: &Histories,
        context: &Context,
    ) -> Option<Move> {
        loop {
            match self.phase {
                Phase::Hinted => {
                    self.phase = Phase::GenerateNoisy;
                    if self.hinted != Move::NONE {
                        return Some(self.hinted);
                    }
                }
                Phase::GenerateNoisy => {
                    self.phase = Phase::GoodNoisy;
                    self.rank(
                        position,
                        Stage::Noisy,
                        #[inline(always)]
                        |mv| 10 * position.immediate_gain(mv) + histories.noisy(position, mv) / 2,
                    );
                }
                Phase::GoodNoisy => match self.take_best() {
                    Some(mv) if mv == self.hinted => {}
                    Some(mv) if is_good(position, histories, mv) => return Some(mv),
                    Some(mv) => self.put_off.push(mv),
                    None => self.phase = Phase::Killer,
                },
                Phase::Killer | Phase::GenerateQuiet | Phase::Quiet if !self.wants_quiet => {
                    self.phase = Phase::BadNoisy
                }
                Phase::Killer => {
                    self.phase = Phase::GenerateQuiet;
                    let killer = self.killer;
                    if killer != Move::NONE
                        && killer != self.hinted
                        && !position.is_noisy(killer)
                        && position.is_legal(killer)
                    {
                        return Some(killer);
                    }
                }
                Phase::GenerateQuiet => {
                    self.phase = Phase::Quiet;
                    self.rank_quiet(position, histories, context);
                }
                Phase::Quiet => match self.take_best() {
                    Some(mv) if mv == self.hinted || mv == self.killer => {}
                    Some(mv) => return Some(mv),
                    None => self.phase = Phase::BadNoisy,
                },
                Phase::BadNoisy => {
                    self.put_off_tried += 1;
                    return self.put_off.get(self.put_off_tried - 1).copied();
                }
            }
        }
    }

    #[inline(always)]
    fn rank_quiet(&mut self, position: &Position, histories: &Histories, context: &Context) {
        let checking = position.board().checking_squares();
        let threatened = position.board().attacked_by_lesser(!position.mover());
        self.rank(
            position,
            Stage::Quiet,
            #[inline(always)]
            |mv| {
                let role = position.moved_piece(mv).role().index();
                let threat = |square| i32::from(threatened[role].contains(square));
                let score = histories.quiet(position, context, mv)
                    + CHECK_BONUS * i32::from(checking[role].contains(mv.to()))
                    + THREAT_BONUS * (threat(mv.from()) - threat(mv.to()));
                score / 2
            },
        );
    }

    /// Scores must fit in 16 bits.
    #[inline(always)]
    fn rank(&mut self, position: &Position, stage: Stage, score: impl Fn(Move) -> i32) {
        let mut moves = MoveList::new();
        position.generate(stage, &mut moves);
        for &mv in &moves {
            self.ranked.push(score(mv) << 16 | i32::from(mv.bits()));
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let mut best = self.ranked.pop()?;
        // One pass of a bubble sort, which needs no branch.
        for other in &mut self.ranked {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        Some(Move::from_bits(best as u16))
    }
}

#[inline(always)]
fn is_good(position: &Position, histories: &Histories, mv: Move) -> bool {
    mv.promotion().is_none_or(|role| role == Role::Queen)
        && position.exchange_reaches(mv, -histories.noisy(position, mv) / 48 - 20)
}
