//! Games in the form that the page replays. It knows no rules, so it is told what each move changes.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use plywood_core::picture::{Picture, Point};
use plywood_core::{InputError, Turn};
use plywood_view::AnyGame;
use plywood_view::drawing::Drawing;
use serde::Serialize;
use serde_json::json;

use super::Report;
use crate::folder::Batch;
use crate::played::{Notes, PlayedGame};

/// Points and their contents are numbered, and written as characters from here on, which JSON need
/// not escape but for one.
const FIRST_CODE: u32 = 0x30;
const COMPRESSION_LEVEL: u8 = 3;

#[derive(Serialize)]
struct Replay {
    start: String,
    /// Its place among the boards of its batch.
    board: usize,
    /// The changes that lead from an empty board to the start.
    setup: String,
    /// For each ply, the move as people read it, a tab, and its changes.
    plies: Vec<String>,
    /// The seat that made each ply, as a digit; `-` is chance.
    movers: String,
    /// The number of the first move.
    first_number: u32,
    book_plies: usize,
    remark: String,
    #[serde(flatten)]
    notes: Notes,
}

/// What all games share: the names.
pub fn setting(report: &Report<'_>) -> String {
    let names: Vec<_> = report.bots.iter().map(|bot| &bot.name).collect();
    let setting = json!({ "bots": names, "seats": report.event.game.seats() });
    script("setting", &json_as_text(&setting))
}

/// Two elements: a row for each game, by which the page lists it, and the compressed replays.
pub fn pack(
    Report { event, bots: public, .. }: &Report<'_>,
    batch: &Batch,
) -> Result<String, InputError> {
    let (mut rows, mut replays, mut art) = (Vec::new(), Vec::new(), Art::default());
    for played in batch.games() {
        let played = played?;
        let (number, bots) = (played.number(), event.schedule.fixture(played.index).bots);
        // What a failing program has said may hold its paths.
        let culprit = played.forfeit.as_ref().map(|forfeit| &public[bots[forfeit.seat]].name);
        let by = culprit.map(|name| format!(" by {name}")).unwrap_or_default();
        let remark = format!("{}{by}", played.result.reason);
        rows.push(json!([number, bots, played.result.scores, played.result.reason]));
        let replay = replay(&event.game, played, remark, &mut art);
        let replay = replay.map_err(|error| error.at(format_args!("game {number}")))?;
        replays.push(serde_json::to_string(&replay).map_err(InputError::new)?);
    }
    let text = format!(r#"{{"art":{},"games":[{}]}}"#, json!(art), replays.join(","));
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), COMPRESSION_LEVEL);
    Ok(script("rows", &json_as_text(&rows.into()))
        + &script("replays", &BASE64_STANDARD.encode(packed)))
}

fn replay(
    game: &AnyGame,
    played: PlayedGame,
    remark: String,
    art: &mut Art,
) -> Result<Replay, InputError> {
    let mut state = game.read_position(&played.start, &mut Vec::new())?;
    let first_move = state.display_line(played.moves.get(..1).unwrap_or_default())?;
    let first_number = first_move.split_once('.').and_then(|(number, _)| number.parse().ok());
    let mut shown = state.picture();
    let board = art.board(&shown);
    let setup = art.changes(board, &[], &shown);
    let (mut plies, mut movers) = (Vec::new(), String::new());
    for mv in &played.moves {
        movers.push(match state.turn() {
            Turn::Player(seat) => char::from(b'0' + seat.0),
            Turn::Chance => '-',
        });
        let text = state.read_move(mv)?;
        state.play(mv)?;
        let before = std::mem::replace(&mut shown, state.picture());
        plies.push([text.display(), &art.changes(board, &before.points, &shown)].join("\t"));
    }
    let PlayedGame { start, book_plies, notes: Notes { evals, depths, millis, .. }, .. } = played;
    let notes = Notes { evals, depths, millis, ..Notes::default() };
    Ok(Replay {
        start,
        board,
        setup,
        plies,
        movers,
        first_number: first_number.unwrap_or(1),
        book_plies,
        remark,
        notes,
    })
}

/// The drawings that the games of a batch are put together from.
#[derive(Default, Serialize)]
struct Art {
    boards: Vec<Board>,
    /// All that has stood on a point, as SVG.
    contents: Vec<String>,
    #[serde(skip)]
    numbers: HashMap<String, usize>,
    /// By board and point, each state of it that has been drawn, with the number of its contents.
    #[serde(skip)]
    drawn: HashMap<(usize, usize), Vec<(Point, usize)>>,
}

#[derive(PartialEq, Serialize)]
struct Board {
    svg: String,
    centres: Vec<[i32; 2]>,
    areas: Vec<[i32; 4]>,
}

impl Art {
    fn board(&mut self, picture: &Picture) -> usize {
        let (drawing, points) = (Drawing::new(picture, false), picture.points.iter());
        let board = Board {
            svg: drawing.empty_element(),
            centres: points.clone().map(|point| drawing.centre(point.cell())).collect(),
            areas: points.map(|point| drawing.area(point)).collect(),
        };
        self.boards.iter().position(|known| *known == board).unwrap_or_else(|| {
            self.boards.push(board);
            self.boards.len() - 1
        })
    }

    /// Two characters for each point that differs from `before`: the point, and its new contents.
    fn changes(&mut self, board: usize, before: &[Point], picture: &Picture) -> String {
        let mut changes = String::new();
        for (index, point) in picture.points.iter().enumerate() {
            if before.get(index) != Some(point) {
                let codes = [index, self.number(board, index, picture)];
                changes
                    .extend(codes.iter().filter_map(|&at| char::from_u32(FIRST_CODE + at as u32)));
            }
        }
        changes
    }

    /// That of the contents of a point.
    fn number(&mut self, board: usize, index: usize, picture: &Picture) -> usize {
        let (point, drawn) =
            (&picture.points[index], self.drawn.entry((board, index)).or_default());
        if let Some(&(_, number)) = drawn.iter().find(|(known, _)| known == point) {
            return number;
        }
        let svg = Drawing::new(picture, false).contents(point);
        let number = *self.numbers.entry(svg).or_insert_with_key(|svg| {
            self.contents.push(svg.clone());
            self.contents.len() - 1
        });
        drawn.push((point.clone(), number));
        number
    }
}

/// JSON that cannot end the element around it, whatever names it holds.
fn json_as_text(value: &serde_json::Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

fn script(class: &str, data: &str) -> String {
    format!("<script type=\"text/plain\" class=\"{class}\">{data}</script>\n")
}
