//! Painting the stickers of a cube, on its net.

use plywood_core::editor::{Brush, Editor};
use plywood_core::picture::Picture;
use plywood_core::text::quoted;
use plywood_core::{InputError, Notation};

use crate::RubiksCube;
use crate::colour::{USUAL, net};
use crate::geometry::{CORNERS, EDGES, centre, stickers_of};
use crate::notation::{read_cube, read_facelets, repairs};
use crate::size::Size;
use crate::stickers::Stickers;
use crate::turn::Face;

fn read_sketch(sketch: &str, size: Size) -> Result<Stickers, InputError> {
    let rows: Vec<Vec<char>> = sketch.lines().map(|row| row.chars().collect()).collect();
    let mut stickers = Stickers::solved();
    for (sticker, point) in size.stickers().zip(net(&stickers, &USUAL, size).points) {
        let (row, column) = (usize::from(point.row), usize::from(point.column));
        let letter = rows.get(row).and_then(|row| row.get(column)).unwrap_or(&' ');
        let face = USUAL.iter().position(|colour| colour.initial() == letter.to_ascii_uppercase());
        stickers.0[sticker] = Face::ALL[face.ok_or_else(|| {
            let (place, letter) =
                (format!("line {}, column {}", row + 1, column + 1), letter.to_string());
            InputError::new(format!("{} is not the initial of a colour", quoted(&letter))).at(place)
        })?];
    }
    Ok(stickers)
}

impl Editor for RubiksCube {
    fn brushes(&self) -> Vec<Brush> {
        USUAL.map(|colour| Brush::new(colour.initial(), colour.name, colour.rgb, None)).into()
    }

    fn is_resizable(&self) -> bool {
        false
    }

    fn sketch(&self, position: &str) -> Result<String, InputError> {
        let picture = read_cube(position, self.size)?.state.picture();
        let mut rows = vec![vec![' '; picture.columns.len()]; picture.rows.len()];
        for point in picture.points {
            rows[usize::from(point.row)][usize::from(point.column)] =
                point.piece.map_or(' ', |piece| piece.letter);
        }
        Ok(rows
            .into_iter()
            .map(|row| String::from_iter(row).trim_end().to_owned() + "\n")
            .collect())
    }

    fn preview(&self, sketch: &str) -> Result<Picture, InputError> {
        Ok(net(&read_sketch(sketch, self.size)?, &USUAL, self.size))
    }

    fn finish(&self, sketch: &str) -> Result<String, InputError> {
        let (size, stickers) = (self.size, read_sketch(sketch, self.size)?);
        let initials = Vec::from_iter(
            size.stickers().map(|sticker| USUAL[stickers.0[sticker].index()].initial()),
        );
        let cube = read_facelets(&initials, size).map_err(|fault| {
            let (points, suspects) = (net(&stickers, &USUAL, size).points, suspects(&stickers));
            let suspects =
                size.stickers().enumerate().filter(|(_, sticker)| suspects.contains(sticker));
            let (message, marked) = match &repairs(&initials, size)[..] {
                [repair] => {
                    (format!("{fault}; most likely {}", repair.slip), repair.stickers.clone())
                }
                _ => (fault.to_string(), suspects.map(|(place, _)| place).collect()),
            };
            InputError::new(with_names(&message))
                .marking(marked.into_iter().map(|place| points[place].cell()))
        })?;
        Ok(cube.write_position())
    }
}

/// A message with `white-red` for `'WR'`, as someone who paints has seen no initials.
fn with_names(message: &str) -> String {
    let name =
        |initial| USUAL.iter().find(|colour| colour.initial() == initial).map(|colour| colour.name);
    let named = |part: &str| {
        part.chars().map(name).collect::<Option<Vec<_>>>().map(|names| names.join("-"))
    };
    message.split('\'').map(|part| named(part).unwrap_or(part.to_owned())).collect()
}

/// Centres that share a colour, or else the stickers of pieces that no cube has, or has only once.
fn suspects(stickers: &Stickers) -> Vec<usize> {
    let colours = Face::ALL.map(|face| stickers.0[centre(face)]);
    let is_twin =
        |face: &Face| colours.iter().filter(|&&own| own == colours[face.index()]).count() > 1;
    let twins: Vec<_> = Face::ALL.into_iter().filter(is_twin).map(centre).collect();
    if !twins.is_empty() {
        return twins;
    }
    [unsound(stickers, &CORNERS), unsound(stickers, &EDGES)].concat()
}

fn unsound<const N: usize>(stickers: &Stickers, places: &[[Face; N]]) -> Vec<usize> {
    let home_of = |&place: &[Face; N]| {
        let shown = stickers.at(place);
        places.iter().position(|home| {
            let own = home.map(|face| stickers.0[centre(face)]);
            (0..N).any(|turn| (0..N).all(|side| shown[(side + turn) % N] == own[side]))
        })
    };
    let homes: Vec<_> = places.iter().map(home_of).collect();
    let is_sound = |home: &Option<usize>| {
        home.is_some() && homes.iter().filter(|&other| other == home).count() == 1
    };
    let unsound = places.iter().zip(&homes).filter(|(_, home)| !is_sound(home));
    unsound.flat_map(|(&place, _)| stickers_of(place)).collect()
}
