//! Games in the form that the page replays. It knows no rules, so it is told what each move changes.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};
use plywood_core::picture::{Picture, Point};
use plywood_core::{InputError, Turn};
use plywood_view::AnyGame;
use plywood_view::drawing::Drawing;
use serde::Serialize;
use serde_json::json;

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

/// A game as the page lists it.
pub struct Listed {
    pub number: u64,
    /// Its places among the [`names`].
    pub names: Vec<usize>,
    pub remark: String,
    pub played: PlayedGame,
}

/// The frame that the script fills. The list has a column for `names`, under `heading`.
pub fn frame<'a>(
    [heading, plural]: [&str; 2],
    names: &[&str],
    endings: impl IntoIterator<Item = &'a str>,
) -> Markup {
    html! {
        noscript { "Replays need JavaScript." }
        div.games {
            div {
                div.controls {
                    select #bot aria-label=(heading) {
                        option value="" { "All " (plural) }
                        @for (at, name) in names.iter().enumerate() {
                            option value=(at) { (name) }
                        }
                    }
                    select #ending aria-label="Ending" {
                        option value="" { "All endings" }
                        @for ending in endings { option { (ending) } }
                    }
                    input #wanted type="number" min="1" placeholder="Game" aria-label="Game";
                }
                p #absent .faint {}
                table #list {
                    thead { tr { th { "#" } th { (heading) } th { "Result" } th { "Ending" } } }
                    tbody #rows {}
                }
                div.controls {
                    button #earlier { "Earlier" } button #later { "Later" } span #shown .faint {}
                }
            }
            div #replay hidden {
                h3 #players {}
                div #board role="img" aria-label="The board" {}
                div.controls {
                    button #first title="Home" { "Start" }
                    button #back title="Left arrow" { "Back" }
                    button #forward title="Right arrow" { "Next" }
                    button #last title="End" { "End" }
                    span #note .faint {}
                }
                p #moves {}
                p #remark {}
                p.faint { "From " code #start {} }
            }
        }
    }
}

/// What all games share.
pub fn names(names: &[&str]) -> String {
    script("setting", &json_as_text(&json!({ "bots": names })))
}

/// Two elements: a row for each game, by which the page lists it, and the compressed replays.
pub fn pack(
    game: &AnyGame,
    games: impl Iterator<Item = Result<Listed, InputError>>,
) -> Result<String, InputError> {
    let (mut rows, mut replays, mut art) = (Vec::new(), Vec::new(), Art::default());
    for listed in games {
        let Listed { number, names, remark, played } = listed?;
        rows.push(json!([number, names, played.result.scores, played.result.reason]));
        let replay = replay(game, played, remark, &mut art);
        let replay = replay.map_err(|error| error.at(format_args!("game {number}")))?;
        replays.push(serde_json::to_string(&replay).map_err(InputError::new)?);
    }
    let (art, seats, replays) = (json!(art), json!(game.seats()), replays.join(","));
    let text = format!(r#"{{"art":{art},"seats":{seats},"games":[{replays}]}}"#);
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
