//! Positions and moves as the Hub protocol writes them.
//!
//! A position is the side to move and a letter for each numbered square. A capture names its ends,
//! and then its victims in any order.

use plywood_core::bits::squares;
use plywood_core::text::quoted;
use plywood_core::{InputError, Notation, Position as _, Protocol, Spelling};

use crate::variant::Variant;
use crate::{Move, Position};

/// Its one line of setup is the value of the parameter `variant`.
pub fn protocol(variant: Variant) -> Protocol<Position> {
    let name = if variant.is_international() { "normal" } else { variant.name() };
    let spelling = Spelling {
        write_position: Box::new(write_position),
        read_position: Box::new(move |text| read_position(text, variant)),
        write_move: Box::new(|position: &Position, text: &str| {
            Some(write_move(position.variant, position.read_move(text).ok()?))
        }),
        read_move: Box::new(read_move),
    };
    Protocol {
        setup: Box::new(move |_| vec![name.to_owned()]),
        spelling: Some(spelling),
        ..Protocol::new("hub")
    }
}

fn write_position(position: &Position) -> String {
    let [white, black] = position.by_colour();
    let letter = |square| {
        let [is_white, is_black, is_king] = [white, black, position.kings]
            .map(|pieces| pieces >> position.variant.bit(square) & 1 != 0);
        match (is_white, is_black, is_king) {
            (true, _, false) => 'w',
            (true, _, true) => 'W',
            (_, true, false) => 'b',
            (_, true, true) => 'B',
            _ => 'e',
        }
    };
    let board = position.variant.dark_squares().map(letter);
    [if position.white_to_move { 'W' } else { 'B' }].into_iter().chain(board).collect()
}

fn read_position(text: &str, variant: Variant) -> Result<String, InputError> {
    let count = variant.squares().count_ones() as usize;
    let is_board = |board: &str| board.len() == count && board.chars().all(|c| "wWbBe".contains(c));
    let Some((side @ ("W" | "B"), board)) = text.split_at_checked(1).filter(|it| is_board(it.1))
    else {
        let form = format!("W or B, and then one of w, W, b, B and e for each of {count} squares");
        return Err(InputError::new(format!("a position is {form}, not {}", quoted(text))));
    };
    let list = |man: char| {
        let own = (1..).zip(board.chars()).filter(|(_, letter)| letter.eq_ignore_ascii_case(&man));
        let name = |(number, letter)| format!("{}{number}", if letter == man { "" } else { "K" });
        own.map(name).collect::<Vec<_>>().join(",")
    };
    Ok(format!("{side}:W{}:B{}", list('w'), list('b')))
}

/// The numbers of a move's ends, and then those of its victims, rising.
fn numbers(variant: Variant, mv: Move) -> Vec<u8> {
    let bits = [mv.from, mv.to].into_iter().chain(squares(mv.captured));
    let mut numbers: Vec<_> = bits.map(|bit| variant.number(variant.square(bit))).collect();
    numbers[2..].sort_unstable();
    numbers
}

fn write_move(variant: Variant, mv: Move) -> String {
    let numbers: Vec<_> = numbers(variant, mv).iter().map(u8::to_string).collect();
    numbers.join(if mv.captured == 0 { "-" } else { "x" })
}

fn read_move(position: &Position, text: &str) -> Option<String> {
    let mut given: Vec<u8> =
        text.split(['-', 'x']).map(|it| it.parse().ok()).collect::<Option<_>>()?;
    given.get_mut(2..)?.sort_unstable();
    let found = position.moves().into_iter().find(|&mv| numbers(position.variant, mv) == given);
    found.map(|mv| position.write_move(mv))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fen;

    fn at(text: &str) -> Position {
        fen::read(text, Variant::International, &mut Vec::new()).unwrap()
    }

    #[test]
    fn positions_have_a_letter_for_each_square() {
        let start = format!("W{}{}{}", "b".repeat(20), "e".repeat(10), "w".repeat(20));
        assert_eq!(write_position(&Position::start(Variant::International)), start);
        let ending = format!("BeeW{}wB", "e".repeat(45));
        assert_eq!(read_position(&ending, Variant::International).unwrap(), "B:WK3,49:BK50");
        assert_eq!(write_position(&at("B:WK3,49:BK50")), ending);
        for bad in ["", &start[1..], &start.replace('e', "x"), &format!("{start}e"), "é"] {
            assert!(read_position(bad, Variant::International).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_capture_names_its_victims_in_any_order() {
        let position = at("W:W28:B23,13,1");
        assert_eq!(write_move(position.variant, position.moves()[0]), "28x8x13x23");
        assert_eq!(read_move(&position, "28x8x23x13").as_deref(), Some("28x8"));
        for bad in ["28x8", "28x19x8", "28x8x23", "28", ""] {
            assert_eq!(read_move(&position, bad), None, "{bad}");
        }
    }
}
