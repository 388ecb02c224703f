//! Boards that people make by hand: levels, the stickers of a cube, and any game's position.
//!
//! The page treats them all as a sketch: a line for each row, and a letter for each point.

mod pieces;

use plywood_core::arranger::Setting;
use plywood_core::editor::Editor;
use plywood_core::picture::Picture;
use plywood_core::{Error, ErrorKind, InputError};
use plywood_view::drawing::Drawing;
use serde::Serialize;

use super::query::Query;
use super::scene::Scene;
use crate::board::Board;
use crate::warned::Warned;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sketch {
    text: String,
    settings: Vec<SettingView>,
    scene: Scene,
    brushes: Vec<Brush>,
    /// Whether it is of pieces, which can be moved and taken off, or else of paint.
    has_pieces: bool,
    is_resizable: bool,
    /// What it stands for, if it has no fault.
    position: Option<String>,
    fault: Option<String>,
    /// The points at fault.
    faulty: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SettingView {
    name: &'static str,
    value: String,
    choices: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Brush {
    /// Its letter on a point, or one for each height if pieces stack.
    letters: String,
    name: String,
    ground: Option<String>,
    icon: Option<String>,
}

/// A sketch before it is judged.
struct Draft {
    text: String,
    settings: Vec<Setting>,
    picture: Picture,
    brushes: Vec<Brush>,
    position: Result<String, InputError>,
}

/// The sketch in `text` with its `settings`, or else that of the position.
pub fn describe(query: &Query) -> Result<Warned<Sketch>, Error> {
    let (board, asked) = (query.board()?, &query.asked);
    let game = board.game();
    let Draft { text, settings, picture, brushes, position } =
        match (game.editor(), game.arranger()) {
            (Some(editor), _) => painted(editor, &board, asked.text.clone())?,
            (_, Some(arranger)) => {
                pieces::arranged(arranger, &board, asked.text.clone(), &asked.settings)?
            }
            _ => {
                return Err(InputError::of(
                    ErrorKind::Unsupported,
                    "this game has no board to set up",
                )
                .into());
            }
        };
    let mut warnings = Vec::new();
    let state = position.and_then(|position| game.read_position(&position, &mut warnings));
    let setting = |Setting { name, value, choices, .. }| SettingView { name, value, choices };
    // The picture of a position also has what follows from its pieces, such as the dice.
    let whole =
        state.as_ref().ok().filter(|_| game.editor().is_none()).map(|state| state.picture());
    let value = Sketch {
        text,
        settings: settings.into_iter().map(setting).collect(),
        scene: Scene::new(game, whole.as_ref().unwrap_or(&picture), asked.flip, &[]),
        brushes,
        has_pieces: game.editor().is_none(),
        is_resizable: game.editor().is_some_and(Editor::is_resizable),
        position: state.as_ref().ok().map(|state| state.position()),
        fault: state.as_ref().err().map(cause),
        faulty: state.as_ref().err().map(|fault| faulty(fault, &picture)).unwrap_or_default(),
    };
    Ok(Warned { value, warnings })
}

fn painted(editor: &dyn Editor, board: &Board, text: Option<String>) -> Result<Draft, InputError> {
    let text = text.map_or_else(|| editor.sketch(&board.state().position()), Ok)?;
    let brush = |brush: plywood_core::editor::Brush| Brush {
        letters: brush.letter.into(),
        name: brush.name.to_owned(),
        ground: Some(brush.ground.to_string()),
        icon: brush.mark.map(Drawing::icon),
    };
    Ok(Draft {
        settings: Vec::new(),
        picture: editor.preview(&text)?,
        brushes: editor.brushes().into_iter().map(brush).collect(),
        position: editor.finish(&text),
        text,
    })
}

/// A fault without its place in a text, which a person who paints never sees.
fn cause(fault: &InputError) -> String {
    let message = fault.to_string();
    match message.split_once(": ") {
        Some((place, cause)) if place.starts_with("line ") || place.contains(" field ") => {
            cause.to_owned()
        }
        _ => message,
    }
}

/// The points that a fault marks, or names.
fn faulty(fault: &InputError, picture: &Picture) -> Vec<usize> {
    let message = cause(fault);
    let words: Vec<_> = message.split(|letter: char| !letter.is_alphanumeric()).collect();
    // A bare number may be a count, unless something stands on it.
    let is_named = |name: &str| match name.parse::<u32>() {
        Ok(_) => words.windows(2).any(|pair| pair == ["on", name]),
        Err(_) => name.contains(|letter: char| letter.is_ascii_digit()) && words.contains(&name),
    };
    let is_at_fault = |index: &usize| {
        let point = &picture.points[*index];
        fault.cells().contains(&point.cell()) || is_named(&picture.name_of(point))
    };
    (0..picture.points.len()).filter(is_at_fault).collect()
}
