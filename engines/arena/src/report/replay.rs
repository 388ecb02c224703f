//! Games in the form that the page replays. It knows no rules, so it is told what each move changes.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use plywood_core::picture::{Picture, Piece};
use plywood_core::{InputError, Turn};
use plywood_view::AnyGame;
use serde::Serialize;
use serde_json::json;

use crate::folder::Batch;
use crate::plan::Plan;
use crate::played::{Notes, PlayedGame};

/// Points are written as characters from here on, which JSON need not escape but for one.
const FIRST_POINT: u32 = 0x30;
const EMPTY: char = ' ';
const COMPRESSION_LEVEL: u8 = 3;

#[derive(Serialize)]
struct Replay {
    start: String,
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

/// What all games share: the names, and the board.
pub fn setting(game: &AnyGame, plan: &Plan) -> String {
    let names: Vec<_> = plan.bots.iter().map(|bot| &bot.name).collect();
    let setting = json!({ "bots": names, "seats": game.seats(), "board": game.start().picture() });
    script("setting", &json_as_text(&setting))
}

/// Two elements: a row for each game, by which the page lists it, and the compressed replays.
pub fn pack(game: &AnyGame, plan: &Plan, batch: &Batch) -> Result<String, InputError> {
    let (mut rows, mut replays, mut pieces) = (Vec::new(), Vec::new(), BTreeMap::new());
    for played in batch.games() {
        let played = played?;
        let place = |name: &String| plan.bots.iter().position(|bot| bot.name == *name);
        let (index, bots) = (played.index, played.players.iter().map(place).collect::<Vec<_>>());
        rows.push(json!([index, bots, played.result.scores, played.result.reason]));
        let replay = replay(game, played, &mut pieces);
        let replay = replay.map_err(|error| error.at(format_args!("game {index}")))?;
        replays.push(serde_json::to_string(&replay).map_err(InputError::new)?);
    }
    let text = format!(r#"{{"pieces":{},"games":[{}]}}"#, json!(pieces), replays.join(","));
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), COMPRESSION_LEVEL);
    Ok(script("rows", &json_as_text(&rows.into()))
        + &script("replays", &BASE64_STANDARD.encode(packed)))
}

fn replay(
    game: &AnyGame,
    played: PlayedGame,
    pieces: &mut BTreeMap<char, Piece>,
) -> Result<Replay, InputError> {
    let mut state = game.read_position(&played.start, &mut Vec::new())?;
    let first_move = state.display_line(played.moves.get(..1).unwrap_or_default())?;
    let first_number = first_move.split_once('.').and_then(|(number, _)| number.parse().ok());
    let mut board = Board { letters: Vec::new(), pieces };
    let setup = board.change_to(&state.picture());
    let (mut plies, mut movers) = (Vec::new(), String::new());
    for mv in &played.moves {
        movers.push(match state.turn() {
            Turn::Player(seat) => char::from(b'0' + seat.0),
            Turn::Chance => '-',
        });
        let text = state.read_move(mv)?;
        state.play(mv)?;
        plies.push([text.display(), &board.change_to(&state.picture())].join("\t"));
    }
    let (remark, PlayedGame { start, book_plies, notes, .. }) = (played.remark(), played);
    Ok(Replay {
        start,
        setup,
        plies,
        movers,
        first_number: first_number.unwrap_or(1),
        book_plies,
        remark,
        notes,
    })
}

/// The board as the page has it, and every piece that it has shown.
struct Board<'a> {
    letters: Vec<char>,
    pieces: &'a mut BTreeMap<char, Piece>,
}

impl Board<'_> {
    /// Two characters for each point that changes: the point, and the letter of its new piece.
    fn change_to(&mut self, picture: &Picture) -> String {
        self.letters.resize(picture.points.len(), EMPTY);
        let mut changes = String::new();
        for ((code, point), shown) in (FIRST_POINT..).zip(&picture.points).zip(&mut self.letters) {
            let letter = point.piece.map_or(EMPTY, |piece| piece.letter);
            if std::mem::replace(shown, letter) != letter {
                self.pieces.extend(point.piece.map(|piece| (letter, piece)));
                changes.extend(char::from_u32(code).into_iter().chain([letter]));
            }
        }
        changes
    }
}

/// JSON that cannot end the element around it, whatever names it holds.
fn json_as_text(value: &serde_json::Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

fn script(class: &str, data: &str) -> String {
    format!("<script type=\"text/plain\" class=\"{class}\">{data}</script>\n")
}
