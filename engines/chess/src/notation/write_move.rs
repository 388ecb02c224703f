//! Writing moves, for programs (UCI) and for people (SAN).

use plywood_core::Position as _;

use crate::rules::{Colour, Move, MoveKind, Position, Role, Wing};

pub fn uci(position: &Position, mv: Move) -> String {
    let is_kings_leap = mv.kind() == MoveKind::Castle && !position.is_chess960();
    let mut text = String::with_capacity(5);
    for square in [mv.from(), if is_kings_leap { mv.castling_targets().0 } else { mv.to() }] {
        text.push(square.file_letter());
        text.push(square.rank_digit());
    }
    text.extend(mv.promotion().map(|role| role.letter().to_ascii_lowercase()));
    text
}

pub fn san(position: &Position, mv: Move) -> String {
    let mut text = match (mv.kind(), Wing::of(mv.from(), mv.to())) {
        (MoveKind::Castle, Wing::King) => "O-O".to_owned(),
        (MoveKind::Castle, Wing::Queen) => "O-O-O".to_owned(),
        _ => ordinary_san(position, mv),
    };
    let after = position.after(mv);
    if after.in_check() {
        text.push(if after.is_checkmate() { '#' } else { '+' });
    }
    text
}

fn ordinary_san(position: &Position, mv: Move) -> String {
    let (piece, from) = (position.moved_piece(mv), mv.from());
    let captures = position.victim(mv).is_some();
    let mut text = String::with_capacity(8);
    if piece.role() == Role::Pawn {
        text.extend(captures.then(|| from.file_letter()));
    } else {
        text.push(piece.role().letter());
        let is_rival = |&other: &_| {
            other != from && position.is_legal(Move::new(other, mv.to(), MoveKind::Plain))
        };
        let (mut has_rival, mut file_tells, mut rank_tells) = (false, true, true);
        let alike = position.board().pieces(piece.colour(), piece.role());
        for rival in alike.into_iter().filter(is_rival) {
            has_rival = true;
            file_tells &= rival.file() != from.file();
            rank_tells &= rival.rank() != from.rank();
        }
        text.extend((has_rival && (file_tells || !rank_tells)).then(|| from.file_letter()));
        text.extend((!file_tells).then(|| from.rank_digit()));
    }
    text.extend(captures.then_some('x'));
    text.extend([mv.to().file_letter(), mv.to().rank_digit()]);
    if let Some(role) = mv.promotion() {
        text.extend(['=', role.letter()]);
    }
    text
}

/// `4... Nf6 5. Qxf7#`
pub fn numbered_line(start: &Position, moves: &[Move]) -> String {
    let mut position = start.clone();
    let mut words = Vec::new();
    for &mv in moves {
        match position.mover() {
            Colour::White => words.push(format!("{}.", position.move_number())),
            Colour::Black if words.is_empty() => {
                words.push(format!("{}...", position.move_number()))
            }
            Colour::Black => {}
        }
        words.push(san(&position, mv));
        position.play(mv);
    }
    words.join(" ")
}
