//! A picture as the page shows it: the drawing, and where its points lie.

use plywood_core::picture::{Picture, Point, Stroke};
use plywood_view::AnyGame;
use plywood_view::drawing::Drawing;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    svg: String,
    /// The width and the height, in the units of the drawing.
    size: [i32; 2],
    points: Vec<Spot>,
}

/// A point's place in the drawing and in the grid.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Spot {
    /// The left, top, width and height.
    area: [i32; 4],
    /// Where its first piece stands.
    centre: [i32; 2],
    /// The column and the row.
    cell: [u8; 2],
    name: String,
    /// What stands on it, in words.
    holds: Option<String>,
    /// The seat of its piece.
    seat: Option<usize>,
}

impl Scene {
    pub fn new(game: &AnyGame, picture: &Picture, is_flipped: bool, marked: &[Stroke]) -> Self {
        let drawing = Drawing::new(picture, is_flipped);
        let brushes = game.editor().map(|editor| editor.brushes()).unwrap_or_default();
        let spot = |point: &Point| {
            let kind = game.primer().pieces.iter().find(|kind| Some(kind.piece) == point.piece);
            let count =
                if point.count > 1 { format!("{} × ", point.count) } else { String::new() };
            let paint = brushes
                .iter()
                .find(|brush| (brush.ground, brush.mark) == (point.ground, point.mark));
            Spot {
                area: drawing.area(point),
                centre: drawing.centre(point.cell()),
                cell: [point.column, point.row],
                name: picture.name_of(point),
                holds: kind
                    .map(|kind| count + &kind.name)
                    .or(paint.map(|brush| brush.name.to_owned())),
                seat: kind.map(|kind| kind.seat.index()),
            }
        };
        Self {
            svg: drawing.element(marked, ""),
            size: drawing.size(),
            points: picture.points.iter().map(spot).collect(),
        }
    }
}
