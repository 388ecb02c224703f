//! A game in progress: the board, the turn, the passes, and the boards that must not come again.

use arrayvec::ArrayVec;
use plywood_core::random::mix;
use plywood_core::{InputError, Outcome, Turn};

use super::board::Board;
use super::past::Past;
use super::point::{Cell, Colour, MAX_POINTS, MAX_SIZE, Point};
use super::point_set::PointSet;
use super::recent::{Played, RECENT_MOVES};
use super::terms::{Ko, Rules, Stated, Terms};

/// A stone or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A stone of the side to move.
    Place(Point),
    /// No stone.
    Pass,
}

/// A position of Go, with its rules and its past.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) mover: Colour,
    pub(crate) terms: Terms,
    pub(crate) stated: Stated,
    /// The stones that Black and White have captured.
    pub(crate) prisoners: [u32; 2],
    /// The passes in a row that led here.
    pub(crate) passes: u8,
    /// The last move and those before, as far as they are known.
    pub(crate) recent: [Option<Played>; RECENT_MOVES],
    /// The points on which a stone would bring back an earlier board.
    pub(crate) forbidden: Vec<Point>,
    past: Past,
    /// No board so far has had fewer empty points.
    fewest_empties: usize,
    /// The points on which Black, and White, have had a stone.
    trodden: [PointSet; 2],
}

impl Position {
    /// An empty board of 2 to 19 lines, with Black to move, under Chinese rules.
    pub fn new(size: u8, komi: f64) -> Result<Self, InputError> {
        if !(2..=MAX_SIZE).contains(&size) {
            return Err(InputError::new(format!("a board has 2 to {MAX_SIZE} lines, not {size}")));
        }
        Self::of(Board::new(size), Colour::Black, Terms::default()).with_komi(komi)
    }

    pub(crate) fn of(board: Board, mover: Colour, terms: Terms) -> Self {
        let mut trodden = [PointSet::default(); 2];
        for point in board.points() {
            board.at(point).colour().inspect(|&colour| trodden[colour as usize].insert(point));
        }
        Self {
            trodden,
            fewest_empties: board.empties().len(),
            board,
            mover,
            terms,
            stated: Stated::default(),
            prisoners: [0; 2],
            passes: 0,
            recent: [None; RECENT_MOVES],
            forbidden: Vec::new(),
            past: Past::default(),
        }
    }

    /// Stones that were set up, on this position's terms, if every chain has a liberty.
    pub(crate) fn with_board(&self, board: Board, mover: Colour) -> Result<Self, InputError> {
        let is_smothered =
            |&point: &Point| board.at(point) != Cell::Empty && !board.has_liberty(point);
        match board.points().find(is_smothered) {
            Some(stone) => Err(InputError::new(format!("the chain at {stone} has no liberty"))),
            None => Ok(Self {
                stated: self.stated,
                prisoners: self.prisoners,
                ..Self::of(board, mover, self.terms)
            }),
        }
    }

    /// The same position with these points added to White's.
    pub fn with_komi(mut self, komi: f64) -> Result<Self, InputError> {
        if komi.abs() <= 1000.0 {
            self.terms.komi = komi;
            return Ok(self);
        }
        Err(InputError::new(format!("komi is a number from -1000 to 1000, not {komi}")))
    }

    /// The same position under these rules. If their ko differs, it knows only what is forbidden now.
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> Self {
        if std::mem::replace(&mut self.terms.rules, rules).ko() != rules.ko() {
            self.past = Past::default();
            self.forbidden.clone().into_iter().for_each(|point| self.forbid(point));
        }
        self
    }

    /// The same board with `colour` to move, and with play resumed if it had ended.
    #[must_use]
    pub fn resumed_by(mut self, colour: Colour) -> Self {
        if colour != self.mover || self.is_over() {
            (self.mover, self.passes, self.recent) = (colour, 0, [None; RECENT_MOVES]);
            self.find_forbidden();
        }
        self
    }

    /// The side to move.
    pub fn mover(&self) -> Colour {
        self.mover
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        self.terms.rules
    }

    /// The lines of the board.
    pub fn size(&self) -> u8 {
        self.board.size()
    }

    /// The points that White is given, beside any for a handicap.
    pub fn komi(&self) -> f64 {
        self.terms.komi
    }

    /// The points that hold stones, row by row from the top.
    pub fn stones(&self) -> impl Iterator<Item = Point> {
        self.board.points().filter(|&point| self.board.at(point) != Cell::Empty)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.passes >= 2
    }

    /// A board with a side to move, as far as the rule of ko tells such apart.
    fn situation(&self, board: u64, mover: Colour) -> u64 {
        if self.terms.rules.ko() == Ko::Situational && mover == Colour::White {
            !board
        } else {
            board
        }
    }

    fn situation_after(&self, point: Point) -> u64 {
        self.situation(self.board.hash_after(point, self.mover), !self.mover)
    }

    /// Takes it that a stone on this empty point would bring back an earlier board.
    pub(crate) fn forbid(&mut self, point: Point) {
        self.past.push(self.situation_after(point));
        self.trodden[self.mover as usize].insert(point);
        self.fewest_empties = self.fewest_empties.min(self.board.empties().len() - 1);
        self.find_forbidden();
    }

