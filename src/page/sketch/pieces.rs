//! A game's pieces as a sketch.

use plywood_core::arranger::{Arrangement, Arranger, Setting};
use plywood_core::picture::{Picture, Piece, Point, Shape};
use plywood_core::primer::NamedPiece;
use plywood_core::text::quoted;
use plywood_core::{InputError, Seat};
use plywood_view::drawing::Drawing;

use super::{Brush, Draft};
use crate::board::Board;
use crate::page::ply::next_seat;

const EMPTY: char = '.';
/// Where pieces stack, each of the two kinds has a letter for each height.
const STACKS: [&str; 2] = ["ABCDEFGHIJKLMNO", "abcdefghijklmno"];

/// Each kind of piece, with its letters.
struct Alphabet<'a>(Vec<(&'a NamedPiece, String)>);

impl<'a> Alphabet<'a> {
    fn new(kinds: &'a [NamedPiece], picture: &Picture) -> Self {
        let has_stacks = picture.points.iter().any(|point| point.shape == Shape::Spike);
        let mut stacks = STACKS.into_iter().filter(|_| has_stacks).map(String::from);
        Self(
            kinds
                .iter()
                .map(|kind| (kind, stacks.next().unwrap_or(kind.piece.letter.into())))
                .collect(),
        )
    }

    fn write(&self, point: &Point) -> Option<char> {
        let (_, letters) = self.0.iter().find(|(kind, _)| Some(kind.piece) == point.piece)?;
        letters.chars().nth(usize::from(point.count).checked_sub(1)?)
    }

    fn read(&self, letter: char) -> Option<(Piece, u8)> {
        self.0
            .iter()
            .find_map(|(kind, letters)| Some((kind.piece, letters.find(letter)? as u8 + 1)))
    }
}

/// The mover is the first of the settings. Those that are not `given` are the board's.
pub fn arranged(
    arranger: &dyn Arranger,
    board: &Board,
    text: Option<String>,
    given: &[String],
) -> Result<Draft, InputError> {
    let (game, like, mut picture) =
        (board.game(), board.state().position(), board.state().picture());
    let mover = game.seats()[next_seat(board.state()).unwrap_or(0)];
    let mut settings =
        [vec![Setting::new("To move", mover, game.seats())], arranger.settings(&like)?].concat();
    for (setting, value) in settings.iter_mut().zip(given) {
        if !setting.choices.contains(value) {
            return Err(InputError::new(format!("{} cannot be {}", setting.name, quoted(value))));
        }
        setting.value.clone_from(value);
    }
    let alphabet = Alphabet::new(&game.primer().pieces, &picture);
    let text = text.unwrap_or_else(|| write(&picture, &alphabet));
    put_pieces(&mut picture, &text, &alphabet);

    let values: Vec<_> = settings.iter().map(|setting| setting.value.clone()).collect();
    let mover = Seat(game.seats().iter().position(|seat| *seat == values[0]).unwrap_or(0) as u8);
    let position = arranger.write(&Arrangement {
        like: &like,
        picture: &picture,
        mover,
        settings: &values[1..],
    });
    let brush = |(kind, letters): (&NamedPiece, String)| Brush {
        letters,
        name: kind.name.clone(),
        ground: None,
        icon: Some(Drawing::icon(kind.piece)),
    };
    Ok(Draft {
        text,
        settings,
        picture,
        brushes: alphabet.0.into_iter().map(brush).collect(),
        position,
    })
}

fn write(picture: &Picture, alphabet: &Alphabet<'_>) -> String {
    let mut rows = vec![vec![' '; picture.columns.len()]; picture.rows.len()];
    for point in &picture.points {
        rows[usize::from(point.row)][usize::from(point.column)] =
            alphabet.write(point).unwrap_or(EMPTY);
    }
    rows.into_iter().map(|row| String::from_iter(row) + "\n").collect()
}

fn put_pieces(picture: &mut Picture, text: &str, alphabet: &Alphabet<'_>) {
    (picture.dice, picture.stake) = (Vec::new(), None);
    for point in &mut picture.points {
        let letter =
            text.lines().nth(point.row.into()).and_then(|row| row.chars().nth(point.column.into()));
        let (piece, count) = letter.and_then(|letter| alphabet.read(letter)).unzip();
        (point.piece, point.count, point.plight) = (piece, count.unwrap_or(0), None);
    }
}
