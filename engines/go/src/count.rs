//! A finished game as it is counted: the dead stones, and whose each point is.

use plywood_core::Notation;
use plywood_core::picture::{Picture, Piece, Plight, Rgb};

use crate::{Point, Position};

const SQUARE: &str = "M35 35h30v30h-30z";
const TERRITORY: [Piece; 2] =
    [Piece::outlined('x', '▪', Rgb::BLACK, SQUARE), Piece::outlined('o', '▪', Rgb::WHITE, SQUARE)];

/// None, unless two passes have ended the game and all of `names` are points.
pub fn dead_points(position: &Position, names: &[String]) -> Option<Vec<Point>> {
    let points = names.iter().map(|name| position.read_point(name).ok());
    points.collect::<Option<_>>().filter(|_| position.is_over())
}

pub fn picture(position: &Position, dead: &[String]) -> Option<Picture> {
    let dead = dead_points(position, dead)?;
    let (mut picture, count) = (position.picture(), position.count_without(&dead));
    let board = position.board.without(&dead);
    for &point in board.empties() {
        if let (Some(index), Some(owner)) =
            (picture.index_of(position.cell(point)), count.owners[point])
        {
            picture.points[index].mark = Some(TERRITORY[owner as usize]);
        }
    }
    for &point in &dead {
        let index = picture.index_of(position.cell(point))?;
        picture.points[index].plight = Some(Plight::Dead);
    }
    let ([black, white], lead) = (count.points, position.lead_without(&dead));
    let verdict = match lead {
        0.0 => "a draw".to_owned(),
        _ => format!("{} is ahead by {}", if lead > 0.0 { "Black" } else { "White" }, lead.abs()),
    };
    let komi = position.komi_in_words();
    picture.notes =
        vec![format!("Black has {black} points, White {white} and komi {komi}: {verdict}")];
    Some(picture)
}
