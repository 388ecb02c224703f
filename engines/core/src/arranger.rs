//! Positions that people set up by hand, from the pieces of a game's [primer](crate::primer).

use crate::picture::{Picture, Point};
use crate::{InputError, Seat, grid};

/// Turns pieces on a picture into a position. All positions are in the game's notation.
pub trait Arranger: Send + Sync {
    /// What a position has beside its pieces and its mover.
    fn settings(&self, _position: &str) -> Result<Vec<Setting>, InputError> {
        Ok(Vec::new())
    }

    /// The text of an arrangement. Reading it tells whether the rules allow it.
    fn write(&self, arrangement: &Arrangement<'_>) -> Result<String, InputError>;

    /// The position if its mover did nothing, in which the next player shows what they threaten.
    fn after_pass(&self, position: &str) -> Option<String>;

    /// Whether it can tell a threat in any position at all.
    fn has_threats(&self) -> bool {
        true
    }
}

/// Pieces as someone has put them.
#[derive(Clone, Copy, Debug)]
pub struct Arrangement<'a> {
    /// The position that they began with, whose size and rules hold.
    pub like: &'a str,
    /// The board with the pieces.
    pub picture: &'a Picture,
    /// Who is to move.
    pub mover: Seat,
    /// A value for each of the [settings](Arranger::settings), in their order.
    pub settings: &'a [String],
}

impl Arrangement<'_> {
    /// The pieces as [`grid::read_ranks`] reads them.
    pub fn ranks(&self) -> String {
        let mut points: Vec<_> = self.picture.points.iter().collect();
        points.sort_by_key(|point| (point.row, point.column));
        let rows = points.chunk_by(|one, other| one.row == other.row);
        let widths: Vec<_> = rows.map(|row| row.len() as u8).collect();
        let letter = |point: &Point| point.piece.map(|piece| piece.letter);
        grid::write_ranks(points.into_iter().map(letter), &widths)
    }

    /// The mover's letter, of one for each seat.
    pub fn side(&self, letters: &str) -> char {
        letters.chars().nth(self.mover.index()).unwrap_or('?')
    }
}

/// Something about a position that has one of a few values, such as a right to castle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// Its name at the start of a sentence.
    pub name: &'static str,
    /// Its present value.
    pub value: String,
    /// All values.
    pub choices: Vec<String>,
}

impl Setting {
    /// A setting with this value, among these.
    pub fn new<T: ToString>(
        name: &'static str,
        value: impl ToString,
        choices: impl IntoIterator<Item = T>,
    ) -> Self {
        let choices = choices.into_iter().map(|choice| choice.to_string()).collect();
        Self { name, value: value.to_string(), choices }
    }
}

/// For positions that are ranks and then the mover. It holds a letter for each seat.
#[derive(Clone, Copy, Debug)]
pub struct RanksAndSide(pub &'static str);

impl Arranger for RanksAndSide {
    fn write(&self, arrangement: &Arrangement<'_>) -> Result<String, InputError> {
        Ok(format!("{} {}", arrangement.ranks(), arrangement.side(self.0)))
    }

    fn after_pass(&self, position: &str) -> Option<String> {
        let mut fields = position.split(' ');
        let (ranks, seat) = (fields.next()?, self.0.find(fields.next()?)?);
        Some(format!("{ranks} {}", self.0.chars().cycle().nth(seat + 1)?))
    }
}
