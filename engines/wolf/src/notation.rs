//! Wolf and sheep as text and pictures.

use plywood_core::grid::{self, Square};
use plywood_core::picture::{Picture, Piece, Rgb, Stroke};
use plywood_core::{InputError, MoveFault, Notation, Position as _};

use crate::position::{DARK, FLOCK, Move, Position, SHEEP, WOLF};

const WIDTHS: [u8; 8] = [8; 8];

const FLEECE: &str = "M32 24a13 13 0 0 1 18-8 13 13 0 0 1 18 8 13 13 0 0 1 15 16 13 13 0 0 1 0 22 \
                      13 13 0 0 1-15 16 13 13 0 0 1-18 8 13 13 0 0 1-18-8 13 13 0 0 1-15-16 \
                      13 13 0 0 1 0-22 13 13 0 0 1 15-16zM38 40q12-7 24 0l13 5-12 5q-2 22-13 22\
                      t-13-22l-12-5zM44 50v3M56 50v3M47 63h6";

/// The wolf and a sheep.
pub const PIECES: [Piece; 2] =
    [Piece::hunter('w', Rgb::BLACK), Piece::outlined('s', '●', Rgb::WHITE, FLEECE)];

fn square(index: u8) -> Square {
    Square::new(index % 8, index / 8)
}

/// The squares as they are written: rank 8 first.
fn reading_order() -> impl Iterator<Item = u8> {
    (0..64).map(|index| index ^ 56)
}

pub fn read_position(text: &str) -> Result<Position, InputError> {
    let [ranks, side] = grid::read_fields(text, ["the board", "the side to move"])?;
    let mover = [WOLF, SHEEP][grid::read_side(side, "ws")?];
    let mut position = Position { wolf: 0, sheep: 0, mover };
    for (index, letter) in reading_order().zip(grid::read_ranks(ranks, &WIDTHS, "ws")?) {
        let Some(letter) = letter else { continue };
        if DARK >> index & 1 == 0 {
            return Err(InputError::new(format!(
                "{} is a light square, where nothing stands",
                square(index)
            )));
        }
        *if letter == 'w' { &mut position.wolf } else { &mut position.sheep } |= 1 << index;
    }
    match (position.wolf.count_ones(), position.sheep.count_ones() as usize) {
        (1, FLOCK) => Ok(position),
        (1, sheep) => Err(InputError::new(format!("there are always {FLOCK} sheep, not {sheep}"))),
        (wolves, _) => Err(InputError::new(format!("there is always one wolf, not {wolves}"))),
    }
}

impl Position {
    fn piece_at(&self, index: u8) -> Option<Piece> {
        match (self.wolf >> index & 1, self.sheep >> index & 1) {
            (1, _) => Some(PIECES[0]),
            (_, 1) => Some(PIECES[1]),
            _ => None,
        }
    }

    fn why_illegal(&self, from: Square, to: Square) -> String {
        let bit = |square: Square| 1 << (8 * square.rank + square.file);
        let (own, name) =
            if self.mover == WOLF { (self.wolf, "wolf") } else { (self.sheep, "sheep") };
        if let Some(outside) = [from, to].iter().find(|square| !square.is_within(8)) {
            format!("{outside} is off the board")
        } else if self.has_escaped() {
            "the wolf is through".to_owned()
        } else if own & bit(from) == 0 {
            format!("there is no {name} on {from}")
        } else if (from.file.abs_diff(to.file), from.rank.abs_diff(to.rank)) != (1, 1) {
            "a move is one step diagonally".to_owned()
        } else if self.empty() & bit(to) == 0 {
            format!("{to} is taken")
        } else {
            "sheep step only toward rank 1".to_owned()
        }
    }
}

impl Notation for Position {
    fn write_position(&self) -> String {
        let letters = reading_order().map(|index| self.piece_at(index).map(|piece| piece.letter));
        let mover = if self.mover == WOLF { 'w' } else { 's' };
        format!("{} {mover}", grid::write_ranks(letters, &WIDTHS))
    }

    fn write_move(&self, mv: Move) -> String {
        grid::write_path([mv.from, mv.to].map(square), false)
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        let Some(&[from, to]) = grid::read_path(text).as_deref() else {
            return Err(MoveFault::Unreadable);
        };
        let found = self.moves().into_iter().find(|mv| [mv.from, mv.to].map(square) == [from, to]);
        found.ok_or_else(|| MoveFault::Illegal(self.why_illegal(from, to)))
    }

    fn picture(&self) -> Picture {
        let mut picture = Picture::lettered(8, 8);
        for index in reading_order() {
            picture.add_chequered(square(index), self.piece_at(index));
        }
        picture
    }

    fn strokes(&self, mv: Move) -> Vec<Stroke> {
        Stroke::along([mv.from, mv.to].map(|index| square(index).cell(8)))
    }
}
