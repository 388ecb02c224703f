//! A finished game as it is counted: the dead stones, and whose each point is.

use plywood_core::Notation;
use plywood_core::picture::{Picture, Piece, Plight, Rgb};

use crate::Position;

const SQUARE: &str = "M35 35h30v30h-30z";
const TERRITORY: [Piece; 2] =
    [Piece::outlined('x', '▪', Rgb::BLACK, SQUARE), Piece::outlined('o', '▪', Rgb::WHITE, SQUARE)];

/// None, unless all of `dead` are points.
pub fn picture(position: &Position, dead: &[String]) -> Option<Picture> {
    let dead: Vec<_> =
        dead.iter().map(|name| position.read_point(name).ok()).collect::<Option<_>>()?;
    let (mut picture, board) = (position.picture(), position.board.without(&dead));
    board.visit_area(|point, owner| {
        let index = picture.index_of(position.cell(point));
        if let (Some(index), None) = (index, board.at(point).colour()) {
            picture.points[index].mark = Some(TERRITORY[owner as usize]);
        }
    });
    for &point in &dead {
        let index = picture.index_of(position.cell(point))?;
        picture.points[index].plight = Some(Plight::Dead);
    }
    let ([black, white], lead) = (board.areas(), position.lead_without(&dead));
    let verdict = match lead {
        0.0 => "a draw".to_owned(),
        _ => format!("{} is ahead by {}", if lead > 0.0 { "Black" } else { "White" }, lead.abs()),
    };
    let komi = position.komi;
    picture.notes =
        vec![format!("Black has {black} points, White {white} and komi {komi}: {verdict}")];
    Some(picture)
}
