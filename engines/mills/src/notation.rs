//! Positions and moves as text and pictures.

use std::cmp::Reverse;

use plywood_core::bits::squares;
use plywood_core::grid::{self, Holds, Square};
use plywood_core::picture::{Cell, Picture, Piece, Rgb, Stroke};
use plywood_core::text::quoted;
use plywood_core::{InputError, MoveFault, Notation, Position as _};

use crate::board::Board;
use crate::position::{Move, NOWHERE, Position, Rules, Variant};

const NAMES: [&str; 2] = ["White", "Black"];
pub(crate) const MEN: [Piece; 2] = [Piece::disc('w', Rgb::WHITE), Piece::disc('b', Rgb::BLACK)];

impl Board {
    /// The points in the order of a position's text.
    fn reading_order(self) -> Vec<u8> {
        let mut points: Vec<_> = squares(self.points).collect();
        points.sort_by_key(|&point| (Reverse(self.square(point).rank), self.square(point).file));
        points
    }

    fn widths(self) -> &'static [u8] {
        if self == Self::TWO_SQUARES { &[3, 3, 4, 3, 3] } else { &[3, 3, 3, 6, 3, 3, 3] }
    }

    fn point(self, square: Square) -> Option<u8> {
        squares(self.points).find(|&point| self.square(point) == square)
    }

    fn cell(self, point: u8) -> Cell {
        self.square(point).cell(self.size())
    }
}

pub(crate) fn read(
    text: &str,
    rules: Rules,
    warnings: &mut Vec<String>,
) -> Result<Position, InputError> {
    let names = ["the board", "the side to move", "White's men in hand", "Black's men in hand"];
    let [ranks, side, white, black] = grid::read_fields(text, names)?;
    let letters = grid::read_ranks(ranks, rules.board.widths(), "wb")?;
    let side = grid::read_side(side, "wb")?;
    let (mut men, mut in_hand) = ([0_u32; 2], [0; 2]);
    for (point, letter) in rules.board.reading_order().into_iter().zip(letters) {
        if let Some(letter) = letter {
            men[usize::from(letter == 'b')] |= 1 << point;
        }
    }
    for (seat, field) in [white, black].into_iter().enumerate() {
        let (name, most) = (NAMES[seat], rules.men);
        in_hand[seat] = field.parse().ok().filter(|&count| count <= most).ok_or_else(|| {
            InputError::new(format!(
                "{name}'s men in hand are {}; write 0 to {most}",
                quoted(field)
            ))
        })?;
        let total = men[seat].count_ones() + u32::from(in_hand[seat]);
        if total > most.into() {
            return Err(InputError::new(format!(
                "{name} has {total} men on the board and in hand, and a side has only {most}"
            )));
        }
    }
    men.rotate_left(side);
    in_hand.rotate_left(side);
    let position = Position { men, in_hand, side: side as u8, quiet_plies: 0, rules };
    if position.total(0) < 3 && position.total(1) < 3 {
        return Err(InputError::new("both sides have fewer than three men"));
    }
    check_hands(&position, warnings)?;
    Ok(position)
}

/// Where the sides place in turn, the mover has as many in hand as the opponent, or one more.
fn check_hands(position: &Position, warnings: &mut Vec<String>) -> Result<(), InputError> {
    let [own, other] = position.in_hand;
    if position.rules.variant == Variant::Lasker || own + other == 0 {
        return Ok(());
    }
    if own != other && own != other + 1 {
        let mover = NAMES[usize::from(position.side)];
        return Err(InputError::new(format!(
            "the sides place in turn, so {mover} cannot be to move with {own} in hand against {other}"
        )));
    }
    if own != other + position.side {
        warnings.push("the men in hand fit only a game that Black began".to_owned());
    }
    Ok(())
}

impl Position {
    fn piece(&self, point: u8) -> Option<Piece> {
        let who = self.men.iter().position(|men| men >> point & 1 != 0)?;
        Some(MEN[who ^ usize::from(self.side)])
    }

    fn in_hand_of(&self, seat: usize) -> u8 {
        self.in_hand[seat ^ usize::from(self.side)]
    }

    fn holds(&self, point: u8) -> Holds {
        Holds::of(self.men[0] >> point & 1 != 0, self.men[1] >> point & 1 != 0)
    }

