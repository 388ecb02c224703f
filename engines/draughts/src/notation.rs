//! Moves as text, and positions as pictures.

use plywood_core::grid::{self, Holds, Square};
use plywood_core::picture::{Picture, Piece, Stroke};
use plywood_core::{MoveFault, Notation, Position as _};

use crate::board::{bit_of, square_of};
use crate::fen;
use crate::position::{Move, Position};

impl Position {
    fn piece(&self, square: Square) -> Option<Piece> {
        let bit = self.variant.has(square).then(|| 1 << bit_of(square))?;
        let colour = self.by_colour().iter().position(|pieces| pieces & bit != 0)?;
        Some(Piece::CHECKERS[colour][usize::from(self.kings & bit != 0)])
    }

    fn holds(&self, square: Square) -> Holds {
        Holds::of(self.own >> bit_of(square) & 1 != 0, self.other >> bit_of(square) & 1 != 0)
    }

    /// Every way to make a legal move, with its stops. The first of a move is its usual one.
    fn routes(&self) -> Vec<(Move, Vec<Square>)> {
        let (moves, mut routes) = (self.moves(), Vec::new());
        let mut add = |made: Move, stops: &[u8]| {
            let path = [made.from].iter().chain(stops).map(|&stop| square_of(stop)).collect();
            routes.extend(moves.iter().find(|&&mv| self.are_alike(mv, made)).map(|&mv| (mv, path)));
        };
        if self.must_capture() {
            self.each_chain(add);
        } else {
            self.each_step(|mv| add(mv, &[mv.to]));
        }
        routes
    }

    fn path(&self, mv: Move) -> Vec<Square> {
        let route = self.routes().into_iter().find(|route| route.0 == mv);
        route.map(|(_, path)| path).unwrap_or_default()
    }

    fn read_path(&self, text: &str) -> Result<Vec<Square>, MoveFault<Move>> {
        let text = text.trim().trim_end_matches(['!', '?']);
        let squares: Option<Vec<_>> = match grid::read_path(text) {
            Some(names) => {
                Some(names.into_iter().map(|at| self.variant.check_square(at)).collect())
            }
            None => (text.split(['-', '–', 'x', 'X', '×', ':']))
                .map(|number| self.variant.read_square(number.trim()))
                .collect(),
        };
        let squares = squares.filter(|squares| squares.len() > 1).ok_or(MoveFault::Unreadable)?;
        squares.into_iter().map(|square| square.map_err(MoveFault::Illegal)).collect()
    }

    fn why_illegal(&self, typed: &[Square]) -> String {
        let (from, to) = (typed[0], typed[typed.len() - 1]);
        let name = |square| self.variant.write_square(square);
        let most = self.moves().first().map_or(0, |mv| mv.captured.count_ones());
        match self.holds(from) {
            Holds::Nothing => format!("there is no piece on {}", name(from)),
            Holds::Other => format!("the piece on {} is not the mover's", name(from)),
            _ if from != to && self.holds(to) != Holds::Nothing => format!("{} is taken", name(to)),
            _ if most > 1 && self.variant.is_international() => {
                format!("the mover must capture as many pieces as it can, which is {most}")
            }
            _ if most > 0 => "the mover must capture, and must go on while it can".to_owned(),
            _ if self.kings >> bit_of(from) & 1 == 0 => {
                "there is nothing to capture, and a man steps one square diagonally forward".into()
            }
            _ if self.variant.has_sliding_kings() => {
                "there is nothing to capture, and a king slides along an open diagonal".into()
            }
            _ => "there is nothing to capture, and a king steps one square diagonally".into(),
        }
    }
}

impl Notation for Position {
    fn write_position(&self) -> String {
        fen::write(self)
    }

    /// The ends of a move, and its stops too if another move has the same ends.
    fn write_move(&self, mv: Move) -> String {
        let is_rival = |&other: &Move| other != mv && (other.from, other.to) == (mv.from, mv.to);
        let path = if mv.captured != 0 && self.moves().iter().any(is_rival) {
            self.path(mv)
        } else {
            vec![square_of(mv.from), square_of(mv.to)]
        };
        grid::write_path(path.into_iter().map(|at| self.variant.write_square(at)), mv.captured != 0)
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        let (typed, routes) = (self.read_path(text)?, self.routes());
        let routes: Vec<_> = routes.iter().collect();
        match grid::find_move(&typed, &routes, |route| route.1.clone(), || self.why_illegal(&typed))
        {
            Ok(route) => Ok(route.0),
            Err(MoveFault::Ambiguous(fits)) => {
                let mut moves = self.moves().into_vec();
                moves.retain(|&mv| fits.iter().any(|route| route.0 == mv));
                if let [only] = moves[..] { Ok(only) } else { Err(MoveFault::Ambiguous(moves)) }
            }
            Err(_) => Err(MoveFault::Illegal(self.why_illegal(&typed))),
        }
    }

    fn picture(&self) -> Picture {
        let (variant, size) = (self.variant, self.variant.size());
        let mut picture = Picture::lettered(size, size);
        for square in Square::all(size) {
            let point = picture.add_chequered(square, self.piece(square));
            let is_numbered = variant.has_numbers() && variant.has(square);
            point.label = is_numbered.then(|| variant.write_square(square));
        }
        picture
    }

    fn strokes(&self, mv: Move) -> Vec<Stroke> {
        Stroke::along(self.path(mv).into_iter().map(|square| square.cell(self.variant.size())))
    }
}
