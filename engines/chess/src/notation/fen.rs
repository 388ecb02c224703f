//! FEN, and EPD lines.

use plywood_core::epd::{self, Operation};
use plywood_core::text::quoted;
use plywood_core::{InputError, Notation};

use super::castling_rights;
use crate::Variant;
use crate::rules::{Bitboard, Board, Colour, Position, Role, Square};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Reads a FEN and the EPD operations after it. With no `variant`, the castling rights tell it.
pub fn read(
    text: &str,
    variant: Option<Variant>,
    warnings: &mut Vec<String>,
) -> Result<(Position, Vec<Operation>), InputError> {
    let mut fields = Fields(text);
    let mut board = read_board(fields.next().unwrap_or_default()).map_err(in_field(1, "board"))?;
    board.mover = read_mover(fields.next()).map_err(in_field(2, "side to move"))?;
    check_waiting_king(&board).map_err(in_field(2, "side to move"))?;

    let castling = fields.next().unwrap_or_else(|| {
        warnings.push("the FEN has no castling field, so neither side may castle".to_owned());
        "-"
    });
    let chess960 = castling_rights::read(castling, &mut board, variant, warnings)
        .map_err(in_field(3, "castling"))?;
    board.en_passant =
        read_en_passant(fields.next(), &board, warnings).map_err(in_field(4, "en passant"))?;

    let mut quiet_plies =
        read_counter(fields.next_counter(), 0).map_err(in_field(5, "halfmove clock"))?;
    let mut move_number =
        read_counter(fields.next_counter(), 1).map_err(in_field(6, "move number"))?;
    let rest = fields.0.trim_start_matches('_');
    let operations = read_operations(rest, &Position::new(board, 0, 1, chess960))
        .map_err(|error| error.at("after the FEN"))?;
    for operation in &operations {
        match operation.opcode.as_str() {
            "hmvc" => quiet_plies = operation.number()?,
            "fmvn" => move_number = operation.number()?,
            _ => {}
        }
    }
    Ok((Position::new(board, quiet_plies, move_number.max(1), chess960), operations))
}

fn in_field(number: u8, name: &'static str) -> impl Fn(String) -> InputError {
    move |cause| InputError::new(cause).at(format_args!("FEN field {number} ({name})"))
}

/// The text that is still to be read.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn next(&mut self) -> Option<&'a str> {
        self.next_unless(|_| false)
    }

    /// A counter, unless the operations of an EPD line begin in its place.
    fn next_counter(&mut self) -> Option<&'a str> {
        let rest = self.0;
        self.next_unless(|word| {
            word.starts_with(char::is_alphabetic)
                && (rest.contains(';') || word == "moves" || epd::is_known_opcode(word))
        })
    }

    fn next_unless(&mut self, is_no_field: impl Fn(&str) -> bool) -> Option<&'a str> {
        let is_gap = |c: char| c.is_whitespace() || c == '_';
        self.0 = self.0.trim_start_matches(is_gap);
        let (field, rest) =
            self.0.split_at(self.0.find(|c| is_gap(c) || c == ';').unwrap_or(self.0.len()));
        if field.is_empty() || is_no_field(field) {
            return None;
        }
        self.0 = rest;
        Some(field)
    }
}

fn read_board(field: &str) -> Result<Board, String> {
    if field.is_empty() {
        return Err("it is empty".to_owned());
    }
    let ranks: Vec<_> = field.split('/').collect();
    if ranks.len() != 8 {
        return Err(format!(
            "expected 8 ranks with / between them, but {} has {}",
            quoted(field),
            ranks.len()
        ));
    }
    let mut board = Board::EMPTY;
    for (rank, text) in (0..8).rev().zip(ranks) {
        let mut width = 0;
        for symbol in text.chars() {
            if let Some(gap @ 1..=9) = symbol.to_digit(10) {
                width += gap as usize;
                continue;
            }
            let unknown = || {
                format!(
                    "rank {} holds {}, which is no piece",
                    rank + 1,
                    quoted(&symbol.to_string())
                )
            };
            let role = Role::from_letter(symbol).ok_or_else(unknown)?;
            let colour = if symbol.is_ascii_uppercase() { Colour::White } else { Colour::Black };
            if width < 8 {
                board.toggle(colour, role, Square::at(width as u8, rank).bit());
            }
            width += 1;
        }
        if width != 8 {
            return Err(format!("rank {} ({}) has {width} squares, not 8", rank + 1, quoted(text)));
        }
    }
    check_pieces(&board)?;
    Ok(board)
}

