//! How a game ends.

use plywood_core::{Outcome, Seat};

use super::{Bitboard, Board, Colour, Position, Role};

/// Plies without a capture or a pawn move that draw the game.
pub(super) const FIFTY_MOVES: u32 = 100;

impl Board {
    /// Whether any series of legal moves could let `colour` mate, as far as the material tells.
    #[inline]
    pub fn has_mating_material(&self, colour: Colour) -> bool {
        let (pawns, knights, bishops) =
            (self.role(Role::Pawn), self.role(Role::Knight), self.role(Role::Bishop));
        let force = self.side(colour) & !self.role(Role::King);
        if (force & (pawns | self.straight_sliders())).any() {
            true
        } else if (force & knights).any() {
            // A lone knight needs a blocker beside the king, and a queen there could take it.
            force.has_several()
                || (self.side(!colour) & !self.role(Role::King) & !self.role(Role::Queen)).any()
        } else {
            let on_both_colours = (bishops & Bitboard::DARK_SQUARES).any()
                && (bishops & !Bitboard::DARK_SQUARES).any();
            force.any() && (on_both_colours || (pawns | knights).any())
        }
    }

    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        (self.role(Role::Pawn) | self.straight_sliders()).is_empty()
            && !Colour::BOTH.into_iter().any(|colour| self.has_mating_material(colour))
    }
}

impl Position {
    #[inline(always)]
    pub(crate) fn is_checkmate(&self) -> bool {
        self.in_check() && self.has_no_moves()
    }

    #[inline(always)]
    pub(crate) fn is_stalemate(&self) -> bool {
        !self.in_check() && self.has_no_moves()
    }

    #[inline(always)]
    fn has_no_moves(&self) -> bool {
        self.board().count_moves(self.mover(), self.safety()) == 0
    }

    /// Whether the count of quiet plies has run out. A mate on the last of them still wins.
    #[inline(always)]
    pub(crate) fn fifty_moves_passed(&self) -> bool {
        self.quiet_plies() >= FIFTY_MOVES
    }

    /// How many plies ago this position stood before, the latest first.
    #[inline(always)]
    pub(crate) fn repetitions<'a>(&self, earlier: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
        let (key, reach) = (self.hash(), earlier.len().min(self.quiet_plies() as usize));
        (2..reach / 2 + 1)
            .map(|moves| 2 * moves)
            .filter(move |ago| earlier[earlier.len() - ago] == key)
    }

    pub(super) fn ending(&self, earlier: &[u64]) -> Option<Outcome> {
        let reason = if self.has_no_moves() {
            if self.in_check() {
                return Some(Outcome::win(Seat(!self.mover() as u8), 2, "checkmate"));
            }
            "stalemate"
        } else if self.board().has_insufficient_material() {
            "insufficient material"
        } else if self.fifty_moves_passed() {
            "fifty-move rule"
        } else if self.repetitions(earlier).count() >= 2 {
            "threefold repetition"
        } else {
            return None;
        };
        Some(Outcome::draw(2, reason))
    }
}
