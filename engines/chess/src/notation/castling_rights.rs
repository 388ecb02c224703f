//! The castling field of a FEN, in its standard, X-FEN and Shredder-FEN forms.

use plywood_core::text::quoted;

use super::fen::is_dash;
use crate::Variant;
use crate::rules::{Board, Colour, Position, Role, Square, Wing};

const KING_FILE: u8 = 4;

/// One letter of the field.
struct Right {
    letter: char,
    colour: Colour,
    king: Square,
    names_a_file: bool,
    /// The rook, if one stands where Chess960 would need it.
    rook: Option<Square>,
}

impl Right {
    fn read(letter: char, board: &Board) -> Option<Self> {
        let colour = if letter.is_ascii_uppercase() { Colour::White } else { Colour::Black };
        let king = board.king(colour);
        let at_home = |square: Square| square.relative_to(colour).rank() == 0;
        let mut rooks = board
            .pieces(colour, Role::Rook)
            .into_iter()
            .filter(|&rook| at_home(rook) && at_home(king));
        let lower = letter.to_ascii_lowercase();
        let rook = match lower {
            'k' => rooks.filter(|rook| rook.file() > king.file()).last(),
            'q' => rooks.find(|rook| rook.file() < king.file()),
            'a'..='h' => rooks.find(|rook| rook.file_letter() == lower),
            _ => return None,
        };
        Some(Self { letter, colour, king, names_a_file: lower <= 'h', rook })
    }

    /// Whether the king and the rook stand where standard chess starts them.
    fn is_standard(&self) -> bool {
        self.king.file() == KING_FILE && self.rook.is_some_and(|rook| matches!(rook.file(), 0 | 7))
    }
}

/// Puts the rights on the board, and tells whether the position counts as Chess960.
pub fn read(
    field: &str,
    board: &mut Board,
    variant: Option<Variant>,
    warnings: &mut Vec<String>,
) -> Result<bool, String> {
    let letters = if is_dash(field) { "" } else { field };
    let rights: Option<Vec<_>> = letters.chars().map(|letter| Right::read(letter, board)).collect();
    let rights = rights.ok_or_else(|| {
        format!("expected letters of KQkq, rooks' files or -, not {}", quoted(field))
    })?;
    let chess960 = variant
        .map_or_else(|| looks_like_chess960(&rights), |variant| variant == Variant::Chess960);
    for right in rights {
        let same_wing = |rook: Square| {
            let kept = board.castling_rooks(right.colour) & !rook.bit();
            kept.into_iter().any(|other| Wing::of(right.king, other) == Wing::of(right.king, rook))
        };
        let cause = match right.rook {
            Some(rook) if same_wing(rook) => "another rook already castles on that wing",
            Some(rook) if chess960 || right.is_standard() => {
                board.castling |= rook.bit();
                continue;
            }
            Some(_) => "the king or the rook has left its square (or use --variant 960)",
            None => "the king or the rook has left its square",
        };
        warnings.push(format!("dropped the castling right {}: {cause}", right.letter));
    }
    Ok(chess960)
}

fn looks_like_chess960(rights: &[Right]) -> bool {
    let fits = |right: &Right| right.rook.is_some() && right.king.file() == rights[0].king.file();
    rights.iter().any(|right| right.names_a_file)
        || rights.iter().all(fits) && !rights.iter().all(Right::is_standard)
}

/// Chess960 rights are written as files, so that the FEN alone tells the variant.
pub fn write(position: &Position) -> String {
    let board = position.board();
    let mut field = String::new();
    for colour in Colour::BOTH {
        let rooks: Vec<_> = board.castling_rooks(colour).into_iter().collect();
        for &rook in rooks.iter().rev() {
            let letter = match Wing::of(board.king(colour), rook) {
                _ if position.is_chess960() => rook.file_letter(),
                Wing::King => 'k',
                Wing::Queen => 'q',
            };
            field.push(if colour == Colour::White { letter.to_ascii_uppercase() } else { letter });
        }
    }
    if field.is_empty() { "-".to_owned() } else { field }
}
