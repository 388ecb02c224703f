//! The laws of chess, from squares up to whole positions.

pub(crate) mod attacks;
mod bitboard;
mod board;
mod castling;
mod endings;
mod generate;
mod keys;
mod moves;
mod perft;
mod piece;
mod position;
mod rays;
mod replies;
mod square;

pub(crate) use bitboard::Bitboard;
pub(crate) use board::Board;
pub(crate) use castling::Wing;
pub(crate) use generate::Stage;
pub(crate) use moves::{MAX_MOVES, MoveKind};
pub use moves::{Move, MoveList};
pub use piece::{Colour, Piece, Role};
pub use position::Position;
pub use square::Square;
