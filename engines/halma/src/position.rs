//! Positions, and their moves.

use arrayvec::ArrayVec;
use plywood_core::bits::squares;
use plywood_core::grid::Square;
use plywood_core::random::mix;
use plywood_core::{Counts, Outcome, Seat, Turn};

use crate::board::{DIRECTIONS, Squares, for_directions, jump, number, seen_from, square};
use crate::rules::Rules;

/// Each of 19 pieces has at most 8 steps, and the 63 other squares of its parity to jump to.
pub(crate) type Moves = ArrayVec<Move, { 19 * (8 + 63) }>;

const fn camps(widths: &[u8]) -> [Squares; 4] {
    [
        Squares::camp(0, widths),
        Squares::camp(1, widths),
        Squares::camp(2, widths),
        Squares::camp(3, widths),
    ]
}

static CAMPS_OF_TWO: [Squares; 4] = camps(&[5, 5, 4, 3, 2]);
static CAMPS_OF_FOUR: [Squares; 4] = camps(&[4, 4, 3, 2]);

/// A step or a chain of jumps, by its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(2))]
pub struct Move {
    pub(crate) from: u8,
    pub(crate) to: u8,
}

impl Move {
    pub(crate) const PASS: Self = Self { from: 0, to: 0 };
}

/// A state of play. A player is known by the corner that it starts in, clockwise from a16.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) pieces: [Squares; 4],
    pub(crate) occupied: Squares,
    /// The sum of each player's [distances](Self::distance).
    pub(crate) distances: [i32; 4],
    /// The corner to move.
    pub(crate) mover: usize,
    pub(crate) rules: Rules,
    key: u64,
    plies: u32,
}

impl Position {
    pub(crate) fn new(pieces: [Squares; 4], mover: usize, rules: Rules) -> Self {
        let (occupied, distances) = (Squares::NONE, [0; 4]);
        let mut position =
            Self { pieces: [occupied; 4], occupied, distances, mover, rules, key: 0, plies: 0 };
        for (corner, pieces) in pieces.into_iter().enumerate() {
            pieces.for_each(|at| position.toggle(corner, at, 1));
        }
        position
    }

    pub(crate) fn start(rules: Rules) -> Self {
        let [a, _, b, _] = CAMPS_OF_TWO;
        let two = [a, Squares::NONE, b, Squares::NONE];
        Self::new(if rules.has_teams { CAMPS_OF_FOUR } else { two }, 0, rules)
    }

    /// The corners from one player to the next.
    #[inline(always)]
    pub(crate) fn stride(&self) -> usize {
        if self.rules.has_teams { 1 } else { 2 }
    }

    /// Gives the move to the next player.
    #[inline(always)]
    pub(crate) fn hand_over(&mut self) {
        self.mover = (self.mover + self.stride()) % 4;
    }

    #[inline(always)]
    pub(crate) fn seat_of(&self, corner: usize) -> usize {
        if self.rules.has_teams { corner } else { corner / 2 }
    }

    #[inline(always)]
    pub(crate) fn target(&self, corner: usize) -> Squares {
        (if self.rules.has_teams { &CAMPS_OF_FOUR } else { &CAMPS_OF_TWO })[corner ^ 2]
    }

    /// The files and ranks from a square to the far corner, and one more outside the target.
    #[inline(always)]
    pub(crate) fn distance(&self, corner: usize, at: u8) -> i32 {
        let Square { file, rank } = square(seen_from(corner ^ 2, at));
        i32::from(file + rank) + i32::from(!self.target(corner).has(at))
    }

    /// Adds a piece if `change` is 1, and removes it if that is -1.
    #[inline(always)]
    fn toggle(&mut self, corner: usize, at: u8, change: i32) {
        self.pieces[corner].toggle(at);
        self.occupied.toggle(at);
        self.distances[corner] += change * self.distance(corner, at);
        self.key ^= mix((corner as u64) << 8 | u64::from(at));
    }

    #[inline(always)]
    fn is_home(&self, corner: usize) -> bool {
        let (target, [_, _, partner, _]) = (self.target(corner), self.rules.around(corner));
        (target & !self.occupied).is_empty()
            && !(target & self.pieces[corner]).is_empty()
            && (target & self.pieces[partner]).is_empty()
            && (self.rules.blocked_home || target == self.pieces[corner])
    }

