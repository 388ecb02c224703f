//! The orders in which people write 54 stickers down.

use plywood_core::InputError;

use super::{facelets, scramble};
use crate::geometry::STICKERS;
use crate::state::State;

/// The stickers in each row of the unfolded cube, as `show` prints it.
const NET: &[usize] = &[3, 3, 3, 12, 12, 12, 3, 3, 3];
const LAYOUTS: [&[usize]; 3] = [NET, &[9; 6], &[3; 18]];

/// Where each of our faces stands in the order U L F R B D, which is that of the net.
const UNFOLDED: [usize; 6] = [0, 3, 2, 5, 1, 4];

/// Reads the stickers of a text, which are `symbols`.
pub fn read(text: &str, symbols: &[char], warnings: &mut Vec<String>) -> Result<State, InputError> {
    if text.lines().map(|row| stickers(row).count()).filter(|&width| width > 0).eq(NET.to_vec()) {
        return facelets::read(&rearranged(symbols, place_in_net));
    }
    facelets::read(symbols).or_else(|fault| {
        let unfolded = rearranged(symbols, |face, sticker| 9 * UNFOLDED[face] + sticker);
        let state = facelets::read(&unfolded).map_err(|_| fault)?;
        let warning = "the faces were read as U L F R B D, since they are no cube as U R F D L B";
        warnings.push(warning.to_owned());
        Ok(state)
    })
}

/// See [`Capabilities::missing_lines`](plywood_core::Capabilities::missing_lines).
pub fn missing_lines(rows: &[&str]) -> Option<usize> {
    let widths: Vec<_> = rows.iter().map(|row| stickers(row).count()).collect();
    let missing = LAYOUTS.iter().find(|layout| layout.starts_with(&widths))?.len() - rows.len();
    let symbols: Vec<_> = rows.iter().flat_map(|row| stickers(row)).collect();
    let has_moves = symbols.iter().any(char::is_ascii_alphabetic)
        && symbols.iter().any(|&symbol| scramble::is_modifier(symbol));
    (!has_moves && (missing > 0 || super::distinct(&symbols) >= 6)).then_some(missing)
}

pub fn stickers(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&symbol| !scramble::is_gap(symbol))
}

fn place_in_net(face: usize, sticker: usize) -> usize {
    match UNFOLDED[face] {
        side @ 1..=4 => 9 + 12 * (sticker / 3) + 3 * (side - 1) + sticker % 3,
        end => 9 * end + sticker,
    }
}

fn rearranged(symbols: &[char], place: impl Fn(usize, usize) -> usize) -> Vec<char> {
    let symbol = |index| symbols.get(place(index / 9, index % 9)).copied();
    (0..STICKERS).filter(|_| symbols.len() == STICKERS).filter_map(symbol).collect()
}
