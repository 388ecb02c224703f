//! Reading a move as people type it: UCI, SAN, long algebraic, figurines.

use arrayvec::ArrayVec;
use plywood_core::tagged::without_number;
use plywood_core::{MoveFault, Position as _};

use super::move_list::without_suffixes;
use crate::rules::{Bitboard, Move, MoveKind, MoveList, Position, Role, Square, Wing, attacks};

type Reading = Result<Move, MoveFault<Move>>;

/// Dashes, the marks of promotion, and the selectors that may follow a figurine.
const FILLERS: [char; 9] = ['-', '–', '—', '‑', '−', '=', '/', '\u{FE0E}', '\u{FE0F}'];

pub fn read(position: &Position, text: &str) -> Reading {
    let (symbols, captures) = simplify(text).ok_or(MoveFault::Unreadable)?;
    match symbols.as_slice() {
        b"OO" => return castle(position, Wing::King),
        b"OOO" => return castle(position, Wing::Queen),
        _ => {}
    }
    // A leading `b` may be a file or a bishop. The case decides, unless only the other reading is legal.
    let without_role = Pattern::read(None, &symbols, captures);
    let with_role = symbols.split_first().and_then(|(&letter, rest)| {
        Pattern::read(Some(Role::from_letter(letter.into())?), rest, captures)
    });
    let readings = match symbols.as_slice() {
        // `Bxc6` with no such bishop move is a mistake, not a pawn's move. `B2B4` is in capitals.
        [b'B', rest @ ..] if rest.iter().any(|symbol| matches!(symbol, b'a'..=b'h')) => {
            [with_role, None]
        }
        [b'B', ..] => [with_role, without_role],
        // `b4` is a pawn's move and `b2c3` names its squares, whatever a bishop could do.
        [b'b', b'1'..=b'8', ..] => [without_role, None],
        // `Cxd4` and `Dxe4` name pieces in other languages, and must not pass for a pawn's capture.
        [letter @ (b'A' | b'C' | b'D' | b'F'..=b'H'), rest @ ..]
            if rest.iter().any(|symbol| matches!(symbol, b'a'..=b'h')) =>
        {
            return Err(MoveFault::Illegal(format!(
                "{} is no piece; they are K, Q, R, B and N, and a pawn's file is in lower case",
                char::from(*letter)
            )));
        }
        _ => [without_role, with_role],
    };
    let mut results = readings.into_iter().flatten().map(|pattern| pattern.find(position));
    let first = results.next().unwrap_or(Err(MoveFault::Unreadable));
    first.or_else(|fault| results.find(Result::is_ok).unwrap_or(Err(fault)))
}

