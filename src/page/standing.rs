//! Whose turn it is, or how the game has ended.

use plywood_core::picture::{Picture, Point};
use serde::Serialize;

use super::document::Ending;
use super::ply::{next_seat, seat_of};
use crate::board::Board;
use crate::words;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    status: String,
    /// Each seat's share of the win, if the game is over.
    scores: Option<Vec<f64>>,
    /// Where players may agree on dead pieces: each group of pieces, by the names of its points.
    groups: Vec<Vec<String>>,
    /// The points whose pieces are counted as dead.
    dead: Vec<String>,
}

impl Standing {
    /// Also gives the picture of the count, if the game ends with one. Without `dead`, the pieces
    /// that look dead are.
    pub fn new(
        board: &Board,
        ending: Option<&Ending>,
        dead: Option<&[String]>,
    ) -> (Self, Option<Picture>) {
        let (game, state) = (board.game(), board.state());
        let proposed = || state.outcome().and_then(|_| game.dead_pieces(state));
        let dead = dead.filter(|_| state.outcome().is_some()).map(<[_]>::to_vec).or_else(proposed);
        let count = dead.as_ref().and_then(|dead| game.count(state, dead));
        let dead = dead.unwrap_or_default();
        let agreed = game.settle(state, &dead);
        let ruled = agreed.or_else(|| state.outcome());
        let recorded = ending.filter(|ending| {
            !ending.scores.is_empty()
                && ruled.as_ref().is_none_or(|ruled| ruled.scores() != ending.scores)
        });
        let status = match (recorded, &ruled) {
            (Some(Ending { scores, reason, .. }), _) => {
                let winners = words::winners(game, scores);
                match (reason.as_str(), &ruled) {
                    ("", None) => winners,
                    ("", Some(_)) => {
                        format!("{winners}, says the record; the board says otherwise")
                    }
                    _ => format!("{winners}: {reason}"),
                }
            }
            (None, Some(outcome)) => words::ending(game, outcome),
            (None, None) => turn(board),
        };
        let scores = recorded
            .map(|ending| ending.scores.clone())
            .or(ruled.map(|ruled| ruled.scores().to_vec()));
        let groups = count.as_ref().map(groups).unwrap_or_default();
        (Self { status, scores, groups, dead }, count)
    }
}

fn turn(board: &Board) -> String {
    let (game, state) = (board.game(), board.state());
    let is_check = state.picture().points.iter().any(|point| point.plight.is_some());
    match (seat_of(state), next_seat(state).and_then(|seat| game.seats().get(seat))) {
        (None, Some(roller)) => format!("{} to roll", words::capitalised(roller)),
        _ => words::status(game, state) + if is_check { ", in check" } else { "" },
    }
}

/// Pieces of one kind that touch along rows and columns.
fn groups(picture: &Picture) -> Vec<Vec<String>> {
    let touch = |one: &Point, other: &Point| {
        one.piece == other.piece
            && one.column.abs_diff(other.column) + one.row.abs_diff(other.row) == 1
    };
    let mut left: Vec<_> = picture.points.iter().filter(|point| point.piece.is_some()).collect();
    let mut groups = Vec::new();
    while let Some(first) = left.pop() {
        let (mut group, mut done) = (vec![first], 0);
        while let Some(&member) = group.get(done) {
            group.extend(left.extract_if(.., |other| touch(member, other)));
            done += 1;
        }
        groups.push(group.into_iter().map(|point| picture.name_of(point)).collect());
    }
    groups
}
