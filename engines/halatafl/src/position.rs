//! Positions, and their moves.

use plywood_core::bits::squares;
use plywood_core::random::mix;
use plywood_core::{Counts, Outcome, Seat, Turn};
use smallvec::SmallVec;

use crate::board::{CROSS, DIRECTIONS, PEN, is_retreat, shift};
use crate::rules::{Rules, Variant};

/// A fox among scattered geese can have many thousands of paths, which spill onto the heap.
pub(crate) type Moves = SmallVec<[Move; 64]>;

/// A step, or a chain of jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) from: u8,
    pub(crate) to: u8,
    pub(crate) jumps: u8,
    /// The direction of each jump in three bits, the first one lowest. 20 geese fit.
    directions: u64,
}

impl Move {
    /// Where each jump lands, and the point that it passes over.
    #[inline(always)]
    pub(crate) fn legs(self) -> impl Iterator<Item = (u8, u8)> {
        (0..self.jumps).scan(self.from, move |at, jump| {
            let offset = DIRECTIONS[(self.directions >> (3 * jump) & 7) as usize];
            let over = at.wrapping_add_signed(offset);
            *at = over.wrapping_add_signed(offset);
            Some((*at, over))
        })
    }
}

/// A state of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) geese: u64,
    pub(crate) foxes: u64,
    pub(crate) fox_to_move: bool,
    /// Plies since the last capture.
    pub(crate) quiet_plies: u32,
    pub(crate) rules: Rules,
}

impl Position {
    #[inline(always)]
    pub(crate) fn empty(&self) -> u64 {
        CROSS & !(self.geese | self.foxes)
    }

    #[inline(always)]
    pub(crate) fn is_pen_full(&self) -> bool {
        self.rules.variant == Variant::Chickens && self.geese & PEN == PEN
    }

    #[inline(always)]
    pub(crate) fn has_too_few_geese(&self) -> bool {
        self.geese.count_ones() < self.rules.fewest_geese.into()
    }

    /// The points on which a first jump of a fox can land.
    #[inline(always)]
    pub(crate) fn landings(&self) -> u64 {
        let mut landings = 0;
        self.rules.each_direction(self.foxes, |_, offset, foxes| {
            landings |= shift(shift(foxes, offset) & self.geese, offset);
        });
        landings & self.empty()
    }

    /// Calls `visit` with each direction's offset, and the points that a side can step to that way.
    #[inline(always)]
    pub(crate) fn each_step(&self, of_foxes: bool, mut visit: impl FnMut(i8, u64)) {
        let (pieces, empty) = (if of_foxes { self.foxes } else { self.geese }, self.empty());
        let retreats = if of_foxes || self.rules.geese_retreat { empty } else { 0 };
        self.rules.each_direction(
            pieces,
            #[inline(always)]
            |_, offset, pieces| {
                visit(
                    offset,
                    shift(pieces, offset) & if is_retreat(offset) { retreats } else { empty },
                );
            },
        );
    }

    #[inline(always)]
    pub(crate) fn count_steps(&self, of_foxes: bool) -> u32 {
        let mut steps = 0;
        self.each_step(of_foxes, |_, targets| steps += targets.count_ones());
        steps
    }

    /// Calls `visit` with each jump of the foxes.
    pub(crate) fn each_jump(&self, visit: &mut impl FnMut(Move)) {
        for from in squares(self.foxes) {
            let start = Move { from, to: from, jumps: 0, directions: 0 };
            self.jump_on(start, self.geese, self.empty() | 1 << from, visit);
        }
    }

    fn jump_on(&self, so_far: Move, geese: u64, empty: u64, visit: &mut impl FnMut(Move)) {
        let mut open = 0_u32;
        if so_far.jumps == 0 || self.rules.chain_jumps {
            self.rules.each_direction(1 << so_far.to, |direction, offset, fox| {
                let landing = shift(shift(fox, offset) & geese, offset) & empty;
                open |= u32::from(landing != 0) << direction;
            });
        }
        if so_far.jumps > 0 && (open == 0 || !self.rules.must_go_on) {
            visit(so_far);
        }
        for direction in squares(open) {
            let offset = DIRECTIONS[usize::from(direction)];
            let longer = Move {
                from: so_far.from,
                to: so_far.to.wrapping_add_signed(2 * offset),
                jumps: so_far.jumps + 1,
                directions: so_far.directions | u64::from(direction) << (3 * so_far.jumps),
            };
            self.jump_on(longer, geese ^ shift(1 << so_far.to, offset), empty, visit);
        }
    }
}

impl plywood_core::Position for Position {
    type Move = Move;
    type Moves = Moves;

    #[inline(always)]
    fn turn(&self) -> Turn {
        Turn::Player(Seat(self.fox_to_move.into()))
    }

    #[inline(always)]
    fn legal_moves(&self, out: &mut Moves) {
        if self.has_too_few_geese() || self.is_pen_full() {
            return;
        }
        if self.fox_to_move && self.landings() != 0 {
            self.each_jump(&mut |mv| out.push(mv));
            if self.rules.must_jump {
                return;
            }
        }
        self.each_step(
            self.fox_to_move,
            #[inline(always)]
            |offset, targets| {
                for to in squares(targets) {
                    out.push(Move {
                        from: to.wrapping_add_signed(-offset),
                        to,
                        jumps: 0,
                        directions: 0,
                    });
                }
            },
        );
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.has_too_few_geese() || self.is_pen_full() {
            return 0;
        }
        let mut jumps = 0;
        if self.fox_to_move && self.landings() != 0 {
            self.each_jump(&mut |_| jumps += 1);
            if self.rules.must_jump {
                return jumps;
            }
        }
        jumps + self.count_steps(self.fox_to_move) as usize
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let path = 1 << mv.from ^ 1 << mv.to;
        self.quiet_plies += 1;
        if self.fox_to_move {
            self.foxes ^= path;
            for (_, over) in mv.legs() {
                self.geese ^= 1 << over;
                self.quiet_plies = 0;
            }
        } else {
            self.geese ^= path;
        }
        self.fox_to_move = !self.fox_to_move;
    }

    /// Mixing two words is as quick as keeping a key up to date.
    #[inline(always)]
    fn key(&self) -> u64 {
        mix(self.geese ^ mix(self.foxes | u64::from(self.fox_to_move)))
    }

    #[inline(always)]
    fn outcome(&self, earlier: &[u64]) -> Option<Outcome> {
        let is_stuck = || {
            self.count_steps(self.fox_to_move) == 0 && !(self.fox_to_move && self.landings() != 0)
        };
        if self.is_pen_full() {
            Some(Outcome::win(Seat(0), 2, "full pen"))
        } else if self.has_too_few_geese() {
            let chickens = self.rules.variant == Variant::Chickens;
            Some(Outcome::win(
                Seat(1),
                2,
                if chickens { "too few chickens" } else { "too few geese" },
            ))
        } else if is_stuck() {
            Some(Outcome::win(Seat((!self.fox_to_move).into()), 2, "no legal move"))
        } else if self.rules.draws.repetition
            && self.is_third_occurrence(earlier, self.quiet_plies as usize)
        {
            Some(Outcome::draw(2, "threefold repetition"))
        } else {
            (self.quiet_plies >= self.rules.draws.plies.into())
                .then(|| Outcome::draw(2, "quiet-ply limit"))
        }
    }

    #[inline(always)]
    fn counts(&self) -> Counts {
        Counts::of_quiet_plies(self.quiet_plies, self.rules.draws.plies.into())
    }
}
