//! Positions, and their moves.

use plywood_core::bits::squares;
use plywood_core::random::mix;
use plywood_core::{Counts, Outcome, Seat, Turn};
use smallvec::SmallVec;

use crate::board::{DIRECTIONS, HEAVEN, Offset, beyond, shift};
use crate::rules::{Landing, Rules};

/// Twelve kings have 48 steps. Only the paths of jumps can spill onto the heap.
pub(crate) type Moves = SmallVec<[Move; 48]>;

/// A step, or a chain of jumps, as the mover sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) from: u8,
    pub(crate) to: u8,
    pub(crate) jumps: u8,
    /// The direction of each jump in two bits, the first one lowest.
    directions: u32,
}

impl Move {
    #[inline(always)]
    pub(crate) fn legs(self) -> impl Iterator<Item = Offset> {
        (0..self.jumps).map(move |jump| DIRECTIONS[(self.directions >> (2 * jump) & 3) as usize])
    }
}

/// A state of play, as the mover sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) own: u64,
    pub(crate) other: u64,
    pub(crate) kings: u64,
    /// The seat to move: 0 for White.
    pub(crate) side: u8,
    pub(crate) quiet_plies: u16,
    pub(crate) rules: Rules,
}

impl Position {
    pub(crate) const START: Self = Self {
        own: HEAVEN & 0xFF_FFFF,
        other: HEAVEN >> 40 << 40,
        kings: 0,
        side: 0,
        quiet_plies: 0,
        rules: Rules::USUAL,
    };

    /// The same pieces with the other side to move, and so from its view.
    #[inline(always)]
    pub(crate) fn turned(&self) -> Self {
        Self {
            own: self.other.reverse_bits(),
            other: self.own.reverse_bits(),
            kings: self.kings.reverse_bits(),
            side: self.side ^ 1,
            ..*self
        }
    }

    #[inline(always)]
    pub(crate) fn is_decided(&self) -> bool {
        self.own & HEAVEN == 0 || self.other & HEAVEN == 0
    }

    /// Those of `pieces` that may go in a direction.
    #[inline(always)]
    fn facing(&self, pieces: u64, (_, ahead): Offset) -> u64 {
        if ahead > 0 { pieces } else { pieces & self.kings }
    }

    /// The squares that the mover's pieces may not land on, when they come by this offset.
    #[inline(always)]
    fn barred(&self, offset: Offset) -> u64 {
        match self.rules.kings_merge {
            true => self.other,
            false => self.other | self.own & (self.kings | shift(self.kings, offset)),
        }
    }

    #[inline(always)]
    fn barred_to_jumps(&self, (right, ahead): Offset) -> u64 {
        match self.rules.landing {
            Landing::Barred => self.other | self.own,
            _ => self.barred((2 * right, 2 * ahead)),
        }
    }

    #[inline(always)]
    fn steps(&self, direction: Offset) -> u64 {
        shift(self.facing(self.own, direction), direction) & !self.barred(direction)
    }

    #[inline(always)]
    pub(crate) fn count_steps(&self) -> u32 {
        let [a, b, c, d] = DIRECTIONS;
        let count = |targets: u64| targets.count_ones();
        count(self.steps(a)) + count(self.steps(b)) + count(self.steps(c)) + count(self.steps(d))
    }

    /// The mover's pieces that can jump.
    #[inline(always)]
    pub(crate) fn jumpers(&self) -> u64 {
        let mut jumpers = 0;
        for direction @ (right, ahead) in DIRECTIONS {
            let exposed = self.other & !shift(self.barred_to_jumps(direction), (-right, -ahead));
            jumpers |= self.facing(self.own, direction) & shift(exposed, (-right, -ahead));
        }
        jumpers
    }

    /// Moves one of the mover's pieces, and tells whether it merged with another.
    #[inline(always)]
    fn carry(&mut self, from: u8, to: u8) -> bool {
        let merges = self.own >> to & 1 != 0;
        let is_king = merges || self.kings >> from & 1 != 0;
        self.own = self.own & !(1 << from) | 1 << to;
        self.kings = self.kings & !(1 << from) | u64::from(is_king) << to;
        merges
    }

    /// Slides a jumped piece to the left, and returns where it comes to rest, if anywhere.
    #[inline(always)]
    fn push_aside(&mut self, jumped: u8) -> u64 {
        let open = !((self.own | 1 << jumped) >> (jumped & 56)) as u8;
        let files = open.rotate_right(u32::from(jumped & 7)).leading_zeros() as i8 + 1;
        let rest = u64::from(open != 0) << beyond(jumped, (-files, 0));
        let is_king = self.kings >> jumped & 1 != 0 || self.other & rest != 0;
        self.other = self.other & !(1 << jumped) | rest;
        self.kings = self.kings & !(1 << jumped) | if is_king { rest } else { 0 };
        rest
    }

