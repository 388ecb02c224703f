//! Moves as text, and positions as pictures.

use plywood_core::grid::{self, Holds, Square};
use plywood_core::picture::{Cell, Picture, Piece, Stroke};
use plywood_core::{MoveFault, Notation, Position as _};

use crate::fen;
use crate::position::{Move, Position};
use crate::variant::Variant;

impl Position {
    fn piece(&self, square: Square) -> Option<Piece> {
        let bit = self.variant.has(square).then(|| 1 << self.variant.bit(square))?;
        let colour = self.by_colour().iter().position(|pieces| pieces & bit != 0)?;
        Some(Piece::CHECKERS[colour][usize::from(self.kings & bit != 0)])
    }

    fn holds(&self, square: Square) -> Holds {
        Holds::of(
            self.own >> self.variant.bit(square) & 1 != 0,
            self.other >> self.variant.bit(square) & 1 != 0,
        )
    }

    /// Every way to make a legal move, with its stops. The first of a move is its usual one.
    fn routes(&self) -> Vec<(Move, Vec<Square>)> {
        let (moves, mut routes) = (self.moves(), Vec::new());
        let mut add = |made: Move, stops: &[u8]| {
            let path =
                [made.from].iter().chain(stops).map(|&stop| self.variant.square(stop)).collect();
            routes.extend(moves.iter().find(|&&mv| self.are_alike(mv, made)).map(|&mv| (mv, path)));
        };
        if self.must_capture() {
            let mut highest = 0;
            self.each_chain(|chain, stops| highest = highest.max(self.precedence(chain, stops)));
            self.each_chain(|chain, stops| {
                if self.precedence(chain, stops) == highest {
                    add(chain, stops);
                }
            });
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

    fn leaps_a_king(&self, from: Square, to: Square) -> bool {
        let over = self.variant.bit(from).midpoint(self.variant.bit(to));
        let is_leap = from.file.abs_diff(to.file) == 2 && from.rank.abs_diff(to.rank) == 2;
        is_leap && (self.other & self.kings) >> over & 1 != 0
    }

    fn why_illegal(&self, typed: &[Square]) -> String {
        let (from, to) = (typed[0], typed[typed.len() - 1]);
        let name = |square| self.variant.write_square(square);
        let most = self.moves().first().map_or(0, |mv| mv.captured.count_ones());
        match self.holds(from) {
            Holds::Nothing => format!("there is no piece on {}", name(from)),
            Holds::Other => format!("the piece on {} is not the mover's", name(from)),
            _ if from != to && self.holds(to) != Holds::Nothing => format!("{} is taken", name(to)),
            _ if most > 0 && self.variant.honours_kings() => format!(
                "the mover must capture as many pieces as it can, which is {most}: with a king if it \
                 can, and then the most kings, the soonest"
            ),
            _ if most > 1 && self.variant.must_take_most() => {
                format!("the mover must capture as many pieces as it can, which is {most}")
            }
            _ if most > 0 => "the mover must capture, and must go on while it can".to_owned(),
            _ if self.variant.honours_kings() && self.leaps_a_king(from, to) => {
                "a man cannot capture a king".to_owned()
            }
            _ if self.kings >> self.variant.bit(from) & 1 == 0 => {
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
            vec![self.variant.square(mv.from), self.variant.square(mv.to)]
        };
        let names = path.into_iter().map(|at| self.variant.write_square(at));
        let text = grid::write_path(names, mv.captured != 0);
        if self.variant == Variant::Russian { text.replace('x', ":") } else { text }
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
            let (Cell { column, row }, shade) =
                (square.cell(size), variant.upright(square).shade());
            let point = picture.add(column, row, shade, self.piece(square));
            let is_numbered = variant.has_numbers() && variant.has(square);
            point.label = is_numbered.then(|| variant.write_square(square));
        }
        picture
    }

    fn strokes(&self, mv: Move) -> Vec<Stroke> {
        Stroke::along(self.path(mv).into_iter().map(|square| square.cell(self.variant.size())))
    }
}
