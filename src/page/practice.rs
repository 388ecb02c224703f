//! A player's errors as puzzles. The page keeps the cards.

use plywood_core::{Error, InputError, Seat};
use plywood_view::review::Grade;
use serde::Serialize;

use super::document::Document;
use super::ply::{Motion, Ply};
use super::query::{Query, check_length};
use super::searches::Allowance;
use crate::by_name::to_json;
use crate::practice::{Attempt, Card, Progress, now};
use crate::question::Watch;
use crate::questions::Review;
use crate::warned::Warned;

const SECONDS: f64 = 0.25;

/// Some puzzles.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cards {
    /// Those.
    pub cards: Vec<Card>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Puzzle {
    document: Document,
    /// The move of the game.
    played: Ply,
    /// Whether the mover sits at the top of the picture.
    flip: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AttemptView {
    attempt: Attempt,
    /// The card's, if this is the first answer.
    progress: Progress,
    /// The solution.
    plies: Vec<Ply>,
    /// Those of its first move.
    motions: Vec<Motion>,
}

/// A card for each mistake and blunder that the seat `index` has made in a reviewed document.
pub fn cards(query: &Query) -> Result<Warned<Cards>, InputError> {
    let (board, mut cards) = (query.whole_game()?, Vec::new());
    for (ply, node) in (1..).zip(query.document()?.main_line()?) {
        let judged = node.judged.as_ref().filter(|it| it.grade() >= Some(Grade::Mistake));
        if let Some(judged) = judged.filter(|_| node.ply.seat == Some(query.asked.index)) {
            cards.push(Card::new(&board, ply, judged.verdict.clone().unwrap_or_default())?);
        }
    }
    Ok(board.warned(Cards { cards }))
}

pub fn puzzle(query: &Query) -> Result<Warned<Puzzle>, InputError> {
    let (card, board) = (query.card()?, query.card()?.board()?);
    let played = Ply::new(board.state(), &board.state().read_move(&card.played)?);
    let flip =
        played.seat.is_some_and(|seat| super::about::sits_on_top(board.game(), Seat(seat as u8)));
    Ok(board.warned(Puzzle { document: Document::at(&board), played, flip }))
}

/// Judges the move `text`, or gives up without one.
pub fn attempt(
    query: &Query,
    allowance: Allowance,
    watch: Watch<'_, String>,
) -> Result<String, Error> {
    let (card, search) = (query.card()?, allowance.for_search(query.limits(SECONDS)?));
    check_length(card.line.len())?;
    let attempt =
        card.attempt(query.asked.text.as_deref(), &Review { search, rating: None }, watch.signals)?;
    let (board, progress) = (card.board()?, card.progress.after(attempt.is_good, now()));
    let plies = Ply::line(board.state(), &attempt.line)?;
    let motions = Motion::of_move(board.state(), &attempt.line[0])?;
    to_json(&board.warned(AttemptView { attempt, progress, plies, motions }))
}
