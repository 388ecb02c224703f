//! The chances of a position: from a network, from a bear-off table, or from the rules.

pub mod bearoff;
mod chances;
pub mod cube;
mod inputs;
pub mod match_equity;
pub mod nets;
pub mod stakes;

use std::sync::Arc;

use plywood_core::dispatch;
use plywood_core::simd::{Isa, Level};
use plywood_nn::dense::Batch;

use crate::rules::board::{BAR, Board, HOME};
use crate::rules::plays::Plays;
use bearoff::Bearoff;
pub use chances::Chances;
use cube::Prospects;
use match_equity::MatchEquities;
use nets::{Nets, Role};
use stakes::{Access, Payoffs, Stakes};

/// The screen lets this many plays through at most, and none that it puts so far behind its best.
const SCREENED_PLAYS: usize = 6;
const SCREEN_MARGIN: f32 = 0.12;

/// The stage of a game, which decides how it is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Contact,
    Race,
    Bearoff,
    Over,
}

impl Stage {
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        match (board.mover.rearmost(), board.other.rearmost()) {
            (0, _) | (_, 0) => Self::Over,
            (..=HOME, ..=HOME) => Self::Bearoff,
            (own, other) if own + other > BAR => Self::Contact,
            _ => Self::Race,
        }
    }
}

pub struct Evaluator {
    nets: Arc<Nets>,
    bearoff: Arc<Bearoff>,
    pub match_equities: Arc<MatchEquities>,
    level: Level,
}

/// One thread's batch for each network. Boards that follow each other should be alike.
pub struct Batches {
    batches: [Batch; 3],
    screened: Vec<(f32, usize)>,
}

impl Evaluator {
    pub fn new(nets: Arc<Nets>, bearoff: Arc<Bearoff>) -> Self {
        Self { nets, bearoff, match_equities: MatchEquities::built_in(), level: Level::current() }
    }

    pub fn batches(&self) -> Batches {
        Batches { batches: self.nets.0.each_ref().map(|net| net.batch()), screened: Vec::new() }
    }

    pub fn payoffs(&self, stakes: Stakes) -> Payoffs {
        stakes.payoffs(&self.match_equities)
    }

    /// The prospects of the side that is about to roll, and whether they are exact.
    pub fn prospects(
        &self,
        board: &Board,
        payoffs: &Payoffs,
        batches: &mut Batches,
    ) -> (Prospects, bool) {
        let ((chances, stage), stakes) = (self.chances(board, batches), payoffs.stakes);
        let exact = (stage == Stage::Bearoff).then(|| self.bearoff.exact_equities(board)).flatten();
        let prospects = match exact.filter(|_| stakes.needs.is_none()) {
            _ if stakes.is_cubeless_money() => Prospects::cubeless(chances),
            Some([_, centred, own, other]) => {
                let no_double = match stakes.access {
                    Access::Mover => own,
                    Access::Other => other,
                    _ => centred,
                };
                Prospects::for_money(chances, no_double, [own, other])
            }
            None => Prospects::estimate(chances, cube::efficiency(board, stage), payoffs),
        };
        let is_covered = stakes.needs.is_none() || payoffs.may_double() == [false; 2];
        (prospects, stage == Stage::Over || exact.is_some() && is_covered)
    }

    fn chances(&self, board: &Board, batches: &mut Batches) -> (Chances, Stage) {
        dispatch!(self.level, isa => isa.run(#[inline(always)] || {
            let stage = Stage::of(board);
            let chances = match stage {
                Stage::Over => Chances::of_result(board),
                Stage::Bearoff => self.bearoff.chances(board),
                Stage::Race => self.ask(isa, Role::Race, board, batches).within(board, false),
                Stage::Contact => self.ask(isa, Role::Contact, board, batches).within(board, true),
            };
            (chances, stage)
        }))
    }

    /// Drops the plays of a contact position that are plainly bad. `weights` say what each chance
    /// is worth to the side that rolls next.
    pub fn screen(&self, plays: &mut Plays, weights: [f32; 5], batches: &mut Batches) {
        if plays.len() <= 2 {
            return;
        }
        batches.screened.clear();
        dispatch!(self.level, isa => isa.run(#[inline(always)] || {
            for (index, (_, board)) in plays.iter().enumerate() {
                let board = board.turned();
                let chances = if board.is_over() { Chances::of_result(&board) } else { self.ask(isa, Role::Screen, &board, batches) };
                let equity = chances.0.iter().zip(weights).map(|(chance, weight)| chance * weight).sum();
                batches.screened.push((equity, index));
            }
        }));
        let screened = &mut batches.screened;
        // The equities are those of the side that rolls next, so the lowest is the best play.
        let worst_kept =
            screened.iter().fold(f32::INFINITY, |best, play| play.0.min(best)) + SCREEN_MARGIN;
        screened.retain(|play| play.0 <= worst_kept);
        if screened.len() > SCREENED_PLAYS {
            screened.select_nth_unstable_by(SCREENED_PLAYS, |a, b| a.0.total_cmp(&b.0));
            screened.truncate(SCREENED_PLAYS);
            screened.sort_unstable_by_key(|play| play.1);
        }
        for (place, &(_, index)) in screened.iter().enumerate() {
            plays[place] = plays[index];
        }
        plays.truncate(screened.len());
    }

    #[inline(always)]
    fn ask(&self, isa: impl Isa, role: Role, board: &Board, batches: &mut Batches) -> Chances {
        let (net, batch) = (&self.nets.0[role as usize], &mut batches.batches[role as usize]);
        Chances::of_outputs(&net.evaluate(isa, batch, &role.inputs(board)))
    }
}
