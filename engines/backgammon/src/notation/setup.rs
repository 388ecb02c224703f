//! A position as an ID describes it, before it is checked against the rules.

use plywood_core::{InputError, Seat};

use crate::rules::board::{BAR, Board, CHECKERS, POINTS, Side, highest, mirrored};
use crate::rules::position::{Cube, MAX_DOUBLINGS, Phase, Position, opponent};
use crate::rules::score::MatchScore;
use crate::rules::switches::Rules;

pub struct Setup {
    pub board: Board,
    pub on_roll: Seat,
    /// None at the start of a turn.
    pub phase: Option<Phase>,
    pub cube: Cube,
    /// The length of the match, or 0 for money.
    pub length: u16,
    pub points: [u16; 2],
    pub is_crawford: bool,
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

/// The board, if it can stand.
pub fn check_board(board: Board) -> Result<Board, InputError> {
    let Board { mover, other } = board;
    match mover.holding(1) & mirrored(other.holding(1)) & POINTS {
        0 if mover.has_finished() && other.has_finished() => {
            Err(InputError::new("there are no checkers on the board"))
        }
        0 => Ok(board),
        shared => Err(InputError::new(format!(
            "both sides have checkers on the mover's point {}",
            highest(shared)
        ))),
    }
}

impl Setup {
    /// White is about to take its turn, for money.
    pub fn of(board: Board) -> Self {
        let (cube, length, points, is_crawford) = Default::default();
        Self { board, on_roll: Seat(0), phase: None, cube, length, points, is_crawford }
    }

    pub fn into_table(
        self,
        rules: &Rules,
        warnings: &mut Vec<String>,
    ) -> Result<Position, InputError> {
        let Self { board, on_roll, is_crawford, .. } = self;
        check_board(board)?;
        let score = rules.stated_score(self.length.into(), self.points, warnings);
        let score = score.map(|score| MatchScore { is_crawford, ..score }).or(rules.score);
        let cube = self.cube_under(rules, score.is_some(), warnings);
        let table = Position { board, on_roll, phase: Phase::Rolling, cube, score };
        let table = table.with_turn(board, on_roll);
        let phase = self.phase.filter(|_| !board.is_over()).unwrap_or(table.phase);
        let table = Position { phase, ..table };
        self.fault(&table).map_or(Ok(table), |fault| Err(InputError::new(fault)))
    }

    fn is_offered(&self) -> bool {
        matches!(self.phase, Some(Phase::Doubled | Phase::Passed))
    }

    /// A cube that has been turned or offered is in play, unless the rules forbid it.
    fn cube_under(
        &self,
        rules: &Rules,
        is_match: bool,
        warnings: &mut Vec<String>,
    ) -> Option<Cube> {
        let usual = rules.cube.unwrap_or_default();
        // GNU Backgammon keeps its Jacoby flag through a match, in which it means nothing.
        let is_money = !is_match && self.length == 0;
        let cube = Cube {
            is_jacoby: !is_match && (usual.is_jacoby || is_money && self.cube.is_jacoby),
            has_beavers: !is_match && (usual.has_beavers || is_money && self.cube.has_beavers),
            ..self.cube
        };
        let is_used = cube.doublings > 0 || cube.owner.is_some() || self.is_offered();
        if rules.cube.is_some() || (is_match || is_used) && !rules.forbids_cube {
            return Some(cube);
        }
        if is_used || cube.is_jacoby {
            let what =
                if cube.counts_gammons() { "the cube" } else { "the cube with its Jacoby rule" };
            warnings.push(format!("{what} is ignored; --rule cube=true brings it into play"));
        }
        None
    }

    fn fault(&self, table: &Position) -> Option<String> {
        let (Cube { doublings, owner, .. }, is_offered) = (self.cube, self.is_offered());
        let fault = match table.score {
            _ if doublings + u8::from(is_offered) > MAX_DOUBLINGS => {
                &format!("the cube goes no higher than {}", 1 << MAX_DOUBLINGS)
            }
            _ if is_offered && table.cube.is_none() => {
                "a double has been offered, so give --rule cube=true"
            }
            _ if is_offered && owner == Some(opponent(self.on_roll)) => {
                "the side that doubles does not own the cube"
            }
            Some(score) if score.winner().is_some() && !table.is_over() => {
                &format!("at {score} the match is over")
            }
            Some(score)
                if score.is_crawford && (is_offered || doublings > 0 || owner.is_some()) =>
            {
                "the Crawford game has no cube"
            }
            Some(score) if score.is_crawford && !score.is_at_match_point() && !table.is_over() => {
                "in the Crawford game a side needs just one point"
            }
            _ => return None,
        };
        Some(fault.to_owned())
    }
}
