//! What a review can say of mills.

use plywood_core::coach::{Coach, Haul, Tactic};
use plywood_core::{Notation, Position as _, Seat};

use crate::Position;

pub(crate) fn new() -> Coach<Position> {
    Coach {
        spread: 150.0,
        haul: Box::new(haul),
        phase: Box::new(|at| {
            Some(match at.in_hand[0] {
                1.. => "placing",
                0 if at.flies(0) || at.flies(1) => "flying",
                0 => "moving",
            })
        }),
        ..Coach::default()
    }
}

fn men(position: &Position, seat: Seat) -> u32 {
    position.total(usize::from(seat.0 != position.side))
}

fn haul(start: &Position, line: &[String], seat: Seat) -> Option<Haul> {
    let haul = Haul::of_men(start, line, seat, ["man", "men"], men)?;
    let (mut position, rival) = (*start, Seat(1 - seat.0));
    let takes = |text: &&String| {
        position.read_move(text).into_iter().for_each(|mv| position.play(mv));
        men(&position, rival) < men(start, rival)
    };
    let clause = format!("{} closes a mill", line.iter().find(takes)?);
    Some(Haul { tactic: Some(Tactic { name: "mill", clause }), ..haul })
}