    /// The move that these points name, legal or not. A step starts on the mover's own man.
    fn interpret(&self, points: &[u8], removes: bool) -> Option<Move> {
        let (from, to, removed) = match *points {
            [to] => (NOWHERE, to, NOWHERE),
            [to, removed] if removes || self.in_hand[0] > 0 && self.holds(to) == Holds::Nothing => {
                (NOWHERE, to, removed)
            }
            [from, to] => (from, to, NOWHERE),
            [from, to, removed] => (from, to, removed),
            _ => return None,
        };
        Some(Move { from, to, removed })
    }

    fn why_illegal(&self, Move { from, to, removed }: Move) -> String {
        let name = |point| self.rules.board.square(point);
        let twin = self.moves().into_iter().find(|mv| (mv.from, mv.to) == (from, to));
        match twin {
            None if from == NOWHERE && self.in_hand[0] == 0 => "no man is left in hand".into(),
            None if from != NOWHERE && !self.may_step(0) => "all men must be placed first".into(),
            None if from != NOWHERE && self.holds(from) != Holds::Own => {
                format!("the mover has no man on {}", name(from))
            }
            None if self.holds(to) != Holds::Nothing => format!("{} is taken", name(to)),
            None if self.count_moves() == 0 => "the game has ended".into(),
            None => format!("{} is not next to {} along a line", name(to), name(from)),
            Some(twin) if twin.removed == NOWHERE => "it closes no mill".into(),
            Some(twin) if removed == NOWHERE => {
                format!(
                    "it closes a mill, so name a man to remove, as in {}",
                    self.write_move(twin)
                )
            }
            Some(_) if self.holds(removed) == Holds::Other => {
                format!("{} stands in a mill, and another man does not", name(removed))
            }
            Some(_) => format!("the opponent has no man on {}", name(removed)),
        }
    }
}

impl Notation for Position {
    fn write_position(&self) -> String {
        let board = self.rules.board;
        let letters = board.reading_order().into_iter().map(|at| Some(self.piece(at)?.letter));
        let (ranks, side) = (grid::write_ranks(letters, board.widths()), usize::from(self.side));
        format!("{ranks} {} {} {}", MEN[side].letter, self.in_hand_of(0), self.in_hand_of(1))
    }

    fn write_move(&self, Move { from, to, removed }: Move) -> String {
        let name = |point| self.rules.board.square(point);
        let from = if from == NOWHERE { String::new() } else { format!("{}-", name(from)) };
        let removal =
            if removed == NOWHERE { String::new() } else { format!("x{}", name(removed)) };
        format!("{from}{}{removal}", name(to))
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        let point = |square| {
            let outside = || MoveFault::Illegal(format!("{square} is no point of the board"));
            self.rules.board.point(square).ok_or_else(outside)
        };
        let path = grid::read_path(text).ok_or(MoveFault::Unreadable)?;
        let points = path.into_iter().map(point).collect::<Result<Vec<_>, _>>()?;
        let mv = self.interpret(&points, text.contains(['x', 'X', '×', ':']));
        match mv.ok_or(MoveFault::Unreadable)? {
            mv if self.moves().contains(&mv) => Ok(mv),
            mv => Err(MoveFault::Illegal(self.why_illegal(mv))),
        }
    }

    fn picture(&self) -> Picture {
        let board = self.rules.board;
        let mut picture = Picture::lettered(board.size(), board.size());
        for point in board.reading_order() {
            picture.add_junction(board.cell(point), self.piece(point));
            let [clockwise, _, inward, _] = board.steps(1 << point);
            let lines =
                squares(clockwise | inward).map(|next| [board.cell(point), board.cell(next)]);
            picture.lines.extend(lines);
        }
        for seat in (0..2).filter(|&seat| self.in_hand_of(seat) > 0) {
            picture.notes.push(format!("{} has {} in hand", NAMES[seat], self.in_hand_of(seat)));
        }
        picture
    }

    fn strokes(&self, Move { from, to, removed }: Move) -> Vec<Stroke> {
        let cell = |point| self.rules.board.cell(point);
        let first = match from {
            NOWHERE => Stroke::Put(cell(to)),
            _ => Stroke::Carry(cell(from), cell(to)),
        };
        [first]
            .into_iter()
            .chain((removed != NOWHERE).then(|| Stroke::Take(cell(removed))))
            .collect()
    }
}
