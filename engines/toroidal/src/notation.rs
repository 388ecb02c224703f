//! Positions and moves as text and pictures.

use plywood_core::grid::{self, Holds, Square};
use plywood_core::picture::{Picture, Piece, Stroke};
use plywood_core::{InputError, MoveFault, Notation, Position as _};

use crate::board::{HEAVEN, beyond};
use crate::position::{Move, Position};
use crate::rules::Rules;

const SIZE: u8 = 8;
const WIDTHS: [u8; 8] = [SIZE; 8];
const MEN: u32 = 12;
const NAMES: [&str; 2] = ["White", "Black"];

pub(crate) fn read(text: &str, rules: Rules) -> Result<Position, InputError> {
    let [ranks, side] = grid::read_fields(text, ["the board", "the side to move"])?;
    let letters = grid::read_ranks(ranks, &WIDTHS, "wbWB")?;
    let all = |wanted| grid::holding(&letters, wanted).map(|place| 1 << (place ^ 56)).sum::<u64>();
    let (own, other, kings) = (all("wW"), all("bB"), all("WB"));
    for (name, pieces) in NAMES.into_iter().zip([own, other]) {
        let men = pieces.count_ones() + (pieces & kings).count_ones();
        if men > MEN {
            return Err(InputError::new(format!(
                "{name}'s pieces take {men} men, at two a king, and a side has only {MEN}"
            )));
        }
    }
    if (own | other) & HEAVEN == 0 {
        return Err(InputError::new("neither side has a piece in heaven"));
    }
    let white_to_move = Position { own, other, kings, rules, ..Position::START };
    Ok(if grid::read_side(side, "wb")? == 0 { white_to_move } else { white_to_move.turned() })
}

impl Position {
    /// From White's view to the mover's, or back.
    fn view(&self, square: u8) -> u8 {
        square ^ (63 * self.side)
    }

    fn bit(&self, square: Square) -> u64 {
        1 << self.view(square.rank * SIZE + square.file)
    }

    fn piece(&self, square: Square) -> Option<Piece> {
        let bit = self.bit(square);
        let who = [self.own, self.other].iter().position(|pieces| pieces & bit != 0)?;
        Some(Piece::CHECKERS[who ^ usize::from(self.side)][usize::from(self.kings & bit != 0)])
    }

    fn holds(&self, square: Square) -> Option<Holds> {
        let bit = square.is_within(SIZE).then(|| self.bit(square))?;
        Some(Holds::of(self.own & bit != 0, self.other & bit != 0))
    }

    fn path(&self, mv: Move) -> Vec<Square> {
        let mut stops = vec![mv.from];
        for direction in mv.legs() {
            stops.push(beyond(beyond(stops[stops.len() - 1], direction), direction));
        }
        stops.extend((mv.jumps == 0).then_some(mv.to));
        stops
            .into_iter()
            .map(|at| Square::new(self.view(at) % SIZE, self.view(at) / SIZE))
            .collect()
    }

    fn why_illegal(&self, typed: &[Square]) -> String {
        let to = typed[typed.len() - 1];
        if self.jumpers() != 0 {
            "a piece that can jump must, and must go on while it can".to_owned()
        } else if self.holds(to) == Some(Holds::Other) {
            format!("the opponent stands on {to}")
        } else if !self.rules.kings_merge
            && self.holds(to) == Some(Holds::Own)
            && self.kings & (self.bit(typed[0]) | self.bit(to)) != 0
        {
            "only two men merge".to_owned()
        } else if self.kings & self.bit(typed[0]) == 0 {
            "a man steps one square diagonally forward".to_owned()
        } else {
            "a king steps one square diagonally".to_owned()
        }
    }
}

impl Notation for Position {
    fn write_position(&self) -> String {
        let letters = Square::all(SIZE).map(|square| Some(self.piece(square)?.letter));
        let mover = Piece::CHECKERS[usize::from(self.side)][0].letter;
        format!("{} {mover}", grid::write_ranks(letters, &WIDTHS))
    }

    fn write_move(&self, mv: Move) -> String {
        grid::write_path(self.path(mv), mv.jumps > 0)
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        let typed = grid::read_move_path(text, |square| self.holds(square))?;
        grid::find_move(&typed, &self.moves(), |mv| self.path(mv), || self.why_illegal(&typed))
    }

    fn picture(&self) -> Picture {
        let mut picture = Picture::lettered(SIZE, SIZE);
        for square in Square::all(SIZE) {
            picture.add_chequered(square, self.piece(square));
        }
        for (seat, name) in (0..).zip(NAMES) {
            let pieces = if seat == self.side { self.own } else { self.other };
            picture.notes.push(format!("{name} has {} in heaven", (pieces & HEAVEN).count_ones()));
        }
        picture
    }

    fn strokes(&self, mv: Move) -> Vec<Stroke> {
        Stroke::along(self.path(mv).into_iter().map(|square| square.cell(SIZE)))
    }
}
