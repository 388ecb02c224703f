//! Boards that people paint: levels, and the stickers of a cube.

use plywood_core::editor::Brush;
use plywood_view::drawing::Drawing;
use serde_json::{Value, json};

use super::board::describe_points;
use super::query::Query;
use super::refusal::{Answer, Refusal};

/// The sketch in `text`, or else that of the position: its picture, and its position or fault.
pub fn sketch(query: &Query) -> Answer {
    let game = query.game()?;
    let editor = game.editor().ok_or(Refusal::bad_input("this game has no board to paint"))?;
    let text = match &query.text {
        Some(text) => text.clone(),
        None => editor.sketch(&query.state(&game)?.position())?,
    };
    let (picture, finished) = (editor.preview(&text)?, editor.finish(&text));
    let brush = |Brush { letter, name, ground, mark, .. }: Brush| {
        let icon = mark.map(Drawing::icon);
        json!({ "letter": letter, "name": name, "ground": ground.to_string(), "icon": icon })
    };
    Ok(json!({
        "text": text,
        "svg": Drawing::new(&picture, false).element(&[], ""),
        "points": describe_points(&picture, false),
        "brushes": editor.brushes().into_iter().map(brush).collect::<Value>(),
        "is_resizable": editor.is_resizable(),
        "position": finished.as_ref().ok(),
        "fault": finished.as_ref().err().map(ToString::to_string),
    }))
}
