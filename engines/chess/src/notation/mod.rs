//! Chess as text and pictures.

mod castling_rights;
pub(crate) mod fen;
mod move_list;
mod read_move;
mod write_move;

use plywood_core::picture::{self, Cell, Picture, Rgb, Stroke};
use plywood_core::{InputError, MoveFault, Notation};

use crate::rules::{Bitboard, Colour, Move, MoveKind, Piece, Position, Square};

impl Notation for Position {
    fn write_position(&self) -> String {
        fen::write(self)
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
            picture.add(
                square.file(),
                7 - square.rank(),
                ground,
                self.piece_at(square).map(figure),
            );
        }
        picture
    }
}

fn figure(piece: Piece) -> picture::Piece {
    // The solid glyphs serve both sides: the hollow ones let the square show through.
    let glyph = ['♟', '♞', '♝', '♜', '♛', '♚'][piece.role().index()];
    let colour = if piece.colour() == Colour::White { Rgb::WHITE } else { Rgb::BLACK };
    picture::Piece::new(piece.letter(), glyph, colour)
}
