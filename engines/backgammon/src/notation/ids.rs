//! The Position ID and the Match ID of GNU Backgammon.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use plywood_core::text::quoted;
use plywood_core::{InputError, Seat};

use super::setup::{Setup, side_of};
use crate::rules::board::{BAR, Board};
use crate::rules::dice::Dice;
use crate::rules::position::{Phase, Position};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

const POSITION_BYTES: usize = 10;
const MATCH_BYTES: usize = 9;

/// A Match ID cannot say that the side on roll has chosen not to double, nor that beavers are
/// allowed. These further parts do.
const DECLINED: &str = "roll";
const BEAVERS: &str = "beavers";

/// The words that programs put in front of the IDs.
const LABELS: [&str; 9] =
    ["GNU", "Backgammon", "GNUbg", "GNUbgID", "Position", "PositionID", "Match", "MatchID", "ID"];

/// The first bit and the width of a field of a Match ID.
#[derive(Clone, Copy)]
struct Field(u32, u32);

const DOUBLINGS: Field = Field(0, 4);
const OWNER: Field = Field(4, 2);
const ON_ROLL: Field = Field(6, 1);
const IS_CRAWFORD: Field = Field(7, 1);
const STATE: Field = Field(8, 3);
const ACTOR: Field = Field(11, 1);
const IS_DOUBLED: Field = Field(12, 1);
const DICE: [Field; 2] = [Field(15, 3), Field(18, 3)];
const MATCH_LENGTH: Field = Field(21, 15);
const POINTS: [Field; 2] = [Field(36, 15), Field(51, 15)];
const NO_JACOBY: Field = Field(66, 1);

const CENTRE: u8 = 3;
const NOT_BEGUN: u8 = 0;
const PLAYING: u8 = 1;
const OVER: u8 = 2;
const RESIGNED: u8 = 3;
const DROPPED: u8 = 4;

fn characters(bytes: usize) -> usize {
    (bytes * 4).div_ceil(3)
}

fn encode(bits: u128, bytes: usize) -> String {
    BASE64.encode(&bits.to_le_bytes()[..bytes])
}

fn decode(text: &str, bytes: usize, name: &str) -> Result<u128, InputError> {
    let refuse = |cause| InputError::new(format!("{} is not a {name}: {cause}", quoted(text)));
    let (wanted, found) = (characters(bytes), text.chars().count());
    if found != wanted {
        return Err(refuse(format!("it has {found} characters, not {wanted}")));
    }
    let bytes = BASE64.decode(text);
    let bytes =
        bytes.map_err(|_| refuse("only letters, digits, + and / occur in one".to_owned()))?;
    Ok(bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)))
}

/// For each place of each side, a one for each checker and then a zero.
pub fn write_position_id(board: &Board) -> String {
    let (mut bits, mut used) = (0, 0);
    for side in [&board.other, &board.mover] {
        for place in 1..=BAR {
            bits |= ((1 << side[place]) - 1) << used;
            used += side[place] + 1;
        }
    }
    encode(bits, POSITION_BYTES)
}

fn read_position_id(text: &str) -> Result<Board, InputError> {
    let mut bits = decode(text, POSITION_BYTES, "Position ID")?;
    let mut next_count = |_| {
        let count = bits.trailing_ones();
        bits >>= count + 1;
        count as u8
    };
    let other = side_of(std::array::from_fn(&mut next_count), "the side that is not on roll")?;
    let mover = side_of(std::array::from_fn(&mut next_count), "the side on roll")?;
    if bits != 0 {
        return Err(InputError::new("the Position ID has checkers beyond its last point"));
    }
    Ok(Board { mover, other })
}

/// Both IDs. White is player 0.
pub fn write(table: &Position) -> String {
    let cube = table.cube.unwrap_or_default();
    let (state, dice) = match table.phase {
        _ if table.board.is_over() => (OVER, [0; 2]),
        Phase::Opening => (NOT_BEGUN, [0; 2]),
        Phase::Passed => (DROPPED, [0; 2]),
        Phase::Playing(dice) => (PLAYING, [dice.high, dice.low]),
        _ => (PLAYING, [0; 2]),
    };
    let fields = [
        (DOUBLINGS, cube.doublings),
        (OWNER, cube.owner.map_or(CENTRE, |seat| seat.0)),
        (ON_ROLL, table.on_roll.0),
        (STATE, state),
        (ACTOR, table.actor().0),
        (IS_DOUBLED, (table.phase == Phase::Doubled).into()),
        (DICE[0], dice[0]),
        (DICE[1], dice[1]),
        (NO_JACOBY, (!cube.is_jacoby).into()),
    ];
    let of_match = table.score.into_iter().flat_map(|score| {
        let (is_crawford, length) = (score.is_crawford.into(), score.length.into());
        let [white, black] = score.points;
        [(IS_CRAWFORD, is_crawford), (MATCH_LENGTH, length), (POINTS[0], white), (POINTS[1], black)]
    });
    let fields = fields.into_iter().map(|(field, value)| (field, value.into())).chain(of_match);
    let bits = fields
        .map(|(Field(first, width), value): (_, u16)| {
            u128::from(value.min((1 << width) - 1)) << first
        })
        .sum();
    let mut parts = vec![write_position_id(&table.board), encode(bits, MATCH_BYTES)];
    let fresh = table.with_turn(table.board, table.on_roll);
    let has_declined = table.phase == Phase::Rolling && fresh.phase == Phase::MayDouble;
    parts.extend(has_declined.then(|| DECLINED.to_owned()));
    parts.extend(cube.has_beavers.then(|| BEAVERS.to_owned()));
    parts.join(":")
}