    fn each_jump(&self, jumpers: u64, visit: &mut impl FnMut(Move)) {
        for from in squares(jumpers) {
            self.jump_on(Move { from, to: from, jumps: 0, directions: 0 }, 0, visit);
        }
    }

    /// `spent` holds the pieces that this move has jumped.
    fn jump_on(&self, so_far: Move, spent: u64, visit: &mut impl FnMut(Move)) {
        let (at, mut goes_on) = (so_far.to, false);
        let ways = if self.kings >> at & 1 != 0 { 4 } else { 2 };
        for (code, &direction) in (0..).zip(&DIRECTIONS[..ways]) {
            let over = beyond(at, direction);
            let to = beyond(over, direction);
            if (self.other & !spent) >> over & 1 == 0
                || self.barred_to_jumps(direction) >> to & 1 != 0
            {
                continue;
            }
            goes_on = true;
            let directions = so_far.directions | code << (2 * so_far.jumps);
            let (longer, mut next) =
                (Move { to, jumps: so_far.jumps + 1, directions, ..so_far }, *self);
            if next.carry(at, to) && self.rules.landing == Landing::EndsMove {
                visit(longer);
            } else if self.rules.slides_at_once {
                let rest = next.push_aside(over);
                let is_fair_game = self.rules.jumps_new_kings && self.other & rest != 0;
                next.jump_on(longer, if is_fair_game { spent } else { spent | rest }, visit);
            } else {
                next.jump_on(longer, spent | 1 << over, visit);
            }
        }
        if !goes_on {
            visit(so_far);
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
        match self.jumpers() {
            _ if self.is_decided() => {}
            0 => {
                for direction @ (right, ahead) in DIRECTIONS {
                    for to in squares(self.steps(direction)) {
                        let from = beyond(to, (-right, -ahead));
                        out.push(Move { from, to, jumps: 0, directions: 0 });
                    }
                }
            }
            jumpers => self.each_jump(jumpers, &mut |mv| out.push(mv)),
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        match self.jumpers() {
            _ if self.is_decided() => 0,
            0 => self.count_steps() as usize,
            jumpers => {
                let mut jumps = 0;
                self.each_jump(jumpers, &mut |_| jumps += 1);
                jumps
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let is_quiet = mv.jumps == 0 && !self.carry(mv.from, mv.to);
        let mut at = mv.from;
        for direction in mv.legs() {
            let over = beyond(at, direction);
            let from = std::mem::replace(&mut at, beyond(over, direction));
            self.carry(from, at);
            if self.rules.slides_at_once {
                self.push_aside(over);
            }
        }
        if !self.rules.slides_at_once {
            mv.legs().fold(mv.from, |at, direction| {
                self.push_aside(beyond(at, direction));
                beyond(beyond(at, direction), direction)
            });
        }
        self.quiet_plies = if is_quiet { self.quiet_plies.saturating_add(1) } else { 0 };
        *self = self.turned();
    }

    /// Mixing three words is quicker than keeping a key through slides and merges.
    #[inline(always)]
    fn key(&self) -> u64 {
        mix(self.own ^ mix(self.other ^ mix(self.kings))) ^ u64::from(self.side)
    }

    #[inline(always)]
    fn outcome(&self, earlier: &[u64]) -> Option<Outcome> {
        if self.is_decided() {
            let winner = self.side ^ u8::from(self.own & HEAVEN == 0);
            Some(Outcome::win(Seat(winner), 2, "no piece in heaven"))
        } else if self.count_steps() == 0 && self.jumpers() == 0 {
            Some(match self.rules.stuck_loses {
                true => Outcome::win(Seat(self.side ^ 1), 2, "no legal move"),
                false => Outcome::draw(2, "no legal move"),
            })
        } else if self.rules.draws.repetition && self.is_third_occurrence(earlier, earlier.len()) {
            Some(Outcome::draw(2, "threefold repetition"))
        } else {
            (self.quiet_plies >= self.rules.draws.plies)
                .then(|| Outcome::draw(2, "quiet-ply limit"))
        }
    }

    #[inline(always)]
    fn counts(&self) -> Counts {
        Counts::until(self.quiet_plies.into(), self.rules.draws.plies.into())
    }
}
