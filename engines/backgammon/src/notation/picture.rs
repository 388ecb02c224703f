//! The board: White runs from the top right, around the left, to the bottom right.

use plywood_core::Seat;
use plywood_core::picture::{Cell, Picture, Piece, Rgb, STACK_ROWS, Shape, Stake, Stroke};

use super::write_play::name_of;
use super::xgid;
use crate::rules::board::{BAR, OFF, opposite};
use crate::rules::plays::Play;
use crate::rules::position::{Cube, Phase, Position, Win};
use crate::rules::score::MatchScore;

const NAMES: [&str; 2] = ["White", "Black"];
pub const CHECKERS: [Piece; 2] = [Piece::disc('w', Rgb::WHITE), Piece::disc('b', Rgb::BLACK)];

const FELT: Rgb = Rgb(74, 122, 92);
const SPIKES: [Rgb; 2] = [Rgb(222, 196, 148), Rgb(168, 84, 62)];

const BAR_COLUMN: u8 = 6;
const TRAY_COLUMN: u8 = 13;
const BOTTOM: u8 = 2 * STACK_ROWS;

/// Where a place of this seat is drawn.
pub fn cell(seat: Seat, place: u8) -> Cell {
    let (home_row, far_row) = if seat == Seat(0) { (BOTTOM, 0) } else { (0, BOTTOM) };
    let column = |from_left: u8| from_left + u8::from(from_left >= BAR_COLUMN);
    match place {
        OFF => Cell::new(TRAY_COLUMN, home_row),
        BAR => Cell::new(BAR_COLUMN, far_row),
        1..=12 => Cell::new(column(12 - place), home_row),
        _ => Cell::new(column(place - 13), far_row),
    }
}

pub fn strokes(seat: Seat, play: &Play) -> Vec<Stroke> {
    play.steps().iter().map(|&(from, to)| Stroke::Carry(cell(seat, from), cell(seat, to))).collect()
}

/// The points are numbered as the side on roll counts them.
pub fn draw(table: &Position) -> Picture {
    let board = if table.on_roll == Seat(0) { table.board } else { table.board.turned() };
    let sides = [board.mover, board.other];
    let blank = |last: u8| vec![String::new(); usize::from(last) + 1];
    let mut picture = Picture::new(blank(TRAY_COLUMN), blank(BOTTOM));
    (picture.upper_columns, picture.board) = (blank(TRAY_COLUMN), Some(FELT));
    let mut add = |seat: usize, place: u8, name: &str, ground: Rgb| {
        let (Cell { column, row }, count) = (cell(Seat(seat as u8), place), sides[seat][place]);
        let labels = if row == 0 { &mut picture.upper_columns } else { &mut picture.columns };
        labels[usize::from(column)] = name.to_owned();
        let point = picture.add(column, row, ground, (count > 0).then_some(CHECKERS[seat]));
        point.shape = if matches!(place, OFF | BAR) { Shape::Tray } else { Shape::Spike };
        point.count = count;
    };
    for point in 1..BAR {
        let (seat, place) = if sides[1][point] > 0 { (1, point) } else { (0, opposite(point)) };
        let counted = if table.on_roll == Seat(0) { opposite(point) } else { point };
        add(seat, place, name_of(counted), SPIKES[usize::from(point % 2)]);
    }
    for (seat, place) in [(0, BAR), (1, BAR), (0, OFF), (1, OFF)] {
        add(seat, place, name_of(place), Rgb::DARK_SQUARE);
    }
    if let Phase::Playing(dice) = table.phase {
        picture.dice = vec![dice.high, dice.low];
    }
    let cube = table.cube.filter(|_| !table.score.is_some_and(|score| score.is_crawford));
    picture.stake = cube.map(|cube| stake(table, cube));
    picture.notes.extend(table.score.map(describe_match));
    picture.notes.push(format!("Pips: White {}, Black {}", sides[0].pips(), sides[1].pips()));
    picture.notes.extend(cube.map(describe_cube));
    picture.notes.extend(describe_turn(table));
    picture.notes.push(xgid::write(table));
    picture
}

/// The cube lies on the bar: in its middle, or at its owner's end. One that is offered lies on the board.
fn stake(table: &Position, cube: Cube) -> Stake {
    match (table.phase, cube.owner) {
        (Phase::Doubled | Phase::Passed, _) => {
            Stake { value: 2 * cube.value(), cell: Cell::new(BAR_COLUMN / 2, STACK_ROWS) }
        }
        (_, None) => Stake { value: cube.value(), cell: Cell::new(BAR_COLUMN, STACK_ROWS) },
        (_, Some(owner)) => {
            let row = if owner == Seat(0) { STACK_ROWS + 1 } else { STACK_ROWS - 1 };
            Stake { value: cube.value(), cell: Cell::new(BAR_COLUMN, row) }
        }
    }
}

fn describe_match(
    MatchScore { length, points: [white, black], is_crawford, .. }: MatchScore,
) -> String {
    let crawford = if is_crawford { "; the Crawford game" } else { "" };
    format!("Match to {length}: White {white}, Black {black}{crawford}")
}

fn describe_cube(cube: Cube) -> String {
    match cube.owner {
        Some(seat) => format!("{} owns the cube, at {}", NAMES[seat.index()], cube.value()),
        None => format!("The cube is in the centre, at {}", cube.value()),
    }
}

fn describe_turn(table: &Position) -> Option<String> {
    let name = NAMES[table.on_roll.index()];
    match table.phase {
        _ if table.is_over() => {
            table.score.and(table.win()).map(|Win { winner, points, reason }| {
                let plural = if points == 1 { "" } else { "s" };
                format!("{} wins {points} point{plural}: {reason}", NAMES[winner.index()])
            })
        }
        Phase::Doubled => Some(format!("{name} doubles")),
        Phase::Playing(dice) => Some(format!("{name} has rolled {dice}")),
        _ => Some(format!("{name} is on roll")),
    }
}
