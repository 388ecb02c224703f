//! The ID of eXtreme Gammon. Its capital letters, the player at the bottom, are Black.

use plywood_core::text::quoted;
use plywood_core::{InputError, Seat};

use super::setup::{Setup, side_of};
use crate::rules::board::{BAR, Board, PLACES, Side};
use crate::rules::position::{MAX_DOUBLINGS, Phase};

/// The text after `XGID=`, if this is an XGID. People also leave that out.
pub fn recognise(text: &str) -> Option<&str> {
    match text.split_at_checked(5) {
        Some((prefix, rest)) if prefix.eq_ignore_ascii_case("XGID=") => Some(rest),
        _ => text.contains('-').then_some(text).filter(|text| text.matches(':').count() > 2),
    }
}

pub fn read(text: &str) -> Result<Setup, InputError> {
    let fields: Vec<_> = text.split(':').map(str::trim).collect();
    let ([checkers, doublings, owner, turn, dice, _, _, flags, length]
    | [checkers, doublings, owner, turn, dice, _, _, flags, length, _]) = fields[..]
    else {
        return Err(InputError::new(format!("it has {} fields, not 10", fields.len())));
    };
    let refuse = |name: &str, text: &str| InputError::new(format!("{name}, not {}", quoted(text)));
    if let Some(field) = fields[5..].iter().find(|field| field.parse::<u16>().is_err()) {
        return Err(refuse("the last five fields are numbers", field));
    }
    let black_on_roll = read_checkers(checkers)?;
    let mut setup = match turn {
        "1" => Setup { on_roll: Seat(1), ..Setup::of(black_on_roll) },
        "-1" => Setup::of(black_on_roll.turned()),
        _ => return Err(refuse("the turn is 1 or -1", turn)),
    };
    setup.is_match = length.parse() != Ok(0);
    setup.cube.is_jacoby = flags.parse::<u16>().is_ok_and(|flags| flags & 1 == 1);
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
        "B" | "R" => return Err(InputError::new("beavers and raccoons are not played")),
        _ => Some(Phase::Playing(dice.parse()?)),
    };
    Ok(setup)
}

/// A board alone, as the side in capitals sees it.
pub fn read_board(text: &str) -> Result<Board, InputError> {
    let board = read_checkers(text)?;
    Setup::of(board).check(false).map(|()| board)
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
