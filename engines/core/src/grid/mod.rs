//! What games on a grid have in common: the names of squares, ranks and paths.

mod typed;

pub use typed::{Holds, find_move, read_fields, read_move_path, read_side, write_path};

use std::fmt;

use crate::InputError;
use crate::picture::{Cell, Picture, Piece, Point, Rgb};
use crate::text::quoted;

/// A square by its file and rank, both from 0. It is written `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// The file, from 0 for `a`.
    pub file: u8,
    /// The rank, from 0 for `1`.
    pub rank: u8,
}

impl Square {
    /// The square on this file and rank.
    pub const fn new(file: u8, rank: u8) -> Self {
        Self { file, rank }
    }

    /// The squares of a board of `size` by `size`, in the order of a position's text.
    pub fn all(size: u8) -> impl Iterator<Item = Self> {
        (0..size).rev().flat_map(move |rank| (0..size).map(move |file| Self::new(file, rank)))
    }

    /// Whether it lies on a board of `size` by `size`.
    pub const fn is_within(self, size: u8) -> bool {
        self.file < size && self.rank < size
    }

    /// The square so many files to the right and ranks up, if a board of `size` has it.
    pub fn neighbour(self, (right, up): (i8, i8), size: u8) -> Option<Self> {
        let next =
            Self::new(self.file.checked_add_signed(right)?, self.rank.checked_add_signed(up)?);
        next.is_within(size).then_some(next)
    }

    /// The steps that a chess king takes from here to `other`.
    #[inline(always)]
    pub fn steps_to(self, other: Self) -> u8 {
        self.file.abs_diff(other.file).max(self.rank.abs_diff(other.rank))
    }

    /// Its colour on a chequered board, on which a1 is dark.
    pub const fn shade(self) -> Rgb {
        if (self.file ^ self.rank) & 1 == 0 { Rgb::DARK_SQUARE } else { Rgb::LIGHT_SQUARE }
    }

    /// Its place in the picture of a board of `ranks` ranks.
    pub const fn cell(self, ranks: u8) -> Cell {
        Cell::new(self.file, ranks - 1 - self.rank)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file), u16::from(self.rank) + 1)
    }
}

/// The squares of a move such as `a1-a4xg7`, in either case. They may lie off the game's board.
///
/// Squares are joined by a dash, `x`, `×`, `:` or nothing, so there is no file `x` or beyond.
pub fn read_path(text: &str) -> Option<Vec<Square>> {
    let text = text.trim().to_ascii_lowercase();
    let (mut rest, mut path) = (text.as_str(), Vec::new());
    loop {
        let file = rest.bytes().next().filter(|letter| (b'a'..b'x').contains(letter))? - b'a';
        let after = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let rank = rest[1..rest.len() - after.len()].parse::<u8>().ok()?.checked_sub(1)?;
        path.push(Square::new(file, rank));
        if after.is_empty() {
            return Some(path);
        }
        rest = after.strip_prefix(['-', '–', 'x', '×', ':']).unwrap_or(after);
    }
}

/// Reads ranks such as `3/w1b/3`, the top one first, into what stands on each point in that order.
///
/// `widths` holds the number of points of each rank, and `letters` the pieces.
pub fn read_ranks(
    text: &str,
    widths: &[u8],
    letters: &str,
) -> Result<Vec<Option<char>>, InputError> {
    let ranks: Vec<_> = text.split('/').collect();
    if ranks.len() != widths.len() {
        let (found, wanted) = (ranks.len(), widths.len());
        return Err(InputError::new(format!(
            "the board needs {wanted} ranks divided by /, and {} has {found}",
            quoted(text)
        )));
    }
    let mut points = Vec::new();
    for (index, (rank, &width)) in ranks.iter().zip(widths).enumerate() {
        let place = format!("rank {}", widths.len() - index);
        points.extend(read_rank(rank, width.into(), letters).map_err(|error| error.at(place))?);
    }
    Ok(points)
}

fn read_rank(text: &str, width: usize, letters: &str) -> Result<Vec<Option<char>>, InputError> {
    let refuse = |cause: String| Err(InputError::new(format!("{} {cause}", quoted(text))));
    let (mut rest, mut points) = (text, Vec::new());
    while let Some(first) = rest.chars().next() {
        if letters.contains(first) {
            points.push(Some(first));
            rest = &rest[first.len_utf8()..];
        } else if ('1'..='9').contains(&first) {
            let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            let empty = rest[..rest.len() - after.len()].parse().unwrap_or(usize::MAX);
            points.extend(std::iter::repeat_n(None, empty.min(width + 1)));
            rest = after;
        } else {
            let known: Vec<_> = letters.chars().map(String::from).collect();
            let (first, known) = (quoted(&first.to_string()), known.join(", "));
            return refuse(format!("holds {first}, which is no count and none of {known}"));
        }
        if points.len() > width {
            return refuse(format!("has more than {width} points"));
        }
    }
    if points.len() < width {
        return refuse(format!("has only {} of {width} points", points.len()));
    }
    Ok(points)
}

/// The places among what [`read_ranks`] gave that hold one of `letters`.
pub fn holding<'a>(
    points: &'a [Option<char>],
    letters: &'a str,
) -> impl Iterator<Item = usize> + 'a {
    (0..points.len()).filter(|&place| points[place].is_some_and(|letter| letters.contains(letter)))
}

/// The reverse of [`read_ranks`].
pub fn write_ranks(points: impl IntoIterator<Item = Option<char>>, widths: &[u8]) -> String {
    let mut points = points.into_iter();
    let write_rank = |&width: &u8| {
        let rank: Vec<_> = points.by_ref().take(width.into()).collect();
        let runs = rank.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), String::from)).collect()
    };
    widths.iter().map(write_rank).collect::<Vec<String>>().join("/")
}

impl Picture {
    /// Adds a square of a chequered board, in its own [shade](Square::shade).
    pub fn add_chequered(&mut self, square: Square, piece: Option<Piece>) -> &mut Point {
        let Cell { column, row } = square.cell(self.rows.len() as u8);
        self.add(column, row, square.shade(), piece)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_round_trip_with_counts_of_two_digits() {
        let widths = [3, 16, 3];
        let points = read_ranks("w1b/a14b/3", &widths, "wba").unwrap();
        assert_eq!((points.len(), points[2], points[18]), (22, Some('b'), Some('b')));
        assert_eq!(write_ranks(points, &widths), "w1b/a14b/3");
    }

    #[test]
    fn a_bad_rank_is_named() {
        for (text, fault) in [
            ("3", "needs 2 ranks"),
            ("3/w1", "rank 1"),
            ("4/3", "more than 3"),
            ("99999999999999999999999/3", "more than 3"),
            ("03/3", "no count"),
            ("1é1/3", "none of w, b"),
        ] {
            let error = read_ranks(text, &[3, 3], "wb").unwrap_err().to_string();
            assert!(error.contains(fault), "{text}: {error}");
        }
    }

    #[test]
    fn paths_are_read_as_people_type_them() {
        let path = [Square::new(0, 0), Square::new(2, 13), Square::new(6, 6)];
        for text in ["a1-c14xg7", "A1C14G7", " a1–c14:g7 "] {
            assert_eq!(read_path(text).unwrap(), path, "{text}");
        }
        for text in ["", "a", "a0", "a1-", "a1--a2", "a999", "é1", "1a"] {
            assert_eq!(read_path(text), None, "{text}");
        }
    }
}
