//! A position as an ID describes it, before it is checked against the rules.

use plywood_core::{InputError, Seat};

use super::MATCH_IGNORED;
use crate::rules::board::{BAR, Board, CHECKERS, POINTS, Side, highest, mirrored};
use crate::rules::position::{Cube, MAX_DOUBLINGS, Phase, Position, opponent};

pub struct Setup {
    pub board: Board,
    pub on_roll: Seat,
    /// None at the start of a turn.
    pub phase: Option<Phase>,
    pub cube: Cube,
    pub is_match: bool,
}

/// A side with these checkers on its points, from 1, and on the bar.
pub fn side_of(counts: [u8; BAR as usize], name: &str) -> Result<Side, InputError> {
    match counts.iter().copied().map(u32::from).sum::<u32>() {
        total if total <= CHECKERS.into() => Ok(Side::with((1..).zip(counts))),
        total => {
            Err(InputError::new(format!("{name} has {total} checkers, but {CHECKERS} at most")))
        }
    }
}

impl Setup {
    /// White is about to take its turn.
    pub fn of(board: Board) -> Self {
        Self { board, on_roll: Seat(0), phase: None, cube: Cube::default(), is_match: false }
    }

    pub fn into_table(
        mut self,
        usual_cube: Option<Cube>,
        warnings: &mut Vec<String>,
    ) -> Result<Position, InputError> {
        let has_cube = usual_cube.is_some();
        self.check(has_cube)?;
        if self.is_match {
            warnings.push(MATCH_IGNORED.to_owned());
            // In a match, an XGID has the Crawford game in this place.
            self.cube.is_jacoby = false;
        }
        self.cube.is_jacoby |= usual_cube.is_some_and(|cube| cube.is_jacoby);
        if !has_cube && self.cube != Cube::default() {
            let what = if self.cube.counts_gammons() {
                "the cube"
            } else {
                "the cube with its Jacoby rule"
            };
            warnings.push(format!("{what} is ignored; --rule cube=true brings it into play"));
        }
        let table = Position::new(self.board, self.on_roll, has_cube.then_some(self.cube));
        let phase = self.phase.filter(|_| !self.board.is_over()).unwrap_or(table.phase);
        Ok(Position { phase, ..table })
    }

    pub fn check(&self, has_cube: bool) -> Result<(), InputError> {
        let Board { mover, other } = self.board;
        let shared = mover.holding(1) & mirrored(other.holding(1)) & POINTS;
        let is_offered = matches!(self.phase, Some(Phase::Doubled | Phase::Passed));
        let fault = if shared != 0 {
            format!("both sides have checkers on the mover's point {}", highest(shared))
        } else if mover.has_finished() && other.has_finished() {
            "there are no checkers on the board".to_owned()
        } else if self.cube.doublings + u8::from(is_offered) > MAX_DOUBLINGS {
            format!("the cube goes no higher than {}", 1 << MAX_DOUBLINGS)
        } else if is_offered && !has_cube {
            "a double has been offered, so give --rule cube=true".to_owned()
        } else if is_offered && self.cube.owner == Some(opponent(self.on_roll)) {
            "the side that doubles does not own the cube".to_owned()
        } else {
            return Ok(());
        };
        Err(InputError::new(fault))
    }
}
