//! A game in progress: the board, the turn, the passes, and the boards that must not come again.

use std::cmp::Ordering;

use arrayvec::ArrayVec;
use plywood_core::random::mix;
use plywood_core::{InputError, Outcome, Turn};

use super::board::Board;
use super::past::Past;
use super::point::{Cell, Colour, MAX_POINTS, MAX_SIZE, Point};

/// A stone or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A stone of the side to move.
    Place(Point),
    /// No stone.
    Pass,
}

/// A position of Go, with its komi and its past.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) mover: Colour,
    pub(crate) komi: f64,
    /// The passes in a row that led here.
    pub(crate) passes: u8,
    /// The last move and the one before, as far as they are known.
    pub(crate) recent: [Move; 2],
    /// The points on which a stone would bring back an earlier board.
    pub(crate) forbidden: Vec<Point>,
    /// Whether its text gives its komi, since that or its size is not its game's.
    pub(crate) states_rules: bool,
    past: Past,
    /// No board so far has had fewer empty points.
    fewest_empties: usize,
}

impl Position {
    /// An empty board of 2 to 19 lines, with Black to move.
    pub fn new(size: u8, komi: f64) -> Result<Self, InputError> {
        if !(2..=MAX_SIZE).contains(&size) {
            return Err(InputError::new(format!("a board has 2 to {MAX_SIZE} lines, not {size}")));
        }
        Self::of(Board::new(size), Colour::Black, 0.0).with_komi(komi)
    }

    pub(crate) fn of(board: Board, mover: Colour, komi: f64) -> Self {
        let (fewest_empties, recent) = (board.empties().len(), [Move::Pass; 2]);
        Self {
            board,
            mover,
            komi,
            passes: 0,
            recent,
            forbidden: Vec::new(),
            states_rules: false,
            past: Past::default(),
            fewest_empties,
        }
    }

    /// A position from stones that were set up, if every chain has a liberty.
    pub(crate) fn checked(board: Board, mover: Colour, komi: f64) -> Result<Self, InputError> {
        let is_smothered =
            |&point: &Point| board.at(point) != Cell::Empty && !board.has_liberty(point);
        match board.points().find(is_smothered) {
            Some(stone) => Err(InputError::new(format!("the chain at {stone} has no liberty"))),
            None => Ok(Self::of(board, mover, komi)),
        }
    }

    /// The same position with these points added to White's.
    pub fn with_komi(self, komi: f64) -> Result<Self, InputError> {
        if komi.abs() <= 1000.0 {
            return Ok(Self { komi, ..self });
        }
        Err(InputError::new(format!("komi is a number from -1000 to 1000, not {komi}")))
    }

    pub(crate) fn stating_rules(self, states_rules: bool) -> Self {
        Self { states_rules, ..self }
    }

    /// The same board with `colour` to move, and with play resumed if it had ended.
    #[must_use]
    pub fn resumed_by(mut self, colour: Colour) -> Self {
        if colour != self.mover || self.is_over() {
            (self.mover, self.passes) = (colour, 0);
            self.find_forbidden();
        }
        self
    }

    /// The lines of the board.
    pub fn size(&self) -> u8 {
        self.board.size()
    }

    /// The points that White is given.
    pub fn komi(&self) -> f64 {
        self.komi
    }

    /// The points that hold stones, row by row from the top.
    pub fn stones(&self) -> impl Iterator<Item = Point> {
        self.board.points().filter(|&point| self.board.at(point) != Cell::Empty)
    }

    /// Black's area less White's and the komi, once the stones on these points are taken off.
    pub fn lead_without(&self, dead: &[Point]) -> f64 {
        let [black, white] =
            if dead.is_empty() { self.board.areas() } else { self.board.without(dead).areas() };
        f64::from(black) - f64::from(white) - self.komi
    }