/// The letters and digits that name the move, and whether it is marked as a capture.
fn simplify(text: &str) -> Option<(ArrayVec<u8, 8>, bool)> {
    let mut symbols = ArrayVec::new();
    let mut captures = false;
    let is_bare = matches!(text.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', .., b'1'..=b'8']);
    let bare =
        if is_bare { text } else { without_suffixes(without_number(text.trim()).trim_start()) };
    for symbol in bare.chars() {
        let plain = match symbol {
            '1'..='8' | 'a'..='h' | 'A'..='R' => symbol as u8,
            'x' | 'X' | ':' | '×' => {
                captures = true;
                continue;
            }
            // Brackets may hold the piece of a promotion, but not a whole move, which is an aside.
            '(' | ')' if !symbols.is_empty() => continue,
            _ if FILLERS.contains(&symbol) => continue,
            '0' | 'o' => b'O',
            '♔'..='♟' => b"KQRBNP"[(symbol as usize - '♔' as usize) % 6],
            _ => u8::try_from(symbol).ok()?,
        };
        symbols.try_push(plain).ok()?;
    }
    Some((symbols, captures))
}

fn castle(position: &Position, wing: Wing) -> Reading {
    let (board, us) = (position.board(), position.mover());
    let king = board.king(us);
    let rook = board.castling_rooks(us).into_iter().find(|&rook| Wing::of(king, rook) == wing);
    let reason = match rook.map(|rook| Move::new(king, rook, MoveKind::Castle)) {
        Some(castle) if position.is_legal(castle) => return Ok(castle),
        None => "there is no right to castle on that wing",
        Some(castle) if board.castling_walk(castle).is_none() => {
            "a piece is in the way of castling"
        }
        Some(_) => "the king may not castle out of, through or into check",
    };
    Err(MoveFault::Illegal(reason.to_owned()))
}

/// What a text tells of a move.
struct Pattern {
    /// None where the text gives both squares and no piece.
    role: Option<Role>,
    from: Bitboard,
    to: Bitboard,
    promotion: Option<Role>,
}

impl Pattern {
    /// Reads `[file][rank]file[rank][promotion]`.
    fn read(role: Option<Role>, symbols: &[u8], captures: bool) -> Option<Self> {
        let mut rest = symbols;
        let promotion = match *symbols {
            [.., b'1'..=b'8', letter] => {
                Role::from_letter(letter.into()).filter(|&role| role != Role::Pawn)
            }
            _ => None,
        };
        rest = &rest[..rest.len() - usize::from(promotion.is_some())];
        let mut take_last = |first: u8| {
            let (last, before) = rest.split_last()?;
            let index = last.to_ascii_lowercase().checked_sub(first).filter(|&index| index < 8)?;
            rest = before;
            Some(index)
        };
        let (to_rank, to_file) = (take_last(b'1'), take_last(b'a')?);
        let (from_rank, from_file) = (take_last(b'1'), take_last(b'a'));
        let role = role.or((from_rank.is_none() || from_file.is_none()).then_some(Role::Pawn));
        // Only a pawn's capture may leave out the rank, as in `exd`.
        let is_pawn_capture =
            role == Some(Role::Pawn) && from_file.is_some_and(|file| file != to_file);
        if !rest.is_empty() || to_rank.is_none() && !is_pawn_capture {
            return None;
        }
        let files = match from_file {
            Some(file) => Bitboard::file(file),
            None if role != Some(Role::Pawn) => Bitboard::ALL,
            None if captures => !Bitboard::file(to_file),
            None => Bitboard::file(to_file),
        };
        let ranks = |rank: Option<u8>| rank.map_or(Bitboard::ALL, Bitboard::rank);
        Some(Self {
            role,
            from: files & ranks(from_rank),
            to: Bitboard::file(to_file) & ranks(to_rank),
            promotion,
        })
    }

    fn find(&self, position: &Position) -> Reading {
        let (board, us) = (position.board(), position.mover());
        let movers = self.from & self.role.map_or(board.side(us), |role| board.pieces(us, role));
        let mut fits = self.moves_of(position, movers);
        if fits.is_empty() {
            let wing = self.castling_wing(position, movers);
            return wing.map_or_else(
                || Err(self.why_not(position, movers)),
                |wing| castle(position, wing),
            );
        }
        if self.promotion.is_some() {
            fits.retain(|mv| mv.promotion() == self.promotion);
        }
        match *fits {
            [mv] => Ok(mv),
            [] => Err(MoveFault::Illegal(
                "only a pawn on the last rank promotes, and not to a king".to_owned(),
            )),
            _ => Err(MoveFault::Ambiguous(fits.to_vec())),
        }
    }

    /// The legal moves of `movers` to the target, without castling.
    fn moves_of(&self, position: &Position, movers: Bitboard) -> MoveList {
        let (board, to) = (position.board(), self.to.first());
        let may_be_special = (movers & board.role(Role::Pawn)).any()
            && (Bitboard::BACK_RANKS.contains(to) || board.en_passant == Some(to));
        // Trying a move or two is far quicker than listing all, which counts in a long file.
        if !may_be_special && !self.to.has_several() {
            let moves = movers.into_iter().map(|from| Move::new(from, to, MoveKind::Plain));
            return moves.filter(|&mv| position.is_legal(mv)).collect();
        }
        let mut moves = position.moves();
        moves.retain(|mv| {
            movers.contains(mv.from()) && self.to.contains(mv.to()) && mv.kind() != MoveKind::Castle
        });
        moves
    }

    /// The wing, if this is castling written as the king taking its rook or going two files or more.
    fn castling_wing(&self, position: &Position, movers: Bitboard) -> Option<Wing> {
        let (board, us) = (position.board(), position.mover());
        let (king, to) = (board.king(us), self.to.first());
        let names_the_king = self.from == king.bit() && movers.any() && self.promotion.is_none();
        let on_back_rank = king.rank() == to.rank() && to.relative_to(us).rank() == 0;
        let is_leap = matches!(to.file(), 2 | 6) && king.file().abs_diff(to.file()) >= 2;
        let to_rook = board.castling_rooks(us).contains(to);
        let toward_target = (to.file() == 6) == (to.file() > king.file());
        (names_the_king && on_back_rank && (to_rook || is_leap && toward_target))
            .then(|| Wing::of(king, to))
    }

    fn why_not(&self, position: &Position, movers: Bitboard) -> MoveFault<Move> {
        let (board, us) = (position.board(), position.mover());
        let reach = |from: Square| match position.piece_at(from).map(|piece| piece.role()) {
            Some(Role::Pawn) => position.pawn_reach(from),
            Some(role) => attacks::of(us, role, from, board.occupied()) & !board.side(us),
            None => Bitboard::EMPTY,
        };
        let (side, piece) = (us.name(), self.role.map_or("piece", Role::name));
        let target = if self.to.has_several() {
            "that file".to_owned()
        } else {
            self.to.first().to_string()
        };
        MoveFault::Illegal(if movers.into_iter().any(|from| (reach(from) & self.to).any()) {
            format!("{side}'s king would be in check")
        } else if self.from.has_several() {
            format!("no {piece} of {side}'s can move to {target}")
        } else if movers.is_empty() {
            format!("{side} is to move, and has no {piece} on {}", self.from.first())
        } else {
            let piece = position.piece_at(self.from.first()).map_or(piece, |own| own.role().name());
            format!("the {piece} on {} cannot move to {target}", self.from.first())
        })
    }
}
