//! Painting the stickers of a cube, on its net.

use plywood_core::editor::{Brush, Editor};
use plywood_core::picture::Picture;
use plywood_core::text::quoted;
use plywood_core::{InputError, Notation};

use crate::RubiksCube;
use crate::colour::{USUAL, net};
use crate::geometry::{STICKERS, centre};
use crate::notation::read_cube;
use crate::stickers::Stickers;
use crate::turn::Face;

fn read_sketch(sketch: &str) -> Result<Stickers, InputError> {
    let rows: Vec<Vec<char>> = sketch.lines().map(|row| row.chars().collect()).collect();
    let mut stickers = Stickers::solved();
    for (sticker, point) in (0..STICKERS).zip(net(&stickers, &USUAL).points) {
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
        let picture = read_cube(position)?.state.picture();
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
        Ok(net(&read_sketch(sketch)?, &USUAL))
    }

    fn finish(&self, sketch: &str) -> Result<String, InputError> {
        let stickers = read_sketch(sketch)?;
        if Face::ALL.into_iter().any(|face| stickers.0[centre(face)] != face) {
            let cause =
                "the centres stay as they are: hold the cube with white on top and green in front";
            return Err(InputError::new(cause));
        }
        let initials: String =
            stickers.0.iter().map(|face| USUAL[face.index()].initial()).collect();
        Ok(read_cube(&initials)?.state.write_position())
    }
}
