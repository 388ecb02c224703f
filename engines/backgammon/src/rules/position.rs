//! A game or a match in progress: the board, the cube, the score, and whose turn it is to do what.

use plywood_core::random::mix;
use plywood_core::{Outcome, Seat, Turn};

use super::board::Board;
use super::dice::Dice;
use super::plays::{Play, Plays};
use super::score::MatchScore;

/// The cube stops at 4096, as in GNU Backgammon.
pub const MAX_DOUBLINGS: u8 = 12;

/// A roll, a play, a decision about the cube, or the lot that begins a game.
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
    /// The other accepts, doubles again at once, and still owns the cube.
    Beaver,
    /// The next game of a match begins, and this seat has won its first roll.
    Start(Seat),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cube {
    pub doublings: u8,
    pub owner: Option<Seat>,
    /// The Jacoby rule: gammons count only once the cube has been turned.
    pub is_jacoby: bool,
    pub has_beavers: bool,
}

impl Cube {
    pub fn value(self) -> u32 {
        1 << self.doublings
    }

    pub fn counts_gammons(self) -> bool {
        !self.is_jacoby || self.owner.is_some()
    }

    pub fn allows_beaver(self) -> bool {
        self.has_beavers && self.doublings + 2 <= MAX_DOUBLINGS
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
    /// The score, in a match.
    pub(crate) score: Option<MatchScore>,
}

/// How a game has ended.
pub struct Win {
    pub winner: Seat,
    pub points: u32,
    pub reason: &'static str,
}

pub const fn opponent(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}

impl Position {
    /// The start of a game, once `seat` has won the first roll. Nobody doubles before that is played.
    pub(crate) fn opening(
        seat: Seat,
        is_standard: bool,
        cube: Option<Cube>,
        score: Option<MatchScore>,
    ) -> Self {
        let phase = if is_standard { Phase::Opening } else { Phase::Rolling };
        Self { board: Board::start(), on_roll: seat, phase, cube, score }
    }

    /// The start of a turn, with the same cube and score.
    pub(crate) fn with_turn(self, board: Board, on_roll: Seat) -> Self {
        let table = Self { board, on_roll, phase: Phase::Rolling, ..self };
        let may_double = table.has_use_of_cube() && !table.is_cube_dead() && !board.is_over();
        Self { phase: if may_double { Phase::MayDouble } else { Phase::Rolling }, ..table }
    }

    pub(crate) fn has_use_of_cube(&self) -> bool {
        let is_crawford = self.score.is_some_and(|score| score.is_crawford);
        self.cube.is_some_and(|cube| {
            !is_crawford
                && cube.owner != Some(opponent(self.on_roll))
                && cube.doublings < MAX_DOUBLINGS
        })
    }

    /// Whether the side on roll wins the match with any win as it is.
    pub(crate) fn is_cube_dead(&self) -> bool {
        self.score.is_some_and(|score| self.stake() >= score.away(self.on_roll).into())
    }

    pub(crate) fn stake(&self) -> u32 {
        self.cube.map_or(1, Cube::value)
    }

    pub(crate) fn with_seats_swapped(self) -> Self {
        let cube = self.cube.map(|cube| Cube { owner: cube.owner.map(opponent), ..cube });
        let swap =
            |score: MatchScore| MatchScore { points: [score.points[1], score.points[0]], ..score };
        Self { on_roll: opponent(self.on_roll), cube, score: self.score.map(swap), ..self }
    }

    /// Whether the game is over, even if its match is not.
    pub(crate) fn is_over(&self) -> bool {
        self.board.is_over() || self.phase == Phase::Passed
    }

    pub(crate) fn is_between_games(&self) -> bool {
        self.is_over() && self.score.is_some_and(|score| score.winner().is_none())
    }

    /// How the game has ended, if it has.
    pub(crate) fn win(&self) -> Option<Win> {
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
        Some(Win { winner, points: points * self.stake(), reason })
    }

    /// The side that was doubled takes the cube, after so many doublings.
    fn take(&mut self, doublings: u8) {
        let owner = Some(opponent(self.on_roll));
        self.cube =
            self.cube.map(|cube| Cube { doublings: cube.doublings + doublings, owner, ..cube });
        self.phase = Phase::Rolling;
    }

    /// In a match, adds the points of a game that has just ended.
    fn keep_score(&mut self) {
        if let Some(mut score) = self.score
            && let Some(Win { winner, points, .. }) = self.win()
        {
            score.points[winner.index()] += points as u16;
            self.score = Some(score);
        }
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

    /// With its rolls a ply has hundreds of plays, so three could outlast any patience.
    const SERIAL_DEPTH: u32 = 1;

    fn turn(&self) -> Turn {
        match self.phase {
            Phase::Opening | Phase::Rolling if !self.is_over() => Turn::Chance,
            _ if self.is_between_games() => Turn::Chance,
            _ => Turn::Player(self.actor()),
        }
    }

    fn legal_moves(&self, out: &mut Vec<Move>) {
        let rolls = Dice::ALL.into_iter();
        match self.phase {
            _ if self.is_between_games() => out.extend([Seat(0), Seat(1)].map(Move::Start)),
            _ if self.board.is_over() => {}
            Phase::Passed => {}
            Phase::Opening => out.extend(rolls.filter(|dice| !dice.is_double()).map(Move::Roll)),
            Phase::Rolling => out.extend(rolls.map(Move::Roll)),
            Phase::MayDouble => out.extend([Move::NoDouble, Move::Double]),
            Phase::Doubled => {
                out.extend([Move::Take, Move::Pass]);
                out.extend(self.cube.is_some_and(Cube::allows_beaver).then_some(Move::Beaver));
            }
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
            Move::Pass => {
                self.phase = Phase::Passed;
                self.keep_score();
            }
            Move::Take => self.take(1),
            Move::Beaver => self.take(2),
            Move::Play(play) => {
                for &(from, to) in play.steps() {
                    self.board.carry(from, to);
                }
                *self = self.with_turn(self.board.turned(), opponent(self.on_roll));
                self.keep_score();
            }
            Move::Start(seat) => {
                let score =
                    self.score.zip(self.win()).map(|(score, win)| score.for_next_game(win.winner));
                let is_standard = score.is_some_and(|score| score.has_standard_opening);
                *self = Self::opening(seat, is_standard, Some(Cube::default()), score);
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
        let Cube { doublings, owner, is_jacoby, has_beavers } = self.cube.unwrap_or_default();
        let owner =
            owner.map_or(2 + u8::from(is_jacoby), |seat| seat.0) + 4 * u8::from(has_beavers);
        let [white, black, is_crawford, is_match] = self.score.map_or([0; 4], |score| {
            [score.away(Seat(0)), score.away(Seat(1)), score.is_crawford.into(), 1]
        });
        let rest = [phase, self.on_roll.0, doublings, owner, white, black, is_crawford, is_match];
        self.board.key() ^ mix(u64::from_le_bytes(rest))
    }

    fn outcome(&self, _: &[u64]) -> Option<Outcome> {
        let Win { winner, points, reason } = self.win()?;
        match self.score {
            Some(score) => score.winner().map(|winner| Outcome::win(winner, 2, "match won")),
            None => Some(Outcome::win(winner, 2, reason).for_points(points)),
        }
    }

    fn chance_weight(&self, mv: Move) -> u32 {
        if matches!(mv, Move::Roll(dice) if !dice.is_double()) { 2 } else { 1 }
    }
}
