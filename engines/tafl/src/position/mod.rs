//! The pieces and their moves.

mod endings;

use arrayvec::ArrayVec;
use plywood_core::random::mix;
use plywood_core::{Outcome, Seat, Turn};

use crate::board::{Board, Squares, Way, for_each, for_ways, neighbours, step};
use endings::Ending;

/// Each of 24 attackers has at most 20 moves.
pub(crate) type Moves = ArrayVec<Move, { 24 * 20 }>;

/// A variant with its switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub board: &'static Board,
    /// Whether there are shield walls and forts, and the defenders lose by repetition.
    pub is_copenhagen: bool,
    /// Whether two attackers capture a king that is away from the throne.
    pub weak_king: bool,
}

/// A piece's move along a rank or a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Move {
    pub(crate) from: u8,
    pub(crate) to: u8,
    /// Whether it closes a piece in, or takes the king to a corner or within sight of one.
    pub(crate) is_sharp: bool,
}

/// A state of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) attackers: Squares,
    /// The king is among them.
    pub(crate) defenders: Squares,
    pub(crate) king: Squares,
    pub(crate) attackers_to_move: bool,
    pub(crate) ending: Option<Ending>,
    pub(crate) rules: Rules,
}

impl Position {
    #[inline(always)]
    pub(crate) fn empty(&self) -> Squares {
        self.rules.board.squares & !(self.attackers | self.defenders)
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, of_attackers: bool) -> Squares {
        if of_attackers { self.attackers } else { self.defenders }
    }

    #[inline(always)]
    pub(crate) fn own(&self) -> Squares {
        self.pieces(self.attackers_to_move)
    }

    /// Calls `visit` with sets of squares that `pieces` can pass or reach, each with what the way
    /// there adds to a square's number.
    #[inline(always)]
    fn each_reach(&self, pieces: Squares, mut visit: impl FnMut(Squares, Way)) {
        let empty = self.empty();
        for_ways!(way => {
            let (mut front, mut offset) = (step(pieces, way) & empty, 0);
            while front != 0 {
                offset += way;
                visit(front, offset);
                front = step(front, way) & empty;
            }
        });
    }

    /// Lists the moves of some of the mover's pieces to some squares, and marks those to `sharp`.
    #[inline(always)]
    pub(crate) fn list(&self, pieces: Squares, targets: Squares, sharp: Squares, out: &mut Moves) {
        let sharp = [sharp as u64, (sharp >> 64) as u64];
        self.each_reach(
            pieces,
            #[inline(always)]
            |front, offset| {
                for_each(front & targets, |to| {
                    let is_sharp = sharp[usize::from(to / 64 % 2)] >> (to % 64) & 1 != 0;
                    out.push(Move { from: to.wrapping_add_signed(-offset), to, is_sharp });
                });
            },
        );
    }

    /// A piece that is walled in by the empty throne may still cross it.
    #[inline(always)]
    fn has_move(&self) -> bool {
        let free = self.empty() & !self.rules.board.restricted();
        neighbours(self.own()) & free != 0 || plywood_core::Position::count_moves(self) > 0
    }
}

impl plywood_core::Position for Position {
    type Move = Move;
    type Moves = Moves;

    #[inline(always)]
    fn turn(&self) -> Turn {
        Turn::Player(Seat((!self.attackers_to_move).into()))
    }

    #[inline(always)]
    fn legal_moves(&self, out: &mut Moves) {
        if self.ending.is_some() {
            return;
        }
        let traps = self.traps(self.attackers_to_move);
        if !self.attackers_to_move {
            self.list(self.king, !0, traps | self.exits(), out);
        }
        self.list(self.own() & !self.king, !self.rules.board.restricted(), traps, out);
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.ending.is_some() {
            return 0;
        }
        let (free, mut moves) = (!self.rules.board.restricted(), 0);
        self.each_reach(self.own() & self.king, |front, _| moves += front.count_ones());
        self.each_reach(self.own() & !self.king, |front, _| moves += (front & free).count_ones());
        moves as usize
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let (from, to) = (1 << mv.from, 1 << mv.to);
        if self.attackers_to_move {
            self.attackers ^= from | to;
            self.defenders &= !self.captured_by(to);
            self.king &= self.defenders;
            self.ending = self.win_of_attackers();
        } else {
            self.defenders ^= from | to;
            self.king = if self.king == from { to } else { self.king };
            self.attackers &= !self.captured_by(to);
            self.ending = self.win_of_defenders();
        }
        self.attackers_to_move = !self.attackers_to_move;
    }

    /// Mixing the words is as quick as keeping a key up to date.
    #[inline(always)]
    fn key(&self) -> u64 {
        let fold =
            |squares: Squares, seed: u64| mix(squares as u64 ^ mix((squares >> 64) as u64 ^ seed));
        fold(self.attackers, u64::from(self.attackers_to_move) << 63)
            ^ fold(self.defenders, u64::from(self.king.trailing_zeros() % 128) << 57).rotate_left(1)
    }

    #[inline(always)]
    fn outcome(&self, earlier: &[u64]) -> Option<Outcome> {
        let win =
            |of_attackers: bool, reason| Outcome::win(Seat((!of_attackers).into()), 2, reason);
        if let Some(ending) = self.ending {
            Some(win(ending.is_won_by_attackers(), ending.reason()))
        } else if !self.has_move() {
            Some(win(!self.attackers_to_move, "no legal move"))
        } else if !self.is_third_occurrence(earlier, earlier.len()) {
            None
        } else if self.rules.is_copenhagen {
            Some(win(true, "threefold repetition"))
        } else {
            Some(Outcome::draw(2, "threefold repetition"))
        }
    }
}
