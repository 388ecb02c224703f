//! All that the page needs to draw a position and take a move.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use plywood_core::picture::{Cell, Picture, Point, Stroke};
use plywood_core::{Error, InputError, Outcome, Seat, Turn};
use plywood_view::drawing::Drawing;
use plywood_view::entry::{Entry, Leg};
use plywood_view::{AnyGame, AnyState, MoveText};
use serde::Serialize;

use super::query::Query;
use super::reply::json;
use crate::board::Board;
use crate::words;

/// The page's `api.js` describes these types too.
#[derive(Serialize)]
struct View<'a> {
    position: String,
    status: String,
    result: Option<Outcome>,
    proposal: Option<Proposal>,
    seats: Vec<SeatView>,
    seat: Option<usize>,
    roll: Option<String>,
    history: Vec<Ply>,
    svg: String,
    points: Vec<PointView>,
    notes: &'a [String],
    last: Vec<[Option<usize>; 2]>,
    next: Vec<[Option<usize>; 2]>,
    complete: Vec<Choice>,
    is_puzzle: bool,
    has_editor: bool,
}

#[derive(Serialize)]
struct Proposal {
    status: String,
}

#[derive(Serialize)]
struct SeatView {
    name: &'static str,
    side: usize,
    on_top: bool,
}

#[derive(Serialize)]
struct Ply {
    #[serde(rename = "move")]
    mv: String,
    text: String,
    number: String,
    seat: Option<usize>,
}

/// A point's place in the drawing and in the grid, and its name for a screen reader.
#[derive(Serialize)]
pub struct PointView {
    area: [i32; 4],
    centre: [i32; 2],
    cell: [u8; 2],
    name: String,
}

/// A move with what it leaves where the hand stopped, which tells promotions apart.
#[derive(Serialize)]
struct Choice {
    #[serde(rename = "move")]
    mv: String,
    text: String,
    icon: Option<String>,
}

/// A game played through, as far as the board shows it and to its end.
struct Played {
    state: AnyState,
    history: Vec<Ply>,
    last_move: Vec<Stroke>,
    rolls: usize,
}

pub fn describe(query: &Query) -> Result<String, Error> {
    let (whole, asked) = (query.whole_game()?, &query.asked);
    let Played { state, history, last_move, rolls } = play_through(&whole, query.subject.ply)?;
    let (game, points) = (whole.game(), state.picture().points);
    let cell = |index: usize| points.get(index).map(Point::cell);
    let legs = asked.entered.iter().map(|&[from, to]| Some([cell(from)?, cell(to)?]));
    let legs: Vec<Leg> = legs.collect::<Option<_>>().ok_or(InputError::new("no such point"))?;
    let entry = Entry::new(&state, &legs);
    let (picture, is_open) = (&entry.picture, state.outcome().is_none());
    let indices = |leg: Leg| leg.map(|cell| points.iter().position(|point| point.cell() == cell));
    let is_players_turn = is_open && state.turn() != Turn::Chance;
    let entered: Vec<_> = legs.iter().map(|&[from, to]| Stroke::Carry(from, to)).collect();
    let marked = if legs.is_empty() { &last_move } else { &entered };
    let carried = last_move.iter().filter(|stroke| !matches!(stroke, Stroke::Take(_)));
    json(&whole.warned(View {
        position: state.position(),
        status: words::status(game, &state),
        result: state.outcome(),
        proposal: propose(game, &state),
        seats: (0..).map(Seat).zip(game.seats()).map(|seat| describe_seat(game, seat)).collect(),
        seat: seat_of(&state),
        roll: (is_open && !is_players_turn).then(|| state.roll(asked.seed, rolls)).flatten(),
        history,
        svg: Drawing::new(picture, asked.flip).element(marked, ""),
        points: describe_points(picture, asked.flip),
        notes: &picture.notes,
        last: carried.map(|stroke| indices(stroke.ends())).collect(),
        next: entry.next.iter().filter(|_| is_players_turn).map(|&leg| indices(leg)).collect(),
        complete: choices(
            &state,
            if is_players_turn { &entry.complete } else { &[] },
            legs.last(),
        )?,
        is_puzzle: game.puzzle().is_some(),
        has_editor: game.editor().is_some(),
    }))
}

