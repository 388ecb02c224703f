//! Stones that are put on the board, or taken off it, outside the moves.

use plywood_core::InputError;

use super::{off_board, read_point, write_point};
use crate::Position;
use crate::rules::board::Board;
use crate::rules::point::{Colour, Grid, Point};
use plywood_core::sgf::Node;

const PROPERTIES: [(&str, Option<Colour>); 3] =
    [("AB", Some(Colour::Black)), ("AW", Some(Colour::White)), ("AE", None)];

/// A board while it is set up, when chains need no liberties.
pub struct Diagram {
    size: u8,
    stones: Grid<Option<Colour>>,
}

pub fn has_stones(node: &Node) -> bool {
    PROPERTIES.iter().any(|(name, _)| node.get(name).is_some())
}

/// The side that a node says is to play.
pub fn player(node: &Node) -> Option<Colour> {
    let is_white = matches!(node.get("PL")?.trim(), "W" | "w" | "2");
    Some(if is_white { Colour::White } else { Colour::Black })
}

impl Diagram {
    pub fn of(position: &Position) -> Self {
        let mut stones = Grid::of(None);
        position.stones().for_each(|point| stones[point] = position.board.at(point).colour());
        Self { size: position.size(), stones }
    }

    pub fn read(&mut self, node: &Node) -> Result<(), InputError> {
        PROPERTIES.into_iter().try_for_each(|(name, stone)| {
            node.values(name).try_for_each(|value| self.fill(value, stone))
        })
    }

    /// One point, or all from one corner to another: `aa:cb`.
    pub fn fill(&mut self, text: &str, stone: Option<Colour>) -> Result<(), InputError> {
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        let corners = read_point(from, self.size).zip(read_point(to, self.size));
        let (from, to) = corners.ok_or_else(|| off_board(text))?;
        let span = |part: fn(Point) -> u8| part(from).min(part(to))..=part(from).max(part(to));
        for row in span(Point::row) {
            span(Point::column).for_each(|column| self.stones[Point::new(column, row)] = stone);
        }
        Ok(())
    }

    /// Its position, under the rules of `like`.
    pub fn position(&self, mover: Colour, like: &Position) -> Result<Position, InputError> {
        let mut board = Board::new(self.size);
        for point in Point::all(self.size) {
            self.stones[point].into_iter().for_each(|colour| board.put(point, colour));
        }
        like.with_board(board, mover)
    }
}

/// The properties that make one position of the other.
pub fn write(from: &Position, to: &Position) -> String {
    let mut text = String::new();
    for (name, stone) in PROPERTIES {
        let holds = |position: &Position, point| position.board.at(point).colour() == stone;
        let changed = to.board.points().filter(|&point| holds(to, point) && !holds(from, point));
        let values: String =
            changed.map(|point| format!("[{}]", write_point(point, to.size()))).collect();
        text.extend((!values.is_empty()).then(|| format!("{name}{values}")));
    }
    text.extend((from.mover != to.mover).then_some(["PL[B]", "PL[W]"][to.mover as usize]));
    text
}
