//! The ID of eXtreme Gammon. Its capital letters, the player at the bottom, are Black.

use plywood_core::text::quoted;
use plywood_core::{InputError, Seat};

use super::setup::{Setup, check_board, side_of};
use crate::rules::board::{BAR, Board, PLACES, Side};
use crate::rules::position::{MAX_DOUBLINGS, Phase, Position};

/// The text after `XGID=`, if this is an XGID. People also leave that out.
pub fn recognise(text: &str) -> Option<&str> {
    match text.split_at_checked(5) {
        Some((prefix, rest)) if prefix.eq_ignore_ascii_case("XGID=") => Some(rest),
        _ => text.contains('-').then_some(text).filter(|text| text.matches(':').count() > 2),
    }
}

pub fn read(text: &str) -> Result<Setup, InputError> {
    let fields: Vec<_> = text.split(':').map(str::trim).collect();
    let ([checkers, doublings, owner, turn, dice, _, _, _, _]
    | [checkers, doublings, owner, turn, dice, _, _, _, _, _]) = fields[..]
    else {
        return Err(InputError::new(format!("it has {} fields, not 10", fields.len())));
    };
    let refuse = |name: &str, text: &str| InputError::new(format!("{name}, not {}", quoted(text)));
    let mut numbers = [0_u16; 5];
    for (number, field) in numbers.iter_mut().zip(&fields[5..]) {
        *number = field.parse().map_err(|_| refuse("the last five fields are numbers", field))?;
    }
    let [black, white, flags, length, _] = numbers;
    let black_on_roll = read_checkers(checkers)?;
    let mut setup = match turn {
        "1" => Setup { on_roll: Seat(1), ..Setup::of(black_on_roll) },
        "-1" => Setup::of(black_on_roll.turned()),
        _ => return Err(refuse("the turn is 1 or -1", turn)),
    };
    (setup.length, setup.points) = (length, [white, black]);
    // The first flag is the Crawford game in a match, and the Jacoby rule for money.
    (setup.is_crawford, setup.cube.is_jacoby) = (flags & 1 != 0, flags & 1 != 0);
    setup.cube.has_beavers = flags & 2 != 0;
    let read = doublings.parse().ok().filter(|&count| count <= MAX_DOUBLINGS);
    setup.cube.doublings =
        read.ok_or_else(|| refuse("the cube is a power from 0 to 12", doublings))?;
    setup.cube.owner = match owner {
        "0" => None,
        "1" => Some(Seat(1)),
        "-1" => Some(Seat(0)),
        _ => return Err(refuse("the cube's owner is 1, 0 or -1", owner)),
    };
    setup.phase = match dice {
        "00" => None,
        "D" => Some(Phase::Doubled),
        "B" | "R" => {
            let cause = "a beaver or a raccoon is pending; give the position before or after it";
            return Err(InputError::new(cause));
        }
        _ => Some(Phase::Playing(dice.parse()?)),
    };
    Ok(setup)
}

pub fn write(table: &Position) -> String {
    let sign = |seat: Seat| if seat == Seat(1) { 1 } else { -1 };
    let board = if table.on_roll == Seat(1) { table.board } else { table.board.turned() };
    let (checkers, cube) = (write_board(&board), table.cube.unwrap_or_default());
    let (doublings, owner, turn) =
        (cube.doublings, cube.owner.map_or(0, sign), sign(table.on_roll));
    let dice = match table.phase {
        Phase::Playing(dice) => dice.to_string(),
        Phase::Doubled => "D".to_owned(),
        _ => "00".to_owned(),
    };
    let ([white, black], flags, length) = match table.score {
        Some(score) => (score.points, score.is_crawford.into(), score.length),
        None => ([0; 2], u8::from(cube.is_jacoby) + 2 * u8::from(cube.has_beavers), 0),
    };
    format!("XGID={checkers}:{doublings}:{owner}:{turn}:{dice}:{black}:{white}:{flags}:{length}:10")
}

/// A board alone, as the side in capitals sees it.
pub fn read_board(text: &str) -> Result<Board, InputError> {
    check_board(read_checkers(text)?)
}

/// A board alone, with the mover in capitals.
pub fn write_board(Board { mover, other }: &Board) -> String {
    let letter = |side: &Side, place: u8, first: u8| {
        (place > 0 && side[place] > 0).then(|| char::from(first + side[place] - 1))
    };
    let place = |at| letter(mover, at, b'A').or(letter(other, BAR - at, b'a')).unwrap_or('-');
    (0..=BAR).map(place).collect()
}

/// White's bar, Black's points from 1 to 24, and Black's bar.
fn read_checkers(text: &str) -> Result<Board, InputError> {
    let count = text.chars().count();
    if count != PLACES {
        return Err(InputError::new(format!("the board has {count} places, not {PLACES}")));
    }
    let [mut black, mut white] = [[0; BAR as usize]; 2];
    for (place, letter) in text.chars().enumerate() {
        match letter {
            '-' => {}
            'A'..='Z' if place > 0 => black[place - 1] = letter as u8 - b'A' + 1,
            'a'..='z' if place < PLACES - 1 => white[PLACES - 2 - place] = letter as u8 - b'a' + 1,
            _ => {
                let letter = quoted(&letter.to_string());
                return Err(InputError::new(format!(
                    "{letter} cannot stand in place {}",
                    place + 1
                )));
            }
        }
    }
    Ok(Board { mover: side_of(black, "Black")?, other: side_of(white, "White")? })
}
