//! Draws a game's picture, and says where the game stands, in the terminal.

use anstyle::{Color, Style};
use plywood_core::picture::{Picture, Point, Rgb};
use plywood_core::{Outcome, Seat, Turn};
use plywood_view::{AnyGame, AnyState};

use crate::output;

/// The board, the position as text, and whose turn it is or how the game ended.
pub fn describe(game: &AnyGame, state: &AnyState) -> String {
    let status = match state.outcome() {
        Some(outcome) => ending(game, &outcome),
        None => format!("{} to move", capitalised(mover(game, state))),
    };
    format!("{}\n{}\n{status}", draw(&state.picture(), output::has_colour()), state.position())
}

/// The name of the seat to move.
pub fn mover(game: &AnyGame, state: &AnyState) -> &'static str {
    match state.turn() {
        Turn::Player(Seat(seat)) => game.seats()[usize::from(seat)],
        Turn::Chance => "chance",
    }
}

pub fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}

/// `White wins: checkmate`
pub fn ending(game: &AnyGame, outcome: &Outcome) -> String {
    if game.seats().len() == 1 {
        return capitalised(outcome.reason());
    }
    if outcome.is_draw() {
        return format!("Draw: {}", outcome.reason());
    }
    let scored = game.seats().iter().zip(outcome.scores()).filter(|&(_, &score)| score > 0.0);
    let winners: Vec<_> = scored.map(|(&name, _)| name).collect();
    let verb = if winners.len() == 1 { "wins" } else { "win" };
    format!("{} {verb}: {}", capitalised(&winners.join(" and ")), outcome.reason())
}

/// Three characters a point, with the labels at the left and below.
pub fn draw(picture: &Picture, colour: bool) -> String {
    let mut cells = vec![vec!["   ".to_owned(); picture.columns.len()]; picture.rows.len()];
    for point in &picture.points {
        cells[usize::from(point.row)][usize::from(point.column)] = cell(point, colour);
    }
    let margin = picture.rows.iter().map(String::len).max().unwrap_or(0);
    let mut lines: Vec<_> = picture
        .rows
        .iter()
        .zip(cells)
        .map(|(label, row)| format!("{label:>margin$} {}", row.concat()))
        .collect();
    let labels: String = picture.columns.iter().map(|label| format!("{label:^3}")).collect();
    lines.push(format!("{:margin$} {labels}", ""));
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn cell(point: &Point, colour: bool) -> String {
    if !colour {
        return format!(" {} ", point.piece.map_or('.', |piece| piece.letter));
    }
    let paint = |Rgb(red, green, blue)| Color::from((red, green, blue));
    let style = Style::new()
        .bg_color(Some(paint(point.ground)))
        .fg_color(point.piece.map(|piece| paint(piece.colour)));
    format!("{style} {} {style:#}", point.piece.map_or(' ', |piece| piece.glyph))
}
