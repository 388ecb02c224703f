//! Past the last ply: captures and escapes from check, until the position is quiet enough to judge.

use plywood_core::simd::Isa;
use plywood_search::table::{Bound, Entry};
use plywood_search::value::{MAX_PLY, Window, is_decisive, is_loss, win_at};

use super::history::Context;
use super::picker::Picker;
use super::worker::{Searcher, estimate, hinted_move, tempered};
use crate::rules::{Bitboard, Move, Position};

/// Near the horizon this many moves are tried, and further out only one. That bounds the work
/// even on a board full of queens.
const WIDTH: usize = 3;
const WIDE_PLIES: u32 = 8;

impl<I: Isa> Searcher<'_, '_, I> {
    /// The value of `position`, which lies `beyond` plies past the horizon.
    pub fn quiesce<const PRINCIPAL: bool>(
        &mut self,
        position: &Position,
        ply: usize,
        window: Window,
        beyond: u32,
    ) -> i32 {
        self.isa.run(
            #[inline(always)]
            || self.quiescent_node::<PRINCIPAL>(position, ply, window, beyond),
        )
    }

    #[inline(always)]
    fn quiescent_node<const PRINCIPAL: bool>(
        &mut self,
        position: &Position,
        ply: usize,
        window: Window,
        beyond: u32,
    ) -> i32 {
        if PRINCIPAL {
            self.worker.variations.clear(ply);
        }
        let is_cut_off = ply >= MAX_PLY || self.meter.is_stopped();
        if is_cut_off || self.is_drawn(position, ply) || PRINCIPAL && position.is_stalemate() {
            return 0;
        }
        let entry = self.probe(position, ply);
        if let Some(entry) = entry.filter(|entry| !PRINCIPAL && entry.settles(window)) {
            return entry.value;
        }
        let evaluation = self.evaluate(position, ply).value;
        let was_principal = entry.is_some_and(|entry| entry.was_principal);
        let standing = match estimate(evaluation, entry.as_ref()) {
            _ if position.in_check() => -win_at(ply),
            estimate if is_decisive(estimate) => evaluation,
            estimate => estimate,
        };
        if standing >= window.beta {
            return tempered(standing, window.beta, 1);
        }

        let hinted = hinted_move(position, entry.as_ref());
        let (value, best) =
            self.search_captures::<PRINCIPAL>(position, ply, window, beyond, standing, hinted);
        let value = tempered(value, window.beta, 1);
        if !self.meter.is_stopped() {
            let bound = if value >= window.beta { Bound::Lower } else { Bound::Upper };
            let entry = Entry { best: best.bits(), value, depth: 0, bound, was_principal };
            self.table.store(position.hash(), ply, entry);
        }
        value
    }

    /// The best of `standing` and the moves worth trying.
    #[inline(always)]
    fn search_captures<const PRINCIPAL: bool>(
        &mut self,
        position: &Position,
        ply: usize,
        mut window: Window,
        beyond: u32,
        standing: i32,
        hinted: Move,
    ) -> (i32, Move) {
        let (in_check, hope) =
            (position.in_check(), standing + self.worker.constants.quiescence_margin);
        let context =
            Context { threats: Bitboard::EMPTY, previous: self.worker.frames.previous_moves(ply) };
        let mut picker = Picker::new(
            if in_check || position.is_noisy(hinted) { hinted } else { Move::NONE },
            Move::NONE,
        );
        let is_lone_in_check = in_check && !position.board().side(position.mover()).has_several();
        let (mut best_value, mut best, mut tried) = (standing, Move::NONE, 0);
        loop {
            // All moves are tried while each so far gets mated, and by a lone king, which has few.
            let may_prune = !is_loss(best_value) && !is_lone_in_check;
            if may_prune {
                picker.skip_quiet();
            }
            let Some(mv) = picker.next(position, &self.worker.memory[0].histories, &context) else {
                break;
            };
            if may_prune
                && (picker.is_past_good_moves()
                    || tried >= if beyond < WIDE_PLIES { WIDTH } else { 1 })
            {
                break;
            }
            window.alpha = window.alpha.max(best_value);
            if !in_check && hope <= window.alpha && !position.exchange_reaches(mv, 1) {
                best_value = best_value.max(hope);
                continue;
            }
            tried += 1;
            let mut next = position.clone();
            self.enter(position, mv, &mut next, ply);
            let value = -self.quiesce::<PRINCIPAL>(&next, ply + 1, window.flipped(), beyond + 1);
            self.leave();
            best_value = best_value.max(value);
            if value > window.alpha {
                best = mv;
                if PRINCIPAL {
                    self.worker.variations.extend(ply, mv);
                }
            }
            if value >= window.beta || self.meter.is_stopped() {
                break;
            }
        }
        (best_value, best)
    }
}
