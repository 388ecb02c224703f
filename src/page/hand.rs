//! Moves that a person has typed, or has tried on the board in vain.

use plywood_core::picture::Point;
use plywood_core::{Error, InputError};
use plywood_view::entry::Entry;
use serde::Serialize;

use super::board::legs;
use super::ply::{Ply, seat_of};
use super::query::Query;
use crate::warned::Warned;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Typed {
    plies: Vec<Ply>,
}

/// The moves in `text`.
pub fn read(query: &Query) -> Result<Warned<Typed>, Error> {
    let board = query.board()?;
    let moves = board.state().split_moves(query.asked.text.as_deref().unwrap_or_default())?;
    super::query::check_length(moves.len())?;
    Ok(board.warned(Typed { plies: Ply::line(board.state(), &moves)? }))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Objection {
    reason: String,
}

/// Why the last of the `entered` legs cannot follow the others.
pub fn object(query: &Query) -> Result<Warned<Objection>, Error> {
    let board = query.board()?;
    let (game, state) = (board.game(), board.state());
    let mut legs = legs(&state.picture(), &query.asked.entered)?;
    let [from, to] = legs.pop().ok_or(InputError::new("no leg was entered"))?;
    let Entry { picture, next, .. } = Entry::new(state, &legs);
    let point = |cell| picture.points.iter().find(|point| point.cell() == cell);
    let name = |cell| point(cell).map(|point| picture.name_of(point)).unwrap_or_default();
    let owner =
        |point: &Point| game.primer().pieces.iter().find(|kind| Some(kind.piece) == point.piece);
    let rival =
        point(from).and_then(owner).filter(|kind| Some(kind.seat.index()) != seat_of(state));

    // The rules explain a move in their own notation, in which the earlier legs come first.
    let path = legs.iter().copied().chain([[from, to]]);
    let mut stops: Vec<_> = path.clone().flatten().map(name).collect();
    stops.dedup();
    let steps: Vec<_> = path.map(|leg| leg.map(name).join("/")).collect();
    let is_removal = !legs.is_empty() && from == to;
    let joined = match stops.split_last() {
        Some((last, earlier)) if is_removal => format!("{}x{last}", earlier.join("-")),
        _ => stops.join("-"),
    };
    let has_dice = !picture.dice.is_empty();
    let is_carrying = next.iter().any(|([from, to], _)| from != to);
    let reason = match rival {
        Some(kind) if legs.is_empty() && is_carrying => {
            Some(format!("this {} must wait: {}", kind.name, crate::words::status(game, state)))
        }
        _ if has_dice => state.objection(&steps.join(" ")),
        _ => state.objection(&joined),
    };
    // Advice on how to spell a move is no help to a hand.
    let reason = reason.filter(|reason| !reason.contains(" as in "));
    let reason = reason.unwrap_or_else(|| format!("no move leads to {}", name(to)));
    Ok(board.warned(Objection { reason }))
}
