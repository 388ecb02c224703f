//! Reading a scramble with a person's solution of it.

use plywood_core::InputError;

use super::{read_moves, read_position, scramble};
use crate::moves::Move;
use crate::size::Size;
use crate::state::State;

/// The cube is on the first line that has anything but a comment or a heading, and the solution on the rest.
pub fn read(text: &str) -> Result<(State, Vec<Move>), InputError> {
    let text = scramble::without_remarks(text);
    let mut lines =
        (1..).zip(text.lines().map(without_heading)).filter(|(_, line)| !line.is_empty());
    let (Some((number, cube)), rest @ [_, ..]) = (lines.next(), &Vec::from_iter(lines)[..]) else {
        return Err(InputError::new(
            "give the scramble on the first line, and the solution on the lines after it",
        ));
    };
    let start =
        read_position(cube, Size::Three, &mut Vec::new()).map_err(|error| error.at_line(number))?;
    let moves =
        rest.iter().map(|&(number, line)| read_moves(line).map_err(|error| error.at_line(number)));
    Ok((start, moves.collect::<Result<Vec<_>, _>>()?.concat()))
}

/// Without a `Scramble:` or a `Cross:` before the moves, and without a line that starts with `#`.
fn without_heading(line: &str) -> &str {
    let is_heading = |(heading, _): &(&str, &str)| !heading.contains('[');
    let moves = line.split_once(':').filter(is_heading).map_or(line, |(_, moves)| moves);
    if line.trim_start().starts_with('#') { "" } else { moves.trim() }
}
