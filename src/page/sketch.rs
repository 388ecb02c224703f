//! Boards that people paint: levels, and the stickers of a cube.

use plywood_core::editor::Brush;
use plywood_core::{Error, ErrorKind, InputError};
use plywood_view::drawing::Drawing;
use serde::Serialize;

use super::board::{PointView, describe_points};
use super::query::Query;
use super::reply::json;

#[derive(Serialize)]
struct Sketch {
    text: String,
    svg: String,
    points: Vec<PointView>,
    brushes: Vec<BrushView>,
    is_resizable: bool,
    position: Option<String>,
    fault: Option<String>,
}

#[derive(Serialize)]
struct BrushView {
    letter: char,
    name: &'static str,
    ground: String,
    icon: Option<String>,
}

/// The sketch in `text`, or else that of the position: its picture, and its position or fault.
pub fn describe(query: &Query) -> Result<String, Error> {
    let painted = query.asked.text.clone();
    let board = if painted.is_some() { query.subject.usual_start() } else { query.board() }?;
    let unpaintable = InputError::of(ErrorKind::Unsupported, "this game has no board to paint");
    let editor = board.game().editor().ok_or(unpaintable)?;
    let text = painted.map_or_else(|| editor.sketch(&board.state().position()), Ok)?;
    let (picture, finished) = (editor.preview(&text)?, editor.finish(&text));
    let brush = |Brush { letter, name, ground, mark, .. }: Brush| BrushView {
        letter,
        name,
        ground: ground.to_string(),
        icon: mark.map(Drawing::icon),
    };
    json(&board.warned(Sketch {
        text,
        svg: Drawing::new(&picture, false).element(&[], ""),
        points: describe_points(&picture, false),
        brushes: editor.brushes().into_iter().map(brush).collect(),
        is_resizable: editor.is_resizable(),
        fault: finished.as_ref().err().map(ToString::to_string),
        position: finished.ok(),
    }))
}
