//! What the search learns as it goes: which moves tend to work, and where the evaluation errs.

use plywood_core::simd::prefetch;
use plywood_search::value::nudge;

use crate::rules::{Bitboard, Move, Piece, Position, Role};

const MOVE_LIMIT: i32 = 1 << 13;
const PLACEMENTS: usize = Piece::COUNT * 64;

const CORRECTION_SLOTS: usize = 1 << 13;
const CORRECTION_LIMIT: i32 = 1 << 12;
/// Stored corrections, summed, for one centipawn.
const CORRECTION_GRAIN: i32 = 110;

/// A piece and the square that it moves to, as an index.
#[derive(Clone, Copy, Default)]
pub struct Placement(u16);

impl Placement {
    /// Stands for a null move, and for the moves before the root: no pawn moves to a1.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn of(position: &Position, mv: Move) -> Self {
        Self((position.moved_piece(mv).index() * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// The circumstances under which a quiet move is judged.
#[derive(Clone, Copy)]
pub struct Context {
    /// The squares that the opponent attacks.
    pub threats: Bitboard,
    pub previous: Previous,
}

/// The opponent's last move, and the mover's own last two.
pub type Previous = [Placement; 3];

/// The mover, the two squares of a quiet move, and whether each of them is attacked, as an index.
#[derive(Clone, Copy)]
pub struct QuietSlot(u16);

impl QuietSlot {
    const COUNT: usize = 2 * 64 * 64 * 4;

    #[inline(always)]
    pub fn of(position: &Position, context: &Context, mv: Move) -> Self {
        let squares = (position.mover().index() * 64 + mv.from().index()) * 64 + mv.to().index();
        let attacked = |square| usize::from(context.threats.contains(square));
        Self((squares * 4 + attacked(mv.from()) * 2 + attacked(mv.to())) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Histories {
    quiet: [i16; QuietSlot::COUNT],
    /// By an earlier move, and this one.
    continuation: [[i16; PLACEMENTS]; PLACEMENTS],
    /// By the move and its victim.
    noisy: [[i16; 6]; PLACEMENTS],
    /// By the kind of key, the key and the mover.
    corrections: [[[i16; 2]; CORRECTION_SLOTS]; 3],
    /// By the last two moves.
    move_corrections: [[i16; PLACEMENTS]; PLACEMENTS],
}

impl Histories {
    #[inline(always)]
    pub fn quiet(&self, position: &Position, context: &Context, mv: Move) -> i32 {
        let placement = Placement::of(position, mv).index();
        let after = |earlier: Placement| i32::from(self.continuation[earlier.index()][placement]);
        i32::from(self.quiet[QuietSlot::of(position, context, mv).index()])
            + after(context.previous[0])
            + after(context.previous[1])
            + after(context.previous[2]) / 2
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, position: &Position, context: &Context, mv: Move, bonus: i32) {
        let placement = Placement::of(position, mv);
        self.reward_slot(QuietSlot::of(position, context, mv), bonus);
        for earlier in context.previous {
            self.reward_continuation(earlier, placement, bonus);
        }
    }

    /// Rewards a quiet move apart from the moves before it.
    #[inline(always)]
    pub fn reward_slot(&mut self, slot: QuietSlot, bonus: i32) {
        nudge(&mut self.quiet[slot.index()], bonus, MOVE_LIMIT);
    }

    #[inline(always)]
    pub fn reward_continuation(&mut self, earlier: Placement, later: Placement, bonus: i32) {
        if !earlier.is_none() {
            nudge(&mut self.continuation[earlier.index()][later.index()], bonus, MOVE_LIMIT);
        }
    }

    #[inline(always)]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[Placement::of(position, mv).index()][victim_slot(position, mv)].into()
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(
            &mut self.noisy[Placement::of(position, mv).index()][victim_slot(position, mv)],
            bonus,
            MOVE_LIMIT,
        );
    }

    /// Starts to load the correction that follows these two moves.
    #[inline(always)]
    pub fn prefetch(&self, before: Placement, last: Placement) {
        prefetch(&self.move_corrections[before.index()][last.index()]);
    }

    /// By how much searches have beaten the evaluation in positions with these pawns, pieces or last moves.
    #[inline(always)]
    pub fn correction(&self, position: &Position, [last, before, _]: Previous) -> i32 {
        let mut sum = i32::from(self.move_corrections[before.index()][last.index()]);
        for (table, key) in self.corrections.iter().zip(position.part_keys()) {
            sum += i32::from(table[key as usize % CORRECTION_SLOTS][position.mover().index()]);
        }
        sum / CORRECTION_GRAIN
    }

    /// Notes that a search of `depth` found `error` more than the corrected evaluation.
    #[inline(always)]
    pub fn correct(&mut self, position: &Position, previous: Previous, error: i32, depth: i32) {
        let change = (2 * error * depth).clamp(-CORRECTION_LIMIT / 5, CORRECTION_LIMIT / 5);
        let [last, before, _] = previous;
        if !last.is_none() && !before.is_none() {
            nudge(
                &mut self.move_corrections[before.index()][last.index()],
                change,
                CORRECTION_LIMIT,
            );
        }
        for (table, key) in self.corrections.iter_mut().zip(position.part_keys()) {
            nudge(
                &mut table[key as usize % CORRECTION_SLOTS][position.mover().index()],
                change,
                CORRECTION_LIMIT,
            );
        }
    }
}

/// A promotion that captures nothing takes the king's slot.
#[inline(always)]
fn victim_slot(position: &Position, mv: Move) -> usize {
    position.victim(mv).unwrap_or(Role::King).index()
}
