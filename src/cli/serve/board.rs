//! All that the page needs to draw a position and take a move.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use plywood_core::picture::{Cell, Picture, Stroke};
use plywood_core::{InputError, Seat, Turn};
use plywood_view::drawing::Drawing;
use plywood_view::entry::{Entry, Leg};
use plywood_view::{AnyGame, AnyState, MoveText};
use serde_json::{Value, json};

use super::query::Query;
use super::refusal::{Answer, Refusal};

/// A game played through, as far as the board shows it and to its end.
struct Played {
    state: AnyState,
    history: Vec<Value>,
    last_move: Vec<Stroke>,
    rolls: usize,
}

pub fn board(query: &Query) -> Answer {
    let game = query.game()?;
    let Played { state, history, last_move, rolls } = play_through(query, &game)?;
    let points = state.picture().points;
    let cell = |index: usize| points.get(index).map(|point| point.cell());
    let legs = query.entered.iter().map(|&[from, to]| Some([cell(from)?, cell(to)?]));
    let legs: Vec<Leg> = legs.collect::<Option<_>>().ok_or(Refusal::bad_input("no such point"))?;
    let entry = Entry::new(&state, &legs);
    let (picture, is_open) = (&entry.picture, state.outcome().is_none());
    let drawing = Drawing::new(picture, query.flip);
    let indices = |leg: Leg| leg.map(|cell| points.iter().position(|point| point.cell() == cell));
    let is_players_turn = is_open && state.turn() != Turn::Chance;
    let entered: Vec<_> = legs.iter().map(|&[from, to]| Stroke::Carry(from, to)).collect();
    let carried = last_move.iter().filter(|stroke| !matches!(stroke, Stroke::Take(_)));
    let seats = (0..game.seats().len() as u8).map(Seat);
    let seat = |seat: Seat| {
        let (name, on_top) = (game.seats()[seat.index()], on_top(&game, seat));
        json!({ "name": name, "side": game.side(seat), "on_top": on_top })
    };
    Ok(json!({
        "position": state.position(),
        "status": crate::board::status(&game, &state),
        "result": state.outcome(),
        "proposal": crate::board::proposal(&game, &state).map(|(dead, result)| {
            let (names, ending) = (dead.join(", "), crate::board::ending(&game, &result));
            let status = format!("{ending}. These stones look dead: {names}. If you disagree, undo and play on");
            json!({ "status": status })
        }),
        "seats": seats.map(seat).collect::<Value>(),
        "seat": seat_of(&state),
        "roll": (is_open && !is_players_turn).then(|| state.roll(query.seed, rolls)),
        "history": history,
        "svg": drawing.element(if legs.is_empty() { &last_move } else { &entered }, ""),
        "points": describe_points(picture, query.flip),
        "notes": picture.notes,
        "last": carried.map(|stroke| indices(stroke.ends())).collect::<Vec<_>>(),
        "next": entry.next.iter().filter(|_| is_players_turn).map(|&leg| indices(leg)).collect::<Vec<_>>(),
        "complete": choices(&state, if is_players_turn { &entry.complete } else { &[] }, legs.last())?,
        "is_puzzle": game.puzzle().is_some(),
        "has_editor": game.editor().is_some(),
    }))
}

fn play_through(query: &Query, game: &AnyGame) -> Result<Played, InputError> {
    let record = query.record(game)?;
    let mut state = game.replay(&record, 0)?;
    let mut played =
        Played { state: state.clone(), history: Vec::new(), last_move: Vec::new(), rolls: 0 };
    let shown = query.ply.unwrap_or(usize::MAX).min(query.moves.len());
    for (ply, text) in (1..).zip(&query.moves) {
        let at_ply = |error: InputError| error.at_ply(ply);
        let (mv, seat) = (state.read_move(text).map_err(at_ply)?, seat_of(&state));
        let numbered = state.display_line(std::slice::from_ref(&mv.text))?;
        let number = numbered.strip_suffix(mv.display()).unwrap_or_default().trim();
        let entry =
            json!({ "move": mv.text, "text": mv.display(), "number": number, "seat": seat });
        played.history.push(entry);
        if ply <= shown && seat.is_none() {
            played.rolls += 1;
        } else if ply <= shown && ply + 2 > shown {
            played.last_move = state.strokes(&mv.text)?;
        }
        state.play(&mv.text)?;
        if ply == shown {
            played.state = state.clone();
        }
    }
    Ok(played)
}

/// [`AnyGame::sits_on_top`] plays an opening, so it is remembered.
fn on_top(game: &AnyGame, seat: Seat) -> bool {
    type Subject = (&'static str, Vec<&'static str>, u8);
    static KNOWN: Mutex<BTreeMap<Subject, bool>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let subject = (game.about().name, game.seats().to_vec(), seat.0);
    *known.entry(subject).or_insert_with(|| game.sits_on_top(seat))
}

fn seat_of(state: &AnyState) -> Option<usize> {
    match state.turn() {
        Turn::Player(seat) => Some(seat.index()),
        Turn::Chance => None,
    }
}

/// Each point's place in the drawing and in the grid, and its name for a screen reader.
pub fn describe_points(picture: &Picture, is_flipped: bool) -> Value {
    let drawing = Drawing::new(picture, is_flipped);
    let describe = |point: &plywood_core::picture::Point| {
        let Cell { column, row } = point.cell();
        let upper = picture.upper_columns.get(usize::from(column)).filter(|_| row == 0);
        let file = upper.or(picture.columns.get(usize::from(column)));
        let by_grid = [file, picture.rows.get(usize::from(row))].into_iter().flatten();
        let name = point.label.clone().unwrap_or_else(|| by_grid.map(String::as_str).collect());
        let name = point.piece.iter().fold(name, |name, piece| format!("{name}, {}", piece.letter));
        let (area, centre) = (drawing.area(point), drawing.centre(point.cell()));
        json!({ "area": area, "centre": centre, "cell": [column, row], "name": name })
    };
    picture.points.iter().map(describe).collect()
}

/// Each move with what it leaves where the hand stopped, which tells promotions apart.
fn choices(state: &AnyState, moves: &[MoveText], last: Option<&Leg>) -> Result<Value, InputError> {
    let choice = |mv: &MoveText| {
        let after = last.filter(|_| moves.len() > 1).map(|_| state.after(&mv.text)).transpose()?;
        let points = after.map(|after| after.picture().points).unwrap_or_default();
        let landing = points.iter().find(|point| last.is_some_and(|leg| point.cell() == leg[1]));
        let icon = landing.and_then(|point| point.piece.or(point.mark)).map(Drawing::icon);
        Ok(json!({ "move": mv.text, "text": mv.display(), "icon": icon }))
    };
    moves.iter().map(choice).collect()
}
