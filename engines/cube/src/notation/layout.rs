//! The orders in which people write the stickers down.

use plywood_core::InputError;

use super::repair::repairs;
use super::{facelets, scramble};
use crate::size::Size;
use crate::state::State;

/// Where each of our faces stands in the order U L F R B D, which is that of the net.
const UNFOLDED: [usize; 6] = [0, 3, 2, 5, 1, 4];

/// The stickers in each row of the unfolded cube, as `show` prints it.
fn net(size: Size) -> Vec<usize> {
    [1, 4, 1].into_iter().flat_map(|faces| vec![faces * size.side(); size.side()]).collect()
}

/// Reads the stickers of a text, which are `symbols`.
pub fn read(
    text: &str,
    symbols: &[char],
    size: Size,
    warnings: &mut Vec<String>,
) -> Result<State, InputError> {
    let given = in_our_order(text, symbols, size);
    facelets::read(&given, size).or_else(|fault| {
        let unfolded =
            rearranged(symbols, size, |face, sticker| size.on_a_face() * UNFOLDED[face] + sticker);
        let state =
            facelets::read(&unfolded, size).ok().filter(|_| given == symbols).ok_or(fault)?;
        let warning = "the faces were read as U L F R B D, since they are no cube as U R F D L B";
        warnings.push(warning.to_owned());
        Ok(state)
    })
}

/// The `fault` of stickers that are no cube, with the slips that would explain it.
pub fn with_repairs(fault: InputError, text: &str, symbols: &[char], size: Size) -> InputError {
    let guesses = repairs(&in_our_order(text, symbols, size), size).into_iter();
    let guesses = Vec::from_iter(guesses.map(|repair| {
        format!("{}, and the cube is {}", repair.slip, String::from_iter(repair.symbols))
    }));
    if guesses.is_empty() {
        fault
    } else {
        InputError::new(format!("{fault}; most likely {}", guesses.join("; or ")))
    }
}

/// See [`Capabilities::missing_lines`](plywood_core::Capabilities::missing_lines).
pub fn missing_lines(rows: &[&str], size: Size) -> Option<usize> {
    let widths: Vec<_> = rows.iter().map(|row| stickers(row).count()).collect();
    let layouts = [net(size), vec![size.on_a_face(); 6], vec![size.side(); 6 * size.side()]];
    let missing = layouts.iter().find(|layout| layout.starts_with(&widths))?.len() - rows.len();
    let symbols: Vec<_> = rows.iter().flat_map(|row| stickers(row)).collect();
    let has_moves = symbols.iter().any(char::is_ascii_alphabetic)
        && symbols.iter().any(|&symbol| scramble::is_modifier(symbol));
    (!has_moves && (missing > 0 || super::distinct(&symbols) >= 6)).then_some(missing)
}

pub fn stickers(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&symbol| !scramble::is_gap(symbol))
}

/// The symbols as they are, unless the text has the shape of the net.
fn in_our_order(text: &str, symbols: &[char], size: Size) -> Vec<char> {
    let (side, count) = (size.side(), size.on_a_face());
    let place_in_net = |face: usize, sticker: usize| match UNFOLDED[face] {
        middle @ 1..=4 => {
            count + 4 * side * (sticker / side) + side * (middle - 1) + sticker % side
        }
        end => count * end + sticker,
    };
    let is_net =
        text.lines().map(|row| stickers(row).count()).filter(|&width| width > 0).eq(net(size));
    if is_net { rearranged(symbols, size, place_in_net) } else { symbols.to_vec() }
}

fn rearranged(symbols: &[char], size: Size, place: impl Fn(usize, usize) -> usize) -> Vec<char> {
    let count = size.on_a_face();
    let symbol = |index| symbols.get(place(index / count, index % count)).copied();
    (0..6 * count).filter(|_| symbols.len() == 6 * count).filter_map(symbol).collect()
}
