//! From a typed play to the legal one that leads to the same position, or to why there is none.

use plywood_core::MoveFault;

use super::write_play::name_of;
use crate::rules::board::{BAR, Board, HOME, OFF, POINTS, Side, mirrored, opposite};
use crate::rules::dice::Dice;
use crate::rules::plays::Plays;
use crate::rules::position::Move;

/// The way of one checker between two places that are named, by one die or several.
#[derive(Clone, Copy)]
struct Leg {
    from: u8,
    to: u8,
    has_star: bool,
}

pub fn read(board: &Board, dice: Dice, plays: &Plays, text: &str) -> Result<Move, MoveFault<Move>> {
    let legs = read_legs(text).ok_or(MoveFault::Unreadable)?;
    let wanted = carry_all(board, &legs).map_err(MoveFault::Illegal)?;
    let hits = |after: &Board| mirrored(board.other.holding(1) & !after.other.holding(1)) & POINTS;
    let named = hits(&wanted);
    let mut fits: Vec<_> = plays.iter().filter(|(_, after)| after.mover == wanted.mover).collect();
    fits.retain(|(_, after)| hits(after) & named == named);
    // Some put the star at the end of a checker's way, wherever on it the blot stood.
    if let Some(leg) = legs.iter().find(|leg| leg.has_star && named >> leg.to & 1 == 0) {
        if !fits.is_empty() && fits.iter().all(|(_, after)| hits(after) == named) {
            return Err(MoveFault::Illegal(format!("there is no blot on {}", name_of(leg.to))));
        }
        fits.retain(|(_, after)| hits(after) != named);
    }
    match (fits.iter().find(|(_, after)| hits(after) == named), &fits[..]) {
        (Some((play, _)), _) | (None, [(play, _)]) => Ok(Move::Play(*play)),
        (None, []) => Err(MoveFault::Illegal(fault_of_dice(board, dice, plays, &wanted.mover))),
        _ => Err(MoveFault::Ambiguous(fits.iter().map(|(play, _)| Move::Play(*play)).collect())),
    }
}

fn read_legs(text: &str) -> Option<Vec<Leg>> {
    if text == "pass" {
        return Some(Vec::new());
    }
    let (mut legs, mut stops) = (Vec::new(), Vec::new());
    let text = text.replace(" (", "(");
    for word in text.split(|it: char| it == ',' || it.is_whitespace()).filter(|it| !it.is_empty()) {
        let (word, count) = word.split_once('(').unwrap_or((word, "1)"));
        let (times, star) = count.split_once(')').filter(|(_, star)| matches!(*star, "" | "*"))?;
        let times = times.parse().ok().filter(|times| (1..=4).contains(times))?;
        stops.clear();
        for part in word.split_terminator(['/', '-']) {
            // The slash after a hit is often left out: `24/18*13`.
            for stop in Some(part).filter(|it| !it.is_empty())?.split_inclusive('*') {
                stops.push(read_stop(stop)?);
            }
        }
        stops.last_mut()?.1 |= !star.is_empty();
        if stops.len() < 2 {
            return None;
        }
        let leg = |ends: &[(u8, bool)]| Leg { from: ends[0].0, to: ends[1].0, has_star: ends[1].1 };
        legs.extend((0..times).flat_map(|_| stops.windows(2).map(leg)));
    }
    legs.sort_by_key(|leg| std::cmp::Reverse(leg.from));
    (!legs.is_empty()).then_some(legs)
}

fn read_stop(text: &str) -> Option<(u8, bool)> {
    let place = match text.trim_end_matches('*') {
        "bar" | "b" => BAR,
        "off" | "o" => OFF,
        number => number.parse().ok().filter(|&place| place <= BAR)?,
    };
    Some((place, text.ends_with('*')))
}

/// The board after these legs, if all that is wrong with them could be the dice.
fn carry_all(board: &Board, legs: &[Leg]) -> Result<Board, String> {
    let mut board = *board;
    for &Leg { from, to, .. } in legs {
        if to >= from {
            return Err("checkers move from the mover's own 24 down to 1".to_owned());
        } else if board.mover[from] == 0 {
            return Err(format!("the mover has no checker on {}", name_of(from)));
        } else if from != BAR && board.mover[BAR] > 0 {
            return Err("a checker on the bar must enter first".to_owned());
        } else if to != OFF && board.other[opposite(to)] > 1 {
            return Err(format!("point {to} is blocked"));
        }
        board.carry(from, to);
    }
    Ok(board)
}

fn fault_of_dice(board: &Board, dice: Dice, plays: &Plays, wanted: &Side) -> String {
    let is_step_of = |die: u8| {
        (1..=BAR).filter(|&from| board.allows(from, die)).any(|from| {
            let mut after = *board;
            after.carry(from, from.saturating_sub(die));
            after.mover == *wanted
        })
    };
    let (steps, pips) = (plays[0].0.steps().len(), board.mover.pips() - wanted.pips());
    let bears_off = wanted[OFF] > board.mover[OFF];
    let is_short_double = dice.is_double()
        && pips % u16::from(dice.high) == 0
        && pips < steps as u16 * u16::from(dice.high);
    if steps == 0 {
        format!("{dice} cannot be played at all")
    } else if pips == 0 {
        format!("{dice} can be played, and so it must be")
    } else if bears_off && wanted.rearmost() > HOME {
        "all checkers must be home before one is borne off".to_owned()
    } else if is_short_double {
        format!("{dice} must be played {steps} times")
    } else if steps == 2 && (is_step_of(dice.high) || is_step_of(dice.low)) {
        "both dice can be played, and so they must be".to_owned()
    } else if steps == 1 && is_step_of(dice.low) {
        "when only one die can be played, it must be the larger".to_owned()
    } else {
        format!("{dice} does not take the checkers there")
    }
}