fn check_pieces(board: &Board) -> Result<(), String> {
    for colour in Colour::BOTH {
        match board.pieces(colour, Role::King).len() {
            1 => {}
            0 => return Err(format!("{} has no king", colour.name())),
            kings => {
                return Err(format!("{} has {kings} kings, and must have one king", colour.name()));
            }
        }
    }
    match board.role(Role::Pawn) & Bitboard::BACK_RANKS {
        Bitboard::EMPTY => Ok(()),
        pawns => Err(format!("a pawn stands on {}, on a back rank", pawns.first())),
    }
}

fn read_mover(field: Option<&str>) -> Result<Colour, String> {
    match field {
        Some("w" | "W") => Ok(Colour::White),
        Some("b" | "B") => Ok(Colour::Black),
        Some(other) => Err(format!("expected w or b, not {}", quoted(other))),
        None => Err("it is missing; add w or b after the board".to_owned()),
    }
}

fn check_waiting_king(board: &Board) -> Result<(), String> {
    let (mover, waiting) = (board.mover, !board.mover);
    let attackers = board.attackers(board.king(waiting), board.occupied()) & board.side(mover);
    if attackers.is_empty() {
        return Ok(());
    }
    let (mover, waiting, from) = (mover.name(), waiting.name(), attackers.first());
    Err(format!("{mover} is to move, but {waiting}'s king is in check from {from}"))
}

/// Word processors turn a hyphen into a dash.
pub(super) fn is_dash(field: &str) -> bool {
    matches!(field, "-" | "–" | "—" | "−")
}

fn read_en_passant(
    field: Option<&str>,
    board: &Board,
    warnings: &mut Vec<String>,
) -> Result<Option<Square>, String> {
    let Some(field) = field.filter(|field| !is_dash(field)) else { return Ok(None) };
    let unreadable = || format!("expected a square or -, not {}", quoted(field));
    let passed = Square::parse(&field.to_ascii_lowercase()).ok_or_else(unreadable)?;
    let (us, forward) = (board.mover, board.mover.forward());
    let just_passed = passed.relative_to(us).rank() == 5
        && board.pieces(!us, Role::Pawn).contains(passed.offset(-forward))
        && (board.occupied() & (passed.bit() | passed.offset(forward).bit())).is_empty();
    if !just_passed {
        warnings.push(format!(
            "dropped the en passant square {passed}: no pawn can just have passed it"
        ));
    }
    Ok((just_passed && board.en_passant_capturers(passed).any()).then_some(passed))
}

fn read_counter(field: Option<&str>, default: u32) -> Result<u32, String> {
    let Some(field) = field.filter(|field| !is_dash(field)) else { return Ok(default) };
    field.parse().map_err(|_| {
        format!("expected a whole number from 0 to {}, not {}", u32::MAX, quoted(field))
    })
}

/// Stray text must not pass for an operation: it may be moves that the user meant to be played.
fn read_operations(text: &str, position: &Position) -> Result<Vec<Operation>, InputError> {
    let operations = epd::read_operations(text)?;
    let is_stray = |Operation { opcode, operands }: &&Operation| {
        // `D4 197281` and `c4 "a comment"` are operations, though they begin like a pawn's move.
        let has_count = operands.first().is_some_and(|operand| operand.parse::<u64>().is_ok());
        let is_comment = epd::is_known_opcode(opcode) && text.contains('"');
        let is_move = position.read_move(opcode).is_ok() && !has_count && !is_comment;
        is_move || opcode == "moves" || !text.contains(';') && !epd::is_known_opcode(opcode)
    };
    match operations.iter().find(is_stray) {
        Some(stray) => Err(InputError::new(format!(
            "{} is neither a field nor an EPD operation; give moves separately, with --moves",
            quoted(&stray.opcode)
        ))),
        None => Ok(operations),
    }
}

pub fn write(position: &Position) -> String {
    let mut ranks = Vec::new();
    for rank in (0..8).rev() {
        let mut text = String::new();
        for square in Bitboard::rank(rank) {
            match (position.piece_at(square), text.chars().last()) {
                (Some(piece), _) => text.push(piece.letter()),
                (None, Some(gap @ '1'..='7')) => {
                    text.pop();
                    text.push((gap as u8 + 1).into());
                }
                (None, _) => text.push('1'),
            }
        }
        ranks.push(text);
    }
    format!(
        "{} {} {} {} {} {}",
        ranks.join("/"),
        ['w', 'b'][position.mover().index()],
        castling_rights::write(position),
        position.board().en_passant.map_or("-".to_owned(), |square| square.to_string()),
        position.quiet_plies(),
        position.move_number(),
    )
}
