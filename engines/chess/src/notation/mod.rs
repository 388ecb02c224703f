//! Chess as text and pictures.

mod arranger;
mod castling_rights;
pub(crate) mod fen;
pub(crate) mod move_list;
mod read_move;
pub(crate) mod starts;
mod write_move;

use plywood_core::picture::{self, Cell, Picture, Plight, Rgb, Stroke};
use plywood_core::primer::Primer;
use plywood_core::{InputError, MoveFault, Notation};

use crate::rules::{Bitboard, Colour, Move, MoveKind, Piece, Position, Role, Square};

impl Notation for Position {
    fn write_position(&self) -> String {
        fen::write(self)
    }

    /// EPD has no counters.
    fn write_epd_position(&self) -> String {
        Vec::from_iter(fen::write(self).split(' ').take(4)).join(" ")
    }

    fn write_move(&self, mv: Move) -> String {
        write_move::uci(self, mv)
    }

    fn write_san(&self, mv: Move) -> Option<String> {
        Some(write_move::san(self, mv))
    }

    fn display_line(&self, moves: &[Move]) -> String {
        write_move::numbered_line(self, moves)
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        read_move::read(self, text)
    }

    fn split_moves(text: &str) -> Result<Vec<String>, InputError> {
        move_list::split(text)
    }

    fn strokes(&self, mv: Move) -> Vec<Stroke> {
        let cell = |square: Square| Cell::new(square.file(), 7 - square.rank());
        let is_castling = mv.kind() == MoveKind::Castle && !self.is_chess960();
        Stroke::along(
            [mv.from(), if is_castling { mv.castling_targets().0 } else { mv.to() }].map(cell),
        )
    }

    fn picture(&self) -> Picture {
        let mut picture = Picture::lettered(8, 8);
        for square in Bitboard::ALL {
            let dark = Bitboard::DARK_SQUARES.contains(square);
            let ground = if dark { Rgb::DARK_SQUARE } else { Rgb::LIGHT_SQUARE };
            let piece = self.piece_at(square).map(figure);
            let is_checked = square == self.board().king(self.mover()) && self.in_check();
            picture.add(square.file(), 7 - square.rank(), ground, piece).plight =
                is_checked.then_some(Plight::Check);
        }
        picture
    }
}

pub(crate) fn primer() -> Primer {
    let named = |colour: Colour, role: Role| {
        let name = format!("{} {}", colour.name().to_lowercase(), role.name());
        (colour.index(), name, figure(Piece::new(colour, role)))
    };
    let army = |colour| Role::ALL.into_iter().rev().map(move |role| named(colour, role));
    Primer::new(include_str!("../../GUIDE.md")).with_pieces(Colour::BOTH.into_iter().flat_map(army))
}

/// The pawn, knight, bishop, rook, queen and king.
const OUTLINES: [&str; 6] = [
    "M25 88v-5q0-6 8-11 10-7 11-21h-9q0-7 8-10a13 13 0 1 1 14 0q8 3 8 10h-9q1 14 11 21 8 5 8 11v5z",
    "M27 88v-9h52v9zM31 79q0-13 11-21 7-5 8-12-5 5-13 7-4 2-8 8-4 2-7-1-7-2-6-9l12-19q2-6 8-9l-1-11 10 8 5-8 4 10q24 6 22 57zM35 33l4-2-1 4z",
    "M20 88v-4q6-6 18-5h24q12-1 18 5v4zM35 79l3-11h24l3 11zM38 68q-18-22 12-46 30 24 12 46zM50 10a6 6 0 1 1-.1 0zM50 40v16M42 48h16",
    "M22 88v-9h56v9zM28 79v-7l6-5h32l6 5v7zM34 67v-28h32v28zM34 39l-8-7v-18h11v8h8v-8h10v8h8v-8h11v18l-8 7z",
    "M25 88v-8l3-8h44l3 8v8zM28 72l-15-39 19 22-1-32 13 29 6-33 6 33 13-29-1 32 19-22-15 39zM12 23a5 5 0 1 1-.1 0zM30 13a5 5 0 1 1-.1 0zM50 9a5 5 0 1 1-.1 0zM70 13a5 5 0 1 1-.1 0zM88 23a5 5 0 1 1-.1 0z",
    "M26 88v-8l3-8h42l3 8v8zM29 72q-20-16-14-28 9-14 26-2 9 7 9 30zM71 72q20-16 14-28-9-14-26-2-9 7-9 30zM50 58q-14-22-3-29h6q11 7-3 29zM47 29v-9h-7v-6h7v-7h6v7h7v6h-7v9z",
];

fn figure(piece: Piece) -> picture::Piece {
    // The solid glyphs serve both sides: the hollow ones let the square show through.
    let glyph = ['♟', '♞', '♝', '♜', '♛', '♚'][piece.role().index()];
    let colour = if piece.colour() == Colour::White { Rgb::WHITE } else { Rgb::BLACK };
    picture::Piece::outlined(piece.letter(), glyph, colour, OUTLINES[piece.role().index()])
}
