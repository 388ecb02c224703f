//! The rules.

use arrayvec::ArrayVec;
use plywood_core::bits::squares;
use plywood_core::random::mix;
use plywood_core::{Counts, Outcome, Seat, Turn};

use crate::board::Board;

/// Stands for the hand, or for no removal. Its bit lies outside every board.
pub(crate) const NOWHERE: u8 = 24;

/// At most 40 lines to move along, each with a choice of 12 men to remove.
pub(crate) type Moves = ArrayVec<Move, 480>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Nine,
    Lasker,
    Twelve,
    Six,
}

/// A variant with its switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub variant: Variant,
    pub board: Board,
    /// Each side's men at the start.
    pub men: u8,
    pub flying: bool,
    /// The quiet plies that draw; 0 for no limit.
    pub quiet_limit: u32,
}

impl Rules {
    pub const fn of(variant: Variant) -> Self {
        let (board, men) = match variant {
            Variant::Nine => (Board::THREE_SQUARES, 9),
            Variant::Lasker => (Board::THREE_SQUARES, 10),
            Variant::Twelve => (Board::WITH_DIAGONALS, 12),
            Variant::Six => (Board::TWO_SQUARES, 6),
        };
        Self { variant, board, men, flying: true, quiet_limit: 100 }
    }
}

/// A placement or a step, with the removal that it earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Move {
    pub(crate) from: u8,
    pub(crate) to: u8,
    pub(crate) removed: u8,
}

/// A state of play. Pairs hold the mover first and then the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) men: [u32; 2],
    pub(crate) in_hand: [u8; 2],
    /// The seat to move: 0 for White.
    pub(crate) side: u8,
    /// Plies since the last placement or removal.
    pub(crate) quiet_plies: u32,
    pub(crate) rules: Rules,
}

impl Position {
    #[inline(always)]
    pub(crate) fn empty(&self) -> u32 {
        self.rules.board.points & !(self.men[0] | self.men[1])
    }

    /// The men on the board and in hand, of the mover (0) or the opponent (1).
    #[inline(always)]
    pub(crate) fn total(&self, who: usize) -> u32 {
        self.men[who].count_ones() + u32::from(self.in_hand[who])
    }

    #[inline(always)]
    pub(crate) fn flies(&self, who: usize) -> bool {
        self.rules.flying && self.in_hand[who] == 0 && self.men[who].count_ones() == 3
    }

    #[inline(always)]
    pub(crate) fn may_step(&self, who: usize) -> bool {
        self.in_hand[who] == 0 || self.rules.variant == Variant::Lasker
    }

    #[inline(always)]
    pub(crate) fn is_out_of_quiet_plies(&self) -> bool {
        self.rules.quiet_limit != 0 && self.quiet_plies >= self.rules.quiet_limit
    }

    /// The opponent's men that a mill may remove.
    #[inline(always)]
    pub(crate) fn removable(&self) -> u32 {
        let loose = self.men[1] & !self.rules.board.in_mills(self.men[1]);
        if loose == 0 { self.men[1] } else { loose }
    }

    /// For each direction, the empty points that a side can step to, and those that close a mill.
    #[inline(always)]
    pub(crate) fn steps(&self, who: usize) -> [(u32, u32); 4] {
        let (board, empty) = (self.rules.board, self.empty());
        let (reached, closers) = (board.steps(self.men[who]), board.closers(self.men[who]));
        // A man cannot close the line that it moves along.
        let on_square = closers.ahead | closers.behind | closers.between;
        let step = |to: u32, closing: u32| (to & empty, to & empty & closing);
        [
            step(reached[0], closers.ahead | closers.across),
            step(reached[1], closers.behind | closers.across),
            step(reached[2], on_square),
            step(reached[3], on_square),
        ]
    }