fn play_through(whole: &Board, shown: Option<usize>) -> Result<Played, InputError> {
    let record = whole.record();
    let mut state = whole.game().replay(record, 0)?;
    let mut played =
        Played { state: state.clone(), history: Vec::new(), last_move: Vec::new(), rolls: 0 };
    let shown = shown.unwrap_or(usize::MAX).min(record.moves.len());
    for (ply, recorded) in (1..).zip(&record.moves) {
        let (mv, seat) = (state.read_move(&recorded.text)?, seat_of(&state));
        let numbered = state.display_line(std::slice::from_ref(&mv.text))?;
        let number = numbered.strip_suffix(mv.display()).unwrap_or_default().trim().to_owned();
        if ply <= shown && seat.is_none() {
            played.rolls += 1;
        } else if ply <= shown && ply + 2 > shown {
            played.last_move = state.strokes(&mv.text)?;
        }
        state.play(&mv.text)?;
        played.history.push(Ply { text: mv.display().to_owned(), mv: mv.text, number, seat });
        if ply == shown {
            played.state = state.clone();
        }
    }
    Ok(played)
}

fn propose(game: &AnyGame, state: &AnyState) -> Option<Proposal> {
    let (dead, result) = words::dead_stones(game, state)?;
    let ending = words::ending(game, &result);
    let status =
        format!("{ending}. These stones look dead: {dead}. If you disagree, undo and play on");
    Some(Proposal { status })
}

/// [`AnyGame::sits_on_top`] plays an opening, so it is remembered.
fn describe_seat(game: &AnyGame, (seat, &name): (Seat, &&'static str)) -> SeatView {
    type Key = (&'static str, Vec<&'static str>, u8);
    static ON_TOP: Mutex<BTreeMap<Key, bool>> = Mutex::new(BTreeMap::new());
    let mut known = ON_TOP.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (game.about().name, game.seats().to_vec(), seat.0);
    let on_top = *known.entry(key).or_insert_with(|| game.sits_on_top(seat));
    SeatView { name, side: game.side(seat), on_top }
}

fn seat_of(state: &AnyState) -> Option<usize> {
    match state.turn() {
        Turn::Player(seat) => Some(seat.index()),
        Turn::Chance => None,
    }
}

pub fn describe_points(picture: &Picture, is_flipped: bool) -> Vec<PointView> {
    let drawing = Drawing::new(picture, is_flipped);
    let describe = |point: &Point| {
        let Cell { column, row } = point.cell();
        let upper = picture.upper_columns.get(usize::from(column)).filter(|_| row == 0);
        let file = upper.or(picture.columns.get(usize::from(column)));
        let by_grid = [file, picture.rows.get(usize::from(row))].into_iter().flatten();
        let name = point.label.clone().unwrap_or_else(|| by_grid.map(String::as_str).collect());
        let name = point.piece.iter().fold(name, |name, piece| format!("{name}, {}", piece.letter));
        let (area, centre) = (drawing.area(point), drawing.centre(point.cell()));
        PointView { area, centre, cell: [column, row], name }
    };
    picture.points.iter().map(describe).collect()
}

fn choices(
    state: &AnyState,
    moves: &[MoveText],
    last: Option<&Leg>,
) -> Result<Vec<Choice>, InputError> {
    let choice = |mv: &MoveText| {
        let after = last.filter(|_| moves.len() > 1).map(|_| state.after(&mv.text)).transpose()?;
        let points = after.map(|after| after.picture().points).unwrap_or_default();
        let landing = points.iter().find(|point| last.is_some_and(|leg| point.cell() == leg[1]));
        let icon = landing.and_then(|point| point.piece.or(point.mark)).map(Drawing::icon);
        Ok(Choice { mv: mv.text.clone(), text: mv.display().to_owned(), icon })
    };
    moves.iter().map(choice).collect()
}
