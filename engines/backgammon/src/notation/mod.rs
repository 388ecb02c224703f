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
use plywood_core::{
    InputError, MoveFault, Notation, Occasion, Position as _, Seat, Task, without_move_number,
};

pub use ids::missing_lines;
pub use picture::CHECKERS;
pub use setup::{check_board, side_of};
pub use xgid::{read_board, write_board};

use crate::rules::dice::Dice;
use crate::rules::position::{Cube, Move, Phase, Position};
use crate::rules::switches::Rules;

const STARTS: [&str; 2] = ["white-starts", "black-starts"];

pub fn read_position(
    text: &str,
    rules: &Rules,
    warnings: &mut Vec<String>,
) -> Result<Position, InputError> {
    let setup = match xgid::recognise(text.trim()) {
        Some(fields) => xgid::read(fields).map_err(|error| error.at("XGID"))?,
        None => ids::read(text.trim())?,
    };
    setup.into_table(rules, warnings)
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

    fn other_notations(&self) -> Vec<(&'static str, String)> {
        vec![("xgid", xgid::write(self))]
    }

    fn occasion(&self) -> Option<Occasion> {
        let (task, dice) = match self.phase {
            _ if self.is_between_games() => (Task::NextGame, None),
            _ if self.is_over() => return None,
            Phase::Playing(dice) => (Task::Play, Some(dice.to_string())),
            Phase::MayDouble => (Task::Double, None),
            Phase::Doubled => (Task::Answer, None),
            _ => (Task::Roll, None),
        };
        let match_score = self.score.map(|score| score.to_string());
        Some(Occasion { task, dice, match_score, stake: self.stake() })
    }

    fn write_move(&self, mv: Move) -> String {
        match mv {
            Move::Roll(dice) => {
                [dice.high, dice.low].map(|die| char::from(b'0' + die)).iter().collect()
            }
            Move::Play(play) => write_play::write(&self.board, &play),
            Move::NoDouble => "no-double".to_owned(),
            Move::Double => "double".to_owned(),
            Move::Take => "take".to_owned(),
            Move::Pass => "pass".to_owned(),
            Move::Beaver => "beaver".to_owned(),
            Move::Start(seat) => STARTS[seat.index()].to_owned(),
        }
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        let illegal = |reason: &str| Err(MoveFault::Illegal(reason.to_owned()));
        let text = text.trim().to_ascii_lowercase();
        match (self.phase, text.as_str()) {
            (_, text) if self.is_between_games() => {
                match STARTS.iter().position(|&it| it == text) {
                    Some(seat) => Ok(Move::Start(Seat(seat as u8))),
                    None => illegal("the game has ended, and a lot says who begins the next"),
                }
            }
            _ if self.is_over() => illegal("the game has ended"),
            (Phase::MayDouble, "no-double" | "no double" | "roll") => Ok(Move::NoDouble),
            (Phase::MayDouble, "double" | "redouble") => Ok(Move::Double),
            (Phase::MayDouble, _) => illegal("the side on roll must first say whether it doubles"),
            (Phase::Doubled, "take") => Ok(Move::Take),
            (Phase::Doubled, "pass" | "drop") => Ok(Move::Pass),
            (Phase::Doubled, "beaver") if self.cube.is_some_and(Cube::allows_beaver) => {
                Ok(Move::Beaver)
            }
            (Phase::Doubled, "beaver") => {
                illegal("beavers are for money, with --rule beavers=true")
            }
            (Phase::Doubled, _) => illegal("the double must be answered"),
            // It can gain nothing, so it is not offered. But people make it, and their records say so.
            (Phase::Rolling, "double") if self.has_use_of_cube() && self.is_cube_dead() => {
                Ok(Move::Double)
            }
            (_, "double") if self.score.is_some_and(|score| score.is_crawford) => {
                illegal("the Crawford game has no cube")
            }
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
            Move::Start(seat) => ["New game: White starts", "New game: Black starts"][seat.index()],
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
