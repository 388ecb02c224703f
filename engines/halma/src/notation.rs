//! Positions and moves as text and pictures.

use std::collections::VecDeque;

use plywood_core::grid::{self, Holds, Square};
use plywood_core::picture::{Picture, Piece, Rgb, Stroke};
use plywood_core::{InputError, MoveFault, Notation, Position as _};

use crate::board::{DIRECTIONS, SIZE, Squares, number, square};
use crate::position::{Move, Position};

const WIDTHS: [u8; 16] = [SIZE; 16];

/// Each seat's piece. Partners have kindred colours.
pub(crate) const PIECES: [Piece; 4] = [
    Piece::disc('a', Rgb::WHITE),
    Piece::disc('b', Rgb::BLACK),
    Piece::disc('c', Rgb(255, 226, 64)),
    Piece::disc('d', Rgb(24, 56, 168)),
];

/// The light and the dark squares of the camps.
const CAMP_SHADES: [Rgb; 2] = [Rgb(156, 180, 132), Rgb(116, 146, 100)];

/// Reads a position of the variant that begins at `start`.
pub(crate) fn read(text: &str, start: &Position) -> Result<Position, InputError> {
    let names = if start.rules.has_teams { "abcd" } else { "ab" };
    let [ranks, mover] = grid::read_fields(text, ["the board", "the player to move"])?;
    let letters = grid::read_ranks(ranks, &WIDTHS, names)?;
    let (mut pieces, wanted) = ([Squares::NONE; 4], start.pieces[0].len());
    for (name, pieces) in names.chars().zip(pieces.iter_mut().step_by(start.stride())) {
        for (square, _) in Square::all(SIZE).zip(&letters).filter(|(_, at)| **at == Some(name)) {
            pieces.toggle(number(square));
        }
        if pieces.len() != wanted {
            return Err(InputError::new(format!(
                "player {name} has {} pieces, and in this variant each has {wanted}",
                pieces.len()
            )));
        }
    }
    Ok(Position::new(pieces, grid::read_side(mover, names)? * start.stride(), start.rules))
}

impl Position {
    fn piece(&self, square: Square) -> Option<Piece> {
        let corner = self.pieces.iter().position(|pieces| pieces.has(number(square)))?;
        Some(PIECES[self.seat_of(corner)])
    }

    fn holds(&self, square: Square) -> Option<Holds> {
        let at = square.is_within(SIZE).then(|| number(square))?;
        Some(Holds::of(self.pieces[self.mover].has(at), self.occupied.has(at)))
    }

    /// Where one jump from `at` can land, for the piece that began its move on `origin`.
    fn landings(&self, origin: Square, at: Square) -> impl Iterator<Item = Square> {
        let target = self.target(self.mover);
        let is_bound = !self.rules.leaves_target && target.has(number(origin));
        DIRECTIONS.into_iter().filter_map(move |direction| {
            let over = at.neighbour(direction, SIZE)?;
            let to = over
                .neighbour(direction, SIZE)
                .filter(|&to| !is_bound || target.has(number(to)))?;
            let is_free = to == origin || !self.occupied.has(number(to));
            (self.occupied.has(number(over)) && is_free).then_some(to)
        })
    }

    /// The stops of a legal move, by its shortest chain.
    fn path(&self, mv: Move) -> Vec<Square> {
        let (from, to) = (square(mv.from), square(mv.to));
        let (mut chains, mut seen) = (VecDeque::from([vec![from]]), vec![from]);
        while let Some(chain) = chains.pop_front() {
            let last = chain[chain.len() - 1];
            if last == to {
                return chain;
            }
            for next in self.landings(from, last) {
                if !seen.contains(&next) {
                    seen.push(next);
                    chains.push_back([&chain[..], &[next]].concat());
                }
            }
        }
        vec![from, to]
    }

    /// What is wrong with the stops between the ends of a typed chain.
    fn broken_link(&self, typed: &[Square]) -> Option<String> {
        let is_jump = |leg: &[Square]| self.landings(typed[0], leg[0]).any(|to| to == leg[1]);
        let leg = typed.windows(2).find(|leg| typed.len() > 2 && !is_jump(leg))?;
        Some(format!("{}-{} is no jump over a piece onto an empty square", leg[0], leg[1]))
    }

    fn why_illegal(&self, from: Square, to: Square) -> String {
        let target = self.target(self.mover);
        if from == to {
            "a move cannot end where it began".to_owned()
        } else if self.occupied.has(number(to)) {
            format!("{to} is taken")
        } else if target.has(number(from)) && !target.has(number(to)) {
            "a piece in its target must stay there".to_owned()
        } else if self.count_moves() == 0 {
            "the game has ended".to_owned()
        } else {
            format!("neither a step nor a chain of jumps leads from {from} to {to}")
        }
    }
}

impl Notation for Position {
    fn write_position(&self) -> String {
        let letters = Square::all(SIZE).map(|square| Some(self.piece(square)?.letter));
        let mover = PIECES[self.seat_of(self.mover)].letter;
        format!("{} {mover}", grid::write_ranks(letters, &WIDTHS))
    }

    fn write_move(&self, mv: Move) -> String {
        match mv {
            Move::PASS => "pass".to_owned(),
            _ => grid::write_path([square(mv.from), square(mv.to)], false),
        }
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        if text.trim().eq_ignore_ascii_case("pass") {
            let refusal = MoveFault::Illegal("only a player with no other move passes".to_owned());
            return self.moves().contains(&Move::PASS).then_some(Move::PASS).ok_or(refusal);
        }
        let typed = grid::read_move_path(text, |square| self.holds(square))?;
        let (from, to) = (typed[0], typed[typed.len() - 1]);
        let mv = Move { from: number(from), to: number(to) };
        match self.broken_link(&typed) {
            None if from != to && self.moves().contains(&mv) => Ok(mv),
            fault => Err(MoveFault::Illegal(fault.unwrap_or_else(|| self.why_illegal(from, to)))),
        }
    }

    fn picture(&self) -> Picture {
        let mut picture = Picture::lettered(SIZE, SIZE);
        let camps = Self::start(self.rules).occupied;
        for square in Square::all(SIZE) {
            let point = picture.add_chequered(square, self.piece(square));
            if camps.has(number(square)) {
                point.ground = CAMP_SHADES[usize::from(point.ground == Rgb::DARK_SQUARE)];
            }
        }
        picture
    }

    fn strokes(&self, mv: Move) -> Vec<Stroke> {
        Stroke::along(self.path(mv).into_iter().map(|square| square.cell(SIZE)))
    }
}