    #[inline(always)]
    fn is_side_home(&self, corner: usize) -> bool {
        self.is_home(corner)
            && (!self.rules.has_teams || self.is_home(self.rules.around(corner)[2]))
    }

    /// A corner of the side that has won. The side that has just moved comes first.
    #[inline(always)]
    fn winner(&self) -> Option<usize> {
        let [last, rival, ..] = self.rules.around((self.mover + 4 - self.stride()) % 4);
        if self.is_side_home(last) { Some(last) } else { self.is_side_home(rival).then_some(rival) }
    }

    /// For each direction, the squares that the mover can step to.
    #[inline(always)]
    fn steps(&self) -> [Squares; 8] {
        let (own, target) = (self.pieces[self.mover], self.target(self.mover));
        for_directions!(way => {
            (own.stepped(way) & target | (own & !target).stepped(way)) & !self.occupied
        })
    }

    /// Calls `visit` with each piece that can jump, and the places in its word where it can stop.
    #[inline(always)]
    fn each_jumper(&self, mut visit: impl FnMut(u8, u64)) {
        let (own, target) = (self.pieces[self.mover], self.target(self.mover));
        let take_offs = for_directions!(way => self.occupied.take_offs(way));
        for word in 0..4 {
            let open = take_offs.map(|squares| squares.0[word]);
            for place in squares(own.0[word] & open.iter().fold(0, |any, open| any | open)) {
                let allowed = if target.0[word] >> place & 1 != 0 { target.0[word] } else { !0 };
                let passable = if self.rules.leaves_target { !0 } else { allowed };
                let (mut reached, mut newest) = (0, 1 << place);
                while newest != 0 {
                    let onward = (0..8).map(|way| jump(newest & open[way], DIRECTIONS[way]));
                    newest = onward.fold(0, |all, landings| all | landings) & !reached & passable;
                    reached |= newest;
                }
                visit((word as u8) << 6 | place, reached & allowed);
            }
        }
    }
}

impl plywood_core::Position for Position {
    type Move = Move;
    type Moves = Moves;

    #[inline(always)]
    fn turn(&self) -> Turn {
        Turn::Player(Seat(self.seat_of(self.mover) as u8))
    }

    #[inline(always)]
    fn side(&self, seat: Seat) -> usize {
        if self.rules.partners_beside { seat.index() / 2 } else { seat.index() % 2 }
    }

    #[inline(always)]
    fn legal_moves(&self, out: &mut Moves) {
        if self.winner().is_some() {
            return;
        }
        self.each_jumper(|from, stops| {
            out.extend(squares(stops).map(|place| Move { from, to: from & !63 | place }));
        });
        for (steps, (right, up)) in self.steps().into_iter().zip(DIRECTIONS) {
            steps.for_each(|to| {
                let Square { file, rank } = square(to);
                let from =
                    Square::new(file.wrapping_add_signed(-right), rank.wrapping_add_signed(-up));
                out.push(Move { from: number(from), to });
            });
        }
        if out.is_empty() {
            out.push(Move::PASS);
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.winner().is_some() {
            return 0;
        }
        let mut moves = 0;
        for steps in self.steps() {
            moves += steps.len();
        }
        self.each_jumper(|_, stops| moves += stops.count_ones());
        moves.max(1) as usize
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        // The two halves of a pass undo each other.
        self.toggle(self.mover, mv.from, -1);
        self.toggle(self.mover, mv.to, 1);
        self.hand_over();
        self.plies += 1;
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.key ^ mix(!(self.mover as u64))
    }

    #[inline(always)]
    fn outcome(&self, earlier: &[u64]) -> Option<Outcome> {
        let seats = 0..4 / self.stride();
        if let Some(winner) = self.winner() {
            let side = |seat: usize| self.side(Seat(seat as u8));
            let shares = seats.map(|seat| f64::from(side(seat) == side(self.seat_of(winner))));
            return Some(Outcome::new(shares, "home"));
        }
        let reason =
            if self.rules.draws.repetition && self.is_third_occurrence(earlier, earlier.len()) {
                "threefold repetition"
            } else {
                (self.plies >= self.rules.draws.plies.into()).then_some("ply limit")?
            };
        Some(Outcome::new(seats.map(|_| 0.5), reason))
    }

    #[inline(always)]
    fn counts(&self) -> Counts {
        Counts::until(self.plies, self.rules.draws.plies.into())
    }
}
