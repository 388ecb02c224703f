//! Positions, rolls and plays as text and pictures.

mod arranger;
mod ids;
mod picture;
mod read_play;
mod setup;
mod write_play;
mod xgid;

use std::str::FromStr;

use plywood_core::picture::{Picture, Stroke};
use plywood_core::text::quoted;
use plywood_core::{InputError, MoveFault, Notation, Position as _, without_move_number};

pub use ids::missing_lines;
pub use picture::CHECKERS;
pub use xgid::{read_board, write_board};

use crate::rules::dice::Dice;
use crate::rules::position::{Cube, Move, Phase, Position};

/// The warning for a position or a record that comes from a match.
pub const MATCH_IGNORED: &str = "the score of the match is ignored: this is money play";

/// `cube` is the one that the game starts with.
pub fn read_position(
    text: &str,
    cube: Option<Cube>,
    warnings: &mut Vec<String>,
) -> Result<Position, InputError> {
    let setup = match xgid::recognise(text.trim()) {
        Some(fields) => xgid::read(fields).map_err(|error| error.at("XGID"))?,
        None => ids::read(text.trim())?,
    };
    setup.into_table(cube, warnings)
}

/// Reads `31`, `1-3` or `3,1`.
impl FromStr for Dice {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let dice = match *text.trim().trim_end_matches(':').as_bytes() {
            [one, other] | [one, b'-' | b',' | b' ', other] => {
                Self::new(one.wrapping_sub(b'0'), other.wrapping_sub(b'0'))
            }
            _ => None,
        };
        dice.ok_or_else(|| {
            InputError::new(format!(
                "{} is not a roll; write two dice from 1 to 6, like 31",
                quoted(text)
            ))
        })
    }
}

impl Position {
    /// The same position once these dice have been rolled, in place of any that lie there.
    pub fn with_dice(&self, text: &str) -> Result<Self, InputError> {
        let roll = Move::Roll(text.parse()?);
        match self.phase {
            Phase::MayDouble | Phase::Playing(_) => Ok(self.after(roll)),
            _ => Ok(self.after(self.read_move_or_explain(text)?)),
        }
    }
}

impl Notation for Position {
    fn write_position(&self) -> String {
        ids::write(self)
    }

    fn write_usual_position(&self) -> String {
        ids::write_position_id(&self.board)
    }

    fn write_move(&self, mv: Move) -> String {
        match mv {
            Move::Roll(dice) => dice.to_string(),
            Move::Play(play) => write_play::write(&self.board, &play),
            Move::NoDouble => "no-double".to_owned(),
            Move::Double => "double".to_owned(),
            Move::Take => "take".to_owned(),
            Move::Pass => "pass".to_owned(),
        }
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        let illegal = |reason: &str| Err(MoveFault::Illegal(reason.to_owned()));
        let text = text.trim().to_ascii_lowercase();
        match (self.phase, text.as_str()) {
            _ if self.is_over() => illegal("the game has ended"),
            (Phase::MayDouble, "no-double" | "no double" | "roll") => Ok(Move::NoDouble),
            (Phase::MayDouble, "double" | "redouble") => Ok(Move::Double),
            (Phase::MayDouble, _) => illegal("the side on roll must first say whether it doubles"),
            (Phase::Doubled, "take") => Ok(Move::Take),
            (Phase::Doubled, "pass" | "drop") => Ok(Move::Pass),
            (Phase::Doubled, _) => illegal("the double must be answered"),
            (_, "double") if self.cube.is_none() => {
                illegal("there is no cube without --rule cube=true")
            }
            (_, "double") => {
                illegal("only a side that has the use of the cube doubles, before it rolls")
            }
            (Phase::Playing(dice), text) => {
                read_play::read(&self.board, dice, &self.plays(dice), text)
            }
            (phase, text) => match text.parse::<Dice>() {
                Ok(dice) if phase == Phase::Opening && dice.is_double() => {
                    illegal("the standard opening roll is never a double")
                }
                Ok(dice) => Ok(Move::Roll(dice)),
                Err(_) if text.contains('/') || text == "pass" => {
                    illegal("the dice must be rolled first")
                }
                Err(_) => illegal("a roll is two dice from 1 to 6"),
            },
        }
    }

    fn describe_move(&self, mv: Move) -> Option<String> {
        let words = match mv {
            Move::NoDouble => "no double",
            Move::Pass => "drop",
            Move::Play(play) if play.steps().is_empty() => "cannot move",
            _ => return None,
        };
        Some(words.to_owned())
    }

    fn picture(&self) -> Picture {
        picture::draw(self)
    }

    fn entries(&self) -> Vec<(Move, Vec<Stroke>)> {
        let Phase::Playing(dice) = self.phase else {
            return self.moves().iter().map(|&mv| (mv, Vec::new())).collect();
        };
        let mut legal = Vec::new();
        self.board.plays(dice, &mut legal);
        let entry = |(order, end)| {
            let &(play, _) = legal.iter().find(|(_, board)| *board == end)?;
            Some((Move::Play(play), picture::strokes(self.on_roll, &order)))
        };
        self.board.orders(dice).into_iter().filter_map(entry).collect()
    }

    fn strokes(&self, mv: Move) -> Vec<Stroke> {
        match mv {
            Move::Play(play) => picture::strokes(self.on_roll, &play),
            _ => Vec::new(),
        }
    }

    fn display_line(&self, moves: &[Move]) -> String {
        let (mut table, mut line) = (*self, String::new());
        for &mv in moves {
            line += match table.phase {
                _ if line.is_empty() => "",
                Phase::Playing(_) => ": ",
                _ => ", ",
            };
            line += &table.write_move(mv);
            table.play(mv);
        }
        line
    }

    /// The steps of a play stay together, up to the next roll or word.
    fn split_moves(text: &str) -> Result<Vec<String>, InputError> {
        let text = text.replace([',', ';'], " ").replace(':', ": ");
        let words: Vec<_> = text
            .split_whitespace()
            .map(without_move_number)
            .filter(|word| !word.is_empty())
            .collect();
        let is_step = |word: &str| word.contains(['/', '(']);
        Ok(words.chunk_by(|a, b| is_step(a) && is_step(b)).map(|words| words.join(" ")).collect())
    }
}
