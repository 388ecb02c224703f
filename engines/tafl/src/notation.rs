//! Positions and moves as text and pictures.

use plywood_core::grid::{self, Holds, Square};
use plywood_core::picture::{Picture, Piece, Rgb, Stroke};
use plywood_core::{InputError, MoveFault, Notation, Position as _};

use crate::board::{Board, Squares, neighbours};
use crate::position::{Move, Position, Rules};

pub(crate) const ATTACKER: Piece = Piece::disc('t', Rgb::BLACK);
pub(crate) const DEFENDER: Piece = Piece::disc('T', Rgb::WHITE);
pub(crate) const KING: Piece = Piece::king('K', Rgb::WHITE);
const RESTRICTED: Piece = Piece::new('+', '×', Rgb(120, 32, 24));

impl Board {
    fn widths(&self) -> Vec<u8> {
        vec![self.size; self.size.into()]
    }

    fn bit(&self, square: Square) -> Squares {
        1 << self.number(square)
    }
}

pub(crate) fn read(
    text: &str,
    rules: Rules,
    warnings: &mut Vec<String>,
) -> Result<Position, InputError> {
    let ([ranks, side], board) =
        (grid::read_fields(text, ["the board", "the side to move"])?, rules.board);
    let letters = grid::read_ranks(ranks, &board.widths(), "tTK")?;
    let squares: Vec<_> = Square::all(board.size).collect();
    let all = |wanted| grid::holding(&letters, wanted).map(|at| board.bit(squares[at])).sum();
    let mut position = Position {
        attackers: all("t"),
        defenders: all("TK"),
        king: all("K"),
        attackers_to_move: grid::read_side(side, "tT")? == 0,
        ending: None,
        rules,
    };
    check(&position).map_err(InputError::new)?;
    if (neighbours(position.king) & position.attackers).count_ones() == 4 {
        warnings.push("the king is closed in on four sides, and so has left the board".to_owned());
        position.defenders ^= std::mem::take(&mut position.king);
    }
    position.ending = position.win_of_attackers().or(position.win_of_defenders());
    Ok(position)
}

fn check(&Position { attackers, defenders, king, rules, .. }: &Position) -> Result<(), String> {
    let men = if rules.board == Board::SMALL { 4 } else { 12 };
    for (name, pieces, most) in [
        ("attackers", attackers, 2 * men),
        ("defenders", defenders ^ king, men),
        ("kings", king, 1),
    ] {
        if pieces.count_ones() > most {
            let found = pieces.count_ones();
            return Err(format!("the board has {found} {name}, and this variant at most {most}"));
        }
    }
    match (attackers | defenders ^ king) & rules.board.restricted() {
        0 => Ok(()),
        intruders => {
            let square = rules.board.square(intruders.trailing_zeros() as u8);
            Err(format!("only the king may stand on {square}"))
        }
    }
}

impl Position {
    fn piece(&self, square: Square) -> Option<Piece> {
        let kinds = [(self.king, KING), (self.defenders, DEFENDER), (self.attackers, ATTACKER)];
        let bit = self.rules.board.bit(square);
        kinds.into_iter().find(|(pieces, _)| pieces & bit != 0).map(|(_, piece)| piece)
    }

    fn holds(&self, square: Square) -> Option<Holds> {
        let bit = square.is_within(self.rules.board.size).then(|| self.rules.board.bit(square))?;
        Some(Holds::of(self.own() & bit != 0, self.empty() & bit == 0))
    }

    fn path(&self, mv: Move) -> [Square; 2] {
        [mv.from, mv.to].map(|number| self.rules.board.square(number))
    }

    fn why_illegal(&self, typed: &[Square]) -> String {
        let board = self.rules.board;
        match *typed {
            _ if self.ending.is_some() => "the game has ended".to_owned(),
            [from, to] if (from.file == to.file) != (from.rank == to.rank) => {
                if self.piece(to).is_some() {
                    format!("{to} is taken")
                } else if board.bit(to) & board.restricted() != 0 && board.bit(from) != self.king {
                    format!("only the king may stop on {to}")
                } else {
                    format!("a piece stands between {from} and {to}")
                }
            }
            _ => "a piece moves once, along a rank or a file".to_owned(),
        }
    }
}

impl Notation for Position {
    fn write_position(&self) -> String {
        let board = self.rules.board;
        let letters = Square::all(board.size).map(|square| Some(self.piece(square)?.letter));
        let mover = if self.attackers_to_move { ATTACKER } else { DEFENDER };
        format!("{} {}", grid::write_ranks(letters, &board.widths()), mover.letter)
    }

    fn write_move(&self, mv: Move) -> String {
        grid::write_path(self.path(mv), false)
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        let typed = grid::read_move_path(text, |square| self.holds(square))?;
        let found = self.moves().into_iter().find(|&mv| typed == self.path(mv));
        found.ok_or_else(|| MoveFault::Illegal(self.why_illegal(&typed)))
    }

    fn picture(&self) -> Picture {
        let board = self.rules.board;
        let mut picture = Picture::lettered(board.size, board.size);
        for square in Square::all(board.size) {
            let point = picture.add_chequered(square, self.piece(square));
            point.mark = (board.bit(square) & board.restricted() != 0).then_some(RESTRICTED);
        }
        picture
    }

    fn strokes(&self, mv: Move) -> Vec<Stroke> {
        Stroke::along(self.path(mv).map(|square| square.cell(self.rules.board.size)))
    }
}
