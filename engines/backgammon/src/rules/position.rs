//! A game in progress: the board, the cube, and whose turn it is to do what.

use plywood_core::random::mix;
use plywood_core::{Outcome, Seat, Turn};

use super::board::Board;
use super::dice::Dice;
use super::plays::{Play, Plays};

/// The cube stops at 4096, as in GNU Backgammon.
pub const MAX_DOUBLINGS: u8 = 12;

/// A roll, a play, or a decision about the cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// The dice fall.
    Roll(Dice),
    /// The checkers move.
    Play(Play),
    /// The player could double, and rolls instead.
    NoDouble,
    /// The player offers to double the stake.
    Double,
    /// The other accepts, and owns the cube.
    Take,
    /// The other gives up the game at the old stake.
    Pass,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cube {
    pub doublings: u8,
    pub owner: Option<Seat>,
    /// The Jacoby rule: gammons count only once the cube has been turned.
    pub is_jacoby: bool,
}

impl Cube {
    pub fn value(self) -> u32 {
        1 << self.doublings
    }

    pub fn counts_gammons(self) -> bool {
        !self.is_jacoby || self.owner.is_some()
    }
}

/// What the side on roll is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The first roll under the tournament custom, which is no double.
    Opening,
    MayDouble,
    Doubled,
    /// The other side has passed a double.
    Passed,
    Rolling,
    Playing(Dice),
}

/// A backgammon position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) on_roll: Seat,
    pub(crate) phase: Phase,
    /// The cube, if the rules have one.
    pub(crate) cube: Option<Cube>,
}

pub const fn opponent(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}

impl Position {
    /// The position at the start of a turn.
    pub(crate) fn new(board: Board, on_roll: Seat, cube: Option<Cube>) -> Self {
        let may_double = cube.is_some_and(|cube| {
            cube.owner != Some(opponent(on_roll)) && cube.doublings < MAX_DOUBLINGS
        });
        let phase = if may_double && !board.is_over() { Phase::MayDouble } else { Phase::Rolling };
        Self { board, on_roll, phase, cube }
    }

    pub(crate) fn with_seats_swapped(self) -> Self {
        let cube = self.cube.map(|cube| Cube { owner: cube.owner.map(opponent), ..cube });
        Self { on_roll: opponent(self.on_roll), cube, ..self }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.board.is_over() || self.phase == Phase::Passed
    }

    /// The seat that decides next, or that is about to roll.
    pub(crate) fn actor(&self) -> Seat {
        if self.phase == Phase::Doubled { opponent(self.on_roll) } else { self.on_roll }
    }

    pub(crate) fn plays(&self, dice: Dice) -> Plays {
        let mut plays = Plays::with_capacity(32);
        self.board.plays(dice, &mut plays);
        plays
    }
}

impl plywood_core::Position for Position {
    type Move = Move;
    type Moves = Vec<Move>;

    fn turn(&self) -> Turn {
        match self.phase {
            Phase::Opening | Phase::Rolling if !self.is_over() => Turn::Chance,
            _ => Turn::Player(self.actor()),
        }
    }

    fn legal_moves(&self, out: &mut Vec<Move>) {
        let rolls = Dice::ALL.into_iter();
        match self.phase {
            _ if self.board.is_over() => {}
            Phase::Passed => {}
            Phase::Opening => out.extend(rolls.filter(|dice| !dice.is_double()).map(Move::Roll)),
            Phase::Rolling => out.extend(rolls.map(Move::Roll)),
            Phase::MayDouble => out.extend([Move::NoDouble, Move::Double]),
            Phase::Doubled => out.extend([Move::Take, Move::Pass]),
            Phase::Playing(dice) => {
                out.extend(self.plays(dice).iter().map(|&(play, _)| Move::Play(play)))
            }
        }
    }

    fn play(&mut self, mv: Move) {
        match mv {
            Move::Roll(dice) => self.phase = Phase::Playing(dice),
            Move::NoDouble => self.phase = Phase::Rolling,
            Move::Double => self.phase = Phase::Doubled,
            Move::Pass => self.phase = Phase::Passed,
            Move::Take => {
                let owner = Some(opponent(self.on_roll));
                self.cube =
                    self.cube.map(|cube| Cube { doublings: cube.doublings + 1, owner, ..cube });
                self.phase = Phase::Rolling;
            }
            Move::Play(play) => {
                for &(from, to) in play.steps() {
                    self.board.carry(from, to);
                }
                *self = Self::new(self.board.turned(), opponent(self.on_roll), self.cube);
            }
        }
    }

    fn key(&self) -> u64 {
        let phase = match self.phase {
            Phase::Opening => 0,
            Phase::MayDouble => 1,
            Phase::Doubled => 2,
            Phase::Passed => 3,
            Phase::Rolling => 4,
            Phase::Playing(dice) => 8 * dice.high + dice.low,
        };
        let Cube { doublings, owner, is_jacoby } = self.cube.unwrap_or_default();
        let owner = owner.map_or(2 + u8::from(is_jacoby), |seat| seat.0);
        let rest = [phase, self.on_roll.0, doublings, owner];
        self.board.key() ^ mix(u32::from_le_bytes(rest).into())
    }

    fn outcome(&self, _: &[u64]) -> Option<Outcome> {
        let (winner, loser) = match self.board {
            Board { mover, other } if other.has_finished() => (opponent(self.on_roll), mover),
            _ if self.is_over() => (self.on_roll, self.board.other),
            _ => return None,
        };
        let (points, reason) = match loser.points_lost() {
            _ if self.phase == Phase::Passed => (1, "double passed"),
            _ if !self.cube.is_none_or(Cube::counts_gammons) => (1, "borne off"),
            1 => (1, "borne off"),
            2 => (2, "gammon"),
            _ => (3, "backgammon"),
        };
        Some(Outcome::win(winner, 2, reason).for_points(points * self.cube.map_or(1, Cube::value)))
    }

    fn chance_weight(&self, mv: Move) -> u32 {
        if matches!(mv, Move::Roll(dice) if !dice.is_double()) { 2 } else { 1 }
    }
}