/// Reads a Position ID and any Match ID, in either order, and with or without their labels.
pub fn read(text: &str) -> Result<Setup, InputError> {
    let parts = text.split(|c: char| c == ':' || c.is_whitespace());
    let mut parts: Vec<_> = parts.filter(|part| !part.is_empty() && !is_label(part)).collect();
    if let [first, second, ..] = &mut parts[..]
        && (first.len(), second.len()) == (characters(MATCH_BYTES), characters(POSITION_BYTES))
    {
        std::mem::swap(first, second);
    }
    match parts[..] {
        [position] => Ok(Setup::of(read_position_id(position)?)),
        [position, state, ref more @ ..]
            if more.iter().all(|it| [DECLINED, BEAVERS].contains(it)) =>
        {
            let mut setup = read_match_id(read_position_id(position)?, state)?;
            setup.phase = setup.phase.or(more.contains(&DECLINED).then_some(Phase::Rolling));
            setup.cube.has_beavers = more.contains(&BEAVERS);
            Ok(setup)
        }
        _ => Err(InputError::new(format!(
            "{} is not a position; give a Position ID, with or without :MatchID, or an XGID",
            quoted(text)
        ))),
    }
}

fn is_label(word: &str) -> bool {
    LABELS.iter().any(|label| word.eq_ignore_ascii_case(label))
}

/// See [`Capabilities::missing_lines`](plywood_core::Capabilities::missing_lines). GNU Backgammon
/// prints each ID on a line of its own.
pub fn missing_lines(lines: &[&str]) -> Option<usize> {
    let kind = |line: &str| match ["Position ID", "Match ID"].map(|label| line.contains(label)) {
        [position, state] if position != state => Some(position),
        _ => None,
    };
    match *lines {
        [first] => kind(first).map(|_| 1),
        [first, second] => (kind(first)? != kind(second)?).then_some(0),
        _ => None,
    }
}

fn read_match_id(board: Board, text: &str) -> Result<Setup, InputError> {
    let bits = decode(text, MATCH_BYTES, "Match ID")?;
    let refuse = |cause| InputError::new(cause).at(format_args!("Match ID {}", quoted(text)));
    let wide = |Field(first, width)| (bits >> first) as u16 & ((1 << width) - 1);
    let get = |field| wide(field) as u8;
    let mut setup = Setup { on_roll: Seat(get(ON_ROLL)), ..Setup::of(board) };
    (setup.length, setup.points) = (wide(MATCH_LENGTH), POINTS.map(wide));
    setup.is_crawford = get(IS_CRAWFORD) == 1;
    setup.cube.is_jacoby = get(NO_JACOBY) == 0;
    setup.cube.doublings = get(DOUBLINGS);
    setup.cube.owner = match get(OWNER) {
        CENTRE => None,
        seat @ (0 | 1) => Some(Seat(seat)),
        _ => return Err(refuse("the cube belongs to a third player")),
    };
    setup.phase = match (get(STATE), get(IS_DOUBLED) == 1, DICE.map(get)) {
        (5.., ..) => return Err(refuse("the game is in no known state")),
        (OVER | RESIGNED, ..) if !board.is_over() => {
            return Err(refuse(
                "the game is marked as over; the Position ID alone gives its board",
            ));
        }
        (DROPPED, ..) => Some(Phase::Passed),
        (_, true, [0, 0]) => Some(Phase::Doubled),
        (_, true, _) => return Err(refuse("a double is offered after the roll")),
        (NOT_BEGUN, _, [0, 0]) if board == Board::start() => Some(Phase::Opening),
        (.., [0, 0]) => None,
        (.., [one, other]) => Some(Phase::Playing(
            Dice::new(one, other).ok_or_else(|| refuse("a die is not 1 to 6"))?,
        )),
    };
    Ok(setup)
}
