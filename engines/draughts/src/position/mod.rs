//! The rules, but for the captures.

mod perft;

use plywood_core::bits::squares;
use plywood_core::random::mix;
use plywood_core::{Counts, Outcome, Seat, Turn};
use smallvec::SmallVec;

use crate::board::{Way, step, step_back};
use crate::variant::Variant;

/// The plies in which a lone king must be beaten by one or two pieces.
const SHORT_ENDGAME: u16 = 10;

/// Only a board full of kings spills onto the heap.
pub(crate) type Moves = SmallVec<[Move; 40]>;

/// A step, a slide, or a chain of jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) captured: u64,
    /// The directions of the jumps, which tell two ways round a ring apart.
    pub(crate) turns: u32,
    pub(crate) from: u8,
    pub(crate) to: u8,
    /// Whether a man has become a king on the way.
    pub(crate) is_crowned: bool,
}

impl Move {
    /// The move between two single squares.
    #[inline(always)]
    pub(crate) fn new(from: u64, to: u64, captured: u64) -> Self {
        let (from, to) = (from.trailing_zeros() as u8, to.trailing_zeros() as u8);
        Self { captured, turns: 0, from, to, is_crowned: false }
    }
}

/// A state of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) own: u64,
    pub(crate) other: u64,
    pub(crate) kings: u64,
    /// Plies in which only kings have moved, and nothing was captured.
    pub(crate) quiet_plies: u16,
    /// Plies under the same [`endgame_limit`](Self::endgame_limit).
    pub(crate) endgame_plies: u16,
    pub(crate) white_to_move: bool,
    pub(crate) variant: Variant,
}

impl Position {
    #[inline(always)]
    pub(crate) fn new(
        variant: Variant,
        [white, black]: [u64; 2],
        kings: u64,
        white_to_move: bool,
    ) -> Self {
        let (own, other) = if white_to_move { (white, black) } else { (black, white) };
        Self { own, other, kings, quiet_plies: 0, endgame_plies: 0, white_to_move, variant }
    }

    pub(crate) fn start(variant: Variant) -> Self {
        Self::new(variant, [variant.home(true), variant.home(false)], 0, variant.white_starts())
    }

