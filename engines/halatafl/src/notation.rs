//! Positions and moves as text and pictures.

use plywood_core::bits::squares;
use plywood_core::grid::{self, Holds, Square};
use plywood_core::picture::{Picture, Piece, Rgb, Stroke};
use plywood_core::{InputError, MoveFault, Notation, Position as _};

use crate::board::{CROSS, PEN, shift};
use crate::position::{Move, Position};
use crate::rules::{Rules, Variant};

const SIZE: u8 = 7;
const WIDTHS: [u8; 7] = [3, 3, 7, 7, 7, 3, 3];
const BIRD: &str = "M10 27l13-6q4-11 14-10 11 2 10 16l-3 21q20-8 34 0l13-9q2 44-40 47-28 0-27-24 1-10 8-24\
                    l-1-7zM46 60q12 16 30 0M33 21v2";
pub(crate) const GOOSE: Piece = Piece::outlined('g', '●', Rgb::WHITE, BIRD);
pub(crate) const FOX: Piece = Piece::hunter('f', Rgb(176, 48, 16));
const PEN_MARK: Piece = Piece::dot(':', Rgb(40, 110, 50));

/// The points in the order of a position's text.
fn reading_order() -> impl Iterator<Item = u8> {
    squares(CROSS.swap_bytes()).map(|point| point ^ 56)
}

fn square(point: u8) -> Square {
    Square::new(point % 8, point / 8)
}

fn path(mv: Move) -> Vec<Square> {
    let landings = mv.legs().map(|(landing, _)| landing).chain((mv.jumps == 0).then_some(mv.to));
    [mv.from].into_iter().chain(landings).map(square).collect()
}

pub(crate) fn read(text: &str, rules: Rules) -> Result<Position, InputError> {
    let [ranks, side] = grid::read_fields(text, ["the board", "the side to move"])?;
    let letters = grid::read_ranks(ranks, &WIDTHS, "gf")?;
    let all = |wanted| {
        let points = reading_order().zip(&letters).filter(|&(_, &letter)| letter == Some(wanted));
        points.fold(0_u64, |set, (point, _)| set | 1 << point)
    };
    let (geese, foxes, fox_to_move) = (all('g'), all('f'), grid::read_side(side, "gf")? == 1);
    let most_geese = rules.variant.usual_geese().max(rules.geese.into());
    let all_foxes = 1 + u32::from(rules.variant == Variant::Chickens);
    let refuse = |what, found: u64, wanted: String| {
        let found = found.count_ones();
        Err(InputError::new(format!("the board has {found} {what}, and this variant has {wanted}")))
    };
    if foxes.count_ones() != all_foxes {
        return refuse("foxes", foxes, all_foxes.to_string());
    }
    if geese.count_ones() > most_geese {
        return refuse("geese", geese, format!("at most {most_geese}"));
    }
    Ok(Position { geese, foxes, fox_to_move, quiet_plies: 0, rules })
}

impl Position {
    fn piece(&self, point: u8) -> Option<Piece> {
        let is_in = |set: u64| set >> point & 1 != 0;
        is_in(self.geese).then_some(GOOSE).or(is_in(self.foxes).then_some(FOX))
    }

    fn mover(&self) -> Piece {
        if self.fox_to_move { FOX } else { GOOSE }
    }

    fn holds(&self, Square { file, rank }: Square) -> Option<Holds> {
        let point = (file < SIZE && rank < SIZE).then(|| rank * 8 + file)?;
        let piece = (CROSS >> point & 1 != 0).then(|| self.piece(point))?;
        Some(Holds::of(piece == Some(self.mover()), piece.is_some()))
    }

    fn why_illegal(&self, typed: &[Square]) -> String {
        let (from, to) = (typed[0], typed[typed.len() - 1]);
        if from != to && self.holds(to) != Some(Holds::Nothing) {
            format!("{to} is taken")
        } else if self.fox_to_move && self.rules.must_jump && self.landings() != 0 {
            let further = if self.rules.must_go_on { ", and must go on while it can" } else { "" };
            format!("a fox that can jump must{further}")
        } else if self.fox_to_move && self.rules.must_go_on && self.landings() != 0 {
            "a fox steps along a line, or jumps along one for as long as it can".to_owned()
        } else if self.fox_to_move && typed.len() > 2 && !self.rules.chain_jumps {
            "a move has only one jump".to_owned()
        } else if self.fox_to_move {
            "a fox steps along a line, or jumps along one over a goose".to_owned()
        } else if to.rank > from.rank && !self.rules.geese_retreat {
            "only a fox may step toward rank 7".to_owned()
        } else {
            format!("{to} is not one step from {from} along a line")
        }
    }
}

impl Notation for Position {
    fn write_position(&self) -> String {
        let letters = reading_order().map(|point| Some(self.piece(point)?.letter));
        format!("{} {}", grid::write_ranks(letters, &WIDTHS), self.mover().letter)
    }

    fn write_move(&self, mv: Move) -> String {
        grid::write_path(path(mv), mv.jumps > 0)
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveFault<Move>> {
        let typed = grid::read_move_path(text, |square| self.holds(square))?;
        grid::find_move(&typed, &self.moves(), path, || self.why_illegal(&typed))
    }

    fn picture(&self) -> Picture {
        let mut picture = Picture::lettered(SIZE, SIZE);
        let cell = |point| square(point).cell(SIZE);
        for point in reading_order() {
            let in_pen = self.rules.variant == Variant::Chickens && PEN >> point & 1 != 0;
            picture.add_junction(cell(point), self.piece(point)).mark = in_pen.then_some(PEN_MARK);
            self.rules.each_direction(1 << point, |_, offset, from| {
                let onward = squares(shift(from, offset) & CROSS).filter(|&next| next > point);
                picture.lines.extend(onward.map(|next| [cell(point), cell(next)]));
            });
        }
        picture
    }

    fn strokes(&self, mv: Move) -> Vec<Stroke> {
        Stroke::along(path(mv).into_iter().map(|square| square.cell(SIZE)))
    }
}