    fn find_forbidden(&mut self) {
        let mut forbidden = std::mem::take(&mut self.forbidden);
        let Self { board, mover, terms, .. } = &*self;
        // A stone that takes none off leaves fewer empty points, which mostly no board has had.
        let may_repeat = board.empties().len() > self.fewest_empties;
        let repeats = |point| {
            let after = if terms.rules.allows_suicide() || board.would_capture(point, *mover) {
                Some(board.hash_after(point, *mover))
            } else {
                may_repeat.then(|| board.hash_with(point, *mover))
            };
            after.is_some_and(|after| self.past.contains(self.situation(after, !*mover)))
                && self.has_room_on(point)
        };
        forbidden.clear();
        // A stone that stays where its side has never had one makes a new board.
        let mut suspects = *board.empty_set();
        if !terms.rules.allows_suicide() {
            suspects = suspects.within(&self.trodden[*mover as usize]);
        }
        suspects.for_each(board.size(), |point| forbidden.extend(repeats(point).then_some(point)));
        forbidden.sort_unstable();
        self.forbidden = forbidden;
    }

    /// Whether a stone on this empty point is no suicide, or one that the rules allow.
    #[inline(always)]
    fn has_room_on(&self, point: Point) -> bool {
        self.terms.rules.allows_suicide() && !self.board.chains_beside(point, self.mover).is_empty()
            || self.board.can_breathe(point, self.mover)
    }

    /// Why the side to move may not put a stone on a point, if it may not.
    pub(crate) fn objection(&self, point: Point) -> Option<&'static str> {
        if self.board.at(point) != Cell::Empty {
            Some("the point is taken")
        } else if !self.has_room_on(point) {
            Some("it would be suicide")
        } else {
            self.forbidden
                .contains(&point)
                .then_some("the ko rule forbids it: the board would be as it was before")
        }
    }

    /// Whether a stone on this point would undo the last move.
    pub(crate) fn retakes_ko(&self, point: Point) -> bool {
        self.recent[0].is_some_and(|last| last.ko == Some(point))
    }

    /// A stone always has room beside an empty point.
    fn allowed(&self) -> PointSet {
        let mut allowed = *self.board.empty_set();
        allowed
            .lonely()
            .for_each(self.size(), |point| allowed.remove_if(!self.has_room_on(point), point));
        self.forbidden.iter().for_each(|&point| allowed.remove(point));
        allowed
    }

    /// A chain that the stone leaves without a liberty is taken off, whether or not the rules allow that.
    fn place(&mut self, point: Point) -> Played {
        let Self { board, mover, prisoners, .. } = self;
        let empties = board.empties().len() - 1;
        let played = Played::on(board, point, *mover);
        prisoners[*mover as usize] += (board.empties().len() - empties) as u32;
        if !board.has_liberty(point) {
            prisoners[!*mover as usize] += board.chain_size(point) as u32;
            board.remove(point, *mover);
        }
        self.fewest_empties = self.fewest_empties.min(board.empties().len());
        self.trodden[*mover as usize].insert(point);
        played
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
            let room = &mut [Point::default(); MAX_POINTS + 1];
            out.extend(self.allowed().list(self.size(), room).iter().copied().map(Move::Place));
            out.push(Move::Pass);
        }
    }

    fn count_moves(&self) -> usize {
        if self.is_over() { 0 } else { 1 + self.allowed().count() }
    }

    fn play(&mut self, mv: Move) {
        let ko = self.terms.rules.ko();
        if ko == Ko::Simple {
            self.past = Past::default();
        }
        if mv != Move::Pass || ko == Ko::Situational {
            self.past.push(self.situation(self.board.hash(), self.mover));
        }
        self.recent.copy_within(..RECENT_MOVES - 1, 1);
        (self.recent[0], self.passes) = match mv {
            Move::Place(point) => (Some(self.place(point)), 0),
            Move::Pass => (Some(Played::PASS), self.passes + 1),
        };
        self.mover = !self.mover;
        self.find_forbidden();
    }

    fn key(&self) -> u64 {
        let [black, white] =
            if self.terms.rules.counts_territory() { self.prisoners } else { [0; 2] };
        let state = !(u64::from(black.wrapping_sub(white)) << 8
            | (2 * u64::from(self.passes) + self.mover as u64));
        self.forbidden
            .iter()
            .fold(self.board.hash() ^ mix(state), |key, point| mix(key ^ u64::from(point.0)))
    }

    /// Deeper counts depend on every earlier board, in any order.
    fn perft_key(&self) -> u64 {
        self.key().wrapping_add(self.past.key())
    }

    /// Capturing dead stones would cost points of territory, so there they are judged.
    fn outcome(&self, earlier: &[u64]) -> Option<Outcome> {
        match (self.is_over(), self.terms.rules.counts_territory()) {
            (true, true) => Some(self.result_without(&self.dead_stones())),
            (true, false) => Some(self.result_without(&[])),
            (false, true) => self
                .is_third_occurrence(earlier, earlier.len())
                .then(|| Outcome::draw(2, "repetition")),
            (false, false) => None,
        }
    }
}
