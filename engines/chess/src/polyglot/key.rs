//! A position's key in a book. The crate `polyglot-book-rs` has the format's 781 numbers.

use polyglot_book_rs::types::{BoardPosition, Piece};

use crate::rules::{Colour, Position, Square, Wing};

pub fn key(position: &Position) -> u64 {
    polyglot_book_rs::hash::polyglot_hash(&Described(position))
}

struct Described<'a>(&'a Position);

impl BoardPosition for Described<'_> {
    fn piece_at(&self, square: u8) -> Piece {
        use Piece::*;
        const PIECES: [[Piece; 6]; 2] = [
            [WPawn, WKnight, WBishop, WRook, WQueen, WKing],
            [BPawn, BKnight, BBishop, BRook, BQueen, BKing],
        ];
        let piece = self.0.piece_at(Square::new(square));
        piece.map_or(Empty, |piece| PIECES[piece.colour().index()][piece.role().index()])
    }

    fn is_white_to_move(&self) -> bool {
        self.0.mover() == Colour::White
    }

    fn castling_rights(&self) -> u8 {
        let (board, mut rights) = (self.0.board(), 0);
        for colour in Colour::BOTH {
            for rook in board.castling_rooks(colour) {
                let is_long = Wing::of(board.king(colour), rook) == Wing::Queen;
                rights |= 1 << (2 * colour.index() + usize::from(is_long));
            }
        }
        rights
    }

    fn en_passant_file(&self) -> Option<u8> {
        self.0.board().en_passant.map(Square::file)
    }
}