    /// White's pieces and Black's.
    #[inline(always)]
    pub(crate) fn by_colour(&self) -> [u64; 2] {
        if self.white_to_move { [self.own, self.other] } else { [self.other, self.own] }
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub(crate) fn passed(&self) -> Self {
        Self { own: self.other, other: self.own, white_to_move: !self.white_to_move, ..*self }
    }

    /// The same game with the colours swapped and the board turned.
    #[inline(always)]
    pub(crate) fn mirrored(&self) -> Self {
        Self {
            own: self.variant.turned(self.own),
            other: self.variant.turned(self.other),
            kings: self.variant.turned(self.kings),
            white_to_move: !self.white_to_move,
            ..*self
        }
    }

    #[inline(always)]
    pub(crate) fn empty(&self) -> u64 {
        self.variant.squares() & !(self.own | self.other)
    }

    /// The mover's two forward directions, and then the backward ones.
    #[inline(always)]
    pub(crate) fn ways(&self) -> [Way; 4] {
        if self.white_to_move { [5, 6, 59, 58] } else { [59, 58, 5, 6] }
    }

    /// Calls `visit` with sets of squares that the mover can go to without a capture, each with the
    /// rotation that leads there.
    #[inline(always)]
    fn each_reach(&self, mut visit: impl FnMut(u64, Way)) {
        let (empty, ways, kings) = (self.empty(), self.ways(), self.own & self.kings);
        visit(step(self.own & !kings, ways[0]) & empty, ways[0]);
        visit(step(self.own & !kings, ways[1]) & empty, ways[1]);
        if kings == 0 {
            return;
        }
        for way in ways {
            let (mut front, mut rotation) = (kings, 0);
            loop {
                (front, rotation) = (step(front, way) & empty, rotation + way);
                visit(front, rotation);
                if front == 0 || !self.variant.has_sliding_kings() {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn count_steps(&self) -> u32 {
        let mut steps = 0;
        self.each_reach(|targets, _| steps += targets.count_ones());
        steps
    }

    /// Calls `visit` with each move that the mover has if there is no capture.
    #[inline(always)]
    pub(crate) fn each_step(&self, mut visit: impl FnMut(Move)) {
        self.each_reach(
            #[inline(always)]
            |targets, rotation| {
                for to in squares(targets) {
                    visit(Move::new(step_back(1 << to, rotation), 1 << to, 0));
                }
            },
        );
    }

    /// Makes a move, but leaves the counts of plies as they are.
    #[inline(always)]
    pub(crate) fn moved(&self, mv: Move) -> Self {
        let (from, to) = (1 << mv.from, 1 << mv.to);
        let crown = if self.kings & from != 0 || mv.is_crowned { !0 } else { self.far_rank() };
        let kings = self.kings & !(from | mv.captured) | to & crown;
        Self { own: self.own ^ from ^ to, other: self.other ^ mv.captured, kings, ..*self }.passed()
    }

    #[inline(always)]
    pub(crate) fn crowns(&self, mv: Move) -> bool {
        mv.is_crowned || self.far_rank() >> mv.to & !self.kings >> mv.from & 1 != 0
    }

    /// Where the mover's men are crowned.
    #[inline(always)]
    pub(crate) fn far_rank(&self) -> u64 {
        self.variant.far_rank(self.white_to_move)
    }

    /// The plies in which a lone king must be beaten by up to three pieces with a king among them.
    #[inline(always)]
    fn endgame_limit(&self) -> Option<u16> {
        let have_kings = self.own & self.kings != 0 && self.other & self.kings != 0;
        if !self.variant.is_international() || !have_kings {
            return None;
        }
        match (self.own.count_ones(), self.other.count_ones()) {
            (1, 3) | (3, 1) => Some(32),
            (1, 1 | 2) | (2, 1) => Some(SHORT_ENDGAME),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn seat(&self) -> u8 {
        u8::from(self.white_to_move != self.variant.white_starts())
    }
}

impl plywood_core::Position for Position {
    type Move = Move;
    type Moves = Moves;

    const SERIAL_DEPTH: u32 = 6;

    #[inline(always)]
    fn turn(&self) -> Turn {
        Turn::Player(Seat(self.seat()))
    }

    #[inline(always)]
    fn legal_moves(&self, out: &mut Moves) {
        if self.must_capture() {
            self.list_captures(out);
        } else {
            self.each_step(|mv| out.push(mv));
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.must_capture() { self.count_captures() } else { self.count_steps() as usize }
    }

    fn count_leaves(&self, depth: u32) -> u64 {
        perft::count_leaves(self, depth)
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let is_quiet = mv.captured == 0 && self.kings >> mv.from & 1 != 0;
        let limit = self.endgame_limit();
        *self = self.moved(mv);
        let counted = |plies: u16, goes_on| if goes_on { plies.saturating_add(1) } else { 0 };
        self.quiet_plies = counted(self.quiet_plies, is_quiet);
        self.endgame_plies =
            counted(self.endgame_plies, limit.is_some() && limit == self.endgame_limit());
    }

    /// Mixing three words is quicker than keeping a key through chains of captures.
    #[inline(always)]
    fn key(&self) -> u64 {
        mix(self.own ^ mix(self.other ^ mix(self.kings))) ^ u64::from(self.white_to_move)
    }

    #[inline(always)]
    fn outcome(&self, earlier: &[u64]) -> Option<Outcome> {
        let ([left, right, back_left, back_right], kings) = (self.ways(), self.own & self.kings);
        let neighbours = step(self.own, left)
            | step(self.own, right)
            | step(kings, back_left)
            | step(kings, back_right);
        if neighbours & self.empty() == 0 && !self.must_capture() {
            let reason = if self.own == 0 { "no piece left" } else { "no legal move" };
            return Some(Outcome::win(Seat(self.seat() ^ 1), 2, reason));
        }
        let reason = if self.is_third_occurrence(earlier, self.quiet_plies.into()) {
            "threefold repetition"
        } else if self.quiet_plies >= self.variant.quiet_limit() {
            "quiet-ply limit"
        } else {
            (self.endgame_plies >= self.endgame_limit()?).then_some("endgame limit")?
        };
        Some(Outcome::draw(2, reason))
    }

    #[inline(always)]
    fn counts(&self) -> Counts {
        let mut counts =
            Counts::of_quiet_plies(self.quiet_plies.into(), self.variant.quiet_limit().into());
        if let Some(limit) = self.endgame_limit() {
            counts.left[1] = limit.saturating_sub(self.endgame_plies);
        }
        if self.variant.is_international() {
            // The next move may start the shorter count of an ending.
            counts.safe = counts.nearest().min(SHORT_ENDGAME + 1);
        }
        counts
    }
}