    pub(crate) fn result_without(&self, dead: &[Point], reason: &'static str) -> Outcome {
        match self.lead_without(dead).partial_cmp(&0.0) {
            Some(Ordering::Greater) => Outcome::win(Colour::Black.seat(), 2, reason),
            Some(Ordering::Less) => Outcome::win(Colour::White.seat(), 2, reason),
            _ => Outcome::draw(2, "equal areas"),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.passes >= 2
    }

    /// Takes it that a stone on this empty point would bring back an earlier board.
    pub(crate) fn forbid(&mut self, point: Point) {
        self.past.push(self.board.hash_after(point, self.mover));
        self.fewest_empties = self.fewest_empties.min(self.board.empties().len() - 1);
        self.find_forbidden();
    }

    fn find_forbidden(&mut self) {
        let Self { board, mover, .. } = self;
        // A stone that captures nothing leaves fewer empty points, which mostly no board has had.
        let is_fullest = board.empties().len() <= self.fewest_empties;
        let repeats = |&point: &Point| {
            (!is_fullest || board.would_capture(point, *mover))
                && self.past.contains(board.hash_after(point, *mover))
        };
        self.forbidden.clear();
        self.forbidden.extend(board.empties().iter().copied().filter(repeats));
        self.forbidden.sort_unstable();
    }

    /// Why the side to move may not put a stone on a point, if it may not.
    pub(crate) fn objection(&self, point: Point) -> Option<&'static str> {
        if self.board.at(point) != Cell::Empty {
            Some("the point is taken")
        } else if !self.board.can_breathe(point, self.mover) {
            Some("it would be suicide")
        } else {
            self.forbidden
                .contains(&point)
                .then_some("the ko rule forbids it: the board would be as it was before")
        }
    }

    /// Whether a stone on this point would undo the last move.
    pub(crate) fn retakes_ko(&self, point: Point) -> bool {
        self.recent[0] != Move::Pass
            && self.past.last() == Some(self.board.hash_after(point, self.mover))
    }

    /// Like `play`, but a chain that the move leaves without a liberty is taken off.
    pub(crate) fn play_foreign(&mut self, mv: Move) {
        plywood_core::Position::play(self, mv);
        if let Move::Place(point) = mv
            && !self.board.has_liberty(point)
        {
            self.board.remove(point, !self.mover);
            self.find_forbidden();
        }
    }

    fn allows(&self, point: Point) -> bool {
        self.board.can_breathe(point, self.mover) && !self.forbidden.contains(&point)
    }
}

impl plywood_core::Position for Position {
    type Move = Move;
    type Moves = ArrayVec<Move, { MAX_POINTS + 1 }>;

    fn turn(&self) -> Turn {
        Turn::Player(self.mover.seat())
    }

    fn legal_moves(&self, out: &mut Self::Moves) {
        if !self.is_over() {
            let is_legal =
                |&point: &Point| self.board.at(point) == Cell::Empty && self.allows(point);
            self.board.points().filter(is_legal).for_each(|point| out.push(Move::Place(point)));
            out.push(Move::Pass);
        }
    }

    fn count_moves(&self) -> usize {
        if self.is_over() {
            0
        } else {
            1 + self.board.empties().iter().filter(|&&point| self.allows(point)).count()
        }
    }

    fn play(&mut self, mv: Move) {
        self.passes += 1;
        if let Move::Place(point) = mv {
            self.past.push(self.board.hash());
            self.board.play(point, self.mover);
            self.fewest_empties = self.fewest_empties.min(self.board.empties().len());
            self.passes = 0;
        }
        (self.mover, self.recent) = (!self.mover, [mv, self.recent[0]]);
        self.find_forbidden();
    }

    fn key(&self) -> u64 {
        let state = !(2 * u64::from(self.passes) + self.mover as u64);
        self.forbidden
            .iter()
            .fold(self.board.hash() ^ mix(state), |key, point| mix(key ^ u64::from(point.0)))
    }

    /// Deeper counts depend on every earlier board, in any order.
    fn perft_key(&self) -> u64 {
        self.key().wrapping_add(self.past.key())
    }

    fn outcome(&self, _earlier: &[u64]) -> Option<Outcome> {
        self.is_over().then(|| self.result_without(&[], "larger area"))
    }
}