    /// Lists the moves that close a mill, and the others too if `QUIET`.
    #[inline(always)]
    pub(crate) fn generate<const QUIET: bool>(&self, out: &mut Moves) {
        if self.total(0) < 3 || self.total(1) < 3 {
            return;
        }
        let (board, empty) = (self.rules.board, self.empty());
        if self.in_hand[0] > 0 {
            self.add::<QUIET>(empty, board.closers(self.men[0]).any(), |_| NOWHERE, out);
        }
        if self.flies(0) {
            for from in squares(self.men[0]) {
                let closing = board.closers(self.men[0] ^ 1 << from).any();
                self.add::<QUIET>(empty, closing, |_| from, out);
            }
        } else if self.may_step(0) {
            let [clockwise, anticlockwise, inward, outward] = self.steps(0);
            let turned = |to: u8, by: u8| to & !7 | (to + by) & 7;
            self.add::<QUIET>(clockwise.0, clockwise.1, |to| turned(to, 7), out);
            self.add::<QUIET>(anticlockwise.0, anticlockwise.1, |to| turned(to, 1), out);
            self.add::<QUIET>(inward.0, inward.1, |to| to - 8, out);
            self.add::<QUIET>(outward.0, outward.1, |to| to + 8, out);
        }
    }

    #[inline(always)]
    fn add<const QUIET: bool>(
        &self,
        targets: u32,
        closing: u32,
        origin: impl Fn(u8) -> u8,
        out: &mut Moves,
    ) {
        let removing = if self.men[1] == 0 { 0 } else { targets & closing };
        for to in squares(removing) {
            for removed in squares(self.removable()) {
                out.push(Move { from: origin(to), to, removed });
            }
        }
        if QUIET {
            for to in squares(targets & !removing) {
                out.push(Move { from: origin(to), to, removed: NOWHERE });
            }
        }
    }
}

impl plywood_core::Position for Position {
    type Move = Move;
    type Moves = Moves;

    #[inline(always)]
    fn turn(&self) -> Turn {
        Turn::Player(Seat(self.side))
    }

    #[inline(always)]
    fn legal_moves(&self, out: &mut Moves) {
        self.generate::<true>(out);
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.total(0) < 3 || self.total(1) < 3 {
            return 0;
        }
        let (mut moves, mut closing) = (0, 0);
        if self.in_hand[0] > 0 || self.flies(0) {
            // Of three flying men, just one can close a given mill.
            moves = self.empty().count_ones() * if self.in_hand[0] > 0 { 1 } else { 3 };
            closing = (self.empty() & self.rules.board.closers(self.men[0]).any()).count_ones();
        }
        if self.may_step(0) && !self.flies(0) {
            for (targets, closers) in self.steps(0) {
                moves += targets.count_ones();
                closing += closers.count_ones();
            }
        }
        (moves + closing * self.removable().count_ones().saturating_sub(1)) as usize
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let placed = mv.from == NOWHERE;
        self.men = [self.men[1] & !(1 << mv.removed), self.men[0] & !(1 << mv.from) | 1 << mv.to];
        self.in_hand = [self.in_hand[1], self.in_hand[0] - u8::from(placed)];
        self.side ^= 1;
        self.quiet_plies = if placed || mv.removed != NOWHERE { 0 } else { self.quiet_plies + 1 };
    }

    /// The whole position fits a word, so no two share a key.
    #[inline(always)]
    fn key(&self) -> u64 {
        let rest = u64::from(self.in_hand[0] | self.in_hand[1] << 4) | u64::from(self.side) << 8;
        mix(u64::from(self.men[0]) | u64::from(self.men[1]) << 24 | rest << 48)
    }

    #[inline(always)]
    fn outcome(&self, earlier: &[u64]) -> Option<Outcome> {
        let loses = |who: usize, reason| Outcome::win(Seat(self.side ^ who as u8 ^ 1), 2, reason);
        if let Some(who) = (0..2).find(|&who| self.total(who) < 3) {
            Some(loses(who, "fewer than three men"))
        } else if self.empty() == 0 {
            Some(Outcome::draw(2, "full board"))
        } else if self.count_moves() == 0 {
            Some(loses(0, "no legal move"))
        } else if self.is_third_occurrence(earlier, self.quiet_plies as usize) {
            Some(Outcome::draw(2, "threefold repetition"))
        } else {
            self.is_out_of_quiet_plies().then(|| Outcome::draw(2, "quiet-ply limit"))
        }
    }

    #[inline(always)]
    fn counts(&self) -> Counts {
        let limit = if self.rules.quiet_limit == 0 { u32::MAX } else { self.rules.quiet_limit };
        let counts = Counts::of_quiet_plies(self.quiet_plies, limit);
        // The count cannot run while both sides must place.
        let placing = if self.may_step(0) { 0 } else { 2 * self.in_hand[0].min(self.in_hand[1]) };
        Counts { safe: counts.safe.saturating_add(placing.into()), ..counts }
    }
}
